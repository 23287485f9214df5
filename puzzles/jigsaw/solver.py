"""Verdicts: human techniques first, then a short search, then SAT."""

from __future__ import annotations

import math
import time

import numpy as np

from ...model.jigsaw import JigsawRecord, clash
from ...model.puzzle import Grid, as_grid
from ..common import Outcome, check_timeout
from . import _jigsaw, sat
from .grades import GUESSING, TECHNIQUES, grade

# Backtracking gives way to SAT after about as long as it takes to write down a 9x9 formula.
GUESSES = 1000
NO_FILLING = "no filling exists for this layout"


def solve(puzzle: JigsawRecord, timeout: float | None, steps: bool = False) -> Outcome:
    check_timeout(timeout)
    deadline = time.monotonic() + (timeout or math.inf)
    regions, shape = puzzle.regions, puzzle.clues.shape
    if reason := clash(regions, puzzle.clues):
        return Outcome("none", reason=reason)
    broken, digits, _, used = _jigsaw.reason(
        regions.ravel().tolist(), puzzle.clues.ravel().tolist(), len(TECHNIQUES), timeout or math.inf
    )
    deduced = as_grid(np.reshape(digits, shape), "solution")
    difficulty, techniques = grade(used)
    if not broken and deduced.all():
        return Outcome("unique", deduced, difficulty=difficulty, techniques=techniques)
    if not broken and time.monotonic() > deadline:
        return Outcome("unknown")
    complete, found = (True, []) if broken else _two_solutions(regions, deduced, deadline)
    grids = [as_grid(np.reshape(digits, shape), "solution") for digits in found]
    if not complete:
        return Outcome("unknown", grids[0] if grids else None)
    if not grids:
        return Outcome("none", reason="no filling fits the givens" if deduced.any() else NO_FILLING)
    if len(grids) == 1:
        return Outcome("unique", grids[0], difficulty="expert", techniques=(*techniques, GUESSING))
    return Outcome("multiple", grids[0], grids[1])


def _two_solutions(regions: Grid, clues: Grid, deadline: float) -> tuple[bool, list[list[int]]]:
    # If two digits are in no clue, swapping them turns any solution into a second one.
    unused = sorted(set(range(1, len(regions) + 1)) - set(clues.ravel().tolist()))
    swap = dict(zip(unused[:2], unused[1::-1], strict=True)) if len(unused) > 1 else {}
    wanted = 1 if swap else 2
    complete, found = _jigsaw.search(regions.ravel().tolist(), clues.ravel().tolist(), wanted, GUESSES)
    if not complete and not clues.any():
        found = _fill_by_restarts(regions, deadline)
        complete = bool(found)
    if not complete:
        complete, found = sat.solutions(regions, clues, wanted, deadline=deadline)
    if swap and found:
        found.append([swap.get(digit, digit) for digit in found[0]])
    return complete, found


def _fill_by_restarts(regions: Grid, deadline: float) -> list[list[int]]:
    """Many short searches fill a large empty grid far sooner than one long one, or than SAT."""
    for seed in range(len(regions) ** 2 - 9**2):  # up to 9x9, SAT is quick
        if time.monotonic() > deadline:
            break
        if (found := _jigsaw.fill([regions.ravel().tolist()], [seed], 1, 1))[0]:
            return found
    return []
