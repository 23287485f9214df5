/** The tools, and what the pointer and the keyboard do with them on the board. */

import { setAvailable, setText } from "../../render/player/elements.js";
import { ARROWS, cellName } from "../../render/player/grid.js";
import { listenForStrokes } from "../../render/player/strokes.js";
import { button, part } from "./dom.js";
import {
  BLANK,
  HOLE,
  cleared,
  nameBetween,
  neighbours,
  newPaint,
  same,
  valueAt,
  withCell,
  withEdge,
  wrapped,
} from "./drawing.js";
import { tracingOn } from "./lattice-strokes.js";
import { latticeOf } from "./lattice.js";
import { recall, rememberInTab } from "./storage.js";

/** @import { Cell } from "../../render/player/grid.js" */
/** @import { Press, Stroke } from "../../render/player/strokes.js" */
/** @import { Board } from "./board.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { DrawingHistory } from "./history.js" */

/** @type {Record<string, string>} */
const HINTS = {
  wall: "Click or drag along the lines to set walls.",
  no_wall: "Click an edge, or drag from cell to cell, to join cells.",
  paint: "Drag to begin a region, or to extend one.",
  hole: "Click or drag to cut cells out, or back in.",
  erase: "Click or drag to clear cells and their edges.",
};
const EDGE_KEYS_HINT = "Arrows move. Shift with an arrow marks the edge on that side.";
const SLANTS_HINT = " Home, Page Up, End and Page Down are the slanting arrows.";
/** @type {Record<string, Cell>} They lie as on a number pad. */
const SLANTS = { Home: [-1, -1], PageUp: [-1, 1], End: [1, -1], PageDown: [1, 1] };
const CELL_KEYS_HINT = "Arrows move. Space uses the tool on a cell, and Shift with an arrow drags.";

