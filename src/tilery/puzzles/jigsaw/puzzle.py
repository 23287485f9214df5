"""A jigsaw sudoku: n digits, once in every row, column and region of an n by n grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tilery.model.board import cell_name
from tilery.model.errors import InputError, LimitError
from tilery.model.figure import Figure
from tilery.model.labels import components, disconnected, not_connected
from tilery.model.words import plural
from tilery.puzzles.jigsaw.houses import House, clash, houses
from tilery.puzzles.puzzle import Grid, Puzzle, Verdict, as_grid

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
    name = names.__getitem__ if names else str
    labels, areas = np.unique(grid, return_counts=True)
    if wrong := [(label, area) for label, area in zip(labels, areas, strict=True) if area != size]:
        faults = [f"region {name(label)} has {area} {plural(area, 'cell')}" for label, area in wrong[:4]]
        raise InputError(f"{', '.join(faults)}; each region of this jigsaw needs {size}")
    parts = components(grid)
    if parts.max() >= size:
        raise not_connected([name(label) for label in disconnected(grid)])
    return as_grid(parts, "regions")


@dataclass(frozen=True, eq=False, repr=False)
class Sudoku(Puzzle):
    """What jigsaws share with their variants."""

    site, site_format = "SudokuPad", "sudokupad"

    regions: Grid
    diagonals: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "regions", as_layout(self.regions))
        if self.diagonals not in (True, False):
            raise InputError(f"diagonals is true or false, not {str(self.diagonals)[:40]!r}")
        object.__setattr__(self, "diagonals", bool(self.diagonals))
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
            if reason := self._broken_rule(self.solution):
                raise InputError(f"the solution is wrong: {reason}")

    @property
    def size(self) -> int:
        return len(self.regions)

    @property
    def _highest(self) -> int:
        return self.size

    def _broken_rule(self, digits: Grid) -> str | None:
        """A rule that these digits break, where 0 is a blank."""
        return clash(self._houses(), digits)

    def _player_data(self, verdict: Verdict) -> dict[str, Any]:
        cells = [[divmod(cell, self.size) for cell in house.cells] for house in self._houses()]
        return {"houses": cells, "largest": self.size, "linkedSteps": True}

    @property
    def _rules(self) -> str:
        kinds = (
            "column, outlined region and long diagonal" if self.diagonals else "column and outlined region"
        )
        return f"Fill the grid so that every row, {kinds} holds 1 to {self.size} once each."

    def _houses(self) -> list[House]:
        return houses(self.regions, self.diagonals)

    def _drawing(self, solved: bool) -> Figure:
        return Figure(
            regions=self.regions,
            clues=self.clues,
            answers=self.solution if solved else None,
            diagonals=self.diagonals,
            kind_name=f"{self._name.capitalize()} sudoku",
            rules="" if solved else self._rules,
        )

    def _regions(self) -> Grid:
        return self.regions

    def _question(self) -> list[Any]:
        return [*super()._question(), self.regions.tolist()]

    @property
    def _name(self) -> str:
        return "diagonal " * self.diagonals + self.kind


@dataclass(frozen=True, eq=False, repr=False)
class Jigsaw(Sudoku):
    """`Jigsaw(clues, regions)`, each as rows of integers. A bare layout has 0 for every clue.

    With `diagonals=True`, both long diagonals hold each digit once too.
    """

    kind = "jigsaw"

    def _solve(self, timeout: float | None, steps: bool = False) -> Verdict:
        from tilery.puzzles.jigsaw.solver import Solver

        return Solver(self, timeout).verdict(steps)


def bare_layout(regions: ArrayLike, exact: bool | None = None, diagonals: bool = False) -> Jigsaw:
    """The jigsaw with these regions and no clues."""
    grid = as_grid(regions, "regions")
    return Jigsaw(np.zeros_like(grid), grid, exact=exact, diagonals=diagonals)


def has_boxes(size: int) -> bool:
    """Whether an ordinary sudoku of this size has boxes that are not just its rows."""
    return any(size % side == 0 for side in range(2, math.isqrt(size) + 1))


def default_boxes(size: int) -> list[list[int]]:
    """The boxes of an ordinary sudoku."""
    height = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0)
    return [[row // height * height + col // (size // height) for col in range(size)] for row in range(size)]
