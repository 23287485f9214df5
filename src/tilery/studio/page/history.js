/** The drawing that is being edited, with its history for undo and redo. */

import { tidied } from "./drawing.js";
import { FIRST_DRAWING } from "./presets.js";
import { recall, remember } from "./storage.js";

/** @import { Drawing } from "./drawing.js" */

/** @type {(one: Drawing, other: Drawing) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class DrawingHistory {
  /** @type {Drawing} What the board shows, which during a stroke is ahead of `#settled`. */
  drawing = stored();
  #settled = this.drawing;
  /** @type {Drawing[]} */
  past = [];
  /** @type {Drawing[]} */
  future = [];
  /** @type {(settled: boolean) => void} Called after each change, with whether its stroke has ended. */
  onChange = () => {};

  /**
   * Shows a stroke that is still being made.
   * @param {Drawing} drawing
   */
  preview(drawing) {
    if (same(drawing, this.drawing)) return;
    this.drawing = drawing;
    this.onChange(false);
  }

  /**
   * Makes a change that is undone in one step.
   * @param {Drawing} drawing
   */
  commit(drawing) {
    const tidy = tidied(drawing);
    if (!same(tidy, this.#settled)) {
      this.past.push(this.#settled);
      this.future = [];
    } else if (this.drawing === this.#settled) return;
    this.#settle(tidy);
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /**
   * @param {Drawing[]} from
   * @param {Drawing[]} to
   */
  #move(from, to) {
    const drawing = from.pop();
    if (!drawing) return;
    to.push(this.#settled);
    this.#settle(drawing);
  }

  /** @param {Drawing} drawing */
  #settle(drawing) {
    this.drawing = this.#settled = drawing;
    remember("drawing", drawing);
    this.onChange(true);
  }
}

function stored() {
  try {
    return tidied(recall("drawing"));
  } catch {
    return FIRST_DRAWING; // Nothing is stored, or what is stored is not a drawing.
  }
}
