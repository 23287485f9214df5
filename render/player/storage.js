/** Values that survive a reload. If the browser refuses to store them, the game still works. */

/**
 * @param {string} key
 * @returns {unknown} Null if nothing readable is stored.
 */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`tilery-player-1:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it was stored.
 */
export function store(key, value) {
  try {
    localStorage.setItem(`tilery-player-1:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
