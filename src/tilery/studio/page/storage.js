/** What survives a reload. Each tab has its own values, and a new tab starts from the last that were set. */

const PREFIX = "tilery-studio-1-";

/**
 * @param {string} name
 * @returns {any} The value, or null if there is none.
 */
export function recall(name) {
  try {
    const value = JSON.parse(
      sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name) ?? "null",
    );
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
    return value;
  } catch {
    return null; // The browser forbids storage.
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    for (const store of [sessionStorage, localStorage]) store.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Without storage the page still works, until it is reloaded.
  }
}
