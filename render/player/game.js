/** One puzzle as it is being played: what has been entered, and the ways back and forth. */

import { cellName, edgeBelow, edgeName, edgeRightOf } from "./grid.js";
import { HOLE, cellOf, question, valueAt } from "./puzzle.js";
import { keep, recall } from "./storage.js";

/** @import { Cell, Edge } from "./grid.js" */
/** @import { Puzzle, Step } from "./puzzle.js" */

/**
 * @typedef {object} Sheet All that has been entered, by the names of cells and edges.
 * @property {Record<string, number>} numbers
 * @property {Record<string, number[]>} marks Pencil marks.
 * @property {Record<string, number[]>} struck Candidates that hints have ruled out.
 * @property {Record<string, true>} walls
 */

/** @type {() => Sheet} */
const blankSheet = () => ({ numbers: {}, marks: {}, struck: {}, walls: {} });

/**
 * Whether a stored value can be played on. Other pages of a web site share the storage.
 * @param {any} value
 * @returns {value is Sheet}
 */
function isSheet(value) {
  /** @type {(table: unknown, test: (item: any) => boolean) => boolean} */
  const all = (table, test) => table instanceof Object && Object.values(table).every(test);
  /** @type {(item: unknown) => boolean} */
  const isList = (item) => Array.isArray(item) && item.every(Number.isInteger);
  return (
    all(value?.numbers, Number.isInteger) &&
    all(value.marks, isList) &&
    all(value.struck, isList) &&
    all(value.walls, Boolean)
  );
}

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
  /** @type {Sheet} */
  #sheet;
  /** @type {Sheet[]} */
  #past = [];
  /** @type {Sheet[]} */
  #future = [];
  /** False once the browser has refused to store the sheet. */
  kept = true;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** @type {Cell[]} */
    const places = puzzle.clues.flatMap((clues, row) =>
      clues.map((_, col) => /** @type {Cell} */ ([row, col])),
    );
    this.cells = places.filter((cell) => this.has(cell));
    this.edges = this.cells
      .flatMap((cell) => [edgeRightOf(cell), edgeBelow(cell)])
      .filter(([, other]) => this.has(other));
    const stored = recall(question(puzzle));
    this.#sheet = isSheet(stored) ? stored : blankSheet();
  }

  /** Whether finding the walls is part of the puzzle. */
  get takesWalls() {
    return !this.puzzle.regions;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get begun() {
    return Object.values(this.#sheet).some((table) => Object.keys(table).length);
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
    return this.isClue(cell) ? valueAt(this.puzzle.clues, cell) : (this.#sheet.numbers[cellName(cell)] ?? 0);
  }

  /** @param {Cell} cell */
  marks(cell) {
    return this.#sheet.marks[cellName(cell)] ?? [];
  }

  /** @param {Cell} cell */
  struck(cell) {
    return this.#sheet.struck[cellName(cell)] ?? [];
  }

  /** @param {Edge} edge */
  isDrawn(edge) {
    return edgeName(edge) in this.#sheet.walls;
  }

  /**
   * Whether unlike numbers meet at this edge.
   * @param {Edge} edge
   */
  partsNumbers(edge) {
    const [one, other] = edge.map((cell) => this.number(cell));
    return one > 0 && other > 0 && one !== other;
  }

  /**
   * The cells that share a house with this one.
   * @param {Cell} cell
   */
  peers([row, col]) {
    /** @type {(cell: Cell) => boolean} */
    const isThis = (cell) => cell[0] === row && cell[1] === col;
    return this.puzzle.houses.flatMap((house) =>
      house.some(isThis) ? house.filter((cell) => !isThis(cell)) : [],
    );
  }

  /**
   * Writes a number, and takes it out of the pencil marks that it rules out.
   * @param {Cell[]} cells
   * @param {number} number
   */
  write(cells, number) {
    for (const cell of cells.filter((cell) => !this.isClue(cell))) {
      this.#sheet.numbers[cellName(cell)] = number;
      for (const peer of this.peers(cell)) setListed(this.#sheet.marks, peer, number, false);
    }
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
      setListed(this.#sheet.marks, cell, number, adding);
      setListed(this.#sheet.struck, cell, number, false);
    }
  }

  /**
   * Erases the numbers in these cells, or their pencil marks if there are none.
   * @param {Cell[]} cells
   */
  erase(cells) {
    const { numbers, marks, struck } = this.#sheet;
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
    if (drawn) this.#sheet.walls[edgeName(edge)] = true;
    else delete this.#sheet.walls[edgeName(edge)];
  }

  /** @param {Step} step */
  apply(step) {
    for (const entry of step.placed) this.write([cellOf(entry)], entry[2]);
    for (const entry of step.removed) {
      setListed(this.#sheet.marks, cellOf(entry), entry[2], false);
      setListed(this.#sheet.struck, cellOf(entry), entry[2], true);
    }
    for (const edge of step.walls) this.setWall(edge, true);
  }

  clear() {
    this.#sheet = blankSheet();
  }

  /**
   * Makes the edits of `change` one move, to be undone as a whole. Every edit is made through this.
   * @param {() => void} change
   * @param {boolean} [continues] Whether they belong to the last move, as the cells of one drag do.
   * @returns {boolean} Whether anything changed.
   */
  move(change, continues = false) {
    const before = this.#sheet;
    this.#sheet = structuredClone(before);
    change();
    if (JSON.stringify(this.#sheet) === JSON.stringify(before)) return false;
    if (!continues) this.#past.push(before);
    this.#future = [];
    this.#save();
    return true;
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {Sheet[]} from
   * @param {Sheet[]} to
   */
  #travel(from, to) {
    const sheet = from.pop();
    if (!sheet) return;
    to.push(this.#sheet);
    this.#sheet = sheet;
    this.#save();
  }

  #save() {
    this.kept = keep(question(this.puzzle), this.#sheet);
  }
}
