/** The rules of any puzzle whose regions are given, and whose cells lie in groups that repeat no number. */

import { emptyCells } from "./mistakes.js";
import { differsAcross } from "./puzzle.js";

/** @import { Cell } from "./grid.js" */
/** @import { Rules } from "./kinds.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** @typedef {Puzzle & {regions: number[][], houses: Cell[][]}} WithHouses */

/** @type {Rules} */
export const HOUSE_RULES = {
  conflicts: (game) => ({
    cells: game.cells.filter(
      (cell) => game.number(cell) && game.peers(cell).some((peer) => game.number(peer) === game.number(cell)),
    ),
    edges: [],
  }),
  isComplete: (game) => !emptyCells(game).length,
  showsWall: (puzzle, edge) => differsAcross(/** @type {WithHouses} */ (puzzle).regions, edge),
  peers(puzzle, [row, col]) {
    const { houses } = /** @type {WithHouses} */ (puzzle);
    /** @type {(cell: Cell) => boolean} */
    const isThis = (cell) => cell[0] === row && cell[1] === col;
    return houses.flatMap((house) => (house.some(isThis) ? house.filter((cell) => !isThis(cell)) : []));
  },
  marksHavePlaces: true,
};
