/** Starts the player, and shows the session again after each change. */

import { guardDoubleClicks } from "./double-clicks.js";
import { byId } from "./elements.js";
import { listenToKeys } from "./keys.js";
import { listenToButtons, showControls, showLesson, showMessage, showPuzzle } from "./panel.js";
import { drawGame, drawSolved } from "./picture.js";
import { listenToPointer } from "./pointer.js";
import { setUpPuzzleList } from "./puzzle-list.js";
import { cellOf } from "./puzzle.js";
import { Session } from "./session.js";
import { Viewport } from "./viewport.js";

/** @import { Advice } from "./advice.js" */
/** @import { Cell } from "./grid.js" */

/** @type {(done: number, total: number) => Advice} */
function solvedMessage(done, total) {
  const tally = done === total ? `That makes all ${total}.` : `That makes ${done} of ${total}.`;
  return { heading: "Solved", text: total === 1 ? "Well done." : tally, tone: "good" };
}

/** @type {(advice: Advice) => Cell | undefined} The first cell that a check or a hint is about. */
const subjectOf = ({ step, wrong }) =>
  step
    ? [...step.placed, ...step.removed].map(cellOf)[0]
    : wrong && [...wrong.cells, ...wrong.edges.flat()][0];

function start() {
  const session = new Session(JSON.parse(byId("data").textContent ?? ""));
  const viewport = new Viewport(/** @type {SVGSVGElement} */ (document.querySelector("#board")));
  const { grid } = viewport;
  const updateList = setUpPuzzleList(session);
  let shown = -1;

  session.onChange = () => {
    const { game, solved } = session;
    const focused = document.activeElement;
    if (shown !== session.index) {
      shown = session.index;
      grid.reshape(game.puzzle.clues.length, game.puzzle.clues[0].length, (cell) => !game.has(cell));
      showPuzzle(session);
      viewport.fitNewShape();
    }
    if (solved) drawSolved(grid, game);
    else drawGame(grid, game, session.selection, session.advice);
    showControls(session);
    showLesson(session);
    const done = updateList();
    const isNew = showMessage(
      solved ? solvedMessage(done, session.collection.puzzles.length) : session.advice,
    );
    // A page that has only just loaded must not scroll the page around its frame.
    if (isNew && session.changes) byId("message").scrollIntoView({ block: "nearest" });
    const subject = isNew && session.advice && subjectOf(session.advice);
    if (subject) viewport.reveal(subject);
    // The focus must not be lost with a control that has gone.
    if (focused instanceof HTMLElement && focused.matches("button, summary") && !focused.offsetParent) {
      (byId("next-unsolved").hidden ? grid.svg : byId("next-unsolved")).focus({ preventScroll: true });
    }
  };
  listenToPointer(viewport, session);
  listenToKeys(viewport, session);
  listenToButtons(session);
  guardDoubleClicks();
  byId("player").hidden = false;
  session.onChange();
}

start();
