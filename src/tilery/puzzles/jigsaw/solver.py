"""Solving a jigsaw: first by the techniques that people use, then by a short search, and then by SAT."""

from __future__ import annotations

import math
import time
from typing import TYPE_CHECKING

import numpy as np

from tilery.puzzles.jigsaw import _jigsaw, sat
from tilery.puzzles.jigsaw.grades import REASONED, rate
from tilery.puzzles.jigsaw.houses import HouseCells, clash
from tilery.puzzles.jigsaw.techniques import GUESSING
from tilery.puzzles.jigsaw.words import deduction, needed_steps
from tilery.puzzles.puzzle import Verdict, as_grid

if TYPE_CHECKING:
    from tilery.puzzles.jigsaw.puzzle import Jigsaw

# Backtracking gives way to SAT after about as long as it takes to write down a 9x9 formula.
GUESSES = 1000
NO_FILLING = "no filling exists for this layout"


def solve(puzzle: Jigsaw, timeout: float | None, steps: bool = False) -> Verdict:
    deadline = time.monotonic() + (timeout or math.inf)
    houses, clues = puzzle._houses(), puzzle.clues.ravel().tolist()
    if reason := clash(houses, puzzle.clues):
        return Verdict(puzzle, "none", reason=reason)
    cells = [house.cells for house in houses]
    broken, digits, path = _jigsaw.reason(cells, clues, REASONED, timeout or math.inf, [])
    solution = as_grid(np.reshape(digits, puzzle.clues.shape), "solution")
    if broken or not all(digits):
        complete, found = (True, []) if broken else _two_solutions(cells, digits, deadline)
        grids = [as_grid(np.reshape(each, solution.shape), "solution") for each in found]
        why_none = "no filling fits the givens" if any(digits) else NO_FILLING
        if (verdict := Verdict._of_search(puzzle, grids, complete, why_none)).status != "unique":
            return verdict
        solution, seconds = grids[0], deadline - time.monotonic()
        _, digits, path = _jigsaw.reason(cells, clues, REASONED, seconds, found[0])
        if not all(digits):  # Time ran out, but the techniques are known to get stuck.
            return Verdict(puzzle, "unique", solution, difficulty="expert", techniques=(GUESSING,))
    words = needed_steps([deduction(step, houses) for step in path]) if steps else None
    return Verdict(puzzle, "unique", solution, steps=words, **rate(path))


def _two_solutions(houses: HouseCells, clues: list[int], deadline: float) -> tuple[bool, list[list[int]]]:
    """Whether the search for two solutions ended in time, and those that it found."""
    if time.monotonic() > deadline:
        return False, []
    # If two digits are in no clue, swapping them turns any solution into a second one.
    unused = sorted(set(range(1, len(houses[0]) + 1)) - set(clues))
    swap = dict(zip(unused[:2], unused[1::-1], strict=True)) if len(unused) > 1 else {}
    wanted = 1 if swap else 2
    complete, found = _jigsaw.search(houses, clues, wanted, GUESSES)
    if not complete and not any(clues):
        found = _fill_by_restarts(houses, deadline)
        complete = bool(found)
    if not complete:
        complete, found = sat.solutions(houses, clues, wanted, deadline)
    if swap and found:
        found.append([swap.get(digit, digit) for digit in found[0]])
    return complete, found


def _fill_by_restarts(houses: HouseCells, deadline: float) -> list[list[int]]:
    """Many short searches fill a large empty grid far sooner than one long one, or than SAT."""
    for seed in range(len(houses[0]) ** 2 - 9**2):  # up to 9x9, SAT is quick
        if time.monotonic() > deadline:
            break
        if (found := _jigsaw.fill([houses], [seed], 1, 1))[0]:
            return found
    return []
