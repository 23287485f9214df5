"""The geometry of each lattice in plain values, for a program that draws tilings by itself."""

from typing import Any

from tilery.model.lattices import LATTICES


def lattice_shapes() -> dict[str, dict[str, Any]]:
    """For each lattice, the block of cells that repeats. A cell's side is 1, x runs right and y runs down.

    `"cells"` has the rows of the block. Each cell has its `"outline"`, clockwise, and the `"steps"` in rows
    and columns to its neighbours. `"repeat"` is the width and the height of the block.

    >>> lattice_shapes()["square"]["cells"][0][0]["steps"]
    [(-1, 0), (0, 1), (1, 0), (0, -1)]
    """
    shapes = {}
    for name, lattice in LATTICES.items():
        (rows, cols), (across, down) = lattice.period, lattice.unit
        cells = [
            [
                {
                    "outline": [(x * across, y * down) for x, y in lattice.outlines[row, col]],
                    "steps": list(lattice.steps[row, col]),
                }
                for col in range(cols)
            ]
            for row in range(rows)
        ]
        shapes[name] = {"cells": cells, "repeat": (lattice.repeat[0] * across, lattice.repeat[1] * down)}
    return shapes
