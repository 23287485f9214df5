/** What is wrong on a sheet, and whether it is finished. */

import { cellName } from "./grid.js";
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
  if (!solution) return { cells: game.takesWalls ? wrongSizes(game) : repeats(game), edges: [] };
  return {
    cells: game.cells.filter((cell) => game.number(cell) && game.number(cell) !== valueAt(solution, cell)),
    edges: game.edges.filter((edge) => game.isDrawn(edge) && !differsAcross(solution, edge)),
  };
}

/** @param {Game} game */
export const emptyCells = (game) => game.cells.filter((cell) => !game.number(cell));

/**
 * A Fillomino is solved by all of its numbers, or as well by all of its walls.
 * @param {Game} game
 */
export function isSolved(game) {
  const [solution, wrong] = [onlySolution(game.puzzle), mistakes(game)];
  if (wrong.cells.length) return false;
  if (!emptyCells(game).length) return true;
  if (!solution || !game.takesWalls || !game.begun || wrong.edges.length) return false;
  const walls = game.edges.filter((edge) => differsAcross(solution, edge));
  return walls.length > 0 && walls.every((edge) => game.isDrawn(edge) || game.partsNumbers(edge));
}

/**
 * The cells of a jigsaw whose digit stands twice in a house.
 * @param {Game} game
 */
function repeats(game) {
  return game.cells.filter(
    (cell) => game.number(cell) && game.peers(cell).some((peer) => game.number(peer) === game.number(cell)),
  );
}

/**
 * The cells of a Fillomino whose group of like numbers is too large, or too small and shut in.
 * @param {Game} game
 */
function wrongSizes(game) {
  const seen = new Set();
  return game.cells.flatMap((start) => {
    const number = game.number(start);
    if (!number || seen.has(cellName(start))) return [];
    seen.add(cellName(start));
    const group = [start];
    let shutIn = true;
    for (const [row, col] of group) {
      /** @type {Cell[]} */
      const beside = [
        [row - 1, col],
        [row, col - 1],
        [row, col + 1],
        [row + 1, col],
      ];
      for (const cell of beside.filter((cell) => game.has(cell))) {
        if (!game.number(cell)) shutIn = false;
        if (game.number(cell) !== number || seen.has(cellName(cell))) continue;
        seen.add(cellName(cell));
        group.push(cell);
      }
    }
    return group.length > number || (shutIn && group.length < number) ? group : [];
  });
}
