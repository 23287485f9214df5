/** Values that outlast a reload. A browser may refuse them, and the game then goes on without. */

/**
 * @param {string} key
 * @returns {unknown} Null if nothing readable is kept.
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`tilery-player-1:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it was kept.
 */
export function keep(key, value) {
  try {
    localStorage.setItem(`tilery-player-1:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
