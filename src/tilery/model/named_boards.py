"""The boards that have names, such as `aztec:4` and `hexagon:2,3,4`."""

from collections.abc import Callable, Sequence

import numpy as np

from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.model.lattice import Lattice

# The lengths of the six sides of each outline, clockwise from the top, by the number of lengths given.
_POLYGONS: dict[str, dict[int, Callable[..., Sequence[int]]]] = {
    "hexagon": {1: lambda side: [side] * 6, 3: lambda *sides: sides * 2},
    "rhombus": {1: lambda side: (side, side, 0) * 2, 2: lambda rows, cols: (cols, rows, 0) * 2},
    "triangle": {1: lambda side: (0, side) * 3},
}
BOARD_NAMES = {
    "aztec": "aztec:N",
    "hexagon": "hexagon:N or hexagon:A,B,C",
    "rhombus": "rhombus:RxC",
    "triangle": "triangle:N",
}


def named_board(name: str, lengths: Sequence[int], lattice: Lattice) -> Board:
    if (name == "aztec") != lattice.has_squares:
        needed = "square cells" if name == "aztec" else "`lattice` hex or triangle"
        raise InputError(f"the board {BOARD_NAMES[name].split()[0]} needs {needed}")
    if len(lengths) not in _POLYGONS.get(name, [1]):
        raise InputError(f"write this board as {BOARD_NAMES[name]}")
    if name != "aztec":
        return _polygon(_POLYGONS[name][len(lengths)](*lengths), lattice)
    side = 2 * lengths[0]
    offsets = abs(2 * np.arange(Board(side, side).rows) - side + 1)  # Board refuses a huge one.
    return Board.from_mask(offsets[:, None] + offsets <= side, geometry=lattice)


def _polygon(sides: Sequence[int], lattice: Lattice) -> Board:
    """The cells whose centres lie in an outline that begins at the origin, and turns a sixth at each corner.

    If the origin is the centre of a cell, the outline runs through centres, and its sides are in cells.
    """
    shorter, (high, wide) = lattice.centre((0, 0)) == (0, 0), lattice.period
    scale = len(lattice.outlines[0, 0])
    corners, steps = [(0, 0)], [(lattice.repeat[0] * scale, 0)]
    for side in sides:
        length, (x, y), (across, down) = max(side - shorter, 0), corners[-1], steps[-1]
        corners.append((x + length * across, y + length * down))
        steps.append(lattice.moved_point("sixth-turn", across, down))
    xs, ys = zip(*corners, strict=True)
    left, right = min(xs) // steps[0][0] - 1, max(xs) // steps[0][0] + 1  # in blocks
    rows, cols = max(ys) * high // (lattice.repeat[1] * scale) + shorter, (right - left + 1) * wide
    centres = lattice.centres(Board(rows, cols).rows, cols)  # Board refuses a huge one.
    centre_x, centre_y = centres[..., 0] + left * steps[0][0], centres[..., 1]
    mask = np.ones((rows, cols), bool)
    for (from_x, from_y), (across, down) in zip(corners, steps, strict=True):
        mask &= across * (centre_y - from_y) >= down * (centre_x - from_x)
    first, last = np.flatnonzero(mask.any(axis=0))[[0, -1]]
    return Board.from_mask(mask[:, first - first % wide : last + 1], geometry=lattice)
