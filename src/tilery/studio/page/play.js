/** The view that plays a puzzle. Its player is the same file that `-o puzzle.html` writes, in a frame. */

import { DECLARED, nounOf } from "./declarations.js";
import { button, capitalised, find, make, part, say } from "./dom.js";
import { keep, supersede } from "./earlier-work.js";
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
 * @property {number[][] | null} regions The regions or the cages, if they are given.
 * @property {boolean | null} exact
 * @property {string} [command] The command that made it, without the title.
 */

/** @type {(field: HTMLInputElement) => string} */
export const titleIn = (field) => field.value.replace(/[\s\p{Cc}]/gu, " ").trim();

export class Play {
  /** @type {(event: ClipboardEvent) => void} The frame has a document of its own, whose pastes go here. */
  onPaste = () => {};

  #puzzle = storedPuzzle();
  #title = find("puzzle-title", HTMLInputElement);
  #frame = find("player", HTMLIFrameElement);
  #loading = new Waiting("Finding the solving path");
  #sharing = new JobRunner();
  #saver = new Saver(part("play-saver"), ["html", "png", "svg", "pdf", "json"]);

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
    keep({ puzzle });
    remember("puzzle", (this.#puzzle = puzzle));
    this.#frame.hidden = true;
    this.#loading.drop();
    this.show(true);
    scrollTo(0, 0);
    button("to-play").focus();
  }

  /**
   * Lists a new puzzle without taking the place of the one that is being played.
   * @param {Puzzle} puzzle
   */
  announce(puzzle) {
    keep({ puzzle });
    say(part("play-news"), "Your new puzzle is ready. Open it under Earlier.", "good");
  }

  /** @param {boolean} playing */
  show(playing) {
    part("draw").hidden = playing;
    part("play").hidden = !playing;
    button("to-draw").ariaPressed = String(!playing);
    button("to-play").ariaPressed = String(playing);
    button("to-play").disabled = !this.#puzzle;
    remember("playing", playing);
    say(part("play-news"), "");
    if (!playing || !this.#puzzle) return;
    this.#title.value = this.#puzzle.title;
    this.#showSaver(this.#puzzle);
    if (this.#frame.hidden && !this.#loading.busy) this.#load(this.#puzzle);
  }

  /**
   * Hands a key to the player. If the player uses it, it also gets the focus.
   * @param {KeyboardEvent} event
   */
  typed(event) {
    const player = /** @type {typeof window | null} */ (
      this.#frame.hidden ? null : this.#frame.contentWindow
    );
    // The copy is made in the player's window, so that its time is on the player's clock.
    const used = player?.document.dispatchEvent(new player.KeyboardEvent("keydown", event)) === false;
    if (used) player.focus();
    return used;
  }

  #retitle() {
    if (!this.#puzzle) return;
    const puzzle = { ...this.#puzzle, title: titleIn(this.#title) };
    supersede({ puzzle: this.#puzzle }, { puzzle });
    remember("puzzle", (this.#puzzle = puzzle));
    this.#showSaver(puzzle);
    this.#showTitle();
  }

  /** The player is not loaded again for a new title, since it would lose its selection and its zoom. */
  #showTitle() {
    const [heading, puzzle] = [this.#frame.contentDocument?.querySelector("h1"), this.#puzzle];
    if (heading && puzzle) heading.textContent = puzzle.title || capitalised(nounOf(puzzle.kind));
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

  /** @param {Puzzle} puzzle */
  async #load({ text, title }) {
    say(part("play-status"), "");
    const file = await this.#loading.run("puzzle-file", { puzzle: text, title, format: "html" });
    if (file instanceof Problem)
      return say(part("play-status"), `${file.message} Press Play to try again.`, file.tone);
    // A frame that is replaced adds nothing to the browser's history.
    const frame = make("iframe", { id: "player", title: this.#frame.title, src: file.address });
    frame.onload = () => {
      frame.contentDocument?.addEventListener("paste", (event) => this.onPaste(event));
      if (this.#puzzle?.title !== title) this.#showTitle();
    };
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
