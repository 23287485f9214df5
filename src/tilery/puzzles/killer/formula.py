"""The rules of Killer sudoku for the SAT solver."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

import numpy as np

from tilery.puzzles.jigsaw.formula import SudokuFormula
from tilery.puzzles.jigsaw.houses import HouseCells
from tilery.puzzles.sat import Clauses, at_most_one


class KillerFormula(SudokuFormula):
    """A cage adds a variable for each digit that it may hold, and one for each set of digits with its sum."""

    def __init__(
        self, houses: HouseCells, cages: Sequence[int], sums: Sequence[int], clues: Sequence[int]
    ) -> None:
        super().__init__(houses, clues)
        self._cages, self._sums = np.array(cages), sums

    def free_digits(self) -> list[int]:
        return []

    def clauses(self) -> Iterator[Clauses]:
        yield from super().clauses()
        variables, digits = count(self.marks.size + 1), range(1, self.size + 1)
        for number, total in enumerate(self._sums):
            places = self.marks[self._cages == number].T.tolist()  # by digit
            yield from map(at_most_one, places)
            if not total:
                continue
            possible = combinations(digits, len(places[0]))
            sets = {next(variables): some for some in possible if sum(some) == total}
            for digit, marks in zip(digits, places, strict=True):
                held = next(variables)
                yield [[-held, *marks], *([held, -mark] for mark in marks)]
                # The digit is held exactly if the set that is chosen has it.
                for wanted, literal in ((True, held), (False, -held)):
                    chosen = [variable for variable, some in sets.items() if (digit in some) == wanted]
                    yield [[-literal, *chosen], *([literal, -variable] for variable in chosen)]