export class Tools {
  /** @type {string} */
  #tool = recall("tool") ?? "wall";
  #buttons = [...part("tools").querySelectorAll("button")];
  /** @type {Cell} */
  #cursor = [0, 0];
  /** Whether the board was last used by keyboard, and so shows its cursor. */
  #byKeys = false;
  /** @type {{stroke: Stroke, drawing: Drawing} | null} The drag that Shift and the arrows are making. */
  #run = null;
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
    const { svg } = board.grid;
    for (const tool of this.#buttons) {
      tool.onclick = ({ detail: clicks }) => {
        if (clicks) svg.focus({ preventScroll: true }); // Otherwise Space would press this button again.
        this.#choose(tool.value);
      };
    }
    button("undo").onclick = () => drawings.undo();
    button("redo").onclick = () => drawings.redo();
    button("clear").onclick = () => drawings.replace(cleared(drawings.drawing));
    listenForStrokes(
      board.viewport,
      (press) => (this.#enabled ? this.#pressed(press) : null),
      () => (this.#lattice.isSquare ? undefined : tracingOn(this.#lattice)),
    );
    for (const type of ["focusin", "focusout"]) {
      part("frame").addEventListener(type, () => {
        this.#byKeys = svg.matches(":focus-visible");
        this.show(this.#enabled);
      });
    }
  }

  get #lattice() {
    return latticeOf(this.#drawings.drawing);
  }

  /** @param {boolean} enabled Whether the board shows the drawing. */
  show(enabled) {
    const [drawings, { grid, cursor }] = [this.#drawings, this.#board];
    this.#enabled = enabled;
    part("toolbar").hidden = !enabled;
    for (const tool of this.#buttons) tool.ariaPressed = String(tool.value === this.#tool);
    setAvailable("undo", drawings.past.length > 0);
    setAvailable("redo", drawings.future.length > 0);
    setAvailable("clear", !same(cleared(drawings.drawing), drawings.drawing));
    if (!grid.spans(this.#cursor)) this.#cursor = [0, 0];
    const { x, y } = this.#lattice.centre(this.#cursor);
    cursor.setAttribute("x", String(x - 0.28));
    cursor.setAttribute("y", String(y - 0.28));
    grid.svg.classList.toggle("by-keys", enabled && this.#byKeys);
    const keysHint =
      (this.#tool.endsWith("wall") ? EDGE_KEYS_HINT : CELL_KEYS_HINT) +
      (this.#lattice.isSquare ? "" : SLANTS_HINT);
    if (enabled) setText(part("hint"), this.#byKeys ? keysHint : HINTS[this.#tool]);
  }

  /** @param {string} tool */
  #choose(tool) {
    [this.#tool, this.#run] = [tool, null];
    rememberInTab("tool", tool);
    this.show(this.#enabled);
  }

  /** @param {Press} press */
  #pressed({ cell }) {
    [this.#cursor, this.#byKeys, this.#run] = [cell, false, null];
    this.show(true);
    return this.#stroke(cell);
  }

  /** @type {(cell: Cell, step: Cell) => Cell} */
  #beside(cell, step) {
    return wrapped(this.#drawings.drawing, [cell[0] + step[0], cell[1] + step[1]]);
  }

  /**
   * The step that a key makes from the cursor. A slanting one leads to the neighbour in about that direction.
   * @param {string} key
   * @returns {Cell | undefined}
   */
  #stepOf(key) {
    const [lattice, here, slant] = [this.#lattice, this.#cursor, SLANTS[key]];
    if (!slant || lattice.isSquare) return ARROWS[key];
    const from = lattice.centre(here);
    const [row, col] =
      lattice.neighbours(here).find((other) => {
        const { x, y } = lattice.centre(other);
        return (x - from.x) * slant[1] > 0.01 && (y - from.y) * slant[0] > 0.01;
      }) ?? here;
    return [row - here[0], col - here[1]];
  }

  /**
   * A stroke of the present tool. It may be ended several times, and is still one step of the history.
   * @param {Cell} first
   * @returns {Stroke}
   */
  #stroke(first) {
    const [drawings, { grid }, tool] = [this.#drawings, this.#board, this.#tool];
    let hasStep = false;
    const end = () => (hasStep = drawings.edit(drawings.drawing, hasStep) || hasStep);
    const cancel = () => drawings.cancel();
    /** @type {(cell: Cell) => Cell} */
    const onBoard = (cell) => wrapped(drawings.drawing, cell);

    // A stroke that begins on the tool's own mark removes such marks.
    if (tool === "wall" || tool === "no_wall") {
      /** @type {boolean | undefined} */
      let removes;
      /** @type {Stroke["edge"]} */
      const edge = (cells) => {
        const [one, other] = cells.map(onBoard);
        if (!grid.has(one) || !grid.has(other) || !areNeighbours(drawings.drawing, one, other)) return;
        removes ??= drawings.drawing[tool].includes(nameBetween(one, other));
        drawings.showStroke(withEdge(drawings.drawing, nameBetween(one, other), removes ? null : tool));
      };
      return { edge, prefersCrossing: tool === "no_wall", end, cancel };
    }

    const start = valueAt(drawings.drawing, first);
    const paint = start >= 0 ? start : newPaint(drawings.drawing, [first]);
    /** @type {Record<string, (value: number) => number | null>} A cell's new value, if the tool changes it. */
    const effects = {
      erase: () => BLANK,
      hole: (value) => (start !== HOLE ? HOLE : value === HOLE ? BLANK : null),
      paint: (value) => (value === HOLE ? null : paint),
    };
    let passed = 0;
    return {
      cell(place) {
        const cell = onBoard(place);
        const value = effects[tool](valueAt(drawings.drawing, cell));
        passed++;
        if (grid.spans(cell) && value !== null) drawings.showStroke(withCell(drawings.drawing, cell, value));
      },
      end() {
        if (tool === "paint" && start >= 0 && passed === 1) {
          drawings.showStroke(withCell(drawings.drawing, first, BLANK));
        }
        end();
      },
      cancel,
    };
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was a key of the tools.
   */
  typed({ key, code, shiftKey }) {
    const [{ grid, viewport }, step] = [this.#board, this.#stepOf(key)];
    // On some keyboards, the key of a digit gives a symbol unless Shift is held.
    const tool = this.#buttons[Number(/^\d$/.test(key) ? key : code.replace("Digit", "")) - 1];
    if (!(tool || step || key === " " || key === "Enter")) return false;
    if (tool) this.#choose(tool.value);
    else if (step) this.#followArrow(step, shiftKey);
    else this.#useOnCursor();
    grid.svg.focus({ preventScroll: true });
    this.#byKeys = true;
    const { x, y } = this.#lattice.centre(this.#cursor);
    viewport.reveal([y - 0.5, x - 0.5]);
    setText(part("spoken"), tool ? tool.textContent.trim() : this.#described(this.#cursor));
    this.show(true);
    return true;
  }

  #useOnCursor() {
    const stroke = this.#stroke(this.#cursor);
    stroke.cell?.(this.#cursor);
    stroke.end?.();
    this.#run = null;
  }

  /**
   * @param {Cell} step
   * @param {boolean} shifted
   */
  #followArrow(step, shifted) {
    const [here, next] = [this.#cursor, this.#beside(this.#cursor, step)];
    // A run goes on until any other key or change comes between.
    const run = shifted && this.#run?.drawing === this.#drawings.drawing ? this.#run : null;
    this.#run = run;
    if (!this.#board.grid.spans(next)) return;
    const stroke = run?.stroke ?? this.#stroke(here);
    if (!shifted || stroke.cell) this.#cursor = next;
    if (!shifted) return;
    stroke.edge?.([here, next]);
    for (const cell of run ? [next] : [here, next]) stroke.cell?.(cell);
    stroke.end?.();
    if (stroke.cell) this.#run = { stroke, drawing: this.#drawings.drawing };
  }

  /**
   * A cell and its marks, for a screen reader.
   * @param {Cell} cell
   */
  #described(cell) {
    const { drawing } = this.#drawings;
    const value = valueAt(drawing, cell);
    const edges = this.#lattice.neighbours(cell).flatMap((other) => {
      const [from, to] = [cell, other].map((each) => this.#lattice.centre(each));
      /** @type {(change: number, words: string[]) => string[]} */
      const word = (change, words) => (Math.abs(change) < 0.01 ? [] : [words[Number(change > 0)]]);
      const side = [...word(to.y - from.y, ["up", "down"]), ...word(to.x - from.x, ["left", "right"])].join(
        " ",
      );
      const name = nameBetween(cell, wrapped(drawing, other));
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

/** @type {(drawing: Drawing, one: Cell, other: Cell) => boolean} */
const areNeighbours = (drawing, one, other) =>
  neighbours(drawing, one).some((cell) => String(cell) === String(other));
