/** The tools, and what the pointer and the keyboard do with them on the board. */

import { setText } from "../../render/player/elements.js";
import { ARROWS, cellName } from "../../render/player/grid.js";
import { listenForStrokes, pointOf } from "../../render/player/strokes.js";
import { button, part } from "./dom.js";
import {
  BLANK,
  HOLE,
  cleared,
  nameBetween,
  newPaint,
  valueAt,
  withCell,
  withEdge,
  wrapped,
} from "./drawing.js";
import { same } from "./history.js";

/** @import { Cell, Edge } from "../../render/player/grid.js" */
/** @import { Press, Stroke } from "../../render/player/strokes.js" */
/** @import { Board } from "./board.js" */
/** @import { DrawingHistory } from "./history.js" */

/** @type {Record<string, string>} */
const HINTS = {
  wall: "Click or drag along the lines to set walls.",
  no_wall: "Click an edge to join its two cells.",
  paint: "Drag to begin a region, or to extend one.",
  hole: "Click or drag to cut cells out, or back in.",
  erase: "Click or drag to clear cells and their edges.",
};
const KEYS_HINT = "Arrows move. Space uses the tool on a cell, and Shift with an arrow on an edge or a run.";

export class Tools {
  #tool = "wall";
  #buttons = [...part("tools").querySelectorAll("button")];
  /** @type {Cell} */
  #cursor = [0, 0];
  #enabled = true;
  #drawings;
  #board;

