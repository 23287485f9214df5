/** Finding and changing elements, and telling whose a key is. */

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

/** @type {(target: EventTarget | null) => boolean} */
export const takesText = (target) =>
  target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type !== "checkbox");

/**
 * Whether the control that has the focus needs this key itself. Any other key is for the board.
 * @param {KeyboardEvent} event
 */
export function isForControl({ target, key, altKey }) {
  if (altKey || takesText(target)) return true;
  if (key === " " || key === "Enter") return !(target instanceof SVGElement);
  return target instanceof HTMLSelectElement && /^(Arrow|Page|Home|End|Escape)/.test(key);
}
