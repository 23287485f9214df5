/** What survives a reload. Each tab has its own values, and a new tab starts from the last that were shared. */

import { storeText } from "../../render/player/storage.js";

export const PREFIX = "tilery-studio-1-";

/**
 * @param {string} name
 * @returns {any} The value, or null if there is none.
 */
export function recall(name) {
  try {
    const value = JSON.parse(
      sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name) ?? "null",
    );
    rememberInTab(name, value);
    return value;
  } catch {
    return null; // The browser forbids storage.
  }
}

/**
 * Stores a value for this tab, and for the tabs that are opened later.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  rememberInTab(name, value);
  storeText(PREFIX + name, JSON.stringify(value));
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function rememberInTab(name, value) {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The page still works until it is reloaded. earlier-work.js tells the user if work cannot be stored.
  }
}
