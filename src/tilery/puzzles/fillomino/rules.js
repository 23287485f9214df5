/** The rules of Fillomino in the player. A region can be shown by its numbers, by its walls, or by both. */

import { cellName, cellsBeside, edgeBetween } from "../../render/player/grid.js";
import { defineRules } from "../../render/player/kinds.js";
import { emptyCells } from "../../render/player/mistakes.js";
import { differsAcross, onlySolution, valueAt } from "../../render/player/puzzle.js";

/** @import { Game } from "../../render/player/game.js" */
/** @import { Cell, Edge } from "../../render/player/grid.js" */
/** @import { Mistakes } from "../../render/player/mistakes.js" */

defineRules("fillomino", {
  conflicts,
  isComplete: (game) => !emptyCells(game).length || Boolean(solutionOfWalls(game)),
  settledNumbers: (game) => solutionOfWalls(game) ?? enclosedNumbers(game),
  showsWall: (_puzzle, _edge, [one, other]) => one > 0 && other > 0 && one !== other,
  drawsWalls: true,
  copiesNumbers: true,
  help:
    "Drag from a number to copy it into empty cells. A wall shows by itself between unlike numbers. To draw " +
    "your own, choose Walls, and then click a line or drag along it. A mouse can do that at any time. " +
    "A region with walls all around it needs no numbers.",
});

/** @type {(game: Game, edge: Edge) => boolean} */
const isWall = (game, edge) => game.isDrawn(edge) || game.showsWall(edge);

/** @type {(game: Game, edge: Edge) => boolean} */
const hasEqualNumbers = (game, [one, other]) =>
  game.number(one) > 0 && game.number(one) === game.number(other);

/**
 * The cells of the board, in the groups that these edges connect.
 * @param {Game} game
 * @param {(edge: Edge) => boolean} connects
 */
function groupsOf(game, connects) {
  const seen = new Set();
  return game.cells.flatMap((start) => {
    if (seen.has(cellName(start))) return [];
    seen.add(cellName(start));
    const group = [start];
    for (const member of group) {
      for (const cell of cellsBeside(member)) {
        if (!game.has(cell) || seen.has(cellName(cell)) || !connects(edgeBetween(member, cell))) continue;
        seen.add(cellName(cell));
        group.push(cell);
      }
    }
    return [group];
  });
}

/**
 * The areas that the walls enclose. A wall between equal numbers is a mistake, and encloses nothing.
 * @param {Game} game
 */
const areasOf = (game) => groupsOf(game, (edge) => !isWall(game, edge) || hasEqualNumbers(game, edge));

/** @type {(game: Game, area: Cell[]) => boolean} */
const suitsNumbers = (game, area) => area.every((cell) => [0, area.length].includes(game.number(cell)));

/**
 * The written numbers, with each of these areas filled with its size.
 * @param {Game} game
 * @param {Cell[][]} areas
 */
function withSizes(game, areas) {
  const numbers = game.writtenNumbers();
  for (const area of areas) for (const [row, col] of area) numbers[row][col] = area.length;
  return numbers;
}

/**
 * The number of every cell, if the walls are exactly those of a solution.
 * @param {Game} game
 */
function solutionOfWalls(game) {
  if (!game.begun || !game.edges.some((edge) => isWall(game, edge))) return null;
  const areas = areasOf(game);
  if (!areas.every((area) => suitsNumbers(game, area))) return null;
  const numbers = withSizes(game, areas);
  return game.edges.every((edge) => isWall(game, edge) === differsAcross(numbers, edge)) ? numbers : null;
}

/**
 * The written numbers, and those of the regions that the player's walls have finished. An area with no number
 * could still be divided, so it counts only if it is a single cell or a region of the solution.
 * @param {Game} game
 */
function enclosedNumbers(game) {
  if (!game.edges.some((edge) => game.isDrawn(edge))) return game.writtenNumbers();
  const solution = onlySolution(game.puzzle);
  /** @type {(area: Cell[]) => boolean} */
  const isSure = (area) =>
    solution
      ? area.every((cell) => valueAt(solution, cell) === area.length)
      : area.length === 1 || area.some((cell) => game.number(cell));
  return withSizes(
    game,
    areasOf(game).filter((area) => suitsNumbers(game, area) && isSure(area)),
  );
}

/**
 * The numbers whose region is too large or has too little room, and the walls between equal numbers.
 * @param {Game} game
 * @returns {Mistakes}
 */
function conflicts(game) {
  /** @type {(cell: Cell) => boolean} */
  const isEmpty = (cell) => game.has(cell) && !game.number(cell);
  const wrongGroups = groupsOf(game, (edge) => hasEqualNumbers(game, edge)).filter((group) => {
    const number = game.number(group[0]);
    return group.length < number
      ? !group.flatMap(cellsBeside).some(isEmpty)
      : number && group.length > number;
  });
  const cramped = areasOf(game).flatMap((area) => area.filter((cell) => game.number(cell) > area.length));
  const [wrong, known] = [new Set([...wrongGroups.flat(), ...cramped].map(cellName)), enclosedNumbers(game)];
  return {
    cells: game.cells.filter((cell) => wrong.has(cellName(cell))),
    edges: game.edges.filter(
      (edge) => game.isDrawn(edge) && valueAt(known, edge[0]) && !differsAcross(known, edge),
    ),
  };
}
