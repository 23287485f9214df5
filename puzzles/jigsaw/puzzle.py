"""A jigsaw sudoku: n digits, once in every row, column and region of an n by n grid."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...model.errors import InputError, LimitError
from ...model.figure import Figure
from ...model.labels import components, disconnected, not_connected
from ..base import Grid, Puzzle, Verdict, as_grid, cell_name
from .solver import clash, solve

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
        raise InputError(f"{cell_name(*np.argwhere(grid < 0)[0])} is in no region")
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
class Jigsaw(Puzzle):
    """`Jigsaw(clues, regions)`, each as rows of integers. A bare layout has 0 for every clue."""

    kind = "jigsaw"

    regions: Grid

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "regions", as_layout(self.regions))
        n = self.size
        if self.clues.shape != (n, n):
            raise InputError(
                "the givens are {}x{} but the regions are {n}x{n}".format(*self.clues.shape, n=n)
            )
        for row, col in np.argwhere((self.clues < 0) | (self.clues > n))[:1]:
            raise InputError(f"{cell_name(row, col)} is {self.clues[row, col]}, but digits run from 1 to {n}")
        if self.solution is not None:
            if self.solution.min() < 1 or self.solution.max() > n:
                raise InputError(f"the solution must have a digit from 1 to {n} in every cell")
            if reason := clash(self.regions, self.solution):
                raise InputError(f"the solution is wrong: {reason}")

    @property
    def size(self) -> int:
        return len(self.regions)

    def solve(self, *, timeout: float | None = None) -> Verdict:
        """Solve and grade the puzzle from its clues alone, giving up after `timeout` seconds."""
        return solve(self, timeout)

    def _drawing(self, solved: bool) -> Figure:
        if solved:
            return Figure(regions=self.regions, clues=self.clues, answers=self.solution)
        rules = (
            f"Fill the grid so that every row, column and outlined region holds 1 to {self.size} once each."
        )
        return Figure(regions=self.regions, clues=self.clues, rules=rules)

    def _regions(self) -> Grid:
        return self.regions

    def _question(self) -> tuple[object, ...]:
        return *super()._question(), self.regions.tobytes()


def bare_layout(regions: ArrayLike, exact: bool | None = None) -> Jigsaw:
    """The jigsaw with these regions and no clues."""
    grid = as_grid(regions, "regions")
    return Jigsaw(np.zeros_like(grid), grid, exact=exact)
