"""Solving Fillomino under the real rules: a region may have no clue, and any size."""

from __future__ import annotations

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import cell_name
from tilery.model.figure import Numbers
from tilery.model.labels import components, region_sizes
from tilery.puzzles.fillomino import _fillomino
from tilery.puzzles.fillomino.techniques import GUESSING, TECHNIQUES
from tilery.puzzles.fillomino.words import chain_of, deductions, explain
from tilery.puzzles.puzzle import Grid, Verdict, as_grid
from tilery.puzzles.techniques import Rating, rate_path

if TYPE_CHECKING:
    from tilery.puzzles.fillomino._fillomino import PlainStep
    from tilery.puzzles.fillomino.puzzle import Fillomino


def to_kernel(numbers: Numbers, holes: NDArray[np.bool_]) -> list[int]:
    """Clues or a solution as the kernels take them. A "?" says nothing that a blank does not."""
    flat: list[int] = np.where(holes, -1, np.maximum(numbers, 0)).ravel().tolist()
    return flat


def from_kernel(numbers: list[int], cols: int, hole: int) -> Grid:
    """The kernels' numbers as a grid, with the value `hole` in the holes."""
    grid = np.reshape(numbers, (-1, cols))
    return as_grid(np.where(grid < 0, hole, grid), "grid")


def rate(path: list[PlainStep], finished: bool = True) -> Rating:
    """The rating of the grader's path, after which a search is needed unless it has `finished`."""
    steps = [(first[0], chain_of(first)) for first, *_ in deductions(path)]
    return rate_path(TECHNIQUES, steps + [(GUESSING, 0)] * (not finished))


def solve(puzzle: Fillomino, timeout: float | None, steps: bool = False) -> Verdict:
    """Prove the solution unique and grade it, or find a second one, within `timeout` seconds.

    If time runs out during the grading, the verdict is still `unique`, with no difficulty.
    """
    deadline = time.monotonic() + (timeout or math.inf)
    if reason := _contradiction(puzzle):
        return Verdict(puzzle, "none", reason=reason)
    cols, clues = puzzle.clues.shape[1], to_kernel(puzzle.clues, puzzle._holes)
    found, finished = _fillomino.solve(cols, clues, 2, deadline - time.monotonic())
    solutions = [from_kernel(solution, cols, hole=0) for solution in found]
    verdict = Verdict._of_search(puzzle, solutions, finished, "no division into regions fits all the clues")
    if verdict.status != "unique":
        return verdict
    if not (graded := _fillomino.rate(cols, clues, found[0], deadline - time.monotonic())):
        return verdict
    path = tuple(explain(graded[0], puzzle.clues, solutions[0])) if steps else None
    return replace(verdict, steps=path, **rate(*graded))


def _contradiction(puzzle: Fillomino) -> str | None:
    """A contradiction among the clues that can be named by its cells, if there is one."""
    area = np.count_nonzero(~puzzle._holes)
    for row, col in np.argwhere(puzzle.clues > area)[:1]:
        return f"the {puzzle.clues[row, col]} at {cell_name((row, col))} is larger than the board"
    groups = components(np.where(puzzle.clues > 0, puzzle.clues, -1))
    for row, col in np.argwhere(region_sizes(groups) > np.maximum(puzzle.clues, 0))[:1]:
        size, cells = puzzle.clues[row, col], np.argwhere(groups == groups[row, col])
        return (
            f"the {size}s from {cell_name(tuple(cells[0]))} to {cell_name(tuple(cells[-1]))} "
            f"join into a region of {len(cells)} cells"
        )
    return None
