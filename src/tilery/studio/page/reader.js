/** The dialog that takes pasted text or a file. Where that has several readings, the user picks one. */

import { takesText } from "../../render/player/elements.js";
import { card, puzzleContents, showCards } from "./cards.js";
import { DECLARED, nounOf, squareMaker } from "./declarations.js";
import { button, capitalised, find, grouped, part, say } from "./dom.js";
import { cleared, emptyDrawing, shapeOf, withRegions } from "./drawing.js";
import { keep } from "./earlier-work.js";
import { smallBoard } from "./marks.js";
import { Problem } from "./server.js";
import { Waiting } from "./waiting.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Work } from "./earlier-work.js" */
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
  /** @type {(work: Work) => void} */
  onOpen = () => {};

  #waiting = new Waiting("Reading");
  #dialog = find("reader", HTMLDialogElement);
  #text = find("pasted", HTMLTextAreaElement);
  #readAs = find("read-as", HTMLSelectElement);
  /** @type {Blob | null} What was read last, which is read again if "Read as" changes. */
  #input = null;
  #drawings;

  /** @param {DrawingHistory} drawings */
  constructor(drawings) {
    this.#drawings = drawings;
    // Each choice holds the options of the command that reads the same way.
    const wraps = Object.keys(DECLARED.rule.find(({ name }) => name === "wrap")?.choices ?? {});
    const choices = Object.entries({
      "Whatever it looks like": {},
      ...Object.fromEntries(Object.keys(DECLARED.kinds).map((kind) => [capitalised(nounOf(kind)), { kind }])),
      Tiling: { kind: "tiling" },
      ...Object.fromEntries(wraps.map((wrap) => [`Tiling of a ${wrap}`, { wrap }])),
    });
    this.#readAs.append(...choices.map(([label, options]) => new Option(label, JSON.stringify(options))));
    this.#readAs.onchange = () => this.#input && this.#read(this.#input, true);

    part("reader-status").before(this.#waiting.element);
    const file = find("file", HTMLInputElement);
    button("paste").onclick = () => this.#open("");
    button("read").onclick = () => this.#read(new Blob([this.#text.value]));
    button("open-file").onclick = () => file.click();
    button("close-reader").onclick = () => this.#dialog.close();
    this.#text.oninput = () => (this.#input = null);
    this.#dialog.onclose = () => this.#dialog.open || this.#waiting.drop();
    file.onchange = () => {
      if (file.files?.[0]) this.#read(file.files[0]);
      file.value = "";
    };
  }

  /**
   * Reads what is pasted anywhere but into a text field.
   * @param {ClipboardEvent} event
   */
  pasted(event) {
    const text = event.clipboardData?.getData("text");
    if (!text || takesText(event.target)) return;
    event.preventDefault();
    find("earlier", HTMLDialogElement).close();
    this.#open(text);
    this.#read(new Blob([text]));
  }

  /** @param {string} text */
  #open(text) {
    [this.#text.value, this.#readAs.selectedIndex, this.#input] = [text, 0, null];
    say(part("reader-status"), "");
    part("readings").replaceChildren();
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /**
   * @param {Blob} input The server gets a file's own bytes, since it knows their encodings.
   * @param {boolean} [confirms] Whether even a single reading waits to be chosen.
   */
  async #read(input, confirms = false) {
    this.#input = input;
    this.#waiting.drop();
    part("readings").replaceChildren();
    if (input.size > LARGEST_FILE) {
      return say(part("reader-status"), `The studio reads up to ${LARGEST_FILE / 1000} kB.`, "bad");
    }
    say(part("reader-status"), "");
    const bytes = new Uint8Array(await input.arrayBuffer());
    const contents = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    /** @type {{readings: Reading[], leftOut: number} | Problem} */
    const result = await this.#waiting.run("read", { contents, ...JSON.parse(this.#readAs.value) });
    if (result instanceof Problem && result.kind === "stopped") return;
    if (result instanceof Problem)
      return say(part("reader-status"), `This cannot be opened.\n${result.message}`, "bad");
    const { readings } = result;
    // A board with a stray blank line in it reads as pieces, so the user must confirm those.
    const isClear = readings.length === 1 && readings[0].kind !== "pieces";
    if (isClear && !confirms) return this.#take(readings[0], readings);
    say(part("reader-status"), question(result));
    showCards(part("readings"), readings, (reading) =>
      card(this.#contents(reading), () => this.#take(reading, readings)),
    );
    if (!confirms) part("readings").querySelector("button")?.focus();
  }

  /** @param {Reading} reading */
  #contents(reading) {
    if (reading.kind === "puzzle") return puzzleContents(reading.puzzle);
    if (reading.kind === "pieces") return [`A box of ${reading.pieces.split(",").length} pieces`];
    return [smallBoard(this.#drawingOf(reading)), NAMES[reading.kind]];
  }

  /**
   * @param {Reading} reading
   * @param {Reading[]} all If a puzzle is taken, the other puzzles join the earlier work, in their order.
   */
  #take(reading, all) {
    this.#dialog.close();
    if (reading.kind === "puzzle") {
      const now = Date.now();
      all.forEach(
        (each, index) =>
          each.kind === "puzzle" && keep({ puzzle: each.puzzle }, now - 1 - index / all.length),
      );
      return this.onOpen({ puzzle: reading.puzzle });
    }
    const { drawing } = this.#drawings;
    if (reading.kind !== "pieces") return this.onOpen({ drawing: this.#drawingOf(reading) });
    this.onOpen({ drawing: { ...drawing, rule: { ...drawing.rule, size: "", pieces: reading.pieces } } });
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

/** @param {{readings: Reading[], leftOut: number}} result */
function question({ readings, leftOut }) {
  if (readings[0].kind === "pieces")
    return "Blank lines split this into pieces. For one board, take them out.";
  const puzzles = readings.filter(({ kind }) => kind === "puzzle").length;
  const sentences = [
    readings.length > 1 ? "Which of these do you want?" : "Is this what you want?",
    puzzles > 1 && `All ${grouped(puzzles)} puzzles will then be listed under Earlier.`,
    leftOut && `Another ${grouped(leftOut)} are past the studio's limit: paste those by themselves.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
