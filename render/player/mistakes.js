/** What is wrong in a game, what is still open, and whether it is solved. */

import { differsAcross, onlySolution, valueAt } from "./puzzle.js";

/** @import { Cell, Edge } from "./grid.js" */
/** @import { Game } from "./game.js" */

/** @typedef {{cells: Cell[], edges: Edge[]}} Mistakes */

/**
 * The entries that differ from the solution. Where the page has no single solution to compare them with,
 * these are the entries that break a rule as they stand.
 * @param {Game} game
 */
export function mistakes(game) {
  const solution = onlySolution(game.puzzle);
  return solution ? differences(game, solution) : game.rules.conflicts(game);
}

/** @type {(game: Game, solution: number[][]) => Mistakes} */
export const differences = (game, solution) => ({
  cells: game.cells.filter((cell) => game.number(cell) && game.number(cell) !== valueAt(solution, cell)),
  edges: game.edges.filter((edge) => game.isDrawn(edge) && !differsAcross(solution, edge)),
});

/** @param {Game} game */
export const emptyCells = (game) => game.cells.filter((cell) => !game.number(cell));

/**
 * Each cell's number, whether it is written or settled in another way, such as by walls. Other cells have 0.
 * @param {Game} game
 */
export const knownNumbers = (game) => game.rules.settledNumbers?.(game) ?? game.writtenNumbers();

/** @param {Game} game */
export function openCells(game) {
  const known = knownNumbers(game);
  return game.cells.filter((cell) => !valueAt(known, cell));
}

/** @param {Game} game */
export const isSolved = (game) => game.rules.isComplete(game) && !mistakes(game).cells.length;
