/** The heat map: a band on each undecided edge, shaded by its chance of being a wall. */

import { drawText, edgeName, svgElement } from "../../render/player/grid.js";
import { givenAt, linksOf, shapeOf } from "./drawing.js";

/** @import { Edge } from "../../render/player/grid.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Heat } from "./results.js" */

const STEPS = 4; // board.css has a colour for each end of each step.
const NUMBERED_SIDE = 10; // On a board with more cells to a side, the percentages would be too small.
const NUMBERED_SIDE_ON_PHONES = 7;

export class HeatLayer {
  #bands = svgElement("g", {});
  #numbers = svgElement("g", {});
  element = svgElement("g", { class: "heat" });
  /** @type {Map<string, SVGElement>} A band stays for as long as its edge does, so that its shade can fade. */
  #shown = new Map();

  constructor() {
    this.element.append(this.#bands, this.#numbers);
  }

  /**
   * @param {Drawing} drawing
   * @param {Heat | "awaited" | undefined} heat While it is awaited, the bands are blank.
   */
  show(drawing, heat) {
    const side = Math.max(...shapeOf(drawing));
    const [before, numbers] = [this.#shown, /** @type {SVGElement[]} */ ([])];
    this.#shown = new Map();
    for (const link of heat ? linksOf(drawing) : []) {
      const chance =
        typeof heat === "object" ? heat[link.side][link.cells[0][0]][link.cells[0][1]] : undefined;
      if (givenAt(drawing, link)) continue;
      for (const place of link.places) {
        const band = before.get(edgeName(place)) ?? this.#bands.appendChild(bandAt(place));
        before.delete(edgeName(place));
        this.#shown.set(edgeName(place), band);
        band.style.fill = chance === undefined ? "" : shade(chance);
        if (chance !== undefined && side <= NUMBERED_SIDE) numbers.push(numberAt(place, link.name, chance));
      }
    }
    for (const band of before.values()) band.remove();
    this.#numbers.replaceChildren(...numbers);
    this.element.classList.toggle("estimated", typeof heat === "object" && Boolean(heat.draws));
    this.#bands.classList.toggle("few", side <= NUMBERED_SIDE);
    this.#numbers.classList.toggle("fine", side > NUMBERED_SIDE_ON_PHONES);
  }
}

/** @param {Edge} edge */
function bandAt([[first], [row, col]]) {
  const outline =
    first === row
      ? "m0 .04l.13 .13v.66l-.13 .13l-.13-.13v-.66z"
      : "m.04 0l.13 .13h.66l.13-.13l-.13-.13h-.66z";
  return svgElement("path", { d: `M${col} ${row}${outline}` });
}

/** @param {number} chance */
function shade(chance) {
  if (chance === 0) return "transparent";
  const step = Math.min(Math.floor(chance * STEPS), STEPS - 1);
  const share = (100 * (chance * STEPS - step)).toFixed(1);
  return `color-mix(in oklab, var(--heat-${step}), var(--heat-${step + 1}) ${share}%)`;
}

/**
 * The chance in per cent, where 0 and 100 are kept for never and always.
 * @param {number} chance
 */
function percentage(chance) {
  if (chance > 0 && chance < 0.01) return "<1";
  return chance > 0.99 && chance < 1 ? ">99" : String(Math.round(100 * chance));
}

/**
 * @param {Edge} edge
 * @param {string} name
 * @param {number} chance
 */
function numberAt([[first], [row, col]], name, chance) {
  const [x, y] = first === row ? [col, row + 0.5] : [col + 0.5, row];
  const text = percentage(chance);
  const number = drawText(
    text,
    x,
    y,
    text.length < 3 ? 0.165 : 0.125,
    chance > 0.7 ? "high" : chance ? "" : "never",
  );
  number.dataset.edge = name;
  return number;
}
