/**
 * The rules of each kind of puzzle on the page. A kind's folder has a rules.js that calls `defineRules`, and
 * a page includes that module only if it holds a puzzle of the kind.
 */

/** @import { Game } from "./game.js" */
/** @import { Cell, Edge } from "./grid.js" */
/** @import { Mistakes } from "./mistakes.js" */
/** @import { Puzzle } from "./puzzle.js" */

/**
 * @typedef {object} Sign What stands for a number, in a kind that is not played with numbers.
 * @property {string} text
 * @property {number} size The height of its font, in cells.
 * @property {string} name
 * @property {string} key The letter that enters it.
 * @property {boolean} [isNote] Whether it only says that a cell is empty, so that a solved board leaves it out.
 */

/**
 * @typedef {object} Rules
 * @property {(game: Game) => Mistakes} conflicts The numbers and walls that break a rule as they stand.
 * @property {(game: Game) => boolean} isComplete Whether a grid with no wrong number is solved.
 * @property {(puzzle: Puzzle, edge: Edge, numbers: number[]) => boolean} showsWall Whether an edge has a wall
 *   that the player need not draw, given the numbers in its two cells. An empty cell has 0.
 * @property {(game: Game) => number[][]} [settledNumbers] The numbers of all cells, including those that the
 *   player has settled without writing them. A cell that is still open has 0.
 * @property {(puzzle: Puzzle, cell: Cell) => Cell[]} [peers] The cells that cannot share this one's number.
 * @property {boolean} [drawsWalls] Whether the player can draw walls.
 * @property {boolean} [copiesNumbers] Whether a drag from a number copies it into empty cells.
 * @property {boolean} [marksHavePlaces] Whether each pencil mark from 1 to 9 has its own place in a cell.
 * @property {Sign[]} [signs] The sign of each number from 1. A tap on a cell then goes through them in turn.
 * @property {(puzzle: Puzzle) => Puzzle} [prepare] Turns the page's data into the puzzle as it is played.
 * @property {(game: Game) => string} [remaining] What is still to be found, if that is not the open cells.
 * @property {(puzzle: Puzzle) => SVGElement[]} [draw] Further marks that belong to the puzzle.
 * @property {(puzzle: Puzzle, cell: Cell) => string} [describe] What those marks say of a cell, in words.
 * @property {string} [help] A further paragraph for "How to play".
 */

/** @type {Record<string, Rules>} */
export const RULES = {};

/**
 * @param {string} kind
 * @param {Rules} rules
 */
export function defineRules(kind, rules) {
  RULES[kind] = rules;
}
