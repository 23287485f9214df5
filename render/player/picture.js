/** Draws the board of a game, with the selection and the cells that a check or a hint points at. */

import { cellName, drawCells, drawEdges, drawText, svgElement } from "./grid.js";
import { knownNumbers } from "./mistakes.js";
import { UNKNOWN, cellOf, onlySolution, valueAt } from "./puzzle.js";

/** @import { Advice } from "./advice.js" */
/** @import { Game } from "./game.js" */
/** @import { Cell, Grid } from "./grid.js" */
/** @import { Entry, Puzzle, Step } from "./puzzle.js" */

// The labels stand in the margin of the page, so their size does not depend on the size of a cell.
const LABEL_PIXELS = 10.5;

/**
 * @param {Grid} grid
 * @param {Game} game
 * @param {Cell[]} selection
 * @param {Advice | null} advice
 */
export function drawGame(grid, game, selection, advice) {
  const { regions, diagonals } = game.puzzle;
  const { step, wrong } = advice ?? {};
  const wrongNames = new Set(wrong?.cells.map(cellName));
  const walls = grid.edges.filter((edge) => game.showsWall(edge));
  // While a check or a hint colours some cells, the regions are not coloured.
  const pointing = Boolean(step ?? wrong);
  // A hint may speak of numbers that the player has settled without writing them, so those are shown with it.
  const known = step ? knownNumbers(game) : game.writtenNumbers();
  grid.draw([
    drawCells(grid.cells, "cells"),
    hatching(game.puzzle.hatched),
    ...(regions && !pointing ? tints(grid, game.puzzle) : []),
    drawCells(step?.cells ?? [], "reason"),
    drawCells(step?.placed.map(cellOf) ?? [], "result"),
    drawCells(step?.removed.map(cellOf) ?? [], "wrong"),
    drawCells(wrong?.cells ?? [], "wrong"),
    drawCells(pointing && selection.length === 1 ? [] : selection, "selected"),
    drawEdges(grid.edges, "lines"),
    ...(diagonals ? [diagonalLines(grid)] : []),
    ...(game.rules.draw?.(game.puzzle) ?? []),
    ...selection.slice(-1).map(cursorFrame),
    drawEdges(
      grid.edges.filter((edge) => game.isDrawn(edge)),
      "walls drawn",
    ),
    drawEdges([...grid.rim, ...walls], "walls"),
    drawEdges(wrong?.edges ?? [], "walls wrong"),
    ...grid.cells.flatMap((cell) =>
      inCell(
        game.puzzle,
        cell,
        valueAt(known, cell) > game.number(cell)
          ? [numberText(game, valueAt(known, cell), cell, "settled")]
          : cellContents(game, cell, wrongNames.has(cellName(cell)), step),
      ),
    ),
    ...(pointing ? lineLabels(grid) : []),
  ]);
}

/**
 * A solved board. It shows every number and every wall, whichever of them the player has entered.
 * @param {Grid} grid
 * @param {Game} game
 */
export function drawSolved(grid, game) {
  const { regions, diagonals } = game.puzzle;
  const solution = onlySolution(game.puzzle);
  const numbers = solution ?? knownNumbers(game);
  const walls = grid.edges.filter((edge) => {
    const beside = edge.map((cell) => valueAt(numbers, cell));
    return game.rules.showsWall(game.puzzle, edge, beside);
  });
  grid.draw([
    drawCells(grid.cells, "cells"),
    hatching(game.puzzle.hatched),
    ...(regions || solution ? tints(grid, game.puzzle) : []),
    drawEdges(grid.edges, "lines"),
    ...(diagonals ? [diagonalLines(grid)] : []),
    ...(game.rules.draw?.(game.puzzle) ?? []),
    drawEdges([...grid.rim, ...walls], "walls"),
    ...grid.cells.flatMap((cell) => {
      const [number, className] = [valueAt(numbers, cell), game.isClue(cell) ? "clue" : "answer"];
      if (!number || game.rules.signs?.[number - 1].isNote) return [];
      return inCell(game.puzzle, cell, [numberText(game, number, cell, className)]);
    }),
  ]);
}

/**
 * @param {Grid} grid
 * @param {Puzzle} puzzle
 */
function tints(grid, { fills, colours }) {
  if (!fills) return [];
  const used = new Set(grid.cells.map((cell) => valueAt(fills, cell)).filter((fill) => fill >= 0));
  return [...used].map((fill) => {
    const cells = grid.cells.filter((cell) => valueAt(fills, cell) === fill);
    return drawCells(cells, colours.length ? "tint own" : "tint", colours[fill] ?? `var(--fill-${fill})`);
  });
}

/**
 * The contents of a cell, moved into the part of it that the puzzle leaves for them.
 * @type {(puzzle: Puzzle, cell: Cell, contents: SVGElement[]) => SVGElement[]}
 */
function inCell({ content }, [row, col], contents) {
  if (!content || !contents.length) return contents;
  const transform = `translate(${col + content.x} ${row + content.y}) scale(${content.cell}) translate(${-col} ${-row})`;
  const group = svgElement("g", { transform });
  group.append(...contents);
  return [group];
}

