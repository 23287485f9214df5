/**
 * The server's results for the present drawing: its count, then some tilings, then its heat map.
 * A change clears them all at once and drops the work, so that an earlier answer is never shown. They are stored
 * with their drawing, so that a reload shows the same ones.
 */

import { plainOf, same, shapeOf } from "./drawing.js";
import { Previews } from "./previews.js";
import { JobRunner, Problem, newSeed, stopped } from "./server.js";
import { recall, rememberInTab } from "./storage.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Preview } from "./previews.js" */

/**
 * @typedef {object} Tiling
 * @property {number[][]} regions
 * @property {boolean} exact Whether its draw was exactly uniform.
 * @property {boolean} [numbered]
 * @property {string} [rank]
 * @property {string} [plainRank] For a tiling of a preview, its rank in the family without the givens.
 * @property {string} [seed] For a tiling that was drawn with no table.
 * @property {number} [place] Its place, from 1, among the draws of that seed.
 * @property {string} command
 */

/**
 * @typedef {object} Heat
 * @property {Record<string, number>} chances The chance of a wall, by the name of each edge.
 * @property {number} [draws] The number of draws, if the chances are only estimated from them.
 * @property {boolean} [exact] Whether those draws were exactly uniform.
 * @property {string} [command]
 */

/**
 * @typedef {object} Found
 * @property {string} [command] The command that counts.
 * @property {boolean} [offersTableless] Whether some method draws this family with no table.
 * @property {{count: string, reason: string | null}} [count]
 * @property {{tilings: Tiling[], command: string}} [samples]
 * @property {Heat} [heat]
 * @property {Preview} [preview] It is shown until the samples and the heat map are there.
 */

export const SHOWN = 6;
const KEPT = 100; // The results of so many drawings are kept, so that an undo is answered at once.
const PREVIEW_MILLISECONDS = 200; // An answer that comes sooner needs no preview.
const SLOW_MILLISECONDS = 2000;

export class Results {
  /** @type {number | undefined} */
  progress;
  slow = false;
  /** Whether the user has chosen draws that need no table, in place of exact work. */
  tableless = false;
  onChange = () => {};
  onProgress = () => {};

  /** @type {Drawing} The drawing that the results belong to. */
  #drawing;
  /** @type {Found} */
  #found = {};
  /** @type {"count" | "samples" | "heat" | null} */
  #stage = null;
  /** @type {Problem | null} */
  #problem = null;
  /** Whether a stroke is changing the drawing. The results are then hidden, but the work on them goes on. */
  #stroking = false;
  #jobs = new JobRunner();
  #previews = new Previews();
  /** @type {Map<string, Found>} */
  #kept = new Map();
  #timers = { slow: 0, preview: 0 };
  /** Counts the times that the work was dropped, by which a step can tell that it is no longer wanted. */
  #drops = 0;

