/** A job with a bar that shows its progress, and a button that stops it. */

import { make, showProgress } from "./dom.js";
import { JobRunner, stopped } from "./server.js";

export class Waiting {
  #jobs = new JobRunner();
  #bar = make("progress", {});
  #stop = make("button", { type: "button" }, "Stop");
  element = make("div", { className: "waiting", hidden: true });

  /** @param {string} activity Such as "Making the puzzle". */
  constructor(activity) {
    this.#bar.ariaLabel = activity;
    this.#stop.ariaLabel = `Stop ${activity.toLowerCase()}`;
    this.element.append(
      make("div", {}, make("p", { className: "muted" }, `${activity}…`), this.#bar),
      this.#stop,
    );
  }

  get busy() {
    return !this.element.hidden;
  }

  /** Ends the present job, which then never answers. */
  drop() {
    this.#jobs.drop();
    this.element.hidden = true;
  }

  /**
   * @param {string} job
   * @param {object} request
   * @returns {Promise<any>} The result, or a Problem, which may be that the user has stopped the job.
   */
  async run(job, request) {
    showProgress(this.#bar);
    this.element.hidden = false;
    const result = await Promise.race([
      this.#jobs.run(job, request, ({ progress }) => showProgress(this.#bar, progress)),
      new Promise((resolve) => (this.#stop.onclick = () => resolve(stopped()))),
    ]);
    this.drop();
    return result;
  }
}
