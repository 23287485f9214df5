/** The rules of Killer sudoku in the player. A cage counts as one more house, which also has a sum. */

import { cellName, drawText, svgElement } from "../../render/player/grid.js";
import { HOUSE_RULES } from "../../render/player/houses.js";
import { defineRules } from "../../render/player/kinds.js";

/** @import { Game } from "../../render/player/game.js" */
/** @import { Cell } from "../../render/player/grid.js" */
/** @import { WithHouses } from "../../render/player/houses.js" */
/** @import { Puzzle, Step } from "../../render/player/puzzle.js" */

/** @typedef {{cells: Cell[], sum: number}} Cage Its sum is 0 if it shows none. */
/** @typedef {WithHouses & {cages: Cage[], outlines: number[][], sumSize: number}} Killer */

/** @type {(puzzle: Puzzle) => Killer} */
const asKiller = (puzzle) => /** @type {Killer} */ (puzzle);

defineRules("killer", {
  ...HOUSE_RULES,
  prepare(puzzle) {
    const { houses, cages } = asKiller(puzzle);
    return {
      ...puzzle,
      houses: [...houses, ...cages.map(({ cells }) => cells)],
      steps: puzzle.steps.map(withKept),
    };
  },
  conflicts(game) {
    const inCages = asKiller(game.puzzle).cages.flatMap((cage) => (missesSum(game, cage) ? cage.cells : []));
    const wrong = new Set([...HOUSE_RULES.conflicts(game).cells, ...inCages].map(cellName));
    return { cells: game.cells.filter((cell) => game.number(cell) && wrong.has(cellName(cell))), edges: [] };
  },
  draw(puzzle) {
    const { cages, outlines, sumSize } = asKiller(puzzle);
    const d = outlines.map(([x, y, farX, farY]) => `M${x} ${y}L${farX} ${farY}`).join("");
    const sums = cages.flatMap(({ cells: [[row, col]], sum }) =>
      sum ? [drawText(sum, col + 0.08, row + 0.19, sumSize, "corner")] : [],
    );
    return [svgElement("path", { class: "outline", d }), ...sums];
  },
  describe(puzzle, cell) {
    const cage = asKiller(puzzle).cages.find(({ cells }) => cells.map(cellName).includes(cellName(cell)));
    return cage
      ? `cage of ${cage.cells.map(cellName).join(", ")}${cage.sum ? ` with sum ${cage.sum}` : ""}`
      : "";
  },
});

/**
 * A sum rules out most digits of its cells, so such a step pencils in those that are left.
 * @type {(step: Step) => Step}
 */
function withKept(step) {
  const gone = new Set(step.removed.map(String));
  const kept = step.candidates.filter((entry) => !gone.has(String(entry)));
  return /^cage|innies/.test(step.technique) ? { ...step, kept } : step;
}

/**
 * Whether a cage is full and has another sum, or has too much already.
 * @type {(game: Game, cage: Cage) => boolean}
 */
function missesSum(game, { cells, sum }) {
  const least = cells.reduce((total, cell) => total + (game.number(cell) || 1), 0);
  return sum > 0 && (cells.every((cell) => game.number(cell)) ? least !== sum : least > sum);
}
