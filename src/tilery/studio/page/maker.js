/** The form that makes a puzzle of the drawing, or of the tiling that is open. */

import { setText } from "../../render/player/elements.js";
import { MAKERS, squareMaker } from "./declarations.js";
import { button, capitalised, find, part, say } from "./dom.js";
import { JobRunner, Problem, newSeed } from "./server.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Puzzle } from "./play.js" */
/** @import { Tiling } from "./results.js" */

export class Maker {
  /** @type {(puzzle: Puzzle) => void} */
  onMade = () => {};

  #jobs = new JobRunner();
  #kind = find("kind", HTMLSelectElement);
  #grade = find("grade", HTMLSelectElement);
  /** @type {Drawing | undefined} */
  #drawing;
  /** @type {Tiling | null} */
  #tiling = null;

  constructor() {
    this.#kind.append(...MAKERS.map(({ label, kind }) => new Option(label, kind)));
    part("maker").onsubmit = (event) => {
      event.preventDefault();
      this.#make();
    };
    button("stop-making").onclick = () => this.#stop();
    this.#kind.onchange = () => {
      this.#showGrades();
      this.#stop();
    };
  }

  /** Lists the grades of the chosen kind. The chosen grade stays if this kind has it too. */
  #showGrades() {
    const [{ grades }, chosen] = [MAKERS[this.#kind.selectedIndex], this.#grade.value];
    this.#grade.replaceChildren(...grades.map((grade) => new Option(capitalised(grade), grade)));
    if (grades.includes(chosen)) this.#grade.value = chosen;
  }

  /**
   * @param {Drawing} drawing
   * @param {Tiling | null} tiling
   */
  show(drawing, tiling) {
    if (drawing === this.#drawing && tiling === this.#tiling) return;
    if (!this.#drawing || squareMaker(drawing) !== squareMaker(this.#drawing)) {
      this.#kind.value = (
        squareMaker(drawing) ??
        MAKERS.find((maker) => !maker.sideOption) ??
        MAKERS[0]
      ).kind;
      this.#showGrades();
    }
    [this.#drawing, this.#tiling] = [drawing, tiling];
    this.#stop();
  }

  #stop() {
    this.#jobs.drop();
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
    if (!MAKERS[this.#kind.selectedIndex].takesLayout) return "On this board, with regions of its own";
    return this.#tiling ? "On the layout that is open" : "On a random layout that keeps the drawing";
  }

  async #make() {
    say(part("maker-problem"), "");
    this.#showWork(true);
    const result = await this.#jobs.run("make", {
      drawing: this.#drawing,
      layout: this.#tiling?.regions,
      kind: this.#kind.value,
      difficulty: this.#grade.value,
      title: find("title", HTMLInputElement).value.replace(/\s/g, " ").trim(),
      seed: newSeed(),
    });
    this.#showWork(false);
    if (result instanceof Problem) say(part("maker-problem"), result.message, "bad");
    else this.onMade(result);
  }
}
