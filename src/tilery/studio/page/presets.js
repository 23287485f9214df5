/** Boards and rules to start from. The page opens on the first. */

import { BLANK, HOLE, emptyDrawing } from "./drawing.js";

/** @import { Drawing } from "./drawing.js" */

/** @type {(side: number) => Drawing} */
const jigsaw = (side) => emptyDrawing(side, side, { size: String(side) });

/** @type {(order: number) => Drawing} */
function aztec(order) {
  const square = emptyDrawing(2 * order, 2 * order, { size: "2" });
  const offset = (/** @type {number} */ index) => Math.abs(index - order + 0.5);
  const cells = square.cells.map((values, row) =>
    values.map((_, col) => (offset(row) + offset(col) <= order ? BLANK : HOLE)),
  );
  return { ...square, cells };
}

/** @type {Record<string, Drawing>} */
export const PRESETS = {
  "Jigsaw 6×6": jigsaw(6),
  "Jigsaw 4×4": jigsaw(4),
  "Jigsaw 5×5": jigsaw(5),
  "Jigsaw 7×7": jigsaw(7),
  "Jigsaw 8×8": jigsaw(8),
  "Jigsaw 9×9": jigsaw(9),
  "Fillomino 5×5": emptyDrawing(5, 5, { size: "1..4", fillomino: true }),
  "Twelve pentominoes": emptyDrawing(6, 10, { pieces: "pentominoes", copies: "1" }),
  "Aztec diamond": aztec(6),
  "Four districts": emptyDrawing(6, 6, { size: "8..10", regions: "4" }),
};
