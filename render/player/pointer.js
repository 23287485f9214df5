/** Playing by mouse, pen and touch. */

import { listenForStrokes } from "./strokes.js";

/** @import { Cell } from "./grid.js" */
/** @import { Session } from "./session.js" */
/** @import { Press, Stroke } from "./strokes.js" */
/** @import { Viewport } from "./viewport.js" */

// A mouse press this near to a line draws a wall, in any mode. A touch is too imprecise for that.
const ON_THE_LINE = 0.08;

/**
 * @param {Viewport} viewport
 * @param {Session} session
 */
export function listenToPointer(viewport, session) {
  listenForStrokes(viewport, (press) => {
    if (session.solved) return null;
    const cancel = session.checkpoint();
    return { ...strokeFrom(session, press), cancel };
  });
}

/** @type {(session: Session, press: Press) => Stroke} */
function strokeFrom(session, { cell, toEdge, event }) {
  const { game, mode } = session;
  const onLine = game.rules.drawsWalls && event.pointerType === "mouse" && toEdge < ON_THE_LINE;
  if (mode === "walls" || onLine) return wallStroke(session);
  const adding = event.shiftKey || event.ctrlKey || event.metaKey;
  if (!adding) session.select(null);
  if (game.rules.signs && mode === "number" && !adding) return signStroke(session);
  const copying =
    game.rules.copiesNumbers && mode === "number" && !adding && game.has(cell) && game.number(cell);
  if (copying) return copyStroke(session, game.number(cell));
  return { cell: (each) => game.has(each) && session.select(each, true) };
}

/**
 * Draws walls, or erases them if the first edge has one.
 * @param {Session} session
 * @returns {Stroke}
 */
function wallStroke(session) {
  const { game } = session;
  /** @type {boolean | undefined} */
  let drawing;
  let moved = false;
  return {
    edge(edge) {
      if (!edge.every((cell) => game.has(cell))) return;
      const drawn = (drawing ??= !game.isDrawn(edge));
      moved = session.play(() => game.setWall(edge, drawn), moved) || moved;
    },
  };
}

/**
 * A tap gives a cell its next sign. A drag puts the last sign into the empty cells on its way, or takes that
 * sign away if it begins on one.
 * @param {Session} session
 * @returns {Stroke}
 */
function signStroke(session) {
  const { game } = session;
  const note = game.puzzle.largest;
  /** @type {Cell[]} */
  const cells = [];
  let [erasing, moved] = [false, false];
  return {
    cell(cell) {
      if (!game.has(cell)) return;
      session.select(cell);
      if (cells.push(cell) === 1) return void (erasing = game.number(cell) === note);
      const changing = cells.filter((each) => game.number(each) === (erasing ? note : 0));
      moved =
        session.play(() => (erasing ? game.erase(changing) : game.write(changing, note)), moved) || moved;
    },
    end: () => cells.length === 1 && session.cycle(),
  };
}

/**
 * Writes a number into the empty cells on the way.
 * @param {Session} session
 * @param {number} number
 * @returns {Stroke}
 */
function copyStroke(session, number) {
  const { game } = session;
  let moved = false;
  return {
    cell(cell) {
      if (!game.has(cell)) return;
      session.select(cell);
      if (!game.number(cell)) moved = session.play(() => game.write([cell], number), moved) || moved;
    },
  };
}
