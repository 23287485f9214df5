/** The view that plays a puzzle. Its player is the same file that `-o puzzle.html` writes, in a frame. */

import { DECLARED } from "./declarations.js";
import { button, find, part, say } from "./dom.js";
import { Saver } from "./saver.js";
import { JobRunner, Problem } from "./server.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Puzzle
 * @property {string} text The puzzle in Tilery's JSON.
 * @property {string} title
 * @property {string} kind
 * @property {number[][]} clues
 * @property {number[][] | null} regions The regions, if they are given.
 * @property {boolean | null} exact
 * @property {string} [command]
 * @property {string} [link]
 * @property {string} [noLink]
 */

export class Play {
  /** @type {Puzzle | null} */
  #puzzle = recall("puzzle");
  #jobs = new JobRunner();
  #saver = new Saver(part("play-saver"), ["html", "png", "svg", "pdf", "json"]);
  #loaded = false;

  constructor() {
    button("to-draw").onclick = () => this.show(false);
    button("to-play").onclick = () => this.show(true);
    this.show(Boolean(this.#puzzle && recall("playing")));
  }

  /** @param {Puzzle} puzzle */
  start(puzzle) {
    [this.#puzzle, this.#loaded] = [puzzle, false];
    remember("puzzle", puzzle);
    this.show(true);
    scrollTo(0, 0);
    button("to-play").focus();
  }

  /** @param {boolean} playing */
  show(playing) {
    part("draw").hidden = playing;
    part("play").hidden = !playing;
    button("to-draw").ariaPressed = String(!playing);
    button("to-play").ariaPressed = String(playing);
    button("to-play").disabled = !this.#puzzle;
    remember("playing", playing);
    if (playing && this.#puzzle && !this.#loaded) this.#load(this.#puzzle);
  }

  /** @param {Puzzle} puzzle */
  async #load({ text, title, kind, exact, command, link, noLink }) {
    const request = { puzzle: text, title };
    const site = DECLARED.kinds[kind]?.site;
    const remark = exact === false ? "The regions of this puzzle are not an exactly uniform draw." : "";
    this.#saver.show({
      title: "Save this puzzle",
      remark,
      job: "puzzle-file",
      request,
      commands: command ? { Puzzle: command } : {},
      site,
      link,
      noLink,
    });

    part("player").hidden = true;
    say(part("play-status"), "Finding the solving path…");
    const file = await this.#jobs.run("puzzle-file", { ...request, format: "html" });
    if (file instanceof Problem) return say(part("play-status"), file.message, "bad");
    say(part("play-status"), "");
    // A frame that is replaced adds nothing to the browser's history.
    const frame = /** @type {HTMLIFrameElement} */ (find("player", HTMLIFrameElement).cloneNode());
    part("player").replaceWith(Object.assign(frame, { src: file.address, hidden: false }));
    this.#loaded = true;
  }
}
