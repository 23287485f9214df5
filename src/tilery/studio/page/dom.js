/** Finding and making elements. Text is never inserted as HTML. */

import { setText } from "../../render/player/elements.js";

/**
 * The element of index.html with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is not a ${type.name}`);
  return element;
}

/** @type {(id: string) => HTMLElement} */
export const part = (id) => find(id, HTMLElement);

/** @type {(id: string) => HTMLButtonElement} */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(number: bigint | number) => string} */
export const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/**
 * Shows a message in a note, or hides the note if there is none.
 * @param {HTMLElement} note
 * @param {string} text
 * @param {"" | "good" | "warn" | "bad"} [tone]
 */
export function say(note, text, tone = "") {
  note.hidden = !text;
  note.className = `note ${tone}`;
  setText(note, text);
}

/**
 * @param {HTMLProgressElement} bar
 * @param {number} [share] From 0 to 1. Without it, the bar only shows that work goes on.
 */
export function showProgress(bar, share) {
  if (share) bar.value = share;
  else bar.removeAttribute("value");
}
