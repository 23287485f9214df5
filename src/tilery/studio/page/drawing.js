/** A drawing as the server takes it, and the changes that tools make. A change gives a new drawing. */

import { edgeBetween, edgeName } from "../../render/player/grid.js";
import { latticeOf } from "./lattice.js";

/** @import { Cell, Edge } from "../../render/player/grid.js" */

/**
 * @typedef {object} Drawing
 * @property {number[][]} cells HOLE, BLANK, or the number of a paint.
 * @property {Record<string, string | number | boolean>} rule Options of `tilery.tilings`, as they were typed.
 * @property {string[]} wall Names of edges.
 * @property {string[]} no_wall
 * @property {boolean} whole Whether painted regions may not grow.
 */

/**
 * @typedef {object} Link An edge between two cells of the board.
 * @property {string} name
 * @property {[Cell, Cell]} cells
 * @property {Edge[]} places The two places between which it is drawn: twice, if it lies across the rim of a cylinder or a torus.
 */

export const HOLE = -2;
export const BLANK = -1;
export const MAX_SIDE = 40;
/** A paint's number also picks its fill, so that a region keeps its colour while others change. */
export const FILLS = 6;

/** @type {(rows: number, cols: number, rule: Drawing["rule"]) => Drawing} */
export const emptyDrawing = (rows, cols, rule) => ({
  cells: Array.from({ length: rows }, () => Array(cols).fill(BLANK)),
  rule,
  wall: [],
  no_wall: [],
  whole: false,
});

/** @type {(one: Drawing, other: Drawing) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(drawing: Drawing, cell: Cell) => number} */
export const valueAt = ({ cells }, [row, col]) => cells[row]?.[col] ?? HOLE;

/** @type {(drawing: Drawing) => [rows: number, cols: number]} */
export const shapeOf = ({ cells }) => [cells.length, cells[0].length];

/**
 * The cell itself, or where it comes back onto a board that wraps.
 * @param {Drawing} drawing
 * @param {Cell} cell
 * @returns {Cell}
 */
export function wrapped(drawing, [row, col]) {
  const [[rows, cols], { wrap }] = [shapeOf(drawing), drawing.rule];
  return [wrap === "torus" ? ((row % rows) + rows) % rows : row, wrap ? ((col % cols) + cols) % cols : col];
}

/** @type {(one: Cell, other: Cell) => string} */
export const nameBetween = (one, other) => edgeName(edgeBetween(one, other));

/** @param {Drawing} drawing */
export function linksOf(drawing) {
  /** @type {Map<string, Link>} */
  const links = new Map();
  for (const [row, values] of drawing.cells.entries()) {
    for (const [col, value] of values.entries()) {
      /** @type {Cell} */
      const cell = [row, col];
      for (const place of value === HOLE ? [] : latticeOf(drawing).neighbours(cell)) {
        const other = wrapped(drawing, place);
        const isEarlier =
          drawing.cells[place[0]]?.[place[1]] !== undefined && edgeBetween(cell, place)[0] === place;
        if (isEarlier || valueAt(drawing, other) === HOLE) continue;
        const name = nameBetween(cell, other);
        if (!links.has(name)) links.set(name, { name, cells: [cell, other], places: [] });
        links.get(name)?.places.push([cell, place]);
      }
    }
  }
  return [...links.values()];
}

/**
 * Whether the drawing itself says that an edge is a wall, or that it is open.
 * @param {Drawing} drawing
 * @param {Link} link
 * @returns {"wall" | "open" | undefined}
 */
export function givenAt(drawing, { name, cells }) {
  if (drawing.wall.includes(name)) return "wall";
  if (drawing.no_wall.includes(name)) return "open";
  const [low, high] = cells.map((cell) => valueAt(drawing, cell)).sort((one, other) => one - other);
  if (low >= 0) return low === high ? "open" : "wall";
  return high >= 0 && drawing.whole ? "wall" : undefined;
}

/**
 * Whether a drawing has the board, the rule and all the givens of an earlier one, so that it has no new tiling.
 * @type {(drawing: Drawing, earlier: Drawing) => boolean}
 */
export const narrows = (drawing, earlier) =>
  same(plainOf(drawing), plainOf(earlier)) &&
  linksOf(earlier).every((link) => [undefined, givenAt(drawing, link)].includes(givenAt(earlier, link)));

/** @type {(drawing: Drawing, cell: Cell) => Cell[]} */
export const neighbours = (drawing, cell) =>
  latticeOf(drawing)
    .neighbours(cell)
    .map((other) => wrapped(drawing, other));

