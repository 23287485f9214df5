/** The marks that show a drawing, on the large board and on small ones. */

import { Grid, drawCells, drawEdges, drawText, edgeName, svgElement } from "../../render/player/grid.js";
import { FILLS, HOLE, givenAt, linksOf, shapeOf, valueAt } from "./drawing.js";

/** @import { Edge } from "../../render/player/grid.js" */
/** @import { Drawing, Link } from "./drawing.js" */

/**
 * Gives the grid the drawing's board, and returns the marks that go under a heat map and those that go over it.
 * @param {Grid} grid
 * @param {Drawing} drawing
 */
export function marksOf(grid, drawing) {
  grid.reshape(...shapeOf(drawing), (cell) => valueAt(drawing, cell) === HOLE);
  grid.wraps = Boolean(drawing.rule.wrap);
  const links = linksOf(drawing);
  const places = (/** @type {(link: Link) => boolean} */ test) =>
    links.filter(test).flatMap((link) => link.places);
  const seam = places((link) => link.places.length > 1);
  const onSeam = new Set(seam.map(edgeName));
  const fills = Array.from({ length: FILLS }, (_, fill) =>
    drawCells(
      grid.cells.filter((cell) => valueAt(drawing, cell) % FILLS === fill),
      "",
      `var(--fill-${fill})`,
    ),
  );
  return {
    under: [
      hatching(drawing),
      drawCells(grid.cells, "cells"),
      ...fills,
      drawEdges(grid.edges, "lines"),
      drawEdges(seam, "walls seam"),
    ],
    over: [
      drawEdges(
        grid.rim.filter((edge) => !onSeam.has(edgeName(edge))),
        "walls",
      ),
      drawEdges(
        places((link) => givenAt(drawing, link) === "wall"),
        "walls",
      ),
      drawEdges(
        places((link) => drawing.wall.includes(link.name)),
        "walls given",
      ),
      joins(places((link) => drawing.no_wall.includes(link.name))),
    ],
  };
}

/** @param {Drawing} drawing */
function hatching({ cells }) {
  const strokes = cells.flatMap((values, row) =>
    values.map((value, col) => (value === HOLE ? `M${col} ${row}m0 .5l.5-.5m.5 0l-1 1m.5 0l.5-.5` : "")),
  );
  return svgElement("path", { class: "hatch", d: strokes.join("") });
}

/**
 * A bar across each of these edges, from one of its cells to the other.
 * @param {Edge[]} edges
 */
function joins(edges) {
  const bars = edges.map(([[first], [row, col]]) =>
    first === row ? `M${col - 0.22} ${row + 0.5}h.44` : `M${col + 0.5} ${row - 0.22}v.44`,
  );
  return svgElement("path", { class: "join", d: bars.join("") });
}

/**
 * The numbers above 0 in a grid, each in its cell.
 * @param {number[][]} numbers
 */
export const numberMarks = (numbers) =>
  numbers.flatMap((values, row) =>
    values.flatMap((number, col) => (number > 0 ? [drawText(number, col + 0.5, row + 0.5, 0.5)] : [])),
  );

/**
 * A small picture of a drawing.
 * @param {Drawing} drawing
 * @param {number[][]} [numbers]
 */
export function smallBoard(drawing, numbers = []) {
  const grid = new Grid(
    /** @type {SVGSVGElement} */ (svgElement("svg", { class: "small", "aria-hidden": "true" })),
  );
  const { under, over } = marksOf(grid, drawing);
  grid.svg.classList.toggle("fine", Math.max(grid.rows, grid.cols) > 12);
  grid.draw([...under, ...over, ...numberMarks(numbers)]);
  return grid.svg;
}