  /**
   * @param {DrawingHistory} drawings
   * @param {Board} board
   */
  constructor(drawings, board) {
    this.#drawings = drawings;
    this.#board = board;
    for (const tool of this.#buttons) tool.onclick = () => this.#choose(tool.value);
    button("undo").onclick = () => drawings.undo();
    button("redo").onclick = () => drawings.redo();
    button("clear").onclick = () => drawings.commit(cleared(drawings.drawing));
    listenForStrokes(board.grid, (press) => (this.#enabled ? this.#pressed(press) : null));
    board.grid.svg.addEventListener("keydown", (event) => this.#enabled && this.#typed(event));
    for (const type of ["focusin", "focusout"])
      part("frame").addEventListener(type, () => this.show(this.#enabled));
  }

  /** @param {boolean} enabled Whether the board shows the drawing. */
  show(enabled) {
    const [drawings, { grid, cursor }] = [this.#drawings, this.#board];
    this.#enabled = enabled;
    part("toolbar").hidden = !enabled;
    for (const tool of this.#buttons) tool.ariaPressed = String(tool.value === this.#tool);
    button("undo").disabled = !drawings.past.length;
    button("redo").disabled = !drawings.future.length;
    button("clear").disabled = same(cleared(drawings.drawing), drawings.drawing);
    if (!grid.spans(this.#cursor)) this.#cursor = [0, 0];
    cursor.setAttribute("x", String(this.#cursor[1] + 0.22));
    cursor.setAttribute("y", String(this.#cursor[0] + 0.22));
    if (enabled) setText(part("hint"), grid.svg.matches(":focus-visible") ? KEYS_HINT : HINTS[this.#tool]);
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    this.show(this.#enabled);
  }

  /** @param {Press} press */
  #pressed({ cell, event }) {
    const stroke = this.#stroke(cell);
    const seam = stroke.edge && this.#seamAt(cell, event);
    if (!seam) return stroke;
    stroke.edge?.(seam);
    return { end: stroke.end };
  }

  /**
   * The edge across the rim of a cylinder or a torus that a press is on, if any. A stroke reports no such edge.
   * @param {Cell} cell
   * @param {PointerEvent} event
   * @returns {Edge | undefined}
   */
  #seamAt(cell, event) {
    const { grid } = this.#board;
    const point = pointOf(grid.svg, event);
    const [down, across] = [point.y - cell[0] - 0.5, point.x - cell[1] - 0.5];
    /** @type {Cell} */
    const step = Math.abs(down) > Math.abs(across) ? [Math.sign(down), 0] : [0, Math.sign(across)];
    const other = this.#beside(cell, step);
    return !grid.spans([cell[0] + step[0], cell[1] + step[1]]) && grid.has(other) ? [cell, other] : undefined;
  }

  /** @type {(cell: Cell, step: Cell) => Cell} */
  #beside(cell, step) {
    return wrapped(this.#drawings.drawing, [cell[0] + step[0], cell[1] + step[1]]);
  }

  /**
   * A stroke of the present tool. One that begins on the tool's own mark removes such marks.
   * @param {Cell} first
   * @returns {Stroke}
   */
  #stroke(first) {
    const [drawings, tool] = [this.#drawings, this.#tool];
    const [start, end] = [valueAt(drawings.drawing, first), () => drawings.commit(drawings.drawing)];
    /** @type {(cell: Cell, value: number) => void} */
    const set = (cell, value) => drawings.preview(withCell(drawings.drawing, cell, value));
    const isHole = (/** @type {Cell} */ cell) => valueAt(drawings.drawing, cell) === HOLE;

    if (tool === "wall" || tool === "no_wall") {
      /** @type {boolean | undefined} */
      let removes;
      const edge = (/** @type {Edge} */ cells) => {
        const name = nameBetween(...cells);
        removes ??= drawings.drawing[tool].includes(name);
        drawings.preview(withEdge(drawings.drawing, name, removes ? null : tool));
      };
      return { edge, end };
    }
    if (tool === "erase") return { cell: (cell) => set(cell, BLANK), end };
    if (tool === "hole") {
      return { cell: (cell) => (start === HOLE ? isHole(cell) && set(cell, BLANK) : set(cell, HOLE)), end };
    }
    const paint = start >= 0 ? start : newPaint(drawings.drawing, [first]);
    let crossed = 0;
    return {
      cell(cell) {
        crossed++;
        if (!isHole(cell)) set(cell, paint);
      },
      end() {
        if (start >= 0 && crossed === 1) set(first, BLANK);
        end();
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [{ grid }, here, step] = [this.#board, this.#cursor, ARROWS[event.key]];
    const [stroke, tool] = [this.#stroke(here), this.#buttons[Number(event.key) - 1]];
    let spoken = "";
    if (tool) {
      this.#choose(tool.value);
      spoken = tool.textContent.trim();
    } else if (event.key === " " || event.key === "Enter") {
      stroke.cell?.(here);
      if (stroke.cell) stroke.end?.();
    } else if (!step) {
      return;
    } else if (event.shiftKey && stroke.edge) {
      /** @type {Edge} */
      const edge = [here, this.#beside(here, step)];
      if (edge.every((cell) => grid.has(cell))) stroke.edge(edge);
      stroke.end?.();
    } else if (grid.spans(this.#beside(here, step))) {
      this.#cursor = this.#beside(here, step);
      if (event.shiftKey) {
        for (const cell of [here, this.#cursor]) stroke.cell?.(cell);
        stroke.end?.();
      }
    }
    event.preventDefault();
    setText(part("spoken"), spoken || this.#described(this.#cursor));
    this.show(true);
  }

  /**
   * A cell and its marks, for a screen reader.
   * @param {Cell} cell
   */
  #described(cell) {
    const { drawing } = this.#drawings;
    const value = valueAt(drawing, cell);
    const edges = Object.entries(ARROWS).flatMap(([key, step]) => {
      const [name, side] = [
        nameBetween(cell, this.#beside(cell, step)),
        key.replace("Arrow", "").toLowerCase(),
      ];
      return drawing.wall.includes(name)
        ? [`wall ${side}`]
        : drawing.no_wall.includes(name)
          ? [`no wall ${side}`]
          : [];
    });
    return [
      cellName(cell),
      value === HOLE ? "hole" : value === BLANK ? "blank" : `paint ${value + 1}`,
      ...edges,
    ].join(", ");
  }
}
