"""A Fillomino puzzle, solved under the real rules: a region may have no clue, and any size."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ...model.errors import InputError, LimitError
from ...model.figure import UNKNOWN, Figure, Numbers
from ...model.labels import components, region_sizes
from ..base import DIFFICULTIES, Grid, Puzzle, Verdict, as_grid, cell_name, check_timeout
from . import _fillomino

HOLE = -2  # among the clues, a place that is not part of the board
MAX_CELLS = 10_000

RULES = (
    "Divide the grid into regions, so that each number gives the size of its region and no two regions of "
    "one size share a side. A region may hold several numbers or none."
)


def check_shape(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise InputError(f"a Fillomino needs at least one row and one column, not {rows}x{cols}")
    if rows * cols > MAX_CELLS:
        raise LimitError(f"a {rows}x{cols} Fillomino is past the limit of {MAX_CELLS:,} cells")


def to_kernel(numbers: Numbers, holes: NDArray[np.bool_]) -> list[int]:
    """Clues or a solution as the kernels take them. A "?" says nothing that a blank does not."""
    flat: list[int] = np.where(holes, -1, np.maximum(numbers, 0)).ravel().tolist()
    return flat


def from_kernel(numbers: list[int], cols: int, hole: int) -> Grid:
    """The kernels' numbers as a grid, with the value `hole` in the holes."""
    grid = np.reshape(numbers, (-1, cols))
    return as_grid(np.where(grid < 0, hole, grid), "grid")


@dataclass(frozen=True, eq=False, repr=False)
class Fillomino(Puzzle):
    """A Fillomino: `clues` holds region sizes, 0 for a blank, -1 for a "?" and -2 for a hole in the board.

    A `solution` gives each cell the size of its region, and a hole 0.

    >>> Fillomino([[1, 0, 0, 0, 1]]).solve().solution.tolist()
    [[1, 3, 3, 3, 1]]
    """

    kind = "fillomino"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_shape(*self.clues.shape)
        for row, col in np.argwhere(self.clues < HOLE)[:1]:
            raise InputError(f"the clue at {cell_name(row, col)} is {self.clues[row, col]}, which is no size")
        if self._holes.all():
            raise InputError("the board has no cells")
        if self.solution is not None:
            self._check_solution(self.solution)

    def _check_solution(self, solution: Grid) -> None:
        for row, col in np.argwhere(np.where(self._holes, solution != 0, solution < 1))[:1]:
            place = "the hole" if self._holes[row, col] else "the cell"
            raise InputError(f"the solution has {solution[row, col]} in {place} {cell_name(row, col)}")
        sizes = region_sizes(components(solution - 1))
        for row, col in np.argwhere(sizes != solution)[:1]:
            raise InputError(
                f"the solution breaks the rules: the {solution[row, col]} at {cell_name(row, col)} "
                f"lies in a region of {sizes[row, col]}"
            )

    @property
    def _holes(self) -> NDArray[np.bool_]:
        return np.equal(self.clues, HOLE)

    def solve(self, *, timeout: float | None = None) -> Verdict:
        """Prove the solution unique and grade it, or find a second one, within `timeout` seconds.

        If time runs out during the grading, the verdict is still `unique`, with no difficulty.
        """
        check_timeout(timeout)
        deadline = time.monotonic() + (timeout or math.inf)
        if reason := self._contradiction():
            return Verdict(self, "none", reason=reason)
        cols, clues = self.clues.shape[1], to_kernel(self.clues, self._holes)
        found, finished = _fillomino.solve(cols, clues, 2, deadline - time.monotonic())
        solutions = [from_kernel(solution, cols, hole=0) for solution in found]
        if not finished:
            return Verdict(self, "unknown", solutions[0] if solutions else None)
        if not solutions:
            return Verdict(self, "none", reason="no division into regions fits all the clues")
        if len(solutions) > 1:
            return Verdict(self, "multiple", solutions[0], solutions[1])
        verdict = Verdict(self, "unique", solutions[0])
        if rating := _fillomino.rate(cols, clues, found[0], deadline - time.monotonic()):
            return replace(verdict, difficulty=DIFFICULTIES[rating[0]], techniques=tuple(rating[1]))
        return verdict

    def _contradiction(self) -> str | None:
        """A fault in the clues that can be pointed at."""
        area = np.count_nonzero(~self._holes)
        for row, col in np.argwhere(self.clues > area)[:1]:
            return f"the {self.clues[row, col]} at {cell_name(row, col)} is larger than the board"
        groups = components(np.where(self.clues > 0, self.clues, -1))
        for row, col in np.argwhere(region_sizes(groups) > np.maximum(self.clues, 0))[:1]:
            size, cells = self.clues[row, col], np.argwhere(groups == groups[row, col])
            return (
                f"the {size}s from {cell_name(*cells[0])} to {cell_name(*cells[-1])} "
                f"join into a region of {len(cells)} cells"
            )
        return None

    def _regions(self) -> Grid | None:
        return None if self.solution is None else components(self.solution - 1).astype(np.int32)

    def _drawing(self, solved: bool) -> Figure:
        clues = np.where(self._holes, 0, self.clues)
        if solved:
            return Figure(regions=self._regions(), clues=np.maximum(clues, 0), answers=self.solution)
        unknown = ' A "?" stands for any number.' if (clues == UNKNOWN).any() else ""
        return Figure(clues=clues, holes=self._holes, rules=RULES + unknown)

    def _summary(self) -> str:
        if not self._holes.any():
            return super()._summary()
        return replace(self, clues=np.where(self._holes, 0, self.clues), solution=None)._summary()
