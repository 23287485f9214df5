/** What is wrong in a game, and whether it is solved. */

import { differsAcross, onlySolution, valueAt } from "./puzzle.js";

/** @import { Cell, Edge } from "./grid.js" */
/** @import { Game } from "./game.js" */

/** @typedef {{cells: Cell[], edges: Edge[]}} Mistakes */

/**
 * The entries that differ from the solution. Where the page has no single solution to compare them with,
 * these are the numbers that break a rule as they stand.
 * @param {Game} game
 * @returns {Mistakes}
 */
export function mistakes(game) {
  const solution = onlySolution(game.puzzle);
  if (!solution) return { cells: game.rules.conflicts(game), edges: [] };
  return {
    cells: game.cells.filter((cell) => game.number(cell) && game.number(cell) !== valueAt(solution, cell)),
    edges: game.edges.filter((edge) => game.isDrawn(edge) && !differsAcross(solution, edge)),
  };
}

/** @param {Game} game */
export const emptyCells = (game) => game.cells.filter((cell) => !game.number(cell));

/** @param {Game} game */
export const isSolved = (game) => !mistakes(game).cells.length && game.rules.isComplete(game);
