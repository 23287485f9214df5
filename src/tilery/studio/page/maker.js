/** The form that makes a puzzle of the drawing, or of the tiling that is open. */

import { setAvailable, setText } from "../../render/player/elements.js";
import { MAKERS, squareMaker } from "./declarations.js";
import { capitalised, find, part, say } from "./dom.js";
import { titleIn } from "./play.js";
import { Problem, newSeed } from "./server.js";
import { recall, rememberInTab } from "./storage.js";
import { Waiting } from "./waiting.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Puzzle } from "./play.js" */
/** @import { Tiling } from "./results.js" */

export class Maker {
  /** @type {(puzzle: Puzzle) => void} */
  onMade = () => {};

  #waiting = new Waiting("Making the puzzle");
  #kind = find("kind", HTMLSelectElement);
  #grade = find("grade", HTMLSelectElement);
  #title = find("title", HTMLInputElement);
  #drawing;
  /** @type {Tiling | null} */
  #tiling = null;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
    this.#kind.append(...MAKERS.map(({ label, kind }) => new Option(label, kind)));
    const { kind, grade, title = "" } = recall("maker") ?? {};
    this.#title.value = title;
    this.#choose(kind ?? usualKind(drawing), grade);
    part("maker-problem").before(this.#waiting.element);
    part("maker").onsubmit = (event) => {
      event.preventDefault();
      if (!this.#waiting.busy) this.#make();
    };
    part("maker").oninput = () => this.#choose(this.#kind.value);
  }

  /**
   * Shows a kind with its grades.
   * @param {string} kind
   * @param {string} [grade] It stays chosen if this kind has it.
   */
  #choose(kind, grade = this.#grade.value) {
    this.#kind.value = kind;
    const { grades } = MAKERS[this.#kind.selectedIndex];
    if (String(grades) !== String([...this.#grade.options].map((option) => option.value))) {
      this.#grade.replaceChildren(...grades.map((each) => new Option(capitalised(each), each)));
    }
    if (grades.includes(grade)) this.#grade.value = grade;
    rememberInTab("maker", { kind, grade, title: this.#title.value });
    this.#showSource();
  }

  /**
   * A puzzle that is being made is finished for the drawing that it was asked of.
   * @param {Drawing} drawing
   * @param {Tiling | null} tiling
   */
  show(drawing, tiling) {
    if (drawing === this.#drawing && tiling === this.#tiling) return;
    const kind = usualKind(drawing) === usualKind(this.#drawing) ? this.#kind.value : usualKind(drawing);
    [this.#drawing, this.#tiling] = [drawing, tiling];
    this.#choose(kind);
  }

  #showSource() {
    const source = MAKERS[this.#kind.selectedIndex].sources[this.#tiling ? 1 : 0];
    setText(part("maker-remark"), this.#drawing.rule.lattice ? "Only on the square lattice" : source);
    say(part("maker-problem"), "");
  }

  async #make() {
    say(part("maker-problem"), "");
    setAvailable("make", false);
    const result = await this.#waiting.run("make", {
      drawing: this.#drawing,
      layout: this.#tiling?.regions,
      kind: this.#kind.value,
      difficulty: this.#grade.value,
      seed: newSeed(),
    });
    setAvailable("make", true);
    if (result instanceof Problem) say(part("maker-problem"), result.message, result.tone);
    else this.onMade({ ...result, title: titleIn(this.#title) });
  }
}

/** @param {Drawing} drawing */
function usualKind(drawing) {
  const preset = MAKERS.find(
    ({ presets }) => JSON.stringify(presets[drawing.cells.length]) === JSON.stringify(drawing.rule),
  );
  return (squareMaker(drawing) ?? preset ?? MAKERS.find((maker) => !maker.sideOption) ?? MAKERS[0]).kind;
}
