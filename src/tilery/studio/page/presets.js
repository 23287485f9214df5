/** Boards and rules to start from. */

import { MAKERS } from "./declarations.js";
import { BLANK, HOLE, emptyDrawing } from "./drawing.js";

/** @import { Drawing } from "./drawing.js" */

/** The drawing that the page opens on, if the browser has none stored. */
export const FIRST_DRAWING = emptyDrawing(6, 6, { size: "6" });

const puzzleBoards = MAKERS.flatMap(({ label, presets }) =>
  Object.entries(presets).map(([side, rule]) => [
    `${label} ${side}×${side}`,
    emptyDrawing(Number(side), Number(side), rule),
  ]),
);

/** @type {(order: number) => Drawing} */
function aztec(order) {
  const square = emptyDrawing(2 * order, 2 * order, { size: "2" });
  const offset = (/** @type {number} */ index) => Math.abs(index - order + 0.5);
  const cells = square.cells.map((values, row) =>
    values.map((_, col) => (offset(row) + offset(col) <= order ? BLANK : HOLE)),
  );
  return { ...square, cells };
}

/** @type {(side: number) => Drawing} A hexagon of triangles. The side must be odd. */
function lozenges(side) {
  const board = emptyDrawing(2 * side, 4 * side - 1, { size: "2", lattice: "triangle" });
  const cells = board.cells.map((values, row) => {
    const gap = Math.abs(row - side + 0.5) - 0.5;
    return values.map((_, col) => (col < gap || col >= values.length - gap ? HOLE : BLANK));
  });
  return { ...board, cells };
}

/** @type {Record<string, Drawing>} */
export const PRESETS = {
  ...Object.fromEntries(puzzleBoards),
  "Twelve pentominoes": emptyDrawing(6, 10, { pieces: "pentominoes", copies: "1" }),
  "Aztec diamond": aztec(6),
  "Four districts": emptyDrawing(6, 6, { size: "8..10", regions: "4" }),
  Hexagons: emptyDrawing(5, 5, { size: "5", lattice: "hex" }),
  Lozenges: lozenges(3),
};
