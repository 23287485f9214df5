/** The dialog that takes pasted text or a file. Where that has several readings, the user picks one. */

import { DECLARED, squareMaker } from "./declarations.js";
import { button, find, make, part, say } from "./dom.js";
import { BLANK, HOLE, cleared, emptyDrawing, shapeOf, withRegions } from "./drawing.js";
import { smallBoard } from "./marks.js";
import { JobRunner, Problem } from "./server.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Puzzle } from "./play.js" */
/** @import { DrawingHistory } from "./history.js" */

/**
 * @typedef {{kind: "puzzle", puzzle: Puzzle}
 *   | {kind: "pieces", pieces: string}
 *   | {kind: "tiling" | "board" | "begun", cells: number[][], rule?: Drawing["rule"]}} Reading
 */

const LARGEST_FILE = 750_000; // In base 64, so many bytes still fit in a request.
const NAMES = { tiling: "A whole tiling", board: "A board", begun: "Regions to build on" };

export class Reader {
  /** @type {(puzzle: Puzzle) => void} */
  onPuzzle = () => {};
  onDrawing = () => {};

  #jobs = new JobRunner();
  #dialog = find("reader", HTMLDialogElement);
  #text = find("pasted", HTMLTextAreaElement);
  #drawings;

  /** @param {DrawingHistory} drawings */
  constructor(drawings) {
    this.#drawings = drawings;
    const file = find("file", HTMLInputElement);
    button("paste").onclick = () => this.#open("");
    button("read").onclick = () => this.#read({ text: this.#text.value });
    button("open-file").onclick = () => file.click();
    button("close-reader").onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => this.#dialog.open || this.#jobs.drop();
    file.onchange = () => {
      if (file.files?.[0]) this.#readFile(file.files[0]);
      file.value = "";
    };
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      if (!text || this.#dialog.open || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#open(text);
      this.#read({ text });
    });
  }

  /** @param {string} text */
  #open(text) {
    this.#text.value = text;
    say(part("reader-status"), "");
    part("readings").replaceChildren();
    this.#dialog.showModal();
  }

  /**
   * The server gets the file's own bytes, since it knows their encodings.
   * @param {File} file
   */
  async #readFile(file) {
    if (file.size > LARGEST_FILE) {
      return say(part("reader-status"), `The studio opens files of up to ${LARGEST_FILE / 1000} kB.`, "bad");
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    this.#read({ contents: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
  }

  /** @param {{text: string} | {contents: string}} request */
  async #read(request) {
    part("readings").replaceChildren();
    say(part("reader-status"), "Reading…");
    /** @type {{readings: Reading[], leftOut: number} | Problem} */
    const result = await this.#jobs.run("read", request);
    if (result instanceof Problem) return say(part("reader-status"), result.message, "bad");
    const { readings, leftOut } = result;
    // A board with a stray blank line in it reads as pieces, so the user must confirm those.
    if (readings.length === 1 && readings[0].kind !== "pieces") return this.#take(readings[0]);
    const more = leftOut ? ` Another ${leftOut} are not shown: paste those by themselves.` : "";
    say(
      part("reader-status"),
      readings.length > 1
        ? `Which of these do you want?${more}`
        : "Blank lines split this into pieces. For one board, take them out.",
    );
    part("readings").append(
      ...readings.map((reading) =>
        make("button", { onclick: () => this.#take(reading) }, ...this.#preview(reading)),
      ),
    );
  }

  /** @param {Reading} reading */
  #preview(reading) {
    if (reading.kind === "pieces") return [`A box of ${reading.pieces.split(",").length} pieces`];
    if (reading.kind !== "puzzle") return [smallBoard(this.#drawingOf(reading)), NAMES[reading.kind]];
    const { kind, clues, regions } = reading.puzzle;
    const clueCount = clues.flat().filter((clue) => clue > 0).length;
    const cells = regions ?? clues.map((row) => row.map((clue) => (clue === HOLE ? HOLE : BLANK)));
    const name = `A ${DECLARED.kinds[kind].noun ?? kind} with ${clueCount} clue${clueCount === 1 ? "" : "s"}`;
    return [smallBoard(this.#drawingOf({ kind: "tiling", cells, rule: {} }), clues), name];
  }

  /** @param {Reading} reading */
  #take(reading) {
    this.#dialog.close();
    if (reading.kind === "puzzle") return this.onPuzzle(reading.puzzle);
    const { drawing } = this.#drawings;
    if (reading.kind !== "pieces") this.#drawings.commit(this.#drawingOf(reading));
    else this.#drawings.commit({ ...drawing, rule: { ...drawing.rule, size: "", pieces: reading.pieces } });
    this.onDrawing();
  }

  /**
   * A tiling brings its own rule. Anything else is put under the present one.
   * @param {Extract<Reading, {cells: number[][]}>} reading
   */
  #drawingOf({ kind, cells, rule }) {
    const present = this.#drawings.drawing;
    const drawing = { ...emptyDrawing(1, 1, rule ?? present.rule), cells };
    const [rows, cols] = shapeOf(drawing);
    const sideOption = squareMaker(present)?.sideOption;
    if (kind === "begun" && String([rows, cols]) === String(shapeOf(present))) {
      drawing.cells = cleared(present).cells; // The dots in the text may be this board's holes.
    } else if (kind === "begun" && rows === cols && sideOption) {
      drawing.rule = { ...present.rule, [sideOption]: String(rows) };
    }
    return withRegions(drawing, cells);
  }
}
