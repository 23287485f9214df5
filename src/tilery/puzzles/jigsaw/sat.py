"""Fillings and proofs by SAT, for the grids on which backtracking would take hours."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise

import numpy as np

from tilery.model.board import Cell
from tilery.puzzles.jigsaw import _jigsaw
from tilery.puzzles.jigsaw.houses import HouseCells, houses
from tilery.system.platforms import as_finished

# CaDiCaL cannot be interrupted, so it runs this many conflicts at a time, or fewer on a large grid.
SLICE = 1000


def solutions(
    houses: HouseCells,
    clues: Sequence[int],
    wanted: int,
    deadline: float = math.inf,
    conflicts: float = math.inf,
    seed: int | None = None,
) -> tuple[bool, list[list[int]]]:
    """Whether `wanted` solutions, or all there are, were found within the limits, and those found.

    Solutions that differ only by renaming digits that no clue uses count as one. A `seed` varies which are
    found. Unlike the `deadline`, a limit on `conflicts` gives the same outcome on every machine.
    """
    from pysat.solvers import Cadical195

    formula = _Formula(houses, clues, seed)
    budget = min(SLICE, SLICE * 16**3 // formula.size**3)
    cancelled = threading.Event()

    def out_of_time() -> bool:
        return cancelled.is_set() or time.monotonic() > deadline

    def run() -> tuple[bool, list[list[int]]]:
        found: list[list[int]] = []
        spent = 0
        with Cadical195() as solver:
            for clauses in formula.clauses():
                if out_of_time():
                    return False, found
                for clause in clauses:
                    solver.add_clause(clause)
            while len(found) < wanted:
                if out_of_time() or spent >= conflicts:
                    return False, found
                solver.conf_budget(budget)
                spent += budget
                satisfiable = solver.solve_limited()
                if satisfiable is False:
                    break
                if satisfiable:
                    digits, marks = formula.read(solver.get_model())
                    found.append(digits)
                    solver.add_clause([-mark for mark in marks])
        return True, found

    # On the main thread python-sat takes over Ctrl-C and jumps out of the solver, leaving it corrupt.
    with ThreadPoolExecutor(1) as pool:
        try:
            return next(as_finished([pool.submit(run)]))
        finally:
            cancelled.set()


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
    complete, found = solutions(cells, [0] * size**2, 1, conflicts=5 * SLICE)
    return complete and not found


class _Formula:
    """One variable for each cell and digit. Regions may be missing, or be only parts."""

    def __init__(self, houses: HouseCells, clues: Sequence[int], seed: int | None) -> None:
        self.size = n = math.isqrt(len(clues))
        self._houses = [list(house) for house in houses]
        self._clues = clues
        keys = np.arange(n**3) if seed is None else np.random.PCG64(seed).random_raw(n**3)
        self._marks = np.argsort(keys, kind="stable").reshape(n * n, n) + 1

    def clauses(self) -> Iterator[list[list[int]]]:
        """The clauses in small batches, so that the caller can check the time between them."""
        marks = self._marks
        yield [[int(marks[cell, digit - 1])] for cell, digit in enumerate(self._clues) if digit]
        yield from self._order_unused_digits()
        # Each rule is stated both ways, at least once and at most once, which shortens proofs a great deal.
        in_houses = [group for house in self._houses for group in marks[house].T.tolist()]
        for group in marks.tolist() + in_houses:
            at_least_once = [group] if len(group) == self.size else []
            yield [*at_least_once, *([-one, -other] for one, other in combinations(group, 2))]
        in_regions = {cell for region in self._houses[2 * self.size : 3 * self.size] for cell in region}
        if len(in_regions) < len(marks):
            return
        # The law of leftovers is a counting argument, which a SAT solver would be very slow to rediscover.
        for sides in _jigsaw.leftovers(self._houses):
            for here, there in (sides, sides[::-1]):
                for mine, theirs in zip(marks[here].T.tolist(), marks[there].T.tolist(), strict=True):
                    yield [[-mark, *theirs] for mark in mine]

    def _order_unused_digits(self) -> Iterator[list[list[int]]]:
        """Digits in no clue are interchangeable, so ask that they rise along the first row."""
        unused = [digit for digit in range(self.size) if digit + 1 not in self._clues]
        for low, high in pairwise(self._marks[: self.size, unused].T.tolist()):
            yield [[-high[col], *low[:col]] for col in range(self.size)]

    def read(self, model: list[int]) -> tuple[list[int], list[int]]:
        """The digits of a model, and its true variables."""
        true = np.array(model)[self._marks - 1] > 0
        return (true.argmax(axis=1) + 1).tolist(), self._marks[true].tolist()
