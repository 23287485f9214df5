/** The dialog that lists the earlier work, to open it again or to remove it. */

import { card, puzzleContents, showCards } from "./cards.js";
import { DECLARED } from "./declarations.js";
import { button, find, make, part } from "./dom.js";
import { shapeOf } from "./drawing.js";
import { discard, earlierWork, keep } from "./earlier-work.js";
import { smallBoard } from "./marks.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Work } from "./earlier-work.js" */

/** @typedef {ReturnType<typeof earlierWork>} Listed */

const TIME = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

export class EarlierDialog {
  /** @type {(work: Work) => void} */
  onOpen = () => {};

  #dialog = find("earlier", HTMLDialogElement);
  /** @type {"puzzle" | "drawing"} */
  #sort = "drawing";
  /** @type {Listed[]} What each removal took, so that it can be put back. */
  #removed = [];

  constructor() {
    button("to-earlier").onclick = () => {
      this.#sort = part("play").hidden ? "drawing" : "puzzle";
      if (!this.#listed().length) this.#sort = earlierWork()[0]?.work.puzzle ? "puzzle" : "drawing";
      this.#show();
      this.#dialog.showModal();
    };
    for (const sort of /** @type {const} */ (["drawing", "puzzle"])) {
      button(`earlier-${sort}`).onclick = () => {
        this.#sort = sort;
        this.#show();
      };
    }
    button("remove-all").onclick = () => this.#remove(this.#listed());
    button("put-back").onclick = () => {
      for (const { work, time } of this.#removed.pop() ?? []) keep(work, time);
      this.#show(part("earlier-list").children.length);
      if (!this.#removed.length) button("close-earlier").focus();
    };
    button("close-earlier").onclick = () => this.#dialog.close();
  }

  #listed() {
    return earlierWork().filter(({ work }) => work[this.#sort]);
  }

  /** @param {number} [shown] */
  #show(shown) {
    const listed = this.#listed();
    for (const sort of ["drawing", "puzzle"])
      button(`earlier-${sort}`).ariaPressed = String(sort === this.#sort);
    part("earlier-none").hidden = listed.length > 0;
    button("remove-all").hidden = !listed.length;
    button("put-back").hidden = !this.#removed.length;
    showCards(part("earlier-list"), listed, (entry) => this.#entry(entry), shown);
  }

  /** @param {Listed[number]} entry */
  #entry(entry) {
    const { work, time } = entry;
    const contents = work.puzzle ? puzzleContents(work.puzzle) : drawingContents(work.drawing);
    const open = card([...contents, make("span", { className: "muted" }, TIME.format(time))], () => {
      this.#dialog.close();
      this.onOpen(work);
    });
    return make(
      "div",
      {},
      open,
      make("button", { className: "link", onclick: () => this.#remove([entry]) }, "Remove"),
    );
  }

  /** @param {Listed} entries */
  #remove(entries) {
    for (const { work } of entries) discard(work);
    this.#removed.push(entries);
    this.#show(part("earlier-list").children.length);
    button("put-back").focus({ preventScroll: true });
  }
}

/** @param {Drawing} drawing */
function drawingContents(drawing) {
  const rules = DECLARED.rule
    .filter(({ name }) => drawing.rule[name])
    .map(({ name, label, type }) => label.toLowerCase() + (type === "bool" ? "" : ` ${drawing.rule[name]}`));
  return [smallBoard(drawing), make("span", {}, [shapeOf(drawing).join("×"), ...rules].join(", "))];
}
