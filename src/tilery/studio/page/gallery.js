/** The samples, and the one tiling that is open on the large board, from which all can be stepped through. */

import { setText } from "../../render/player/elements.js";
import { grouped } from "./answer.js";
import { button, find, make, part } from "./dom.js";
import { cleared, withRegions } from "./drawing.js";
import { smallBoard } from "./marks.js";
import { JobRunner, Problem } from "./server.js";
import { SHOWN } from "./results.js";

/** @import { DrawingHistory } from "./history.js" */
/** @import { Results, Tiling } from "./results.js" */

export class Gallery {
  /** @type {Tiling | null} */
  open = null;
  onChange = () => {};

  #jobs = new JobRunner();
  #rank = find("rank", HTMLInputElement);
  /** The rank last asked for. Quick steps go on from here, even before its tiling has arrived. */
  #wanted = 0n;
  #remark = "";
  /** @type {unknown} */
  #drawn;
  #drawings;
  #results;

  /**
   * @param {DrawingHistory} drawings
   * @param {Results} results
   */
  constructor(drawings, results) {
    this.#drawings = drawings;
    this.#results = results;
    button("again").onclick = () => results.drawAgain(drawings.drawing);
    button("step").onclick = () => this.#goTo(0n);
    button("previous").onclick = () => this.#goTo(this.#wanted - 1n);
    button("next").onclick = () => this.#goTo(this.#wanted + 1n);
    button("back").onclick = () => this.#back();
    button("edit-tiling").onclick = () => {
      if (this.open) drawings.commit(withRegions(cleared(drawings.drawing), this.open.regions));
      this.#back();
    };
    this.#rank.onchange = () => this.#goToTyped();
    part("editor").addEventListener("keydown", (event) => {
      if (!this.open || event.target === this.#rank) return;
      if (event.key === "Escape") this.#back();
      if (event.key === "ArrowLeft" && this.open.rank) this.#goTo(this.#wanted - 1n);
      if (event.key === "ArrowRight" && this.open.rank) this.#goTo(this.#wanted + 1n);
    });
  }

  /** Closes the open tiling, without calling `onChange`. */
  close() {
    this.#jobs.drop();
    this.open = null;
  }

  show() {
    const { found, listsAll, count } = this.#results;
    const tilings = found.samples?.tilings;
    const title =
      listsAll && count
        ? "Every tiling"
        : tilings?.[0].exact === false
          ? "Approximate samples"
          : "Uniform samples";
    setText(part("samples-title"), title);
    part("gallery").hidden = !tilings && !this.#results.stage;
    button("again").hidden = !tilings || listsAll;
    button("step").hidden = !tilings?.[0].rank || !count;
    this.#drawSamples(tilings);
    for (const [index, sample] of part("samples").querySelectorAll("button").entries()) {
      sample.ariaPressed = String(tilings?.[index].command === this.open?.command);
    }

    part("viewer").hidden = !this.open;
    part("stepper").hidden = !this.open?.rank;
    if (this.open) setText(part("hint"), this.#remark || this.#describe(this.open));
  }

  /** @param {Tiling[] | undefined} tilings */
  #drawSamples(tilings) {
    const bare = cleared(this.#drawings.drawing);
    const subject = tilings ?? JSON.stringify(bare);
    if (subject === this.#drawn) return;
    this.#drawn = subject;
    const samples = tilings?.map((tiling, index) =>
      make(
        "button",
        { ariaLabel: `Open sample ${index + 1}`, onclick: () => this.#view(tiling) },
        smallBoard(withRegions(bare, tiling.regions)),
      ),
    );
    // Blank boards keep the place of the samples, so that the page does not jump at each stroke.
    const blank = smallBoard(bare);
    part("samples").replaceChildren(
      ...(samples ?? Array.from({ length: SHOWN }, () => make("div", {}, blank.cloneNode(true)))),
    );
  }

  /** @param {Tiling} tiling */
  #describe({ rank, exact }) {
    const { count } = this.#results;
    if (rank && count)
      return `Tiling ${grouped(BigInt(rank) + 1n)} of ${grouped(count)}. Ranks count from 0.`;
    return `${exact ? "An exactly" : "A nearly"} uniform draw. It was made with no table, and so has no rank.`;
  }

  /** @param {Tiling} tiling */
  #view(tiling) {
    const opening = !this.open;
    this.#jobs.drop();
    [this.open, this.#remark, this.#wanted] = [tiling, "", BigInt(tiling.rank ?? 0)];
    if (document.activeElement !== this.#rank) this.#rank.value = tiling.rank ?? "";
    this.onChange();
    part("editor").scrollIntoView({ block: "nearest" });
    if (opening) button(tiling.rank ? "next" : "edit-tiling").focus({ preventScroll: true });
  }

  #back() {
    this.close();
    this.onChange();
    part("tools").querySelector("button")?.focus({ preventScroll: true });
  }

  #goToTyped() {
    const [text, count] = [this.#rank.value.replace(/[,\s]/g, ""), this.#results.count ?? 0n];
    if (/^\d+$/.test(text) && BigInt(text) < count) return this.#goTo(BigInt(text));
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
    if (!this.open) this.#results.problem = result;
    this.onChange();
  }
}
