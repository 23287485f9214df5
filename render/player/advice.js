/** The page's messages: the result of a check, and hints from the solving path that Python found. */

import { cellName, cellsBeside, edgeBetween } from "./grid.js";
import { differences, emptyCells, knownNumbers, mistakes, openCells } from "./mistakes.js";
import { cellOf, onlySolution, valueAt } from "./puzzle.js";

/** @import { Cell } from "./grid.js" */
/** @import { Game } from "./game.js" */
/** @import { Mistakes } from "./mistakes.js" */
/** @import { Entry, Puzzle, Step } from "./puzzle.js" */

/**
 * @typedef {object} Advice A message, with what it shows on the board.
 * @property {string} heading
 * @property {string} text
 * @property {"good" | "warn" | "bad" | ""} tone
 * @property {Mistakes} [wrong]
 * @property {Step} [step]
 * @property {() => void} [follow] Makes the edits that it suggests.
 */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * What a player should know before starting a puzzle that does not have exactly one solution.
 * @param {Puzzle} puzzle
 */
export function warningAbout(puzzle) {
  return {
    unique: "",
    multiple: "This puzzle has more than one solution. Any that keeps the rules counts.",
    none: `This puzzle has no solution: ${puzzle.reason}.`,
    unknown: "It is not known whether this puzzle has exactly one solution. Any that keeps the rules counts.",
  }[puzzle.status];
}

/**
 * @param {Game} game
 * @returns {Advice}
 */
export function checkOf(game) {
  const [wrong, certain] = [mistakes(game), onlySolution(game.puzzle)];
  const total = wrong.cells.length + wrong.edges.length;
  if (!total) {
    const text = `${game.rules.remaining?.(game) ?? counted(openCells(game).length, "cell")} to go.`;
    return certain
      ? { heading: "All right so far", text, tone: "good" }
      : { heading: "No rule is broken so far", text, tone: "" };
  }
  const parts = [
    wrong.cells.length && counted(wrong.cells.length, game.rules.signs ? "mark" : "number"),
    wrong.edges.length && counted(wrong.edges.length, "wall"),
  ];
  const verb = certain ? ["is wrong", "are wrong"] : ["breaks a rule", "break a rule"];
  const names = [...wrong.cells.map(cellName), ...wrong.edges.map((edge) => edge.map(cellName).join("–"))];
  return {
    heading: `${parts.filter(Boolean).join(" and ")} ${verb[total === 1 ? 0 : 1]}`,
    text: `Look at ${names.slice(0, 6).join(", ")}${total > 6 ? ` and ${total - 6} more` : ""}.`,
    tone: "bad",
    wrong,
  };
}

/**
 * @param {Game} game A game that is not solved.
 * @returns {Advice}
 */
export function hintFor(game) {
  const { cells, edges } = mistakes(game);
  if (!onlySolution(game.puzzle)) return cells.length || edges.length ? checkOf(game) : hintWithoutPath(game);
  // The path holds only for a grid with no mistake, so mistakes are pointed out first.
  const [[cell], [edge]] = [cells, edges];
  const correction = /** @type {const} */ ({ heading: "First, a mistake", tone: "bad" });
  if (cell) {
    const text = `${cellName(cell)} is not ${game.nameOf(game.number(cell))}.`;
    return { ...correction, text, wrong: { cells: [cell], edges: [] }, follow: () => game.erase([cell]) };
  }
  if (edge) {
    const text = `There is no wall between ${edge.map(cellName).join(" and ")}.`;
    return {
      ...correction,
      text,
      wrong: { cells: [], edges: [edge] },
      follow: () => game.setWall(edge, false),
    };
  }
  const step = nextStep(game);
  return step ? adviceOf(game, step) : hintWithoutPath(game);
}

/** @type {(game: Game, step: Step) => Advice} */
const adviceOf = (game, step) => ({
  heading: step.technique,
  text: step.text,
  tone: "warn",
  step,
  follow: () => game.apply(step),
});

/**
 * The first step that places a number that is still missing, or an earlier step that it needs. A player who
 * has solved cells in another order therefore does not get steps that no longer lead anywhere.
 * @param {Game} game
 */
function nextStep(game) {
  const { steps, linkedSteps } = game.puzzle;
  const known = knownNumbers(game);
  /** @type {(step: Step) => boolean} */
  const isOpen = (step) =>
    step.placed.some((entry) => !valueAt(known, cellOf(entry))) ||
    step.removed.some((entry) => !isRuledOut(game, known, entry));
  /** @type {(step: Step) => Step} */
  const firstNeed = (step) => {
    const earlier = linkedSteps
      ? step.restsOn.map((index) => steps[index])
      : steps.slice(0, steps.indexOf(step));
    const need = earlier.find(isOpen);
    return need ? firstNeed(need) : step;
  };
  const goal = steps.find((step) => step.placed.length && isOpen(step));
  return goal && firstNeed(goal);
}

/**
 * Whether the grid shows that a cell does not hold this number.
 * @param {Game} game
 * @param {number[][]} known The result of `knownNumbers`.
 * @param {Entry} entry
 */
function isRuledOut(game, known, [row, col, number]) {
  /** @type {Cell} */
  const cell = [row, col];
  // Pencil marks that lack the cell's own number are not yet a list of all that it could be.
  const listed = game.marks(cell).includes(game.puzzle.solution?.[row][col] ?? 0);
  const walledOff = cellsBeside(cell).filter((other) => game.isDrawn(edgeBetween(cell, other)));
  return (
    valueAt(known, cell) > 0 ||
    game.struck(cell).includes(number) ||
    (listed && !game.marks(cell).includes(number)) ||
    [...game.peers(cell), ...walledOff].some((other) => valueAt(known, other) === number)
  );
}

/**
 * A number from the solution that the page holds, if the grid agrees with that so far.
 * @param {Game} game
 * @returns {Advice}
 */
function hintWithoutPath(game) {
  const { solution, status } = game.puzzle;
  /** @type {(text: string) => Advice} */
  const none = (text) => ({ heading: "No hint", text, tone: "" });
  if (!solution)
    return none(status === "none" ? "No hint can lead to a solution." : "This page holds no solution.");
  if (Object.values(differences(game, solution)).some((wrong) => wrong.length)) {
    return none("Your entries differ from the one solution that this page holds. They may lead to another.");
  }
  const [cell] = [...openCells(game), ...emptyCells(game)];
  const [name, number] = [cellName(cell), valueAt(solution, cell)];
  return adviceOf(game, {
    technique: status === "unique" ? "From the solution" : "From one solution",
    text:
      status === "unique"
        ? `This page knows no short reason, but ${name} is ${game.nameOf(number)}.`
        : `One way to finish has ${game.nameOf(number)} in ${name}. It may not be the only one.`,
    placed: [[...cell, number]],
    removed: [],
    cells: [],
    candidates: [],
    walls: [],
    restsOn: [],
  });
}
