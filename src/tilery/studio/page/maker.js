/** The form that makes a puzzle of the drawing, or of the tiling that is open. */

import { button, find, part, say, setText } from "./dom.js";
import { isJigsaw } from "./drawing.js";
import { Asker, Problem, newSeed } from "./server.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Puzzle } from "./play.js" */
/** @import { Tiling } from "./survey.js" */

export class Maker {
  /** @type {(puzzle: Puzzle) => void} */
  onMade = () => {};

  #asker = new Asker();
  #kind = find("kind", HTMLSelectElement);
  /** @type {Drawing | undefined} */
  #drawing;
  /** @type {Tiling | null} */
  #tiling = null;

  constructor() {
    part("maker").onsubmit = (event) => {
      event.preventDefault();
      this.#make();
    };
    button("stop-making").onclick = this.#kind.onchange = () => this.#stop();
  }

  /**
   * @param {Drawing} drawing
   * @param {Tiling | null} tiling
   */
  show(drawing, tiling) {
    if (drawing === this.#drawing && tiling === this.#tiling) return;
    if (!this.#drawing || isJigsaw(drawing) !== isJigsaw(this.#drawing)) {
      this.#kind.value = isJigsaw(drawing) ? "jigsaw" : "fillomino";
    }
    [this.#drawing, this.#tiling] = [drawing, tiling];
    this.#stop();
  }

  #stop() {
    this.#asker.drop();
    this.#showWork(false);
    say(part("maker-problem"), "");
  }

  /** @param {boolean} working */
  #showWork(working) {
    const focused = [button("make"), button("stop-making")].some((one) => one === document.activeElement);
    button("make").hidden = working;
    part("stop-making").hidden = part("making").hidden = !working;
    if (focused) button(working ? "stop-making" : "make").focus();
    setText(part("maker-remark"), working ? "Making the puzzle…" : this.#source());
  }

  #source() {
    if (this.#kind.value === "fillomino") return "On this board, with regions of its own";
    return this.#tiling ? "On the layout that is open" : "On a random layout that keeps the drawing";
  }

  async #make() {
    say(part("maker-problem"), "");
    this.#showWork(true);
    const result = await this.#asker.ask("make", {
      drawing: this.#drawing,
      layout: this.#tiling?.regions,
      kind: this.#kind.value,
      difficulty: find("grade", HTMLSelectElement).value,
      title: find("title", HTMLInputElement).value.replace(/\s/g, " ").trim(),
      seed: newSeed(),
    });
    this.#showWork(false);
    if (result instanceof Problem) say(part("maker-problem"), result.message, "bad");
    else this.onMade(result);
  }
}
