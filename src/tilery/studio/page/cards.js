/** Drawings and puzzles as buttons with a picture, in a list that shows more of them on request. */

import { nounOf } from "./declarations.js";
import { capitalised, make } from "./dom.js";
import { BLANK, HOLE, emptyDrawing, withRegions } from "./drawing.js";
import { smallBoard } from "./marks.js";

/** @import { Puzzle } from "./play.js" */

const CARDS_AT_ONCE = 24;

/**
 * @param {(Node | string)[]} contents
 * @param {() => void} onclick
 */
export const card = (contents, onclick) => make("button", { className: "card", onclick }, ...contents);

/**
 * A puzzle's picture, title, kind and size.
 * @param {Puzzle} puzzle
 */
export function puzzleContents({ title, kind, clues, regions }) {
  const cells = clues.map((row) => row.map((clue) => (clue === HOLE ? HOLE : BLANK)));
  const board = { ...emptyDrawing(1, 1, {}), cells };
  const clueCount = clues.flat().filter((clue) => clue > 0).length;
  const amount = clueCount ? `, ${clueCount} clue${clueCount === 1 ? "" : "s"}` : "";
  const facts = `${capitalised(nounOf(kind))} ${clues.length}×${clues[0].length}${amount}`;
  return [
    smallBoard(regions ? withRegions(board, regions) : board, clues),
    ...(title ? [make("strong", { title }, title)] : []),
    make("span", {}, facts),
  ];
}

/**
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} elementOf
 * @param {number} [shown] How many are shown at first.
 */
export function showCards(list, items, elementOf, shown = CARDS_AT_ONCE) {
  const more = make("button", { className: "plain more" });
  /** @param {number} count */
  const add = (count) => {
    more.remove();
    const added = items.slice(list.children.length, list.children.length + count).map(elementOf);
    list.append(...added);
    more.textContent = `Show more (${items.length - list.children.length} left)`;
    if (list.children.length < items.length) list.append(more);
    return added;
  };
  more.onclick = () => {
    const [first] = add(CARDS_AT_ONCE);
    (first.querySelector("button") ?? first).focus();
  };
  list.replaceChildren();
  add(Math.max(shown, CARDS_AT_ONCE));
}
