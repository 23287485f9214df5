/** The list of a page's puzzles, which ticks those that are solved. */

import { byId, setText, setAvailable } from "./elements.js";
import { isSolved } from "./mistakes.js";
import { puzzleKey } from "./puzzle.js";
import { load, watchStorage } from "./storage.js";

/** @import { Session } from "./session.js" */

/**
 * Fills the list, and returns the function that keeps it up to date and counts the solved puzzles.
 * @param {Session} session
 */
export function setUpPuzzleList(session) {
  const { puzzles } = session.collection;
  const choice = /** @type {HTMLSelectElement} */ (byId("choice"));
  /** @type {(index: number, solved: boolean) => string} */
  const label = (index, solved) => {
    const { title, grade } = puzzles[index];
    return [`${solved ? "✓ " : ""}${index + 1} of ${puzzles.length}`, title || grade]
      .filter(Boolean)
      .join(" · ");
  };
  const solved = puzzles.map(
    (puzzle, index) => Boolean(load(puzzleKey(puzzle))) && isSolved(session.gameAt(index)),
  );
  const nextUnsolved = () => {
    const later = solved.indexOf(false, session.index);
    return later < 0 ? solved.indexOf(false) : later;
  };

  /** @type {HTMLElement} */
  let parent = choice;
  puzzles.forEach(({ section }, index) => {
    if (section && section !== puzzles[index - 1]?.section) {
      parent = choice.appendChild(Object.assign(document.createElement("optgroup"), { label: section }));
    }
    parent.append(new Option(label(index, solved[index])));
  });
  byId("puzzle-list").hidden = puzzles.length === 1;
  choice.addEventListener("change", () => session.open(choice.selectedIndex));
  byId("previous").addEventListener("click", () => session.open(session.index - 1));
  byId("next").addEventListener("click", () => session.open(session.index + 1));
  byId("next-unsolved").addEventListener("click", () => session.open(nextUnsolved()));

  /** @param {number} index */
  const tick = (index) => {
    solved[index] = isSolved(session.gameAt(index));
    setText(choice.options[index], label(index, solved[index]));
  };
  watchStorage((key) => puzzles.forEach((puzzle, index) => puzzleKey(puzzle) === key && tick(index)));

  return () => {
    const { index } = session;
    tick(index);
    choice.selectedIndex = index;
    setAvailable("previous", index > 0);
    setAvailable("next", index < puzzles.length - 1);
    byId("next-unsolved").hidden = !solved[index] || nextUnsolved() < 0;
    return solved.filter(Boolean).length;
  };
}
