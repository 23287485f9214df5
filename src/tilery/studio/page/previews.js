/** Samples and an estimated heat map from the plain table, for a drawing whose exact answer takes a while. */

import { plainOf, same } from "./drawing.js";
import { JobRunner, Problem, newSeed } from "./server.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Heat, Tiling } from "./results.js" */

/** @typedef {{tilings: Tiling[], heat: Heat | null}} Preview */

export class Previews {
  #draws = new JobRunner();
  #tables = new JobRunner();
  /** @type {{plain: Drawing, opening: Promise<any>} | null} The table outlasts the strokes on its board. */
  #table = null;
  /** @type {Drawing | null} */
  #wanted = null;

  /**
   * Stops drawing. Work on the plain table goes on if it can serve the next drawing.
   * @param {Drawing} [next]
   */
  drop(next) {
    this.#wanted = null;
    this.#draws.drop();
    if (next && this.#table && same(this.#table.plain, plainOf(next))) return;
    this.#tables.drop();
    this.#table = null;
  }

  /** Waits for the plain table, if work on it has begun. */
  async tableWork() {
    await this.#table?.opening;
  }

  /**
   * A preview that fails stays silent, since the exact answer will say what is wrong.
   * @param {Drawing} drawing
   * @param {number} n
   * @param {(preview: Preview) => void} onPreview It is called again as the preview grows.
   */
  async start(drawing, n, onPreview) {
    this.drop(drawing);
    const plain = plainOf((this.#wanted = drawing));
    const table = (this.#table ??= { plain, opening: this.#tables.run("plain-table", { drawing: plain }) });
    const result = await table.opening;
    if (result instanceof Problem) this.#table = null; // The next try may succeed.
    if (!result.opened || this.#wanted !== drawing || same(drawing, plain)) return;
    const last = await this.#draws.run("preview", { drawing, seed: newSeed(), n }, (update) => {
      if (update.found) onPreview(update.found);
    });
    if (!(last instanceof Problem)) onPreview(last);
  }
}
