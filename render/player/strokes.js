/** Turns a click, a drag or a touch on a `Grid` into a stroke of cells or of edges. */

import { cellName, edgeBelow, edgeName, edgeRightOf } from "./grid.js";

/** @import { Cell, Edge, Grid } from "./grid.js" */

/** @typedef {{x: number, y: number}} Point A place on the board, in cells. */

/**
 * @typedef {object} Press Where a stroke begins.
 * @property {Cell} cell The cell under the pointer, which may be a hole.
 * @property {number} toEdge How far the nearest side of that cell is, from 0 to 0.5.
 * @property {PointerEvent} event
 */

/**
 * @typedef {object} Stroke What to do as the pointer moves. Each cell or edge is reported once.
 * @property {(cell: Cell) => void} [cell] Gets the cells that the pointer crosses, holes included.
 * @property {(edge: Edge) => void} [edge] Gets the edges of the board that the pointer runs along.
 * @property {() => void} [end]
 */

// A quick drag reports few places, so the line between them is followed in steps of this length.
const STRIDE = 0.1;
// A drag has reached a corner when it is this near. An edge is drawn from one corner to the next.
const CORNER_REACH = 0.42;
// A press this near to a corner could mean any of four edges, so it waits to see where the pointer goes.
const CORNER_AMBIGUITY = 0.25;

/**
 * Calls `begin` at each press on the board. It returns the stroke to make, or null for none.
 * @param {Grid} grid
 * @param {(press: Press) => Stroke | null} begin
 */
export function listenForStrokes(grid, begin) {
  const { svg } = grid;
  svg.style.touchAction = "pinch-zoom";
  svg.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    let last = pointOf(svg, event);
    if (!grid.spans(cellAt(last))) return;
    const stroke = begin({ cell: cellAt(last), toEdge: Math.min(offLine(last.x), offLine(last.y)), event });
    if (!stroke) return;

    const cells = cellTracer(grid, stroke.cell);
    const edges = edgeTracer(grid, last, stroke.edge);
    cells(last);

    const listening = new AbortController();
    /** @param {PointerEvent} next */
    const follow = (next) => {
      if (next.pointerId !== event.pointerId) return;
      if (next.type === "pointermove") {
        const point = pointOf(svg, next);
        for (const step of pointsBetween(last, point)) {
          cells(step);
          edges.move(step);
        }
        last = point;
      } else {
        listening.abort();
        if (next.type === "pointerup") edges.lift();
        stroke.end?.();
      }
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      svg.addEventListener(type, follow, { signal: listening.signal });
    }
    svg.setPointerCapture(event.pointerId);
  });
}

/**
 * Where the pointer is on the board.
 * @param {SVGSVGElement} svg
 * @param {PointerEvent} event
 * @returns {Point}
 */
export function pointOf(svg, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
}

/** @type {(point: Point) => Cell} */
const cellAt = ({ x, y }) => [Math.floor(y), Math.floor(x)];

/** @type {(point: Point) => Point} */
const cornerNear = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });

/** @type {(from: Point, to: Point) => number} */
const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @type {(coordinate: number) => number} */
const offLine = (coordinate) => Math.abs(coordinate - Math.round(coordinate));

/** @type {(point: Point) => Edge} */
const edgeNear = ({ x, y }) =>
  offLine(x) < offLine(y)
    ? edgeRightOf([Math.floor(y), Math.round(x) - 1])
    : edgeBelow([Math.round(y) - 1, Math.floor(x)]);

/** @type {(from: Point, to: Point) => Point[]} */
function pointsBetween(from, to) {
  const length = Math.ceil(distance(from, to) / STRIDE);
  return Array.from({ length }, (_, index) => {
    const share = (index + 1) / length;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}

/**
 * @param {Grid} grid
 * @param {Stroke["cell"]} report
 * @returns {(point: Point) => void}
 */
function cellTracer(grid, report) {
  const seen = new Set();
  return (point) => {
    const cell = cellAt(point);
    if (!grid.spans(cell) || seen.has(cellName(cell))) return;
    seen.add(cellName(cell));
    report?.(cell);
  };
}

/**
 * @param {Grid} grid
 * @param {Point} start
 * @param {Stroke["edge"]} report
 */
function edgeTracer(grid, start, report) {
  const seen = new Set();
  /** @param {Edge} edge */
  const add = (edge) => {
    if (seen.has(edgeName(edge))) return;
    seen.add(edgeName(edge));
    if (edge.every((cell) => grid.has(cell))) report?.(edge);
  };
  let corner = cornerNear(start);
  if (distance(start, corner) > CORNER_AMBIGUITY) add(edgeNear(start));
  return {
    /** @param {Point} point */
    move(point) {
      const next = cornerNear(point);
      if (distance(point, next) > CORNER_REACH) return;
      if (distance(corner, next) === 1)
        add(edgeNear({ x: (corner.x + next.x) / 2, y: (corner.y + next.y) / 2 }));
      corner = next;
    },
    lift() {
      if (!seen.size) add(edgeNear(start));
    },
  };
}
