/** Playing by keyboard. */

import { isForControl } from "./elements.js";
import { ARROWS, edgeBetween } from "./grid.js";

/** @import { Cell, Grid } from "./grid.js" */
/** @import { Session } from "./session.js" */
/** @import { Viewport } from "./viewport.js" */

// A digit that follows another within this many milliseconds may make a longer number with it.
const NUMBER_PAUSE = 900;

/**
 * @param {Viewport} viewport
 * @param {Session} session
 */
export function listenToKeys(viewport, session) {
  const { grid } = viewport;
  const typeDigit = digitTyper(session);
  /** @type {Record<string, () => void>} */
  const commands = {
    n: () => session.setMode("number"),
    p: () => session.setMode(session.mode === "pencil" ? "number" : "pencil"),
    w: () => session.setMode(session.mode === "walls" ? "number" : "walls"),
    c: () => session.check(),
    h: () => session.hint(),
    backspace: () => session.erase(),
    delete: () => session.erase(),
    escape: () => session.dismiss(),
    "ctrl+z": () => session.undo(),
    "ctrl+shift+z": () => session.redo(),
    "ctrl+y": () => session.redo(),
  };
  document.addEventListener("keydown", (event) => {
    if (isForControl(event)) return;
    const control = event.ctrlKey || event.metaKey;
    const command =
      commands[(control ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "") + event.key.toLowerCase()];
    // Shift turns a digit's key into a symbol, or on some keyboards a symbol into the digit.
    const digit = /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
    const signs = control ? undefined : session.game.rules.signs;
    const sign = signs?.findIndex(({ key }) => key === event.key.toLowerCase()) ?? -1;
    if (command) {
      command();
    } else if (signs && (sign >= 0 || event.key === " " || event.key === "Enter")) {
      if (!event.repeat && sign >= 0) session.enter(sign + 1, event.shiftKey);
      else if (!event.repeat) session.cycle();
    } else if (digit && !control) {
      if (!event.repeat) typeDigit(Number(digit), event.shiftKey && digit !== event.key, event.timeStamp);
    } else if (event.key in ARROWS && !control && !session.solved) {
      followArrow(grid, session, ARROWS[event.key], event.shiftKey);
      grid.svg.focus({ preventScroll: true });
      if (session.cursor) viewport.reveal(session.cursor);
    } else if (!viewport.typed(event)) {
      return;
    }
    event.preventDefault();
  });
  grid.svg.addEventListener("focus", () => {
    if (!session.cursor && grid.svg.matches(":focus-visible")) session.select(grid.cells[0]);
  });
}

/**
 * @param {Grid} grid
 * @param {Session} session
 * @param {Cell} direction
 * @param {boolean} shifted
 */
function followArrow(grid, session, [down, right], shifted) {
  const { cursor, game } = session;
  if (!cursor) return session.select(grid.cells[0]);
  /** @type {Cell} */
  let next = [cursor[0] + down, cursor[1] + right];
  if (shifted && session.mode === "walls") {
    const edge = edgeBetween(cursor, next);
    if (grid.has(next)) session.play(() => game.setWall(edge, !game.isDrawn(edge)));
    return;
  }
  while (grid.spans(next) && !grid.has(next)) next = [next[0] + down, next[1] + right];
  if (!grid.has(next)) {
    // With no cell straight ahead, the nearest one on that side is next, so that all of a board can be reached.
    /** @type {(cell: Cell) => number} */
    const far = ([row, col]) => Math.hypot(row - cursor[0], col - cursor[1]);
    const ahead = grid.cells.filter(([row, col]) => (row - cursor[0]) * down + (col - cursor[1]) * right > 0);
    next = ahead.sort((one, other) => far(one) - far(other))[0] ?? cursor;
  }
  session.select(next, shifted);
}

/**
 * Enters digits at once, and puts 12 in place of the 1 if a 2 follows it quickly.
 * @param {Session} session
 * @returns {(digit: number, pencil: boolean, time: number) => void}
 */
function digitTyper(session) {
  let last = { number: 0, pencil: false, time: 0, moved: false, changes: -1 };
  return (digit, pencil, time) => {
    const { largest } = session.game.puzzle;
    const longer = 10 * last.number + digit;
    const follows =
      last.changes === session.changes && last.pencil === pencil && time - last.time < NUMBER_PAUSE;
    const joined = follows && longer <= largest;
    const number = joined ? longer : digit;
    if (number < 1 || number > largest) return;
    if (joined && last.moved) session.undo();
    const moved = session.enter(number, pencil);
    last = { number, pencil, time, moved, changes: session.changes };
  };
}
