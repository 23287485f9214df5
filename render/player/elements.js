/** Finding and changing elements. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Dims a button that has nothing to do. Unlike a disabled one it keeps the focus.
 * @param {string} id
 * @param {boolean} available
 */
export function setAvailable(id, available) {
  byId(id).setAttribute("aria-disabled", String(!available));
}

/**
 * A screen reader repeats a live region whenever it is written, so text is written only if it is new.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
