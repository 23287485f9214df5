/** Values that survive a reload, and that all tabs share. If the browser refuses them, the game still works. */

const PREFIX = "tilery-player-1:";
/** A key that begins with this holds an undo history, which gives way when the storage is full. */
export const HISTORY = "history of ";

/**
 * @param {string} key
 * @returns {any} Null if nothing readable is stored.
 */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it was stored.
 */
export const store = (key, value) => storeText(PREFIX + key, JSON.stringify(value));

/**
 * Writes to the local storage, under a key that has no prefix added.
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether it was stored.
 */
export function storeText(key, text) {
  try {
    try {
      localStorage.setItem(key, text);
    } catch {
      const histories = Object.keys(localStorage).filter((other) => other.startsWith(PREFIX + HISTORY));
      for (const other of histories) localStorage.removeItem(other);
      localStorage.setItem(key, text);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * Calls `listener` with the key of each value that another tab stores.
 * @param {(key: string) => void} listener
 */
export function watchStorage(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
