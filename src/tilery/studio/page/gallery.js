/** The samples, and the one tiling that is open on the large board, from which all can be stepped through. */

import { setText } from "../../render/player/elements.js";
import { button, find, grouped, make, part } from "./dom.js";
import { cleared, withRegions } from "./drawing.js";
import { smallBoard } from "./marks.js";
import { JobRunner, Problem } from "./server.js";
import { SHOWN } from "./results.js";
import { recall, rememberInTab } from "./storage.js";

/** @import { DrawingHistory } from "./history.js" */
/** @import { Results, Tiling } from "./results.js" */

export class Gallery {
  /** @type {Tiling | null} */
  open = recall("open");
  onChange = () => {};

  #jobs = new JobRunner();
  #rank = find("rank", HTMLInputElement);
  /** The rank last asked for. Quick steps go on from here, even before its tiling has arrived. */
  #wanted = BigInt(this.open?.rank ?? 0);
  #remark = "";
  #drawn = "";
  #drawings;
  #results;

  /**
   * @param {DrawingHistory} drawings
   * @param {Results} results
   */
  constructor(drawings, results) {
    this.#drawings = drawings;
    this.#results = results;
    button("again").onclick = () => results.drawAgain();
    button("step").onclick = () => this.#goTo(0n);
    button("previous").onclick = () => this.#goTo(this.#wanted - 1n);
    button("next").onclick = () => this.#goTo(this.#wanted + 1n);
    button("back").onclick = () => this.#back();
    button("edit-tiling").onclick = () => {
      if (this.open) drawings.replace(withRegions(cleared(drawings.drawing), this.open.regions));
      this.#back();
    };
    this.#rank.oninput = () => this.#goToTyped();
    this.#rank.onkeydown = ({ key }) => {
      if (key === "Escape") this.#back();
    };
    this.#rank.value = this.open?.rank ?? "";
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was a key for the open tiling.
   */
  typed({ key }) {
    const step = this.open?.rank && { ArrowLeft: -1n, ArrowRight: 1n }[key];
    if (step) this.#goTo(this.#wanted + step);
    else if (key === "Escape") this.#back();
    return Boolean(step) || key === "Escape";
  }

  /** Closes the open tiling, without calling `onChange`. */
  close() {
    this.#jobs.drop();
    rememberInTab("open", (this.open = null));
  }

  show() {
    const { found, tilings, listsAll, count, stage } = this.#results;
    const isAll = listsAll && Boolean(found.samples);
    const sort = tilings[0]?.exact === false ? "Approximate" : "Uniform";
    setText(part("samples-title"), isAll ? "Every tiling" : `${sort} samples`);
    part("gallery").hidden = !tilings.length && !stage;
    button("again").hidden = !tilings.length || isAll;
    button("step").hidden = !tilings[0]?.rank || !count;
    this.#drawSamples(tilings);
    for (const [index, sample] of part("samples").querySelectorAll("button").entries()) {
      sample.ariaPressed = String(tilings[index].command === this.open?.command);
    }

    part("viewer").hidden = !this.open;
    part("stepper").hidden = !this.open?.rank;
    if (this.open) setText(part("hint"), this.#remark || this.#describe(this.open));
  }

  /** @param {Tiling[]} tilings */
  #drawSamples(tilings) {
    const bare = cleared(this.#drawings.drawing);
    // Blank boards keep the place of the samples, so that the page does not jump at each stroke.
    const blanks = this.#results.found.samples ? 0 : SHOWN - tilings.length;
    const subject = JSON.stringify([bare, blanks, tilings.map((tiling) => tiling.command)]);
    if (subject === this.#drawn) return;
    this.#drawn = subject;
    const focused = [...part("samples").children].findIndex((sample) => sample === document.activeElement);
    const samples = tilings.map((tiling, index) =>
      make(
        "button",
        { ariaLabel: `Open sample ${index + 1}`, onclick: () => this.#view(tiling) },
        smallBoard(withRegions(bare, tiling.regions)),
      ),
    );
    const blank = smallBoard(bare);
    part("samples").replaceChildren(
      ...samples,
      ...Array.from({ length: blanks }, () => make("div", {}, blank.cloneNode(true))),
    );
    samples[focused]?.focus({ preventScroll: true });
  }

  /** @param {Tiling} tiling */
  #describe({ rank, plainRank, exact }) {
    const { count } = this.#results;
    if (rank && count)
      return `Tiling ${grouped(BigInt(rank) + 1n)} of ${grouped(count)}. Ranks count from 0.`;
    if (plainRank) return "An exactly uniform draw. It came before this drawing's table, and so has no rank.";
    return `${exact ? "An exactly" : "A nearly"} uniform draw. It was made with no table, and so has no rank.`;
  }

  /** @param {Tiling} tiling */
  #view(tiling) {
    const opening = !this.open;
    this.#jobs.drop();
    [this.open, this.#remark, this.#wanted] = [tiling, "", BigInt(tiling.rank ?? 0)];
    rememberInTab("open", tiling);
    if (document.activeElement !== this.#rank) this.#rank.value = tiling.rank ?? "";
    this.onChange();
    part("editor").scrollIntoView({ block: "nearest" });
    if (opening) button(tiling.rank ? "next" : "edit-tiling").focus({ preventScroll: true });
  }

  #back() {
    this.close();
    this.onChange();
    find("board", SVGSVGElement).focus({ preventScroll: true });
  }

  #goToTyped() {
    const [text, count] = [this.#rank.value.replace(/[,\s]/g, ""), this.#results.count ?? 0n];
    if (/^\d+$/.test(text) && BigInt(text) < count) return this.#goTo(BigInt(text));
    this.#jobs.drop();
    this.#remark = `A rank is a whole number from 0 to ${grouped(count - 1n)}.`;
    this.onChange();
  }

  /** @param {bigint} rank Past either end, it wraps round to the other. */
  async #goTo(rank) {
    const count = this.#results.count ?? 1n;
    this.#wanted = (rank + count) % count;
    const result = await this.#jobs.run("listing", {
      drawing: this.#drawings.drawing,
      start: String(this.#wanted),
    });
    if (!(result instanceof Problem)) return this.#view(result.tilings[0]);
    this.#remark = result.message;
    if (!this.open) this.#results.report(result);
    this.onChange();
  }
}
