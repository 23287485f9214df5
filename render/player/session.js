/** What a player can do, whether by pointer, key or button, and the state that is not part of a game. */

import { checkOf, hintFor } from "./advice.js";
import { Game } from "./game.js";
import { cellName } from "./grid.js";
import { isSolved } from "./mistakes.js";
import { puzzleKey } from "./puzzle.js";
import { load, store, watchStorage } from "./storage.js";

/** @import { Advice } from "./advice.js" */
/** @import { Cell } from "./grid.js" */
/** @import { Collection } from "./puzzle.js" */

/** @typedef {"number" | "pencil" | "walls"} Mode */

export class Session {
  /** @type {Mode} */
  mode = "number";
  /** @type {Cell[]} The last of them is the cursor. */
  selection = [];
  /** @type {Advice | null} */
  advice = null;
  /** How many changes there have been. */
  changes = 0;
  /** Called after every change. */
  onChange = () => {};
  /** @type {Game[]} */
  #games = [];
  #placeKey = `open in ${location.pathname}`;

  /** @param {Collection} collection */
  constructor(collection) {
    this.collection = collection;
    const last = load(this.#placeKey);
    this.index = Math.max(
      0,
      collection.puzzles.findIndex((puzzle) => puzzleKey(puzzle) === last),
    );
    watchStorage((key) => {
      for (const game of this.#games) if (game && puzzleKey(game.puzzle) === key) game.progress.refresh();
      if (puzzleKey(this.game.puzzle) === key) this.#advise(null);
    });
  }

  /** @param {number} index */
  gameAt(index) {
    return (this.#games[index] ??= new Game(this.collection.puzzles[index]));
  }

  get game() {
    return this.gameAt(this.index);
  }

  get solved() {
    return isSolved(this.game);
  }

  get cursor() {
    return this.selection.at(-1);
  }

  /** @param {number} index */
  open(index) {
    if (!(index in this.collection.puzzles)) return;
    this.index = index;
    this.game.progress.refresh();
    this.selection = [];
    this.mode = "number";
    store(this.#placeKey, puzzleKey(this.game.puzzle));
    this.#advise(null);
  }

  /** @param {Mode} mode */
  setMode(mode) {
    if (mode !== "walls" || this.game.rules.drawsWalls) this.mode = mode;
    this.#changed();
  }

  /**
   * @param {Cell | null} cell
   * @param {boolean} [adding] Whether the cells that are selected stay so.
   */
  select(cell, adding = false) {
    const others = adding ? this.selection : [];
    this.selection = cell ? [...others.filter((other) => cellName(other) !== cellName(cell)), cell] : others;
    this.#changed();
  }

  /**
   * Makes a move, as `Progress.move` does. A solved board is locked, so that a stray key cannot spoil it.
   * @param {() => void} change
   * @param {boolean} [continues]
   */
  play(change, continues = false) {
    this.game.progress.refresh();
    if (this.solved || !this.game.progress.move(change, continues)) return false;
    // Without a message, a player could not tell why a full board does not count as solved.
    const stuck = this.game.rules.isComplete(this.game) && !this.solved;
    this.#advise(
      stuck
        ? {
            heading: "Not quite",
            text: "The grid is full, but something is wrong. Check shows where.",
            tone: "",
          }
        : null,
    );
    return true;
  }

  /**
   * Puts a number into the selected cells.
   * @param {number} number
   * @param {boolean} [pencil]
   */
  enter(number, pencil = false) {
    const { game, selection } = this;
    if (!selection.length) this.#advise({ heading: "", text: "Choose a cell first.", tone: "" });
    if (pencil || this.mode === "pencil") return this.play(() => game.toggleMark(selection, number));
    return this.play(() => game.write(selection, number));
  }

  /** Gives the cell of the cursor its next sign. */
  cycle() {
    const { game, cursor } = this;
    if (cursor) this.play(() => game.cycle(cursor));
  }

  erase() {
    this.play(() => this.game.erase(this.selection));
  }

  undo() {
    this.game.progress.undo();
    this.#advise(null);
  }

  redo() {
    this.game.progress.redo();
    this.#advise(null);
  }

  restart() {
    if (!this.game.progress.move(() => this.game.clear())) return;
    this.selection = [];
    this.#advise({ heading: "", text: "The grid is as it began. Undo brings your work back.", tone: "" });
  }

  check() {
    if (!this.solved) this.#advise(checkOf(this.game));
  }

  /** Shows a hint, or follows the one that is showing. */
  hint() {
    if (this.advice?.follow) this.play(this.advice.follow);
    else if (!this.solved) this.#advise(hintFor(this.game));
  }

  /** Returns a function that takes back whatever is selected or played from now on. */
  checkpoint() {
    const [{ selection, advice }, restore] = [this, this.game.progress.checkpoint()];
    return () => {
      restore();
      this.selection = selection;
      this.#advise(advice);
    };
  }

  dismiss() {
    if (!this.advice) this.selection = [];
    this.#advise(null);
  }

  /** @param {Advice | null} advice */
  #advise(advice) {
    this.advice = advice;
    this.#changed();
  }

  #changed() {
    this.changes++;
    this.onChange();
  }
}
