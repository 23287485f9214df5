"""A Fillomino puzzle."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import cell_name
from tilery.model.errors import InputError, LimitError
from tilery.model.figure import UNKNOWN, Figure
from tilery.model.labels import components, region_sizes
from tilery.model.words import counted
from tilery.puzzles.puzzle import Grid, Puzzle, Verdict

HOLE = -2  # among the clues, a place that is not part of the board
MAX_CELLS = 10_000

RULES = (
    "Divide the grid into regions, so that each number gives the size of its region and no two regions of "
    "one size share a side. A region may hold several numbers or none."
)
UNKNOWN_RULE = 'A "?" stands for any number.'


def check_shape(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise InputError(f"a Fillomino needs at least one row and one column, not {rows}x{cols}")
    if rows * cols > MAX_CELLS:
        raise LimitError(f"a {rows}x{cols} Fillomino is past the limit of {MAX_CELLS:,} cells")


@dataclass(frozen=True, eq=False, repr=False)
class Fillomino(Puzzle):
    """A Fillomino: `clues` holds region sizes, 0 for a blank, -1 for a "?" and -2 for a hole in the board.

    A `solution` gives each cell the size of its region, and a hole 0.

    >>> Fillomino([[1, 0, 0, 0, 1]]).solve().solution.tolist()
    [[1, 3, 3, 3, 1]]
    """

    kind = "fillomino"
    site, site_format = "puzz.link", "puzzlink"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_shape(*self.clues.shape)
        for row, col in np.argwhere(self.clues < HOLE)[:1]:
            raise InputError(
                f"the clue at {cell_name((row, col))} is {self.clues[row, col]}, which is no size"
            )
        if self._holes.all():
            raise InputError("the board has no cells")
        if self.solution is not None:
            self._check_solution(self.solution)

    def _check_solution(self, solution: Grid) -> None:
        for row, col in np.argwhere(np.where(self._holes, solution != 0, solution < 1))[:1]:
            place = "the hole" if self._holes[row, col] else "the cell"
            raise InputError(f"the solution has {solution[row, col]} in {place} {cell_name((row, col))}")
        sizes = region_sizes(components(solution - 1))
        for row, col in np.argwhere(sizes != solution)[:1]:
            raise InputError(
                f"the solution breaks the rules: the {solution[row, col]} at {cell_name((row, col))} "
                f"lies in a region of {sizes[row, col]}"
            )

    @property
    def _holes(self) -> NDArray[np.bool_]:
        return np.equal(self.clues, HOLE)

    def _solve(self, timeout: float | None, steps: bool = False) -> Verdict:
        from tilery.puzzles.fillomino.solver import solve

        return solve(self, timeout, steps)

    def _player_data(self, verdict: Verdict) -> dict[str, Any]:
        largest = int(np.count_nonzero(~self._holes))  # the last number on the pad
        if verdict.status == "unique" and verdict.solution is not None:
            # The pad grows by whole rows, so that it does not give away the size of a region with no clue.
            needed = int(verdict.solution.max())
            largest = min(largest, 9 if needed <= 9 else max(17, needed // 6 * 6 + 5))
        return {"largest": largest}

    def _regions(self) -> Grid | None:
        return None if self.solution is None else components(self.solution - 1).astype(np.int32)

    def _drawing(self, solved: bool) -> Figure:
        clues = np.where(self._holes, 0, self.clues)
        if solved:
            return Figure(
                regions=self._regions(), clues=np.maximum(clues, 0), answers=self.solution, dashed=True
            )
        unknown = f" {UNKNOWN_RULE}" if (clues == UNKNOWN).any() else ""
        return Figure(
            clues=clues, holes=self._holes, kind_name="Fillomino", rules=RULES + unknown, dashed=True
        )

    def _amount(self) -> str:
        return counted(int(np.count_nonzero(self.clues[~self._holes])), "clue")
