/** The count, and beside it what is being waited for, what went wrong, and what can be done about that. */

import { setText } from "../../render/player/elements.js";
import { button, find, grouped, part, say, showProgress } from "./dom.js";
import { narrows } from "./drawing.js";
import { sentence } from "./server.js";

/** @import { DrawingHistory } from "./history.js" */
/** @import { Results } from "./results.js" */

const WAITING = { stroke: "", count: "", samples: "Drawing samples…", heat: "Working out the heat map…" };

export class Answer {
  #drawings;
  #results;

  /**
   * @param {DrawingHistory} drawings
   * @param {Results} results
   */
  constructor(drawings, results) {
    this.#drawings = drawings;
    this.#results = results;
    button("offer-undo").onclick = () => drawings.undo();
    button("offer-tableless").onclick = () => results.switchMethod(true);
    button("offer-exact").onclick = () => results.switchMethod(false);
    button("offer-retry").onclick = () => results.start();
    button("stop").onclick = ({ detail: clicks }) =>
      clicks > 1 || (results.stage ? results.stop() : results.start());
  }

  show() {
    const { count, found, stage, progress, slow, tableless } = this.#results;
    const isStopped = this.#results.problem?.kind === "stopped";
    const problem = isStopped ? null : this.#results.problem;
    const pastLimit = problem?.kind === "limit" && !tableless;
    const canRetry = problem?.kind === "offline" || problem?.kind === "fault";
    part("answer").ariaBusy = String(stage !== null);
    part("answer").classList.toggle("stopped", isStopped);
    this.#showCount(count ?? this.#inPlaceOfCount(pastLimit, isStopped));
    setText(part("count-remark"), stage ? WAITING[stage] : this.#remark());
    showProgress(find("progress", HTMLProgressElement), progress);
    setText(button("stop"), isStopped ? "Go on" : "Stop");

    if (pastLimit) {
      const what = count === undefined ? "" : "Exact samples and chances are out of reach. ";
      say(part("problem"), what + problem.message, "warn");
    } else if (problem) say(part("problem"), problem.message, "bad");
    else say(part("problem"), count === 0n ? this.#whyEmpty() : "", "warn");

    const stuck = count === 0n || (problem && !pastLimit && !canRetry);
    const wantsSamples = !found.samples && !found.preview?.heat && (pastLimit || isStopped || slow);
    button("offer-undo").hidden = !(stuck && this.#drawings.past.length);
    button("offer-tableless").hidden = tableless || !(wantsSamples && found.offersTableless);
    button("offer-exact").hidden = !tableless;
    setText(button("offer-exact"), count === undefined ? "Count exactly" : "Draw exactly");
    button("offer-retry").hidden = !canRetry;
  }

  /**
   * @param {boolean} pastLimit
   * @param {boolean} isStopped
   */
  #inPlaceOfCount(pastLimit, isStopped) {
    const { stage, tableless } = this.#results;
    if (tableless) return "Not counted";
    if (pastLimit) return "Out of reach";
    if (isStopped) return "Stopped";
    return stage === "count" && this.#results.progress ? "Counting…" : stage ? "…" : "No count";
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
    const { count, tableless } = this.#results;
    if (count === undefined) return tableless ? "Samples are drawn without a count." : "";
    const { cells, wall, no_wall } = this.#drawings.drawing;
    const drawn = wall.length || no_wall.length || cells.flat().some((value) => value >= 0);
    const what = drawn ? "your drawing" : "the rule";
    if (count === 0n) return `No tiling fits ${what}.`;
    return `Exactly ${count === 1n ? "one fits" : "this many fit"} ${what}.`;
  }

  #whyEmpty() {
    const reason = this.#results.found.count?.reason;
    if (reason) return sentence(reason);
    const earlier = this.#drawings.past.at(-1);
    const before = earlier && narrows(this.#drawings.drawing, earlier) && this.#results.countOf(earlier);
    if (!before)
      return "There is no one plain cause, but the count has ruled out every way to fill the board.";
    return `The last change ruled out ${before === 1n ? "the one tiling that was" : `all ${grouped(before)} that were`} left.`;
  }
}
