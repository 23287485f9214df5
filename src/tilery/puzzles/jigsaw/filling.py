"""The first half of making any sudoku: a layout that keeps the plan, and a random filling of it."""

import math
from abc import abstractmethod

import numpy as np

from tilery.model.batch import Batch
from tilery.model.board import Board, Labels
from tilery.model.errors import LimitError, TileryError
from tilery.puzzles.jigsaw import _jigsaw
from tilery.puzzles.jigsaw.formula import SudokuFormula
from tilery.puzzles.jigsaw.houses import HouseCells, houses
from tilery.puzzles.jigsaw.layouts import MAX_EXACT, LayoutPlan
from tilery.puzzles.jigsaw.solver import GUESSES, NO_FILLING
from tilery.puzzles.making import Attempt, Search, Series
from tilery.puzzles.puzzle import Grid
from tilery.sampler.draw import Draws

# Past the exact sizes, a drawn layout is passed over if the SAT solver needs more conflicts than this.
CONFLICTS = 20_000

Filled = tuple[Attempt, HouseCells, list[int]]  # an attempt, the houses of its layout, and their digits


class OwnLayout(Draws):
    """One of the caller's own layouts, over and over. Their `number` counts from 1."""

    def __init__(self, regions: Grid, number: int) -> None:
        self.board, self.regions, self.number = Board(*regions.shape), regions, number

    def take(self, n: int) -> Batch:
        return Batch(np.repeat(self.regions[None], n, axis=0))


class FillingSearch(Search):
    """Layouts are filtered and filled with digits. A subclass turns those into puzzles."""

    seeds_per_attempt = 2  # for the filling and for the clues

    def __init__(self, series: Series, draws: Draws, seed: int, plan: LayoutPlan, values: list[int]) -> None:
        """A filling has the `values` wherever they are not 0. The list is empty if all digits are free."""
        self.own = draws.number if isinstance(draws, OwnLayout) else 0  # 0 if the layouts are drawn
        super().__init__(series, draws, seed, jumps=self.own or 1)
        self.plan, self.values, self.size = plan, values, draws.board.rows
        self._own_houses = self._houses(draws.regions) if isinstance(draws, OwnLayout) else None

    def known_fault(self, attempt: Attempt) -> str:
        """A fault of the attempt's layout that shows without a filling, or an empty string."""
        return ""

    @abstractmethod
    def finish(self, filled: list[Filled]) -> None:
        """Give each of these attempts its puzzle or a fault."""

    def attempt(self, batch: list[Attempt]) -> None:
        faults = self.plan.faults(np.array([each.regions for each in batch]))
        for attempt, fault in zip(batch, faults, strict=True):
            attempt.fault = fault or self.known_fault(attempt)
        if filled := self._fill([each for each in batch if not each.fault]):
            self.finish(filled)

    def _houses(self, regions: Labels) -> HouseCells:
        return [house.cells for house in houses(regions, self.plan.diagonals)]

    def _fill(self, batch: list[Attempt]) -> list[Filled]:
        """The attempts whose layouts can be filled. The others get a fault."""
        layouts = [self._own_houses or self._houses(each.regions) for each in batch]
        runs = 4 if self.size <= MAX_EXACT else self.size**2  # about as long as the SAT solver would take
        runs *= not self.values  # These short searches start from digits of their own.
        quick = _jigsaw.fill(layouts, [each.seeds[0] for each in batch], runs, self.series.resources.threads)
        return [
            (attempt, cells, filling)
            for attempt, cells, found in zip(batch, layouts, quick, strict=True)
            if (filling := found or self._fill_or_refute(attempt, cells))
        ]

    def _fill_or_refute(self, attempt: Attempt, cells: HouseCells) -> list[int]:
        """A filling of a layout on which the short searches failed, or an empty list."""
        size, seed = self.size, attempt.seeds[0]
        # Naming the digits after the first row loses nothing, and a small layout is then soon refuted.
        first_row = [*range(1, size + 1), *[0] * (size * size - size)]
        complete, found = False, list[list[int]]()
        if size <= MAX_EXACT or self.values:
            complete, found = _jigsaw.search(cells, self.values or first_row, 1, GUESSES)
        if not complete or found and not self.values:
            deadline = self.deadline if self.own else math.inf
            conflicts = math.inf if self.own or size <= MAX_EXACT else CONFLICTS
            formula = SudokuFormula(cells, self.values or [0] * size**2, seed)
            complete, found = formula.solutions(1, deadline, conflicts)
        if found and self.values:
            return found[0]
        if found:  # Its first row is in order, so the digits must be shuffled.
            digits = np.argsort(np.random.PCG64(seed).random_raw(size), kind="stable") + 1
            return list(map(int, digits[np.subtract(found[0], 1)]))
        with_values = " with the numbers of `clue_places`" * bool(self.values)
        if self.own and complete:
            raise TileryError(NO_FILLING + with_values)
        if self.own:
            timeout = self.series.timeout
            raise LimitError(f"could neither fill this layout nor refute it in {timeout:g} s (`timeout`)")
        attempt.fault = f"no filling{with_values}" if complete else "no filling found in time"
        return []
