/** Turns a click, a drag or a touch on a board into a stroke of cells or of edges. */

import { cellName, edgeBelow, edgeBetween, edgeName, edgeRightOf } from "./grid.js";

/** @import { Cell, Edge } from "./grid.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {{x: number, y: number}} Point A place on the board, in cells. */

/**
 * @typedef {object} Press Where a stroke begins.
 * @property {Cell} cell The cell under the pointer, which may be a hole.
 * @property {number} toEdge How far the nearest side of that cell is, from 0 to 0.5.
 * @property {PointerEvent} event
 */

/**
 * @typedef {object} Stroke What to do as the pointer moves. Each cell or edge is reported once. It may lie in a
 *   hole or beyond the rim, since a board that wraps goes on there.
 * @property {(cell: Cell) => void} [cell] Gets the cells that the pointer passes. Each is beside an earlier one.
 * @property {(edge: Edge) => void} [edge] Gets the edges that the pointer runs along, or else those it crosses.
 * @property {boolean} [prefersCrossing] Whether a drag runs along a line only if it begins right on that line.
 * @property {() => void} [end]
 * @property {() => void} [cancel] Takes the stroke back, because it was the start of another gesture.
 */

/** @typedef {(point: Point) => void} Follower Follows the pointer in short strides. */

/**
 * @typedef {object} Tracing How the places of the pointer become cells and edges.
 * @property {(point: Point) => Cell} cellAt
 * @property {(point: Point) => Edge} edgeAt The edge that a click there means.
 * @property {(start: Point, step: (from: Cell, to: Cell) => void) => Follower} cells Reports each step to a neighbour.
 * @property {(start: Point, next: Point, add: (edge: Edge) => void, prefersCrossing?: boolean) => Follower} edges
 *   Reports the edges of a drag that has gone from `start` to `next` so far.
 */

// All of these are in cells. A quick drag reports few places, so the line between them is followed in strides.
const STRIDE = 0.1;
// A press this far outside the rim still counts as one on the rim.
const RIM_REACH = 0.3;
// After this distance, the direction of a drag is known.
const FIRST_STRETCH = 0.3;
// A drag runs along a line if it begins this near to it.
const LINE_REACH = { usual: 0.38, prefersCrossing: 0.15 };
// A drag along the lines has reached a corner when it is this near. An edge runs from one corner to the next.
const CORNER_REACH = 0.42;
// A drag that begins this near to a corner begins at that corner, and not on the edge beside it.
const CORNER_AMBIGUITY = 0.25;

const MODIFIERS = ["Shift", "Control", "Meta", "Alt"];

/**
 * Calls `begin` at each press on the board. It returns the stroke to make, or null for none.
 * @param {Viewport} viewport
 * @param {(press: Press) => Stroke | null} begin
 * @param {() => Tracing | undefined} [tracingOf] The tracing of the board, if its cells are not plain squares.
 */
export function listenForStrokes({ grid, surface }, begin, tracingOf) {
  let stroking = false;
  // Scrolling is prevented here and not by `touch-action`, which browsers also apply to touches near the board.
  surface.addEventListener("touchmove", (event) => stroking && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  // A pen may scroll without any touch event, but it hovers before it lands.
  surface.addEventListener("pointerover", ({ pointerType }) => {
    surface.style.touchAction = pointerType === "pen" ? "none" : "";
  });

  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    // The board is measured once, so that a stroke does not jump if the page shifts beneath it.
    const [box, { width, height }] = [grid.svg.getBoundingClientRect(), grid];
    const tracing = tracingOf?.() ?? ON_SQUARES;
    /** @type {(event: PointerEvent) => Point} */
    const pointOf = ({ clientX, clientY }) => ({
      x: ((clientX - box.x) * width) / box.width,
      y: ((clientY - box.y) * height) / box.height,
    });
    const pressed = pointOf(event);
    const start = { x: clamp(pressed.x, 0, width - 0.001), y: clamp(pressed.y, 0, height - 0.001) };
    // A finger beside the board scrolls the page, unless the rim itself can be marked.
    if (distance(pressed, start) > (event.pointerType === "touch" && !grid.wraps ? 0.01 : RIM_REACH)) return;
    // A field that loses the focus reports what was typed in it, so that comes before the stroke.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const stroke = begin({
      cell: tracing.cellAt(start),
      toEdge: Math.min(offLine(start.x), offLine(start.y)),
      event,
    });
    if (!stroke) return;

    const tracer = (stroke.edge ? edgeTracer : cellTracer)(start, stroke, tracing);
    const listening = new AbortController();
    let reached = start;
    /** @param {Stroke["end"]} last What the stroke does last. */
    const finish = (last) => {
      listening.abort();
      stroking = false;
      last?.();
    };
    /** @param {PointerEvent} next */
    const follow = (next) => {
      const isOurs = next.pointerId === event.pointerId;
      if (isOurs && next.type === "pointermove") {
        // A pointer that began just outside the rim must not seem to cross it by standing still.
        if (reached === start && distance(pressed, pointOf(next)) < STRIDE) return;
        for (const point of pointsBetween(reached, pointOf(next))) tracer.move((reached = point));
      } else if (isOurs && next.type === "pointerup") {
        tracer.lift?.();
        finish(stroke.end);
      } else if (isOurs || (next.type === "pointerdown" && next.pointerType === event.pointerType)) {
        finish(stroke.cancel);
      }
    };
    // A key may change what the stroke works on, as an undo does, so the stroke ends first.
    /** @param {KeyboardEvent} next */
    const interrupt = ({ key }) => {
      if (!MODIFIERS.includes(key)) finish(key === "Escape" ? stroke.cancel : stroke.end);
    };
    addEventListener("keydown", interrupt, { signal: listening.signal, capture: true });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      document.addEventListener(type, follow, { signal: listening.signal, capture: true });
    }
    surface.setPointerCapture(event.pointerId);
    stroking = true;
  });
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @type {(point: Point) => Cell} */
const cellAt = ({ x, y }) => [Math.floor(y), Math.floor(x)];

