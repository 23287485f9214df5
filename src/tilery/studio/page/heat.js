/** The heat map: a band on each undecided edge, shaded by its chance of being a wall. */

import { drawText, svgElement } from "../../render/player/grid.js";
import { distance } from "../../render/player/strokes.js";
import { givenAt, linksOf, shapeOf } from "./drawing.js";
import { besideLine, latticeOf, middleOf } from "./lattice.js";
import { ringData } from "./marks.js";

/** @import { Edge } from "../../render/player/grid.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Point } from "../../render/player/strokes.js" */
/** @import { Lattice } from "./lattice.js" */
/** @import { Heat } from "./results.js" */

const STEPS = 4; // board.css has a colour for each end of each step.
const BAND = 0.13; // half the breadth of a band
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
    const lattice = latticeOf(drawing);
    const side = Math.max(...Object.values(lattice.extent(...shapeOf(drawing))));
    const [before, numbers] = [this.#shown, /** @type {SVGElement[]} */ ([])];
    this.#shown = new Map();
    for (const link of heat ? linksOf(drawing) : []) {
      const chance = typeof heat === "object" ? heat.chances[link.name] : undefined;
      if (givenAt(drawing, link)) continue;
      for (const place of link.places) {
        const [key, corners] = [`${drawing.rule.lattice} ${place}`, lattice.shared(place)];
        const band = before.get(key) ?? this.#bands.appendChild(bandAt(lattice, place));
        before.delete(key);
        this.#shown.set(key, band);
        band.style.fill = chance === undefined ? "" : shade(chance);
        if (chance !== undefined && side <= NUMBERED_SIDE && corners.length > 1)
          numbers.push(numberAt(middleOf(corners), link.name, chance));
      }
    }
    for (const band of before.values()) band.remove();
    this.#numbers.replaceChildren(...numbers);
    this.element.classList.toggle("estimated", typeof heat === "object" && Boolean(heat.draws));
    this.#bands.classList.toggle("few", side <= NUMBERED_SIDE);
    this.#numbers.classList.toggle("fine", side > NUMBERED_SIDE_ON_PHONES);
  }
}

/**
 * A band along the side between two cells. If they only touch, it is a short one across their corner.
 * @type {(lattice: Lattice, edge: Edge) => SVGElement}
 */
function bandAt(lattice, edge) {
  const corners = lattice.shared(edge);
  const [from, to = from] = corners;
  const line = corners.length > 1 ? corners : edge.map((cell) => lattice.centre(cell));
  const tip = corners.length > 1 ? distance(from, to) * (lattice.cornersJoin ? 0.3 : 0.46) : 2 * BAND;
  const out = corners.length > 1 ? BAND : BAND / 2;
  const flank = tip - out * lattice.side;
  const ring = [
    [-tip, 0],
    [-flank, -out],
    [flank, -out],
    [tip, 0],
    [flank, out],
    [-flank, out],
  ];
  return svgElement("path", { d: ringData(ring.map(([along, aside]) => besideLine(line, along, aside))) });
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
 * @param {Point} point
 * @param {string} name
 * @param {number} chance
 */
function numberAt({ x, y }, name, chance) {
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
