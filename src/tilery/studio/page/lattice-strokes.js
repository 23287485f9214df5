/** How the pointer makes a stroke on a lattice other than the square one. */

import { distance } from "../../render/player/strokes.js";
import { least, middleOf } from "./lattice.js";

/** @import { Cell, Edge } from "../../render/player/grid.js" */
/** @import { Point, Tracing } from "../../render/player/strokes.js" */
/** @import { Lattice } from "./lattice.js" */

// These are in sides of a cell. A drag takes an edge when it comes this near to the middle of its side.
const SIDE_REACH = 0.27;
// Where corners join, a drag enters a cell only this near to its centre, so that it can pass over a corner.
const CENTRE_REACH = 0.48;

/** @type {(lattice: Lattice) => Tracing} */
export function tracingOn(lattice) {
  /** @type {(point: Point) => Edge[]} The edges of the cell at a point. */
  const edgesAt = (point) => {
    const cell = lattice.cellAt(point);
    return lattice.neighbours(cell).map((other) => [cell, other]);
  };
  /** @type {(point: Point, edge: Edge) => number} */
  const offEdge = (point, edge) => distance(point, middleOf(lattice.shared(edge))) / lattice.side;

  /** @type {Tracing["cells"]} */
  const cells = (start, step) => {
    let cell = lattice.cellAt(start);
    return (point) => {
      const next = lattice.cellAt(point);
      if (lattice.cornersJoin && distance(point, lattice.centre(next)) > CENTRE_REACH) return;
      // A move over a corner makes several steps.
      while (String(next) !== String(cell)) {
        /** @type {Cell} */
        const nearer = least(lattice.neighbours(cell), (each) =>
          distance(lattice.centre(each), lattice.centre(next)),
        );
        step(cell, (cell = nearer));
      }
    };
  };

  return {
    cellAt: (point) => lattice.cellAt(point),
    cells,
    edgeAt: (point) => least(edgesAt(point), (edge) => offEdge(point, edge)),
    edges(start, _, add, prefersCrossing) {
      if (prefersCrossing) return cells(start, (one, other) => add([one, other]));
      /** @param {Point} point */
      const follow = (point) => {
        const sides = edgesAt(point).filter((edge) => lattice.shared(edge).length > 1);
        for (const edge of sides) if (offEdge(point, edge) < SIDE_REACH) add(edge);
      };
      follow(start);
      return follow;
    },
  };
}
