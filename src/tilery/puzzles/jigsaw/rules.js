/** The rules of jigsaw sudoku in the player. */

import { defineRules } from "../../render/player/kinds.js";
import { emptyCells } from "../../render/player/mistakes.js";
import { differsAcross } from "../../render/player/puzzle.js";

/** @import { Cell } from "../../render/player/grid.js" */
/** @import { Puzzle } from "../../render/player/puzzle.js" */

/** @typedef {Puzzle & {regions: number[][], houses: Cell[][]}} Jigsaw A house holds each digit once. */

defineRules("jigsaw", {
  conflicts: (game) => ({
    cells: game.cells.filter(
      (cell) => game.number(cell) && game.peers(cell).some((peer) => game.number(peer) === game.number(cell)),
    ),
    edges: [],
  }),
  isComplete: (game) => !emptyCells(game).length,
  showsWall: (puzzle, edge) => differsAcross(/** @type {Jigsaw} */ (puzzle).regions, edge),
  peers(puzzle, [row, col]) {
    const { houses } = /** @type {Jigsaw} */ (puzzle);
    /** @type {(cell: Cell) => boolean} */
    const isThis = (cell) => cell[0] === row && cell[1] === col;
    return houses.flatMap((house) => (house.some(isThis) ? house.filter((cell) => !isThis(cell)) : []));
  },
  marksHavePlaces: true,
});
