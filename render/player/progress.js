/**
 * What has been entered in one puzzle, with its history for undo and redo. The browser's storage holds the true
 * copy, and each change starts from that. So two tabs play the same game, and neither overwrites the other.
 */

import { HISTORY, load, store } from "./storage.js";

/**
 * @typedef {object} Entries All that has been entered, by the names of cells and edges. Browsers store it in
 *   this form, so the form must not change.
 * @property {Record<string, number>} numbers
 * @property {Record<string, number[]>} marks Pencil marks.
 * @property {Record<string, number[]>} struck Candidates that hints have ruled out.
 * @property {Record<string, true>} walls
 */

/** @typedef {[table: keyof Entries, name: string, before: any, after: any]} Edit An absent value is null. */
/** @typedef {{past: Edit[][], future: Edit[][]}} Moves */

const TABLES = /** @type {const} */ (["numbers", "marks", "struck", "walls"]);

export class Progress {
  /** @type {Entries} Only the function that `move` calls may change them. */
  entries = { numbers: {}, marks: {}, struck: {}, walls: {} };
  /** @type {Moves} */
  moves = { past: [], future: [] };
  /** False while the browser refuses to store the progress. */
  saved = true;
  #key;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
    this.refresh();
  }

  /** Takes over what is stored, unless this page has moves that could not be stored. */
  refresh() {
    if (!this.saved) return;
    const [entries, moves] = [load(this.#key), load(HISTORY + this.#key)];
    if (!areEntries(entries)) return;
    this.entries = entries;
    if (areMoves(moves)) this.moves = moves;
  }

  /**
   * Makes the edits of `change` one move, to be undone as a whole.
   * @param {() => void} change
   * @param {boolean} [continues] Whether they belong to the last move, as the cells of one drag do.
   * @returns {boolean} Whether anything changed.
   */
  move(change, continues = false) {
    this.refresh();
    const before = this.entries;
    this.entries = structuredClone(before);
    change();
    const edits = editsBetween(before, this.entries);
    if (!edits.length) return false;
    const past = [...this.moves.past];
    past.push([...(continues ? (past.pop() ?? []) : []), ...edits]);
    this.#set(this.entries, { past, future: [] });
    return true;
  }

  undo() {
    this.#takeBack("past", "future");
  }

  redo() {
    this.#takeBack("future", "past");
  }

  /** Returns a function that puts the progress and its history back as they are now. */
  checkpoint() {
    this.refresh();
    const { entries, moves } = this;
    return () => moves === this.moves || this.#set(entries, moves);
  }

  /**
   * Takes back the last move of one list, and adds that act to the other as a move of its own.
   * @param {keyof Moves} from
   * @param {keyof Moves} to
   */
  #takeBack(from, to) {
    this.refresh();
    const edits = this.moves[from].at(-1);
    if (!edits) return;
    const [entries, moves] = [structuredClone(this.entries), { ...this.moves }];
    for (const [table, name, before] of [...edits].reverse()) {
      if (before === null) delete entries[table][name];
      else entries[table][name] = before;
    }
    moves[from] = moves[from].slice(0, -1);
    moves[to] = [...moves[to], editsBetween(this.entries, entries)];
    this.#set(entries, moves);
  }

  /**
   * @param {Entries} entries
   * @param {Moves} moves
   */
  #set(entries, moves) {
    [this.entries, this.moves] = [entries, moves];
    // The entries come last, since they may take the room of the history, and other tabs wait for them.
    store(HISTORY + this.#key, moves);
    this.saved = store(this.#key, entries);
  }
}

/** @type {(before: Entries, after: Entries) => Edit[]} */
const editsBetween = (before, after) =>
  TABLES.flatMap((table) =>
    Object.keys({ ...before[table], ...after[table] })
      .map(
        (name) =>
          /** @type {Edit} */ ([table, name, before[table][name] ?? null, after[table][name] ?? null]),
      )
      .filter(([, , one, other]) => String(one) !== String(other)),
  );

// Other pages of a web site can write to the same storage, so the form of a stored value is checked.

/** @type {(value: unknown, test: (item: any) => boolean) => boolean} */
const isListOf = (value, test) => Array.isArray(value) && value.every(test);

/** @type {(table: string, value: unknown) => boolean} */
const suitsTable = (table, value) =>
  table === "walls"
    ? Boolean(value)
    : table === "numbers"
      ? Number.isInteger(value)
      : isListOf(value, Number.isInteger);

/** @type {(value: any) => boolean} */
const areEntries = (value) =>
  TABLES.every(
    (table) =>
      value?.[table] instanceof Object &&
      Object.values(value[table]).every((item) => suitsTable(table, item)),
  );

/** @type {(edit: any) => boolean} */
const isEdit = (edit) => TABLES.includes(edit?.[0]) && (edit[2] === null || suitsTable(edit[0], edit[2]));

/** @type {(value: any) => boolean} */
const areMoves = (value) =>
  [value?.past, value?.future].every((moves) => isListOf(moves, (edits) => isListOf(edits, isEdit)));
