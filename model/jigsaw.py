"""A jigsaw sudoku: n digits, once in every row, column and region of an n by n grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .board import cell_name
from .errors import InputError, LimitError
from .figure import Figure
from .labels import components, disconnected, not_connected
from .puzzle import Grid, PuzzleRecord, as_grid

MAX_SIZE = 31  # a set of digits is one 32-bit word


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise LimitError(f"a jigsaw of size {size} is past the limit of {MAX_SIZE}")
    if size < 2:
        raise InputError(f"a jigsaw has size 2 or more, not {size}")


def as_layout(regions: ArrayLike, names: Sequence[str] | None = None) -> Grid:
    """`regions` numbered by first appearance, if they are a layout. Errors call region k `names[k]`."""
    grid = as_grid(regions, "regions")
    size, cols = grid.shape
    if size != cols:
        raise InputError(f"a jigsaw layout is square, but this one is {size}x{cols}")
    check_size(size)
    if grid.min() < 0:
        raise InputError(f"{cell_name(tuple(np.argwhere(grid < 0)[0]))} is in no region")
    labels, areas = np.unique(grid, return_counts=True)
    if wrong := [(label, area) for label, area in zip(labels, areas, strict=True) if area != size]:
        faults = [
            f"region {names[label] if names else label} has {area} cell{'s' * int(area > 1)}"
            for label, area in wrong[:4]
        ]
        raise InputError(f"{', '.join(faults)}; each region of this jigsaw needs {size}")
    parts = components(grid)
    if parts.max() >= size:
        raise not_connected([names[label] if names else label for label in disconnected(grid)])
    return as_grid(parts, "regions")


@dataclass(frozen=True, eq=False, repr=False)
class JigsawRecord(PuzzleRecord):
    """Clues on a layout. A bare layout has 0 for every clue."""

    kind = "jigsaw"

    regions: Grid

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "regions", as_layout(self.regions))
        n = self.size
        if self.clues.shape != (n, n):
            raise InputError("the clues are {}x{} but the regions are {n}x{n}".format(*self.clues.shape, n=n))
        for row, col in np.argwhere((self.clues < 0) | (self.clues > n))[:1]:
            raise InputError(
                f"{cell_name((row, col))} is {self.clues[row, col]}, but digits run from 1 to {n}"
            )
        if self.solution is not None:
            if self.solution.min() < 1 or self.solution.max() > n:
                raise InputError(f"the solution must have a digit from 1 to {n} in every cell")
            if reason := clash(self.regions, self.solution):
                raise InputError(f"the solution is wrong: {reason}")

    @property
    def size(self) -> int:
        return len(self.regions)

    @property
    def _rules(self) -> str:
        return (
            f"Fill the grid so that every row, column and outlined region holds 1 to {self.size} once each."
        )

    def _drawing(self, solved: bool) -> Figure:
        if solved:
            return Figure(regions=self.regions, clues=self.clues, answers=self.solution)
        return Figure(regions=self.regions, clues=self.clues, rules=self._rules)

    def _regions(self) -> Grid:
        return self.regions

    def _question(self) -> tuple[object, ...]:
        return *super()._question(), self.regions.tobytes()


def bare_layout(regions: ArrayLike, exact: bool | None = None) -> JigsawRecord:
    """The jigsaw with these regions and no clues."""
    grid = as_grid(regions, "regions")
    return JigsawRecord(np.zeros_like(grid), grid, exact=exact)


def default_boxes(size: int) -> list[list[int]]:
    """The boxes of an ordinary sudoku."""
    height = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0)
    return [[row // height * height + col // (size // height) for col in range(size)] for row in range(size)]


def clash(regions: Grid, digits: Grid) -> str | None:
    """Names two cells of one row, column or region that hold the same digit, if there are any."""
    seen: dict[tuple[str, int, int], tuple[int, int]] = {}
    for row, (row_digits, row_regions) in enumerate(zip(digits.tolist(), regions.tolist(), strict=True)):
        for col, (digit, region) in enumerate(zip(row_digits, row_regions, strict=True)):
            for kind, index in (("row", row), ("column", col), ("region", region)) if digit else ():
                first = seen.setdefault((kind, index, digit), (row, col))
                if first != (row, col):
                    return f"{cell_name(first)} and {cell_name((row, col))} are both {digit} in one {kind}"
    return None
