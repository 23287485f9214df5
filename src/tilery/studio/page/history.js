/** The drawing that is being edited, with its history for undo and redo. */

import { same, tidied } from "./drawing.js";
import { isListed, keep, supersede } from "./earlier-work.js";
import { FIRST_DRAWING, PRESETS } from "./presets.js";
import { recall, remember, rememberInTab } from "./storage.js";

/** @import { Drawing } from "./drawing.js" */

const STORED_STEPS = 100; // So many steps in each direction survive a reload.

export class DrawingHistory {
  /** @type {Drawing} What the board shows, which during a stroke is ahead of `#settled`. */
  drawing = stored();
  #settled = this.drawing;
  /** @type {Drawing[]} */
  past = recall("past") ?? [];
  /** @type {Drawing[]} */
  future = recall("future") ?? [];
  /** @type {Drawing | null} The one earlier drawing that an edit may supersede: that of this tab's last edit. */
  #lastEdit = recall("last-edit");
  /** @type {(settled: boolean) => void} Called after each change, with whether its stroke has ended. */
  onChange = () => {};

  /**
   * Shows a stroke that is still being made.
   * @param {Drawing} drawing
   */
  showStroke(drawing) {
    if (same(drawing, this.drawing)) return;
    this.drawing = drawing;
    this.onChange(false);
  }

  /** Takes back the stroke that is being made. */
  cancel() {
    this.edit(this.#settled);
  }

  /**
   * Changes the drawing, in one step of the history. The result is listed among the earlier work.
   * @param {Drawing} drawing
   * @param {boolean} [continues] Whether the change belongs to the last step.
   * @returns {boolean} Whether anything changed.
   */
  edit(drawing, continues = false) {
    const [before, tidy] = [this.#settled, tidied(drawing)];
    if (same(tidy, before)) {
      if (this.drawing !== before) this.#settle(before);
      return false;
    }
    if (!continues) this.past.push(before);
    this.future = [];
    const isNew = !isPreset(tidy) && !isListed({ drawing: tidy });
    if (this.#lastEdit && same(this.#lastEdit, before) && isNew)
      supersede({ drawing: before }, { drawing: tidy });
    else if (!isPreset(tidy)) keep({ drawing: tidy });
    rememberInTab("last-edit", (this.#lastEdit = isNew ? tidy : null));
    this.#settle(tidy);
    return true;
  }

  /**
   * Starts on another drawing. The present one stays among the earlier work.
   * @param {Drawing} drawing
   */
  replace(drawing) {
    if (!isPreset(this.#settled)) keep({ drawing: this.#settled }, Date.now() - 1);
    rememberInTab("last-edit", (this.#lastEdit = null));
    this.edit(drawing);
  }

  // Undo and redo leave the earlier work alone, so that an edit after an undo does not lose what was undone.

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
    remember("past", this.past.slice(-STORED_STEPS));
    remember("future", this.future.slice(-STORED_STEPS));
    this.onChange(true);
  }
}

/** @type {(drawing: Drawing) => boolean} A preset is always at hand, and so is not listed. */
const isPreset = (drawing) => Object.values(PRESETS).some((preset) => same(preset, drawing));

function stored() {
  try {
    return tidied(recall("drawing"));
  } catch {
    return FIRST_DRAWING; // Nothing is stored, or what is stored is not a drawing.
  }
}
