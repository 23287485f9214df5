/** The rules of Star Battle in the player. A cell holds the number STAR, the number CROSS, or nothing. */

import { counted } from "../../render/player/advice.js";
import { defineRules } from "../../render/player/kinds.js";
import { differsAcross, valueAt } from "../../render/player/puzzle.js";

/** @import { Game } from "../../render/player/game.js" */
/** @import { Cell } from "../../render/player/grid.js" */
/** @import { Entry, Puzzle } from "../../render/player/puzzle.js" */

/** @typedef {Puzzle & {regions: number[][], stars: number}} StarBattle */

const [STAR, CROSS] = [1, 2];

/** @type {(puzzle: Puzzle) => StarBattle} */
const asStarBattle = (puzzle) => /** @type {StarBattle} */ (puzzle);

defineRules("starbattle", {
  signs: [
    { text: "★", size: 0.76, name: "star", key: "s" },
    { text: "×", size: 0.5, name: "cross", key: "x", isNote: true },
  ],
  // To rule out a star is to write a cross.
  prepare: (puzzle) => ({
    ...puzzle,
    solution: puzzle.solution?.map((row) => row.map((star) => star || CROSS)) ?? null,
    steps: puzzle.steps.map((step) => ({
      ...step,
      placed: [...step.placed, ...step.removed.map(([row, col]) => /** @type {Entry} */ ([row, col, CROSS]))],
      removed: [],
    })),
  }),
  conflicts(game) {
    const [stars, most] = [starsOf(game), asStarBattle(game.puzzle).stars];
    return { cells: stars.filter((star) => isClosed(game, stars, star, most + 1)), edges: [] };
  },
  isComplete: (game) => missing(game) <= 0,
  remaining: (game) => counted(missing(game), "star"),
  // Nobody has to cross out the cells that the stars rule out directly.
  settledNumbers(game) {
    const [stars, most] = [starsOf(game), asStarBattle(game.puzzle).stars];
    return game
      .writtenNumbers()
      .map((numbers, row) =>
        numbers.map((number, col) => number || (isClosed(game, stars, [row, col], most) ? CROSS : 0)),
      );
  },
  showsWall: (puzzle, edge) => differsAcross(asStarBattle(puzzle).regions, edge),
  help:
    "Tap a cell once for a cross, again for a star, and again to clear it. Drag to cross out several. Only the " +
    "stars are needed to finish. The space bar does the same as a tap, and S or X puts a star or a cross. " +
    "With Shift, or in pencil, those are notes, and are not checked.",
});

/** @param {Game} game */
const starsOf = (game) => game.cells.filter((cell) => game.number(cell) === STAR);

/** @param {Game} game */
const missing = (game) => game.puzzle.clues.length * asStarBattle(game.puzzle).stars - starsOf(game).length;

/**
 * Whether another of the `stars` touches a cell, or its row, column or region has `count` of them.
 * @type {(game: Game, stars: Cell[], cell: Cell, count: number) => boolean}
 */
function isClosed(game, stars, cell, count) {
  /** @type {((cell: Cell) => number)[]} */
  const houses = [
    ([row]) => row,
    ([, col]) => col,
    (each) => valueAt(asStarBattle(game.puzzle).regions, each),
  ];
  return (
    stars.some(([row, col]) => Math.max(Math.abs(row - cell[0]), Math.abs(col - cell[1])) === 1) ||
    houses.some((houseOf) => stars.filter((star) => houseOf(star) === houseOf(cell)).length >= count)
  );
}
