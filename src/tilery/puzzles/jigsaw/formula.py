"""The rules of sudoku for the SAT solver."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from tilery.model.board import Cell
from tilery.puzzles.jigsaw import _jigsaw
from tilery.puzzles.jigsaw.houses import HouseCells, houses
from tilery.puzzles.sat import SLICE, Clauses, Formula, at_most_one


def refutes(size: int, parts: list[list[Cell]], diagonals: bool) -> bool:
    """Whether a short proof shows that no layout with these parts of regions has a filling."""
    # A part that is too large is refused elsewhere, and one part alone always fits into a plain Latin square.
    parts = [part for part in parts if 1 < len(part) <= size]
    if len(parts) < (1 if diagonals else 2):
        return False
    regions = np.full((size, size), -1, np.int32)
    for number, part in enumerate(parts):
        regions[tuple(np.transpose(part))] = number
    cells = [house.cells for house in houses(regions, diagonals)]
    complete, found = SudokuFormula(cells, [0] * size**2).solutions(1, conflicts=5 * SLICE)
    return complete and not found


class SudokuFormula(Formula):
    """One variable for each cell and digit. Regions may be missing, or be only parts.

    Solutions that differ only by renaming the `free_digits` count as one. A `seed` varies which are found.
    """

    def __init__(self, houses: HouseCells, clues: Sequence[int], seed: int | None = None) -> None:
        self.size = n = math.isqrt(len(clues))
        self.conflicts_at_a_time = min(SLICE, SLICE * 16**3 // n**3)
        self._houses = [list(house) for house in houses]
        self._clues = clues
        keys = np.arange(n**3) if seed is None else np.random.PCG64(seed).random_raw(n**3)
        self.marks = np.argsort(keys, kind="stable").reshape(n * n, n) + 1

    def clauses(self) -> Iterator[Clauses]:
        marks = self.marks
        yield [[int(marks[cell, digit - 1])] for cell, digit in enumerate(self._clues) if digit]
        # The free digits must rise along the first row.
        for low, high in pairwise(marks[: self.size, self.free_digits()].T.tolist()):
            yield [[-high[col], *low[:col]] for col in range(self.size)]
        # Each rule is stated both ways, at least once and at most once, which shortens proofs a great deal.
        in_houses = [group for house in self._houses for group in marks[house].T.tolist()]
        for group in marks.tolist() + in_houses:
            at_least_once = [group] if len(group) == self.size else []
            yield at_least_once + at_most_one(group)
        in_regions = {cell for region in self._houses[2 * self.size : 3 * self.size] for cell in region}
        if len(in_regions) < len(marks):
            return
        # The law of leftovers is a counting argument, which a SAT solver would be very slow to rediscover.
        for sides in _jigsaw.leftovers(self._houses):
            for here, there in (sides, sides[::-1]):
                for mine, theirs in zip(marks[here].T.tolist(), marks[there].T.tolist(), strict=True):
                    yield [[-mark, *theirs] for mark in mine]

    def free_digits(self) -> list[int]:
        """The digits, from 0, that can be exchanged in any solution. They are those in no clue."""
        return [digit for digit in range(self.size) if digit + 1 not in self._clues]

    def read(self, model: list[int]) -> tuple[list[int], list[int]]:
        true = np.array(model)[self.marks - 1] > 0
        return (true.argmax(axis=1) + 1).tolist(), self.marks[true].tolist()
