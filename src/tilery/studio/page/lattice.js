/**
 * Where the cells of a lattice lie, and which are neighbours. The server describes the block of cells that
 * repeats. Here a cell has the area 1, and the first row and column begin at 0.
 */

import { distance } from "../../render/player/strokes.js";
import { part } from "./dom.js";

/** @import { Cell, Edge } from "../../render/player/grid.js" */
/** @import { Point } from "../../render/player/strokes.js" */

/**
 * @typedef {object} Block
 * @property {{outline: [number, number][], steps: Cell[]}[][]} cells
 * @property {[width: number, height: number]} repeat
 */

const SAME_POINT = 1e-6;

export class Lattice {
  /** @type {{outline: Point[], steps: Cell[]}[][]} */
  #block;
  /** @type {Point} */
  #repeat;

  /** @param {Block} block */
  constructor({ cells, repeat: [width, height] }) {
    const scale = Math.sqrt(cells.flat().length / (width * height));
    const corners = cells.flat().flatMap(({ outline }) => outline);
    const [left, top] = [0, 1].map((axis) => Math.min(...corners.map((corner) => corner[axis])));
    this.#repeat = { x: width * scale, y: height * scale };
    this.#block = cells.map((row) =>
      row.map(({ outline, steps }) => ({
        outline: outline.map(([x, y]) => ({ x: (x - left) * scale, y: (y - top) * scale })),
        steps,
      })),
    );
    /** The length of a cell's side. */
    this.side = scale;
    /** Whether cells that only share a corner are neighbours. */
    this.cornersJoin = this.neighbours([0, 0]).length > this.outline([0, 0]).length;
    /** Whether this is the plain square lattice. */
    this.isSquare = this.outline([0, 0]).length === 4 && !this.cornersJoin;
  }

  /** @param {Cell} cell */
  #inBlock([row, col]) {
    const [rows, cols] = [this.#block.length, this.#block[0].length];
    const [down, across] = [Math.floor(row / rows), Math.floor(col / cols)];
    return { ...this.#block[row - down * rows][col - across * cols], down, across };
  }

  /** @type {(cell: Cell) => Point[]} */
  outline(cell) {
    const { outline, down, across } = this.#inBlock(cell);
    return outline.map(({ x, y }) => ({ x: x + across * this.#repeat.x, y: y + down * this.#repeat.y }));
  }

  /** @type {(cell: Cell) => Point} */
  centre(cell) {
    return middleOf(this.outline(cell));
  }

  /** @type {(cell: Cell) => Cell[]} They may lie off the board. */
  neighbours(cell) {
    return this.#inBlock(cell).steps.map(([down, right]) => [cell[0] + down, cell[1] + right]);
  }

  /** @type {(edge: Edge) => Point[]} The corners that two cells share: two, unless they only touch. */
  shared([one, other]) {
    const corners = this.outline(other);
    return this.outline(one).filter((point) => corners.some((each) => distance(point, each) < SAME_POINT));
  }

  /** @type {(rows: number, cols: number) => Point} The width and the height of a board. */
  extent(rows, cols) {
    /** @type {Cell[]} */
    const last = [
      [rows - 1, cols - 1],
      [Math.max(rows - 2, 0), cols - 1],
    ];
    const corners = last.flatMap((cell) => this.outline(cell));
    return { x: Math.max(...corners.map(({ x }) => x)), y: Math.max(...corners.map(({ y }) => y)) };
  }

  /** @type {(point: Point) => Cell} The cell with the nearest centre, which is the one that holds the point. */
  cellAt(point) {
    const row = Math.floor((point.y / this.#repeat.y) * this.#block.length);
    const col = Math.floor((point.x / this.#repeat.x) * this.#block[0].length);
    const near = [-1, 0, 1].flatMap((down) =>
      [-1, 0, 1].map((right) => /** @type {Cell} */ ([row + down, col + right])),
    );
    return least(near, (cell) => distance(point, this.centre(cell)));
  }
}

/** @type {(points: Point[]) => Point} */
export const middleOf = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} cost
 */
export const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

/**
 * A place beside the line from one point to another, measured from its middle.
 * @type {(line: Point[], along: number, out: number) => Point}
 */
export function besideLine([from, to], along, out) {
  const [middle, length] = [middleOf([from, to]), distance(from, to)];
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return { x: middle.x + along * x + out * y, y: middle.y + along * y - out * x };
}

/** @type {Record<string, Block>} */
const BLOCKS = JSON.parse(part("declarations").textContent).lattices;
const LATTICES = Object.fromEntries(
  Object.entries(BLOCKS).map(([name, block]) => [name, new Lattice(block)]),
);

/** @type {(drawing: {rule: Record<string, unknown>}) => Lattice} */
export const latticeOf = ({ rule }) => LATTICES[String(rule.lattice)] ?? LATTICES.square;
