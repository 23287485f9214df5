/** The rule options and the kinds of puzzle, which the server writes into the page. */

import { capitalised, part } from "./dom.js";
import { HOLE, shapeOf } from "./drawing.js";

/** @import { Drawing } from "./drawing.js" */

/**
 * @typedef {object} RuleField An option of `tilery.tilings`.
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string} usual What happens if it is not set.
 * @property {"bool" | "int" | "float" | "str"} type
 * @property {string} example
 * @property {Record<string, string>} choices If it has a fixed list of values, the label of each.
 */

/**
 * @typedef {object} Kind
 * @property {string} site The name of the web site that plays its puzzles.
 * @property {string} [noun] What a sentence calls one puzzle.
 * @property {KindMaker} [maker] It is missing if the studio does not make this kind.
 */

/**
 * @typedef {object} KindMaker
 * @property {string[]} grades
 * @property {[string, string]} sources What a puzzle is made on: as a rule, and if a tiling is open.
 * @property {Record<string, Drawing["rule"]>} presets Square boards to start from: each side, with its rule.
 * @property {string} sideOption If the board must be a square, the rule option that must equal its side.
 */

/** @type {{rule: RuleField[], kinds: Record<string, Kind>}} */
export const DECLARED = JSON.parse(part("declarations").textContent);

/** @type {(kind: string) => string} What a sentence calls one puzzle of a kind. */
export const nounOf = (kind) => DECLARED.kinds[kind]?.noun ?? kind;

/** The kinds that the studio makes. */
export const MAKERS = Object.entries(DECLARED.kinds).flatMap(([kind, { maker }]) =>
  maker ? [{ kind, label: capitalised(nounOf(kind)), ...maker }] : [],
);

/**
 * The maker that needs exactly such a square board and rule as this drawing has, if there is one.
 * @param {Drawing} drawing
 */
export function squareMaker(drawing) {
  const [rows, cols] = shapeOf(drawing);
  if (rows !== cols || drawing.rule.lattice || drawing.cells.flat().includes(HOLE)) return undefined;
  return MAKERS.find(({ sideOption }) => drawing.rule[sideOption] === String(rows));
}
