/** The large board. It shows the drawing with its heat map, or one tiling. */

import { setText } from "../../render/player/elements.js";
import { svgElement } from "../../render/player/grid.js";
import { Viewport } from "../../render/player/viewport.js";
import { find, grouped, part } from "./dom.js";
import { withRegions } from "./drawing.js";
import { HeatLayer } from "./heat.js";
import { marksOf, numberMarks } from "./marks.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Heat, Results, Tiling } from "./results.js" */

export class Board {
  viewport = new Viewport(find("board", SVGSVGElement));
  grid = this.viewport.grid;
  cursor = svgElement("rect", { class: "cursor", width: 0.56, height: 0.56, rx: 0.08 });
  #under = svgElement("g", {});
  #over = svgElement("g", {});
  #heat = new HeatLayer();
  /** @type {unknown[]} What was last drawn. Many updates change none of it, and need no redrawing. */
  #drawn = [];

  constructor() {
    this.grid.draw([this.#under, this.#heat.element, this.#over, this.cursor]);
  }

  /**
   * @param {Drawing} drawing
   * @param {Results} results
   * @param {Tiling | null} tiling
   */
  show(drawing, results, tiling) {
    const heat = tiling ? undefined : (results.heat ?? (results.stage ? "awaited" : undefined));
    if ([drawing, heat, tiling].every((thing, index) => thing === this.#drawn[index])) return;
    this.#drawn = [drawing, heat, tiling];

    const { under, over } = marksOf(this.grid, tiling ? withRegions(drawing, tiling.regions) : drawing);
    this.#under.replaceChildren(...under);
    this.#over.replaceChildren(
      ...over,
      ...numberMarks(drawing, tiling?.numbered ? sizesOf(tiling.regions) : []),
    );
    this.#heat.show(drawing, heat);
    this.grid.svg.classList.toggle("editable", !tiling);
    part("frame").style.setProperty("--rows", String(this.grid.height));
    part("frame").style.setProperty("--cols", String(this.grid.width));
    part("frame").classList.toggle("wraps", Boolean(drawing.rule.wrap));
    this.viewport.fitNewShape();
    part("key").hidden = !heat;
    setText(part("key-text"), keyText(heat));
  }
}

/** @param {Heat | "awaited" | undefined} heat */
function keyText(heat) {
  if (typeof heat !== "object" || !heat.draws) return "Chance of a wall";
  return `Chance of a wall, estimated from ${grouped(heat.draws)} ${heat.exact ? "exact" : "approximate"} draws`;
}

/**
 * For each cell, the size of its region.
 * @param {number[][]} regions
 */
function sizesOf(regions) {
  /** @type {number[]} */
  const sizes = [];
  for (const region of regions.flat()) if (region >= 0) sizes[region] = (sizes[region] ?? 0) + 1;
  return regions.map((row) => row.map((region) => sizes[region] ?? 0));
}