/** @param {Cell[]} cells */
function hatching(cells) {
  const lines = cells.map(
    ([row, col]) => `M${col} ${row}m0 .25l.25-.25m.5 0l-.75 .75m.25 .25l.75-.75m0 .5l-.25 .25`,
  );
  return svgElement("path", { class: "hatching", d: lines.join("") });
}

/** @param {Grid} grid */
const diagonalLines = ({ rows }) =>
  svgElement("path", { class: "diagonals", d: `M0 0L${rows} ${rows}M0 ${rows}L${rows} 0` });

/**
 * The frame lies inside the cell, so that it cannot be taken for a wall.
 * @param {Cell} cell
 */
const cursorFrame = ([row, col]) =>
  svgElement("rect", { class: "cursor", x: col + 0.07, y: row + 0.07, width: 0.86, height: 0.86, rx: 0.08 });

/**
 * The numbers of the rows and columns, by which messages name cells.
 * @param {Grid} grid
 */
function lineLabels({ rows, cols, svg }) {
  const size = Math.min(0.55, (LABEL_PIXELS * cols) / svg.getBoundingClientRect().width);
  return [
    ...Array.from({ length: rows }, (_, row) => drawText(row + 1, -0.95 * size, row + 0.5, size, "label")),
    ...Array.from({ length: cols }, (_, col) => drawText(col + 1, col + 0.5, -0.9 * size, size, "label")),
  ];
}

/**
 * @param {string | number} text
 * @param {Cell} cell
 * @param {string} className
 */
function bigText(text, [row, col], className) {
  const { length } = String(text);
  return drawText(text, col + 0.5, row + 0.5, length === 1 ? 0.56 : 1 / length, className);
}

/** @type {(game: Game, number: number, cell: Cell, className: string) => SVGElement} */
function numberText(game, number, cell, className) {
  const sign = game.rules.signs?.[number - 1];
  return sign
    ? drawText(sign.text, cell[1] + 0.5, cell[0] + 0.48, sign.size, className)
    : bigText(number, cell, className);
}

/**
 * @param {Game} game
 * @param {Cell} cell
 * @param {boolean} isWrong
 * @param {Step} [step]
 */
function cellContents(game, cell, isWrong, step) {
  const number = game.number(cell);
  if (number)
    return [
      numberText(game, number, cell, `${game.isClue(cell) ? "clue" : "answer"}${isWrong ? " mistake" : ""}`),
    ];
  /** @type {(entries?: Entry[]) => number[]} */
  const here = (entries = []) =>
    entries.filter(([row, col]) => row === cell[0] && col === cell[1]).map((entry) => entry[2]);
  const [offered] = here(step?.placed);
  if (offered) return [numberText(game, offered, cell, "offered")];

  // Each pencil mark with its class. Later ones replace earlier ones.
  /** @type {Map<number, string>} */
  const marks = new Map();
  // A number that is ruled out is shown struck through, unless the player has written marks in this cell.
  if (!game.marks(cell).length) for (const each of game.struck(cell)) marks.set(each, "struck");
  for (const each of game.marks(cell)) marks.set(each, "");
  for (const each of here(step?.candidates)) marks.set(each, "offered");
  for (const each of here(step?.removed)) marks.set(each, "going");
  if (!marks.size && valueAt(game.puzzle.clues, cell) === UNKNOWN) return [bigText("?", cell, "unknown")];
  return pencilMarks(marks, cell, game);
}

/**
 * @param {Map<number, string>} marks
 * @param {Cell} cell
 * @param {Game} game
 */
function pencilMarks(marks, [row, col], { rules, puzzle }) {
  // Each digit has a place of its own, or else they gather in the middle.
  const fixed = rules.marksHavePlaces && puzzle.largest <= 9;
  const numbers = [...marks.keys()].sort((a, b) => a - b);
  const wide = numbers.some((number) => number > 9);
  const across = fixed ? 3 : Math.max(wide ? 2 : 3, Math.ceil(Math.sqrt(numbers.length)));
  const lines = fixed ? 3 : Math.ceil(numbers.length / across);
  const pitch = 0.78 / across;
  const size = pitch * (wide ? 0.68 : 1);
  return numbers.flatMap((number, index) => {
    const place = fixed ? number - 1 : index;
    const line = Math.floor(place / across);
    const inLine = fixed ? 3 : Math.min(across, numbers.length - line * across);
    const x = col + 0.5 + ((place % across) - (inLine - 1) / 2) * pitch;
    const y = row + 0.5 + (line - (lines - 1) / 2) * pitch;
    const [kind, reach] = [marks.get(number), size * 0.42];
    const text = drawText(rules.signs?.[number - 1].text ?? number, x, y, size, `mark ${kind}`);
    if (kind !== "struck" && kind !== "going") return [text];
    const d = `M${x - reach} ${y + reach}L${x + reach} ${y - reach}`;
    return [text, svgElement("path", { class: `strike ${kind}`, d })];
  });
}
