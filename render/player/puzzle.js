/** The data that tilery/puzzles/page.py embeds in the page. Grids are lists of rows, and rows and columns count from 0. */

/** @import { Cell, Edge } from "./grid.js" */

/** @typedef {[row: number, col: number, number: number]} Entry */

/**
 * @typedef {object} Step One deduction of a solving path.
 * @property {string} technique
 * @property {string} text
 * @property {Entry[]} placed The numbers that it writes in.
 * @property {Entry[]} removed The candidates that it rules out.
 * @property {Cell[]} cells The cells that the text is about.
 * @property {Entry[]} candidates The pencil marks that are needed to follow the text.
 * @property {Entry[]} [kept] The pencil marks that it leaves, if those are easier to read than what it rules out.
 * @property {Edge[]} walls The walls that it finds.
 * @property {number[]} restsOn The earlier steps that it uses, if the puzzle has `linkedSteps`.
 */

/**
 * @typedef {object} Puzzle A kind may add further properties for its own rules.
 * @property {string} kind The key of its rules in kinds.js.
 * @property {string} name The name of its kind, as a reader sees it.
 * @property {string} title
 * @property {string} author
 * @property {string} grade
 * @property {string} section
 * @property {string} sectionText
 * @property {string} rules
 * @property {number[][]} clues Numbers, 0 for a blank, UNKNOWN or HOLE.
 * @property {Cell[]} hatched The holes that the board surrounds, which could be mistaken for regions.
 * @property {number[][] | null} regions The regions, if they are given from the start.
 * @property {boolean} diagonals Whether the long diagonals are drawn.
 * @property {number} largest The last number on the pad.
 * @property {"unique" | "multiple" | "none" | "unknown"} status
 * @property {string} reason Why there is no solution.
 * @property {number[][] | null} solution There may be others, unless the status is "unique".
 * @property {number[][] | null} fills The number of each cell's colour, or -1 for none.
 * @property {string[]} colours Those colours, if each region has its own. Otherwise they are the page's.
 * @property {{x: number, y: number, cell: number}} [content] The corner and the side of the square in which the
 *   contents of a cell stand, if that is not the whole cell.
 * @property {unknown[]} [question] Whatever else sets it apart from a puzzle with the same clues and regions.
 * @property {Step[]} steps
 * @property {boolean} [linkedSteps] Whether each step lists those that it uses. If not, it may use any.
 */

/**
 * @typedef {object} Lesson What a hint teaches about its technique.
 * @property {string} kind
 * @property {string} technique
 * @property {string} text
 * @property {string} [picture] The SVG of a step that uses it in a small puzzle.
 * @property {string} [reason] That step in words.
 */

/** @typedef {{title: string, author: string, caption: string, puzzles: Puzzle[], lessons: Lesson[]}} Collection */

export const UNKNOWN = -1;
export const HOLE = -2;

/** @type {(values: number[][], cell: Cell) => number} */
export const valueAt = (values, [row, col]) => values[row][col];

/**
 * Whether a grid has different values on the two sides of an edge.
 * @type {(values: number[][], edge: Edge) => boolean}
 */
export const differsAcross = (values, [one, other]) => valueAt(values, one) !== valueAt(values, other);

/** @type {(entry: Entry) => Cell} */
export const cellOf = ([row, col]) => [row, col];

/**
 * The solution that every entry must agree with, if the page knows one.
 * @param {Puzzle} puzzle
 */
export const onlySolution = (puzzle) => (puzzle.status === "unique" ? puzzle.solution : null);

/**
 * The key under which a puzzle's progress is stored. It is the same in any file and under any title. Changing
 * it would lose the progress that players have saved.
 * @param {Puzzle} puzzle
 */
export const puzzleKey = (puzzle) =>
  JSON.stringify([puzzle.clues, puzzle.regions, puzzle.diagonals, ...(puzzle.question ?? [])]);
