/** The count, and beside it what is being waited for, what went wrong, and what can be done about that. */

import { button, find, part, say, setText, showProgress } from "./dom.js";
import { sentence } from "./server.js";

/** @import { Sketch } from "./sketch.js" */
/** @import { Survey } from "./survey.js" */

const WAITING = { stroke: "", count: "", samples: "Drawing samples…", heat: "Working out the heat map…" };

/** @type {(number: bigint) => string} */
export const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export class Answer {
  #sketch;
  #survey;

  /**
   * @param {Sketch} sketch
   * @param {Survey} survey
   */
  constructor(sketch, survey) {
    this.#sketch = sketch;
    this.#survey = survey;
    button("offer-undo").onclick = () => sketch.undo();
    button("offer-tableless").onclick = () => survey.switchMethod(sketch.drawing, true);
    button("offer-exact").onclick = () => survey.switchMethod(sketch.drawing, false);
    button("offer-retry").onclick = () => survey.start(sketch.drawing);
  }

  show() {
    const { count, stage, problem, progress, slow, tableless } = this.#survey;
    const pastLimit = problem?.kind === "limit" && !tableless;
    const unreached = problem?.kind === "offline" || problem?.kind === "fault";
    part("answer").ariaBusy = String(stage !== null);
    this.#showCount(count === undefined ? this.#inPlaceOfCount(pastLimit) : count);
    setText(part("count-remark"), stage ? WAITING[stage] : this.#remark());
    showProgress(find("progress", HTMLProgressElement), progress);

    if (pastLimit) {
      // The further lines name the command's options, for which the page has a button.
      const what = count === undefined ? "" : "Exact samples and chances are out of reach. ";
      say(part("problem"), what + sentence(problem.message.split("\n")[0]), "warn");
    } else if (problem) say(part("problem"), problem.message, "bad");
    else say(part("problem"), count === 0n ? this.#whyEmpty() : "", "warn");

    const stuck = count === 0n || (problem && !pastLimit && !unreached);
    button("offer-undo").hidden = !(stuck && this.#sketch.past.length);
    button("offer-tableless").hidden = tableless || !(pastLimit || (slow && stage !== "heat"));
    button("offer-exact").hidden = !tableless;
    setText(button("offer-exact"), count === undefined ? "Count exactly" : "Draw exactly");
    button("offer-retry").hidden = !unreached;
  }

  /** @param {boolean} pastLimit */
  #inPlaceOfCount(pastLimit) {
    const { stage, tableless } = this.#survey;
    if (tableless) return "Not counted";
    if (pastLimit) return "Out of reach";
    return stage === "count" && this.#survey.progress ? "Counting…" : stage ? "…" : "No count";
  }

  /** @param {bigint | string} count */
  #showCount(count) {
    const element = part("count");
    const text = typeof count === "string" ? count : grouped(count);
    if (element.textContent === text) return;
    // A long count may break after any comma.
    element.replaceChildren(
      ...text.split(/(?<=,)/).flatMap((group) => [group, document.createElement("wbr")]),
    );
    element.classList.toggle("words", typeof count === "string");
    element.style.setProperty("--letters", String(text.length));
  }

  #remark() {
    const { count, tableless } = this.#survey;
    if (count === undefined) return tableless ? "Samples are drawn without a count." : "";
    const { cells, wall, no_wall } = this.#sketch.drawing;
    const drawn = wall.length || no_wall.length || cells.flat().some((value) => value >= 0);
    const what = drawn ? "your drawing" : "the rule";
    if (count === 0n) return `No tiling fits ${what}.`;
    return `Exactly ${count === 1n ? "one fits" : "this many fit"} ${what}.`;
  }

  #whyEmpty() {
    const reason = this.#survey.found.count?.reason;
    if (reason) return sentence(reason);
    const before = this.#survey.countOf(this.#sketch.past.at(-1));
    if (!before)
      return "There is no one plain cause, but the count has ruled out every way to fill the board.";
    return `The last change ruled out ${before === 1n ? "the one tiling that was" : `all ${grouped(before)} that were`} left.`;
  }
}
