"""Solving a Killer. This is the solver of jigsaws, with a kernel that also knows the cages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilery.puzzles.jigsaw.solver import GUESSES, Solver
from tilery.puzzles.killer import _killer
from tilery.puzzles.killer.formula import KillerFormula
from tilery.puzzles.killer.techniques import TECHNIQUES
from tilery.puzzles.killer.words import SumWords
from tilery.puzzles.sat import Found
from tilery.puzzles.techniques import Effort

if TYPE_CHECKING:
    from tilery.puzzles.jigsaw._jigsaw import Step
    from tilery.puzzles.killer.puzzle import Killer


class KillerSolver(Solver):
    techniques = TECHNIQUES

    def __init__(self, puzzle: Killer, timeout: float | None) -> None:
        super().__init__(puzzle, timeout)
        self.killer, self.cages = puzzle, (puzzle.cages.ravel().tolist(), puzzle.sums)

    def contradiction(self) -> str | None:
        sums, whole = self.killer.sums, self.killer.size * sum(range(self.killer.size + 1))
        if (reason := super().contradiction()) or self.killer.cages.min() < 0 or not all(sums):
            return reason
        return None if sum(sums) == whole else f"the cages add up to {sum(sums)}, but all digits to {whole}"

    def reason(self, solution: list[int]) -> tuple[bool, list[int], list[Step], Effort]:
        return _killer.reason(self.cells, *self.cages, self.clues, len(TECHNIQUES), self.seconds, solution)

    def two_solutions(self, digits: list[int]) -> Found:
        complete, found = _killer.search(self.cells, *self.cages, digits, GUESSES, self.seconds)
        if complete:
            return complete, found
        return KillerFormula(self.cells, *self.cages, digits).solutions(2, self.deadline)

    def why_none(self) -> str:
        return "no filling fits the cages" + " and the givens" * any(self.clues)

    def words(self, step: Step) -> SumWords:
        return SumWords(step, self.houses, *self.cages)
