/** One puzzle as it is being played: what has been entered, with its history for undo and redo. */

import { cellName, edgeBelow, edgeName, edgeRightOf } from "./grid.js";
import { RULES } from "./kinds.js";
import { HOLE, cellOf, puzzleKey, valueAt } from "./puzzle.js";
import { load, store } from "./storage.js";

/** @import { Cell, Edge } from "./grid.js" */
/** @import { Puzzle, Step } from "./puzzle.js" */

/**
 * @typedef {object} Progress All that has been entered, by the names of cells and edges. Browsers store it
 *   in this form, so the form must not change.
 * @property {Record<string, number>} numbers
 * @property {Record<string, number[]>} marks Pencil marks.
 * @property {Record<string, number[]>} struck Candidates that hints have ruled out.
 * @property {Record<string, true>} walls
 */

/** @type {() => Progress} */
const blankProgress = () => ({ numbers: {}, marks: {}, struck: {}, walls: {} });

/**
 * Whether a stored value has the right form. Other pages of a web site can write to the same storage.
 * @param {any} value
 * @returns {value is Progress}
 */
function isProgress(value) {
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
  /** @type {Progress} */
  #progress;
  /** @type {Progress[]} */
  #past = [];
  /** @type {Progress[]} */
  #future = [];
  /** False once the browser has refused to store the progress. */
  saved = true;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.rules = RULES[puzzle.kind];
    /** @type {Cell[]} */
    const places = puzzle.clues.flatMap((clues, row) =>
      clues.map((_, col) => /** @type {Cell} */ ([row, col])),
    );
    this.cells = places.filter((cell) => this.has(cell));
    this.edges = this.cells
      .flatMap((cell) => [edgeRightOf(cell), edgeBelow(cell)])
      .filter(([, other]) => this.has(other));
    const stored = load(puzzleKey(puzzle));
    this.#progress = isProgress(stored) ? stored : blankProgress();
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get begun() {
    return Object.values(this.#progress).some((table) => Object.keys(table).length);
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
      : (this.#progress.numbers[cellName(cell)] ?? 0);
  }

  /** @param {Cell} cell */
  marks(cell) {
    return this.#progress.marks[cellName(cell)] ?? [];
  }

  /** @param {Cell} cell */
  struck(cell) {
    return this.#progress.struck[cellName(cell)] ?? [];
  }

  /** @param {Edge} edge */
  isDrawn(edge) {
    return edgeName(edge) in this.#progress.walls;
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

  /**
   * Writes a number, and takes it out of the pencil marks that it rules out.
   * @param {Cell[]} cells
   * @param {number} number
   */
  write(cells, number) {
    for (const cell of cells.filter((cell) => !this.isClue(cell))) {
      this.#progress.numbers[cellName(cell)] = number;
      for (const peer of this.peers(cell)) setListed(this.#progress.marks, peer, number, false);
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
      setListed(this.#progress.marks, cell, number, adding);
      setListed(this.#progress.struck, cell, number, false);
    }
  }

  /**
   * Erases the numbers in these cells, or their pencil marks if there are none.
   * @param {Cell[]} cells
   */
  erase(cells) {
    const { numbers, marks, struck } = this.#progress;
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
    if (drawn) this.#progress.walls[edgeName(edge)] = true;
    else delete this.#progress.walls[edgeName(edge)];
  }

  /** @param {Step} step */
  apply(step) {
    for (const entry of step.placed) this.write([cellOf(entry)], entry[2]);
    for (const entry of step.removed) {
      setListed(this.#progress.marks, cellOf(entry), entry[2], false);
      setListed(this.#progress.struck, cellOf(entry), entry[2], true);
    }
    for (const edge of step.walls) this.setWall(edge, true);
  }

  clear() {
    this.#progress = blankProgress();
  }

  /**
   * Makes the edits of `change` one move, to be undone as a whole. Every edit is made through this.
   * @param {() => void} change
   * @param {boolean} [continues] Whether they belong to the last move, as the cells of one drag do.
   * @returns {boolean} Whether anything changed.
   */
  move(change, continues = false) {
    const before = this.#progress;
    this.#progress = structuredClone(before);
    change();
    if (JSON.stringify(this.#progress) === JSON.stringify(before)) return false;
    if (!continues) this.#past.push(before);
    this.#future = [];
    this.#save();
    return true;
  }

  undo() {
    this.#restore(this.#past, this.#future);
  }

  redo() {
    this.#restore(this.#future, this.#past);
  }

  /**
   * @param {Progress[]} from
   * @param {Progress[]} to
   */
  #restore(from, to) {
    const progress = from.pop();
    if (!progress) return;
    to.push(this.#progress);
    this.#progress = progress;
    this.#save();
  }

  #save() {
    this.saved = store(puzzleKey(this.puzzle), this.#progress);
  }
}
