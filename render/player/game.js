/** One puzzle as it is being played: what is in each cell and on each edge, and the edits that a move can make. */

import { cellName, edgeBelow, edgeName, edgeRightOf } from "./grid.js";
import { RULES } from "./kinds.js";
import { Progress } from "./progress.js";
import { HOLE, cellOf, puzzleKey, valueAt } from "./puzzle.js";

/** @import { Cell, Edge } from "./grid.js" */
/** @import { Puzzle, Step } from "./puzzle.js" */

/**
 * Puts a number into a cell's list, or takes it out.
 * @param {Record<string, number[]>} lists
 * @param {Cell} cell
 * @param {number} number
 * @param {boolean} present
 */
function setListed(lists, cell, number, present) {
  const name = cellName(cell);
  const others = (lists[name] ?? []).filter((each) => each !== number);
  lists[name] = present ? [...others, number].sort((a, b) => a - b) : others;
  if (!lists[name].length) delete lists[name];
}

export class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.rules = RULES[puzzle.kind];
    this.puzzle = this.rules.prepare?.(puzzle) ?? puzzle;
    /** @type {Cell[]} */
    const places = puzzle.clues.flatMap((clues, row) =>
      clues.map((_, col) => /** @type {Cell} */ ([row, col])),
    );
    this.cells = places.filter((cell) => this.has(cell));
    this.edges = this.cells
      .flatMap((cell) => [edgeRightOf(cell), edgeBelow(cell)])
      .filter(([, other]) => this.has(other));
    this.progress = new Progress(puzzleKey(puzzle));
  }

  get begun() {
    return Object.values(this.progress.entries).some((table) => Object.keys(table).length);
  }

  /** @param {Cell} cell */
  has([row, col]) {
    return (this.puzzle.clues[row]?.[col] ?? HOLE) !== HOLE;
  }

  /** @param {Cell} cell */
  isClue(cell) {
    return valueAt(this.puzzle.clues, cell) > 0;
  }

  /**
   * The clue or the entry in a cell, or else 0.
   * @param {Cell} cell
   */
  number(cell) {
    return this.isClue(cell)
      ? valueAt(this.puzzle.clues, cell)
      : (this.progress.entries.numbers[cellName(cell)] ?? 0);
  }

  /**
   * A number as a sentence has it.
   * @param {number} number
   */
  nameOf(number) {
    const sign = this.rules.signs?.[number - 1];
    return sign ? `a ${sign.name}` : String(number);
  }

  /** The result of `number` for every cell, as a new grid. */
  writtenNumbers() {
    return this.puzzle.clues.map((clues, row) => clues.map((_, col) => this.number([row, col])));
  }

  /** @param {Cell} cell */
  marks(cell) {
    return this.progress.entries.marks[cellName(cell)] ?? [];
  }

  /** @param {Cell} cell */
  struck(cell) {
    return this.progress.entries.struck[cellName(cell)] ?? [];
  }

  /** @param {Edge} edge */
  isDrawn(edge) {
    return edgeName(edge) in this.progress.entries.walls;
  }

  /**
   * Whether an edge has a wall that the player need not draw.
   * @param {Edge} edge
   */
  showsWall(edge) {
    const numbers = edge.map((cell) => this.number(cell));
    return this.rules.showsWall(this.puzzle, edge, numbers);
  }

  /**
   * The cells that cannot hold the same number as this one.
   * @param {Cell} cell
   */
  peers(cell) {
    return this.rules.peers?.(this.puzzle, cell) ?? [];
  }

  // The methods below make edits, so they may be called only within `progress.move`.

  /**
   * Writes a number, and takes it out of the pencil marks that it rules out.
   * @param {Cell[]} cells
   * @param {number} number
   */
  write(cells, number) {
    for (const cell of cells.filter((cell) => !this.isClue(cell))) {
      this.progress.entries.numbers[cellName(cell)] = number;
      for (const peer of this.peers(cell)) setListed(this.progress.entries.marks, peer, number, false);
    }
  }

  /**
   * Gives a cell the next of the signs, which come from the last to the first, and then none.
   * @param {Cell} cell
   */
  cycle(cell) {
    const next = (this.number(cell) || this.puzzle.largest + 1) - 1;
    if (next) this.write([cell], next);
    else this.erase([cell]);
  }

  /**
   * Adds a pencil mark to the empty cells among these, or takes it away if all of them have it.
   * @param {Cell[]} cells
   * @param {number} number
   */
  toggleMark(cells, number) {
    const empty = cells.filter((cell) => !this.number(cell));
    const adding = empty.some((cell) => !this.marks(cell).includes(number));
    for (const cell of empty) {
      setListed(this.progress.entries.marks, cell, number, adding);
      setListed(this.progress.entries.struck, cell, number, false);
    }
  }

  /**
   * Erases the numbers in these cells, or their pencil marks if there are none.
   * @param {Cell[]} cells
   */
  erase(cells) {
    const { numbers, marks, struck } = this.progress.entries;
    const names = cells.map(cellName);
    for (const table of names.some((name) => name in numbers) ? [numbers] : [marks, struck]) {
      for (const name of names) delete table[name];
    }
  }

  /**
   * @param {Edge} edge
   * @param {boolean} drawn
   */
  setWall(edge, drawn) {
    if (drawn) this.progress.entries.walls[edgeName(edge)] = true;
    else delete this.progress.entries.walls[edgeName(edge)];
  }

  /** @param {Step} step */
  apply(step) {
    for (const entry of step.placed) this.write([cellOf(entry)], entry[2]);
    for (const entry of step.removed) {
      setListed(this.progress.entries.marks, cellOf(entry), entry[2], false);
      setListed(this.progress.entries.struck, cellOf(entry), entry[2], true);
    }
    for (const entry of step.kept ?? [])
      setListed(this.progress.entries.marks, cellOf(entry), entry[2], true);
    for (const edge of step.walls) this.setWall(edge, true);
  }

  clear() {
    Object.assign(this.progress.entries, { numbers: {}, marks: {}, struck: {}, walls: {} });
  }
}
