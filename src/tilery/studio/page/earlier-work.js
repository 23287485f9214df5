/**
 * The drawings and puzzles that can be opened again. Nothing leaves this list unless the user removes it, or a
 * later version takes its place.
 *
 * Each piece of work is the key of a stored value, and that value is its time. So tabs share the list without
 * overwriting each other's work, and nothing is listed twice.
 */

import { storeText } from "../../render/player/storage.js";
import { part } from "./dom.js";
import { PREFIX } from "./storage.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Puzzle } from "./play.js" */

/** @typedef {{drawing: Drawing, puzzle?: never} | {puzzle: Puzzle, drawing?: never}} Work */

const WORK = `${PREFIX}work:`;
/** @type {Record<string, string>} What the browser has refused to store lasts until the page is closed. */
const unstored = {};

/** @param {Work} work */
const keyOf = (work) => WORK + JSON.stringify(work);

/**
 * @param {Work} work
 * @param {number} [time]
 */
export function keep(work, time = Date.now()) {
  const key = keyOf(work);
  if (storeText(key, String(time))) delete unstored[key];
  else unstored[key] = String(time);
  part("not-kept").hidden = !Object.keys(unstored).length;
}

/**
 * Lists a later version of some work in place of the one before, which stays if the later cannot be stored.
 * @param {Work} before
 * @param {Work} after
 */
export function supersede(before, after) {
  keep(after);
  if (keyOf(before) !== keyOf(after) && (keyOf(before) in unstored || !(keyOf(after) in unstored)))
    discard(before);
}

/** @param {Work} work */
export const isListed = (work) => keyOf(work) in unstored || Boolean(browserStorage()?.getItem(keyOf(work)));

/** @param {Work} work */
export function discard(work) {
  const key = keyOf(work);
  delete unstored[key];
  browserStorage()?.removeItem(key);
}

/** All of it, with the newest first. */
export function earlierWork() {
  const stored = Object.entries({ ...browserStorage(), ...unstored }).filter(([key]) => key.startsWith(WORK));
  return stored
    .map(([key, time]) => ({
      work: /** @type {Work} */ (JSON.parse(key.slice(WORK.length))),
      time: Number(time),
    }))
    .sort((one, other) => other.time - one.time);
}

function browserStorage() {
  try {
    return localStorage;
  } catch {
    return null; // The browser forbids storage.
  }
}
