/** The marks that show a drawing, on the large board and on small ones. */

import { Grid, drawText, svgElement } from "../../render/player/grid.js";
import { FILLS, HOLE, givenAt, linksOf, shapeOf, valueAt, wrapped } from "./drawing.js";
import { besideLine, latticeOf, middleOf } from "./lattice.js";

/** @import { Cell, Edge } from "../../render/player/grid.js" */
/** @import { Point } from "../../render/player/strokes.js" */
/** @import { Drawing, Link } from "./drawing.js" */

const BAR = 0.22; // half the length of the bar that joins two cells, or that parts two which only touch

/** @type {(number: number) => number} */
const short = (number) => Math.round(number * 1000) / 1000;

/** @type {(points: Point[]) => string} A closed line, as the data of a path. */
export const ringData = (points) => `M${points.map(({ x, y }) => `${short(x)} ${short(y)}`).join("L")}z`;

/** @type {(line: Point[]) => string} */
function lineData(line) {
  const [from, to] = line.toSorted((one, other) => short(one.x - other.x) || one.y - other.y);
  const [across, down] = [short(to.x - from.x), short(to.y - from.y)];
  return `M${short(from.x)} ${short(from.y)}${!across ? `v${down}` : down ? `l${across} ${down}` : `h${across}`}`;
}

/** @type {(className: string, lines: Point[][]) => SVGElement} */
const drawLines = (className, lines) =>
  svgElement("path", { class: className, d: lines.map(lineData).join("") });

/**
 * Gives the grid the drawing's board, and returns the marks that go under a heat map and those that go over it.
 * @param {Grid} grid
 * @param {Drawing} drawing
 */
export function marksOf(grid, drawing) {
  const [lattice, links, [rows, cols]] = [latticeOf(drawing), linksOf(drawing), shapeOf(drawing)];
  grid.reshape(rows, cols, (cell) => valueAt(drawing, cell) === HOLE, lattice.extent(rows, cols));
  grid.wraps = Boolean(drawing.rule.wrap);
  /** @type {(test: (link: Link) => boolean) => Edge[]} */
  const places = (test) => links.filter(test).flatMap((link) => link.places);
  /** @type {(edges: Edge[]) => Point[][]} */
  const sides = (edges) => edges.map((edge) => lattice.shared(edge)).filter((corners) => corners.length > 1);
  /** @type {(edge: Edge) => boolean} */
  const onlyTouch = (edge) => lattice.cornersJoin && lattice.shared(edge).length < 2;
  /** @type {(edge: Edge, along: number, out: number) => Point[]} A bar through the middle of an edge. */
  const bar = (edge, along, out) => {
    const link = edge.map((cell) => lattice.centre(cell));
    return [besideLine(link, -along, -out), besideLine(link, along, out)];
  };
  /** @type {(cells: Cell[], className: string, fill?: string) => SVGElement} */
  const drawCells = (cells, className, fill = "") => {
    const d = cells.map((cell) => ringData(lattice.outline(cell))).join("");
    const path = svgElement("path", { class: className, d });
    path.style.fill = fill;
    return path;
  };

  const rim = grid.cells.flatMap((cell) =>
    lattice
      .neighbours(cell)
      .filter((other) => !grid.has(wrapped(drawing, other)))
      .map((other) => /** @type {Edge} */ ([cell, other])),
  );
  const fills = Array.from({ length: FILLS }, (_, fill) =>
    drawCells(
      grid.cells.filter((cell) => valueAt(drawing, cell) % FILLS === fill),
      "",
      `var(--fill-${fill})`,
    ),
  );
  const givenWalls = places((link) => drawing.wall.includes(link.name));
  const necks = places((link) => onlyTouch(link.places[0]) && isNeck(drawing, link));
  return {
    under: [
      hatching(drawing),
      drawCells(grid.cells, "cells"),
      ...fills,
      drawLines("lines", sides(places((link) => link.places.length === 1))),
      drawLines("walls seam", sides(places((link) => link.places.length > 1))),
    ],
    over: [
      drawLines("walls", sides(rim)),
      drawLines("walls", sides(places((link) => givenAt(drawing, link) === "wall"))),
      drawLines("walls given", [
        ...sides(givenWalls),
        ...givenWalls.filter(onlyTouch).map((edge) => bar(edge, 0, BAR)),
      ]),
      drawLines(
        "join",
        [...places((link) => drawing.no_wall.includes(link.name)), ...necks].map((edge) => bar(edge, BAR, 0)),
      ),
    ],
  };
}

/**
 * Whether two cells that only touch have one paint, which no cell beside them both has.
 * @type {(drawing: Drawing, link: Link) => boolean}
 */
function isNeck(drawing, { cells, places: [[one, other]] }) {
  const paint = valueAt(drawing, cells[0]);
  /** @type {Cell[]} */
  const between = [
    [one[0], other[1]],
    [other[0], one[1]],
  ];
  const hasPaint = (/** @type {Cell} */ cell) => valueAt(drawing, wrapped(drawing, cell)) === paint;
  return paint >= 0 && hasPaint(cells[1]) && !between.some(hasPaint);
}

/** @param {Drawing} drawing */
function hatching(drawing) {
  const lattice = latticeOf(drawing);
  const lines = drawing.cells.flatMap((values, row) =>
    values.flatMap((value, col) => {
      if (value !== HOLE) return [];
      // The lines rise to the right, and end where they meet the outline.
      const corners = lattice.outline([row, col]);
      const centre = middleOf(corners);
      return [-0.5, 0, 0.5].map((offset) => {
        const heights = corners.map(({ x, y }) => x + y - centre.x - centre.y - offset);
        return corners.flatMap((from, index) => {
          const next = (index + 1) % corners.length;
          const [to, share] = [corners[next], heights[index] / (heights[index] - heights[next])];
          const point = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
          return heights[index] < 0 === heights[next] < 0 ? [] : [point];
        });
      });
    }),
  );
  return drawLines(
    "hatch",
    lines.filter((line) => line.length > 1),
  );
}

/**
 * The numbers above 0 in a grid, each in its cell.
 * @param {Drawing} drawing
 * @param {number[][]} numbers
 */
export const numberMarks = (drawing, numbers) =>
  numbers.flatMap((values, row) =>
    values.flatMap((number, col) => {
      const { x, y } = latticeOf(drawing).centre([row, col]);
      return number > 0 ? [drawText(number, x, y, 0.5)] : [];
    }),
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
  grid.svg.classList.toggle("fine", Math.max(grid.width, grid.height) > 12);
  grid.draw([...under, ...over, ...numberMarks(drawing, numbers)]);
  return grid.svg;
}