/** @type {(point: Point) => Point} */
const cornerNear = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });

/** @type {(coordinate: number) => number} */
const offLine = (coordinate) => Math.abs(coordinate - Math.round(coordinate));

/** @type {(point: Point, vertical?: boolean) => Edge} */
const edgeNear = ({ x, y }, vertical = offLine(x) < offLine(y)) =>
  vertical ? edgeRightOf([Math.floor(y), Math.round(x) - 1]) : edgeBelow([Math.round(y) - 1, Math.floor(x)]);

/** @type {(from: Point, to: Point) => Point[]} */
function pointsBetween(from, to) {
  const length = Math.ceil(distance(from, to) / STRIDE);
  return Array.from({ length }, (_, index) => {
    const share = (index + 1) / length;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}

/** @typedef {{move: Follower, lift?: () => void}} Tracer */

/** @type {(start: Point, stroke: Stroke, tracing: Tracing) => Tracer} */
function cellTracer(start, stroke, tracing) {
  const seen = new Set();
  /** @param {Cell} cell */
  const add = (cell) => {
    if (!seen.has(cellName(cell))) stroke.cell?.(cell);
    seen.add(cellName(cell));
  };
  add(tracing.cellAt(start));
  return { move: tracing.cells(start, (_, cell) => add(cell)) };
}

/** @type {(start: Point, stroke: Stroke, tracing: Tracing) => Tracer} */
function edgeTracer(start, stroke, tracing) {
  const seen = new Set();
  /** @param {Edge} cells */
  const add = (cells) => {
    const edge = edgeBetween(...cells);
    if (!seen.has(edgeName(edge))) stroke.edge?.(edge);
    seen.add(edgeName(edge));
  };
  /** @type {Follower | undefined} */
  let follow;
  return {
    move(point) {
      if (distance(start, point) >= FIRST_STRETCH)
        follow ??= tracing.edges(start, point, add, stroke.prefersCrossing);
      follow?.(point);
    },
    lift() {
      if (!seen.size) add(tracing.edgeAt(start));
    },
  };
}

/** @type {Tracing} */
const ON_SQUARES = {
  cellAt,
  edgeAt: edgeNear,
  cells: fromCellToCell,
  edges(start, next, add, prefersCrossing) {
    const vertical = Math.abs(next.y - start.y) > Math.abs(next.x - start.x);
    const [aside, ahead] = vertical ? [start.x, start.y] : [start.y, start.x];
    const along = offLine(aside) < LINE_REACH[prefersCrossing ? "prefersCrossing" : "usual"];
    if (along && offLine(ahead) > CORNER_AMBIGUITY) add(edgeNear(start, vertical));
    return along ? fromCornerToCorner(start, add) : fromCellToCell(start, (one, other) => add([one, other]));
  },
};

/**
 * Reports each step to a neighbouring cell. A move over a corner makes two steps.
 * @type {(start: Point, step: (from: Cell, to: Cell) => void) => Follower}
 */
function fromCellToCell(start, step) {
  let cell = cellAt(start);
  return (point) => {
    const [row, col] = cellAt(point);
    if (row !== cell[0]) step(cell, (cell = [row, cell[1]]));
    if (col !== cell[1]) step(cell, (cell = [row, col]));
  };
}

/** @type {(start: Point, add: (edge: Edge) => void) => Follower} */
function fromCornerToCorner(start, add) {
  let corner = cornerNear(start);
  return (point) => {
    const next = cornerNear(point);
    if (distance(point, next) > CORNER_REACH) return;
    if (distance(corner, next) === 1)
      add(edgeNear({ x: (corner.x + next.x) / 2, y: (corner.y + next.y) / 2 }));
    corner = next;
  };
}
