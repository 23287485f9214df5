"""Solving a sudoku: first by the techniques that people use, then by a short search, and then by SAT."""

from __future__ import annotations

import math
import time
from typing import TYPE_CHECKING

import numpy as np

from tilery.puzzles.jigsaw import _jigsaw
from tilery.puzzles.jigsaw.formula import SudokuFormula
from tilery.puzzles.jigsaw.houses import HouseCells
from tilery.puzzles.jigsaw.techniques import GUESSING, TECHNIQUES
from tilery.puzzles.jigsaw.words import StepWords
from tilery.puzzles.puzzle import Verdict, as_grid
from tilery.puzzles.sat import Found
from tilery.puzzles.techniques import Effort, rate_effort

if TYPE_CHECKING:
    from tilery.puzzles.jigsaw._jigsaw import Step
    from tilery.puzzles.jigsaw.puzzle import Sudoku

# Backtracking gives way to SAT after about as long as it takes to write down a 9x9 formula.
GUESSES = 1000
NO_FILLING = "no filling exists for this layout"


class Solver:
    """Solves one puzzle within `timeout` seconds. A variant replaces the parts that its rules change."""

    techniques = TECHNIQUES

    def __init__(self, puzzle: Sudoku, timeout: float | None) -> None:
        self.puzzle, self.deadline = puzzle, time.monotonic() + (timeout or math.inf)
        self.houses, self.clues = puzzle._houses(), puzzle.clues.ravel().tolist()
        self.cells = [house.cells for house in self.houses]

    @property
    def seconds(self) -> float:
        return self.deadline - time.monotonic()

    def contradiction(self) -> str | None:
        """A contradiction among the clues that can be named by its cells, if there is one."""
        return self.puzzle._broken_rule(self.puzzle.clues)

    def reason(self, solution: list[int]) -> tuple[bool, list[int], list[Step], Effort]:
        return _jigsaw.reason(self.cells, self.clues, len(self.techniques), self.seconds, solution)

    def two_solutions(self, digits: list[int]) -> Found:
        return _two_solutions(self.cells, digits, self.deadline)

    def why_none(self) -> str:
        return "no filling fits the givens" if any(self.clues) else NO_FILLING

    def words(self, step: Step) -> StepWords:
        return StepWords(step, self.houses)

    def verdict(self, steps: bool) -> Verdict:
        puzzle, shape = self.puzzle, self.puzzle.clues.shape
        if reason := self.contradiction():
            return Verdict(puzzle, "none", reason=reason)
        broken, digits, path, effort = self.reason([])
        solution = as_grid(np.reshape(digits, shape), "solution")
        if broken or not all(digits):
            complete, found = (broken, []) if broken or self.seconds < 0 else self.two_solutions(digits)
            grids = [as_grid(np.reshape(each, shape), "solution") for each in found]
            if (verdict := Verdict._of_search(puzzle, grids, complete, self.why_none())).status != "unique":
                return verdict
            solution = grids[0]
            _, digits, path, effort = self.reason(found[0])
            if not all(digits):  # Time ran out, but the techniques are known to get stuck.
                return Verdict(puzzle, "unique", solution, difficulty="expert", techniques=(GUESSING,))
        names = list(self.techniques)
        words = (self.words(step).deduction(names[step.technique]) for step in path)
        rating = rate_effort(self.techniques, effort)
        return Verdict(puzzle, "unique", solution, steps=tuple(words) if steps else None, **rating)


def _two_solutions(houses: HouseCells, clues: list[int], deadline: float) -> Found:
    # If two digits are in no clue, swapping them turns any solution into a second one.
    unused = sorted(set(range(1, len(houses[0]) + 1)) - set(clues))
    swap = dict(zip(unused[:2], unused[1::-1], strict=True)) if len(unused) > 1 else {}
    wanted = 1 if swap else 2
    complete, found = _jigsaw.search(houses, clues, wanted, GUESSES)
    if not complete and not any(clues):
        found = _fill_by_restarts(houses, deadline)
        complete = bool(found)
    if not complete:
        complete, found = SudokuFormula(houses, clues).solutions(wanted, deadline)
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
