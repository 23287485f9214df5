/** The view that plays a puzzle. Its player is the same file that `-o puzzle.html` writes, in a frame. */

import { DECLARED } from "./declarations.js";
import { button, find, make, part, say } from "./dom.js";
import { discard, keep } from "./earlier-work.js";
import { Saver } from "./saver.js";
import { JobRunner, Problem } from "./server.js";
import { recall, remember } from "./storage.js";
import { Waiting } from "./waiting.js";

/**
 * @typedef {object} Puzzle
 * @property {string} text The puzzle in Tilery's JSON.
 * @property {string} title
 * @property {string} kind
 * @property {number[][]} clues
 * @property {number[][] | null} regions The regions, if they are given.
 * @property {boolean | null} exact
 * @property {string} [command] The command that made it, without the title.
 */

const TYPING_PAUSE = 500; // After so many milliseconds, the player is given the new title.

/** @type {(field: HTMLInputElement) => string} */
export const titleIn = (field) => field.value.replace(/[\s\p{Cc}]/gu, " ").trim();

export class Play {
  /** @type {(event: ClipboardEvent) => void} The frame has a document of its own, whose pastes go here. */
  onPaste = () => {};

  #puzzle = storedPuzzle();
  #title = find("puzzle-title", HTMLInputElement);
  #frame = find("player", HTMLIFrameElement);
  #loading = new Waiting("Finding the solving path");
  #retitling = new JobRunner();
  #sharing = new JobRunner();
  #saver = new Saver(part("play-saver"), ["html", "png", "svg", "pdf", "json"]);
  #typingTimer = 0;

  constructor() {
    button("to-draw").onclick = () => this.show(false);
    button("to-play").onclick = () => this.show(true);
    part("play-status").before(this.#loading.element);
    this.#title.oninput = () => this.#retitle();
    this.show(Boolean(this.#puzzle && recall("playing")));
  }

  get showing() {
    return !part("play").hidden;
  }

  /** @param {Puzzle} puzzle */
  start(puzzle) {
    this.#take(puzzle);
    this.#frame.hidden = true;
    this.#loading.drop();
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
    if (!playing || !this.#puzzle) return;
    this.#title.value = this.#puzzle.title;
    this.#showSaver(this.#puzzle);
    if (this.#frame.hidden && !this.#loading.busy) this.#load(this.#puzzle, this.#loading);
  }

  /**
   * Hands a key to the player. If the player uses it, it also gets the focus.
   * @param {KeyboardEvent} event
   */
  typed(event) {
    const player = this.#frame.hidden ? null : this.#frame.contentDocument;
    const used = player?.dispatchEvent(new KeyboardEvent("keydown", event)) === false;
    if (used) this.#frame.contentWindow?.focus();
    return used;
  }

  /** @param {Puzzle} puzzle */
  #take(puzzle) {
    this.#puzzle = puzzle;
    keep({ puzzle });
    remember("puzzle", puzzle);
    this.#retitling.drop();
    clearTimeout(this.#typingTimer);
  }

  #retitle() {
    if (!this.#puzzle) return;
    const puzzle = { ...this.#puzzle, title: titleIn(this.#title) };
    discard({ puzzle: this.#puzzle });
    this.#take(puzzle);
    this.#showSaver(puzzle);
    // A player that is showing stays until the new one is ready, so that nothing on the page moves.
    const load = () => this.#load(puzzle, this.#frame.hidden ? this.#loading : this.#retitling);
    this.#typingTimer = setTimeout(load, TYPING_PAUSE);
  }

  /** @param {Puzzle} puzzle */
  async #showSaver({ text, title, kind, exact, command }) {
    const subject = {
      title: "Save this puzzle",
      remark: exact === false ? "The regions of this puzzle are not an exactly uniform draw." : "",
      job: "puzzle-file",
      request: { puzzle: text, title },
      commands: command ? { Puzzle: undefined } : {},
      site: DECLARED.kinds[kind]?.site,
    };
    this.#saver.show(subject);
    const shared = await this.#sharing.run("sharing", { ...subject.request, command });
    this.#saver.show({ ...subject, ...(shared instanceof Problem ? { noLink: shared.message } : shared) });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Waiting | JobRunner} jobs
   */
  async #load({ text, title }, jobs) {
    say(part("play-status"), "");
    const file = await jobs.run("puzzle-file", { puzzle: text, title, format: "html" });
    if (file instanceof Problem) {
      return say(
        part("play-status"),
        file.message + (this.#frame.hidden ? " Press Play to try again." : ""),
        file.tone,
      );
    }
    // A frame that is replaced adds nothing to the browser's history.
    const frame = make("iframe", { id: "player", title: this.#frame.title, src: file.address });
    frame.onload = () => frame.contentDocument?.addEventListener("paste", (event) => this.onPaste(event));
    this.#frame.replaceWith(frame);
    this.#frame = frame;
  }
}

/** @returns {Puzzle | null} */
function storedPuzzle() {
  const puzzle = recall("puzzle");
  if (!puzzle || !("link" in puzzle || "noLink" in puzzle)) return puzzle;
  // This is the first stored form. It had a link, and a title in its command, and was in no list of work.
  const { text, title, kind, clues, regions, exact, command } = puzzle;
  const migrated = { text, title, kind, clues, regions, exact, command: command?.split(" --title ")[0] };
  keep({ puzzle: migrated });
  remember("puzzle", migrated);
  return migrated;
}
