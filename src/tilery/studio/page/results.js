/**
 * The server's results for the present drawing: its count, then some tilings, then its heat map.
 * A change clears them all at once and drops the work, so that an earlier answer is never shown.
 */

import { JobRunner, Problem, newSeed } from "./server.js";

/** @import { Drawing } from "./drawing.js" */

/**
 * @typedef {object} Tiling
 * @property {number[][]} regions
 * @property {boolean} exact Whether its draw was exactly uniform.
 * @property {boolean} [numbered]
 * @property {string} [rank]
 * @property {string} [seed] For a tiling that was drawn with no table.
 * @property {string} command
 */

/**
 * @typedef {object} Heat
 * @property {number[][]} right The chance of a wall to the right of each cell.
 * @property {number[][]} below
 * @property {number} [draws] The number of draws, if the chances are only estimated from them.
 * @property {boolean} [exact] Whether those draws were exactly uniform.
 * @property {string} [command]
 */

/**
 * @typedef {object} Found
 * @property {string} [command] The command that counts.
 * @property {{count: string, reason: string | null}} [count]
 * @property {{tilings: Tiling[], command?: string}} [samples]
 * @property {Heat} [heat]
 */

export const SHOWN = 6;
const KEPT = 100; // The results of so many drawings are kept, so that an undo is answered at once.
const SLOW_MILLISECONDS = 2000;

export class Results {
  /** @type {Found} */
  found = {};
  /** @type {"stroke" | "count" | "samples" | "heat" | null} What is being waited for. */
  stage = null;
  /** @type {number | undefined} */
  progress;
  slow = false;
  /** @type {Problem | null} */
  problem = null;
  /** Whether the user has chosen draws that need no table, in place of exact work. */
  tableless = false;
  onChange = () => {};
  onProgress = () => {};

  #jobs = new JobRunner();
  /** @type {Map<string, Found>} */
  #kept = new Map();
  #timer = 0;

  /** The exact count, once it is known. */
  get count() {
    return this.found.count && BigInt(this.found.count.count);
  }

  /** Whether the family is so small that the page shows all of it, and no samples. */
  get listsAll() {
    return this.count !== undefined && this.count <= SHOWN && !this.tableless;
  }

  /**
   * The count of an earlier drawing, if it was found.
   * @param {Drawing | undefined} drawing
   */
  countOf(drawing) {
    const count = this.#kept.get(JSON.stringify(drawing))?.count;
    return count && BigInt(count.count);
  }

  /** Forgets the answer, while a stroke is still changing the drawing. */
  forget() {
    this.#jobs.drop();
    [this.found, this.problem] = [{}, null];
    this.#enter("stroke");
  }

  /**
   * Asks for whatever is not yet known of this drawing.
   * @param {Drawing} drawing
   */
  async start(drawing) {
    this.#jobs.drop();
    [this.found, this.problem] = [this.#foundFor(drawing), null];
    const { tableless } = this;
    if (!tableless && !(await this.#find("count", "count", { drawing }))) return;
    if (this.count !== 0n) {
      const found = this.listsAll
        ? this.#find("samples", "listing", { drawing, start: "0", n: Number(this.count) })
        : this.#find("samples", "samples", { drawing, seed: newSeed(), n: SHOWN, tableless });
      if (!(await found)) return;
      if (!(await this.#find("heat", "heat", { drawing, seed: tableless ? newSeed() : null }))) return;
    }
    this.#enter(null);
  }

  /**
   * @param {Drawing} drawing
   * @param {boolean} tableless
   */
  switchMethod(drawing, tableless) {
    this.tableless = tableless;
    this.start(drawing);
  }

  /** @param {Drawing} drawing */
  drawAgain(drawing) {
    delete this.found.samples;
    this.start(drawing);
  }

  /** @param {Drawing} drawing */
  #foundFor(drawing) {
    const key = JSON.stringify(drawing);
    const found = this.#kept.get(key) ?? {};
    // Only the count holds for both methods.
    if (found.samples && Boolean(found.samples.tilings[0].seed) !== this.tableless) delete found.samples;
    if (found.heat && Boolean(found.heat.draws) !== this.tableless) delete found.heat;
    this.#kept.delete(key);
    this.#kept.set(key, found);
    if (this.#kept.size > KEPT) this.#kept.delete([...this.#kept.keys()][0]);
    return found;
  }

  /**
   * Runs one stage unless its result is known, and says whether the next can follow.
   * @param {"count" | "samples" | "heat"} stage
   * @param {string} job
   * @param {object} request
   */
  async #find(stage, job, request) {
    if (this.found[stage]) return true;
    this.#enter(stage);
    const result = await this.#jobs.run(job, request, (update) => {
      this.found.command ??= update.command;
      this.progress = update.progress ?? this.progress;
      if (update.command) this.onChange();
      else this.onProgress();
    });
    if (result instanceof Problem) {
      this.problem = result;
      this.#enter(null);
      return false;
    }
    this.found[stage] = result;
    return true;
  }

  /** @param {Results["stage"]} stage */
  #enter(stage) {
    [this.stage, this.progress, this.slow] = [stage, undefined, false];
    clearTimeout(this.#timer);
    if (stage && stage !== "stroke") {
      this.#timer = setTimeout(() => {
        this.slow = true;
        this.onChange();
      }, SLOW_MILLISECONDS);
    }
    this.onChange();
  }
}