/** @type {(drawing: Drawing, keep: (name: string) => boolean) => Drawing} */
const keepingEdges = (drawing, keep) => ({
  ...drawing,
  wall: drawing.wall.filter(keep),
  no_wall: drawing.no_wall.filter(keep),
});

/**
 * @param {Drawing} drawing
 * @param {string} name
 * @param {"wall" | "no_wall" | null} mark
 */
export function withEdge(drawing, name, mark) {
  const changed = keepingEdges(drawing, (other) => other !== name);
  if (mark) changed[mark] = [...changed[mark], name].sort();
  return changed;
}

/**
 * The drawing with one cell changed. Paint decides the edges between painted cells, so it removes their
 * marks. A hole or an eraser removes all the marks on the cell's edges.
 * @param {Drawing} drawing
 * @param {Cell} cell
 * @param {number} value
 */
export function withCell(drawing, cell, value) {
  const decided = neighbours(drawing, cell).filter((other) => value < 0 || valueAt(drawing, other) >= 0);
  const names = decided.map((other) => nameBetween(cell, other));
  const cells = drawing.cells.with(cell[0], drawing.cells[cell[0]].with(cell[1], value));
  return keepingEdges({ ...drawing, cells }, (name) => !names.includes(name));
}

/**
 * A paint that is not in use. If possible, its fill differs from those beside these cells.
 * @param {Drawing} drawing
 * @param {Cell[]} cells
 */
export function newPaint(drawing, cells) {
  const used = new Set(drawing.cells.flat());
  const near = cells.flatMap((cell) =>
    neighbours(drawing, cell).map((other) => valueAt(drawing, other) % FILLS),
  );
  const taken = new Set(near.filter((fill) => fill >= 0));
  let paint = 0;
  while (used.has(paint) || (taken.size < FILLS && taken.has(paint % FILLS))) paint++;
  return paint;
}

/**
 * The connected groups of cells that have one paint.
 * @param {Drawing} drawing
 */
function partsOf(drawing) {
  const left = structuredClone(drawing.cells);
  /** @type {Cell[][]} */
  const parts = [];
  for (const [row, values] of left.entries()) {
    for (const [col, paint] of values.entries()) {
      if (paint < 0) continue;
      /** @type {Cell[]} */
      const cells = [[row, col]];
      values[col] = BLANK;
      for (const cell of cells) {
        for (const other of neighbours(drawing, cell)) {
          if (left[other[0]]?.[other[1]] !== paint) continue;
          left[other[0]][other[1]] = BLANK;
          cells.push(other);
        }
      }
      parts.push(cells);
    }
  }
  return parts;
}

/**
 * The drawing without marks on edges that are gone, and with a new paint for whatever was cut off a region.
 * @param {Drawing} drawing
 */
export function tidied(drawing) {
  const names = new Set(linksOf(drawing).map((link) => link.name));
  const tidy = keepingEdges(structuredClone(drawing), (name) => names.has(name));
  const seen = new Set();
  for (const cells of partsOf(drawing)) {
    const paint = seen.has(valueAt(tidy, cells[0])) ? newPaint(tidy, cells) : valueAt(tidy, cells[0]);
    for (const [row, col] of cells) tidy.cells[row][col] = paint;
    seen.add(paint);
  }
  return tidy;
}

/**
 * The drawing with these regions painted in place of its own, so that neighbours differ in colour.
 * @param {Drawing} drawing
 * @param {number[][]} regions They are negative in the cells that are to stay as `cleared` leaves them.
 */
export function withRegions(drawing, regions) {
  const painted = { ...drawing, cells: cleared(drawing).cells };
  for (const cells of partsOf({ ...drawing, cells: regions })) {
    const paint = newPaint(painted, cells);
    for (const [row, col] of cells) painted.cells[row][col] = paint;
  }
  return painted;
}

/**
 * The bare board, with its holes and its rule.
 * @type {(drawing: Drawing) => Drawing}
 */
export const cleared = (drawing) => ({
  ...keepingEdges(drawing, () => false),
  cells: drawing.cells.map((row) => row.map((value) => Math.min(value, BLANK))),
});

/** @type {(drawing: Drawing) => Drawing} The drawing of the plain family: the board and the rule alone. */
export const plainOf = (drawing) => ({ ...cleared(drawing), whole: false });

/** @type {(drawing: Drawing, rows: number, cols: number) => Drawing} */
export const resized = (drawing, rows, cols) => ({
  ...drawing,
  cells: emptyDrawing(rows, cols, {}).cells.map((values, row) =>
    values.map((blank, col) => drawing.cells[row]?.[col] ?? blank),
  ),
});