  /** @param {Drawing} drawing What was found for it before a reload is taken over. */
  constructor(drawing) {
    this.#drawing = drawing;
    const before = recall("results");
    if (!before || !same(before.drawing, drawing)) return;
    this.#kept.set(JSON.stringify(drawing), before.found);
    this.tableless = before.tableless;
    if (before.stopped) [this.#found, this.#problem] = [before.found, stopped()];
  }

  /** Starts the work for a page that has just loaded, unless the user had stopped it. */
  begin() {
    if (this.#problem) this.onChange();
    else this.start();
  }

  /** @returns {Found} */
  get found() {
    return this.#stroking ? {} : this.#found;
  }

  /** What is being waited for. */
  get stage() {
    return this.#stroking ? "stroke" : this.#stage;
  }

  get problem() {
    return this.#stroking ? null : this.#problem;
  }

  /** The exact count, once it is known. */
  get count() {
    return countIn(this.found);
  }

  /** The tilings to show. */
  get tilings() {
    return this.count === 0n ? [] : ((this.found.samples ?? this.found.preview)?.tilings ?? []);
  }

  /** The heat map to show. */
  get heat() {
    return this.found.heat ?? this.found.preview?.heat ?? undefined;
  }

  /** Whether the family is so small that the page shows all of it, and no samples. */
  get listsAll() {
    return (countIn(this.#found) ?? Infinity) <= SHOWN && !this.tableless;
  }

  /**
   * The count of an earlier drawing, if it was found.
   * @param {Drawing} drawing
   */
  countOf(drawing) {
    return countIn(this.#kept.get(JSON.stringify(drawing)) ?? {});
  }

  /**
   * Follows the drawing on the board.
   * @param {Drawing} drawing
   * @param {boolean} settled Whether its stroke has ended.
   */
  follow(drawing, settled) {
    this.#stroking = !settled;
    if (!settled || same(drawing, this.#drawing)) return this.onChange();
    // Approximate draws stay chosen until the board's size or the rule changes, which may bring it within reach.
    const [before, after] = [this.#drawing, drawing].map((each) =>
      JSON.stringify([shapeOf(each), each.rule]),
    );
    this.#drawing = drawing;
    this.switchMethod(this.tableless && before === after);
  }

  /** @param {boolean} tableless */
  switchMethod(tableless) {
    this.tableless = tableless;
    this.start();
  }

  /** Asks for whatever is not yet known of the drawing. */
  async start() {
    const [drawing, { tableless }] = [this.#drawing, this];
    const drops = this.#drop(tableless ? undefined : drawing);
    [this.#found, this.#problem] = [this.#foundFor(drawing), null];
    if (!tableless && !this.#found.samples && !this.#found.preview?.heat) {
      this.#timers.preview = setTimeout(() => this.#preview(), PREVIEW_MILLISECONDS);
    }
    if (!tableless && !(await this.#find("count", "count", { drawing }))) return;
    const count = countIn(this.#found);
    if (count !== 0n) {
      if (!this.#found.samples && same(drawing, plainOf(drawing))) {
        // This drawing's table is the plain table, which must not be built twice at once.
        clearTimeout(this.#timers.preview);
        this.#enter("samples");
        await this.#previews.tableWork();
        if (drops !== this.#drops) return;
      }
      const found = this.listsAll
        ? this.#find("samples", "listing", { drawing, start: "0", n: Number(count) })
        : this.#find("samples", "samples", { drawing, seed: newSeed(), n: SHOWN, tableless });
      if (!(await found)) return;
      if (!(await this.#find("heat", "heat", { drawing, seed: tableless ? newSeed() : null }))) return;
    }
    this.#drop(drawing);
    delete this.#found.preview;
    this.#enter(null);
  }

  /** Ends all work. What has been found stays. */
  stop() {
    this.#drop();
    this.#problem = stopped();
    this.#enter(null);
  }

  /** @param {Problem} problem One that a related job has met. */
  report(problem) {
    this.#problem = problem;
    this.onChange();
  }

  drawAgain() {
    if (!this.#found.samples) return this.#preview();
    delete this.#found.samples;
    delete this.#found.preview;
    return this.start();
  }

  /** @param {Drawing} [next] The drawing that further exact work will be about. */
  #drop(next) {
    clearTimeout(this.#timers.preview);
    this.#jobs.drop();
    this.#previews.drop(next);
    return ++this.#drops;
  }

  #preview() {
    return this.#previews.start(this.#drawing, SHOWN, (preview) => {
      this.#found.preview = preview;
      this.#changed();
    });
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
    if (this.#found[stage]) return true;
    this.#enter(stage);
    const result = await this.#jobs.run(job, request, ({ progress, ...facts }) => {
      this.progress = progress ?? this.progress;
      Object.assign(this.#found, facts);
      if (progress === undefined) this.onChange();
      else this.onProgress();
    });
    if (result instanceof Problem) {
      this.#problem = result;
      this.#enter(null);
      return false;
    }
    this.#found[stage] = result;
    return true;
  }

  /** @param {"count" | "samples" | "heat" | null} stage */
  #enter(stage) {
    [this.#stage, this.progress, this.slow] = [stage, undefined, false];
    clearTimeout(this.#timers.slow);
    if (stage) {
      this.#timers.slow = setTimeout(() => {
        this.slow = true;
        this.onChange();
      }, SLOW_MILLISECONDS);
    }
    this.#changed();
  }

  #changed() {
    const [drawing, found, stopped] = [this.#drawing, this.#found, this.#problem?.kind === "stopped"];
    rememberInTab("results", { drawing, found, stopped, tableless: this.tableless });
    this.onChange();
  }
}

/** @param {Found} found */
const countIn = ({ count }) => count && BigInt(count.count);
