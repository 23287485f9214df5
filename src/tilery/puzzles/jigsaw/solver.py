"""Verdicts: human techniques first, then a short search, then SAT."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tilery.model.deduction import needed_steps
from tilery.puzzles.jigsaw.houses import clash
from tilery.puzzles.puzzle import Grid, Verdict, as_grid

if TYPE_CHECKING:
    from tilery.puzzles.jigsaw.puzzle import Jigsaw
from tilery.puzzles.jigsaw import _jigsaw, sat
from tilery.puzzles.jigsaw.grades import GUESSING, TECHNIQUES, rate
from tilery.puzzles.jigsaw.words import deduction

Cells = Sequence[Sequence[int]]  # those of each house

# Backtracking gives way to SAT after about as long as it takes to write down a 9x9 formula.
GUESSES = 1000
NO_FILLING = "no filling exists for this layout"


def solve(puzzle: Jigsaw, timeout: float | None, steps: bool = False) -> Verdict:
    deadline = time.monotonic() + (timeout or math.inf)
    houses, clues = puzzle._houses(), puzzle.clues.ravel().tolist()
    if reason := clash(houses, puzzle.clues):
        return Verdict(puzzle, "none", reason=reason)
    cells = [house.cells for house in houses]
    broken, digits, path = _jigsaw.reason(cells, clues, len(TECHNIQUES), timeout or math.inf, [])
    solution = as_grid(np.reshape(digits, puzzle.clues.shape), "solution")
    if broken or not solution.all():
        searched = _search(puzzle, cells, solution, broken, deadline)
        if searched.status != "unique" or searched.solution is None:
            return searched
        solution, seconds = searched.solution, deadline - time.monotonic()
        _, digits, path = _jigsaw.reason(cells, clues, len(TECHNIQUES), seconds, solution.ravel().tolist())
        if not all(digits):  # time ran out, but the techniques are known to get stuck
            return Verdict(puzzle, "unique", solution, difficulty="expert", techniques=(GUESSING,))
    words = needed_steps([deduction(step, houses) for step in path]) if steps else None
    return Verdict(puzzle, "unique", solution, steps=words, **rate(path))


def _search(puzzle: Jigsaw, houses: Cells, deduced: Grid, broken: bool, deadline: float) -> Verdict:
    """The verdict, with no grade, on a grid that the techniques have left unfinished."""
    if not broken and time.monotonic() > deadline:
        return Verdict(puzzle, "unknown")
    complete, found = (True, []) if broken else _two_solutions(houses, deduced, deadline)
    grids = [as_grid(np.reshape(digits, deduced.shape), "solution") for digits in found]
    if not complete:
        return Verdict(puzzle, "unknown", grids[0] if grids else None)
    if not grids:
        return Verdict(puzzle, "none", reason="no filling fits the givens" if deduced.any() else NO_FILLING)
    return (
        Verdict(puzzle, "unique", grids[0])
        if len(grids) == 1
        else Verdict(puzzle, "multiple", grids[0], grids[1])
    )


def _two_solutions(houses: Cells, clues: Grid, deadline: float) -> tuple[bool, list[list[int]]]:
    # If two digits are in no clue, swapping them turns any solution into a second one.
    unused = sorted(set(range(1, len(clues) + 1)) - set(clues.ravel().tolist()))
    swap = dict(zip(unused[:2], unused[1::-1], strict=True)) if len(unused) > 1 else {}
    wanted = 1 if swap else 2
    complete, found = _jigsaw.search(houses, clues.ravel().tolist(), wanted, GUESSES)
    if not complete and not clues.any():
        found = _fill_by_restarts(houses, deadline)
        complete = bool(found)
    if not complete:
        complete, found = sat.solutions(houses, clues, wanted, deadline=deadline)
    if swap and found:
        found.append([swap.get(digit, digit) for digit in found[0]])
    return complete, found


def _fill_by_restarts(houses: Cells, deadline: float) -> list[list[int]]:
    """Many short searches fill a large empty grid far sooner than one long one, or than SAT."""
    for seed in range(len(houses[0]) ** 2 - 9**2):  # up to 9x9, SAT is quick
        if time.monotonic() > deadline:
            break
        if (found := _jigsaw.fill([houses], [seed], 1, 1))[0]:
            return found
    return []
