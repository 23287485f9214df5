/** The rules of Fillomino in the player. */

import { cellName, cellsBeside } from "../../render/player/grid.js";
import { defineRules } from "../../render/player/kinds.js";
import { emptyCells, mistakes } from "../../render/player/mistakes.js";
import { differsAcross, onlySolution } from "../../render/player/puzzle.js";

/** @import { Game } from "../../render/player/game.js" */

defineRules("fillomino", {
  conflicts: wrongSizes,
  isComplete: (game) => !emptyCells(game).length || hasAllWalls(game),
  showsWall: (_puzzle, _edge, [one, other]) => one > 0 && other > 0 && one !== other,
  drawsWalls: true,
  copiesNumbers: true,
  help:
    "Drag from a number to copy it into empty cells. A wall shows by itself between unlike numbers. To draw " +
    "your own, choose Walls, and then click a line or drag along it. A mouse can do that at any time.",
});

/**
 * Whether the grid shows exactly the walls of the solution. That solves the puzzle even if cells are empty.
 * @param {Game} game
 */
function hasAllWalls(game) {
  const solution = onlySolution(game.puzzle);
  if (!solution || !game.begun || mistakes(game).edges.length) return false;
  const walls = game.edges.filter((edge) => differsAcross(solution, edge));
  return walls.length > 0 && walls.every((edge) => game.isDrawn(edge) || game.showsWall(edge));
}

/**
 * The cells whose group of equal numbers is too large, or is too small and has no room to grow.
 * @param {Game} game
 */
function wrongSizes(game) {
  const seen = new Set();
  return game.cells.flatMap((start) => {
    const number = game.number(start);
    if (!number || seen.has(cellName(start))) return [];
    seen.add(cellName(start));
    const group = [start];
    let canGrow = false;
    for (const member of group) {
      for (const cell of cellsBeside(member).filter((cell) => game.has(cell))) {
        if (!game.number(cell)) canGrow = true;
        if (game.number(cell) !== number || seen.has(cellName(cell))) continue;
        seen.add(cellName(cell));
        group.push(cell);
      }
    }
    return group.length > number || (!canGrow && group.length < number) ? group : [];
  });
}
