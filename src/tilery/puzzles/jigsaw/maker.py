"""Making jigsaw sudoku: a uniform layout that can be filled, a random filling, and clues for a grade.

The `settings` here are those of `LayoutOptions`, or of `JigsawOptions` where there are clues.
"""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from tilery.formats.text import at
from tilery.model.batch import Batch
from tilery.model.board import Board
from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.options import Settings
from tilery.model.words import counted
from tilery.puzzles.jigsaw import _jigsaw, sat
from tilery.puzzles.jigsaw.carving import Carving, carving_for
from tilery.puzzles.jigsaw.grades import REASONED, rate
from tilery.puzzles.jigsaw.houses import HouseCells, houses
from tilery.puzzles.jigsaw.layouts import MAX_EXACT, LayoutPlan
from tilery.puzzles.jigsaw.puzzle import Jigsaw
from tilery.puzzles.jigsaw.solver import GUESSES, NO_FILLING
from tilery.puzzles.making import EXCLUDED, LATE, REPEAT, UNWANTED, Attempt, Search, Series
from tilery.puzzles.puzzle import Grid, as_grid
from tilery.puzzles.repeats import Distinct
from tilery.sampler.draw import Draws, ExactDraws

# Past the exact sizes, a drawn layout is passed over if the SAT solver needs more conflicts than this.
CONFLICTS = 20_000
# In a family of at most this many layouts, a search notices when it has tried them all.
FEW_LAYOUTS = 10**5

Filled = tuple[Attempt, HouseCells, list[int]]  # an attempt, the houses of its layout, and their digits


def plan_layouts(settings: Settings, plan: LayoutPlan, count: int) -> Callable[[], Iterator[Batch]]:
    """Make the checks that need no table, and return a function that starts drawing `count` layouts."""
    plan.check()
    series = Series(Jigsaw.kind, settings, count, label="Drawing layouts")
    return lambda: (
        Batch(each.regions[None], None if each.rank is None else [each.rank], not plan.by_chain)
        for each in _JigsawSearch(series, plan.open(series)[0], series.seed, plan, None)
    )


def plan_puzzles(settings: Settings, plan: LayoutPlan, count: int) -> Callable[[], Iterator[Jigsaw]]:
    """Make the checks that need no table, and return a function that starts making `count` of each grade."""
    series = Series(Jigsaw.kind, settings, count)
    carvings = [carving_for(plan.size, plan.diagonals, grade, series, settings) for grade in series.grades]
    plan.check()
    return lambda: (
        attempt.puzzle
        for draws, seed, carving in zip(plan.open(series), series.seeds, carvings, strict=True)
        for attempt in _JigsawSearch(series, draws, seed, plan, carving)
    )


def plan_on_own_layouts(settings: Settings, plan: LayoutPlan, count: int) -> Callable[[], Iterator[Jigsaw]]:
    """Check the options, and return a function that starts making `count` of each grade on each `layout`."""
    if plan.approximate:
        raise InputError("`approximate` has no effect with `layout`: no layout is drawn")
    if plan != LayoutPlan(plan.size, plan.diagonals):
        raise InputError(
            "`layout` fixes the layout, so it takes no `symmetry`, `walls`, `sweeps`, givens or shape filter"
        )
    series, used = Series(Jigsaw.kind, settings, count, len(settings.layout)), Distinct()
    layouts = [_OwnLayout(each.regions, number) for number, each in enumerate(settings.layout, 1)]
    for layout in layouts:
        if layout.regions in series.excluded:
            raise InputError(f"layout {layout.number} of `layout` has {EXCLUDED}")
        if settings.distinct and not used.add(layout.regions):
            raise InputError(f"the puzzles cannot be `distinct`: layout {layout.number} has {REPEAT}")
    if settings.distinct and (on_each := count * len(series.grades)) > 1:
        raise InputError(f"the puzzles cannot be `distinct`: {on_each:,} would share each `layout`")
    searches = [
        _JigsawSearch(
            series,
            layout,
            seed,
            plan,
            carving_for(layout.board.rows, plan.diagonals, grade, series, settings),
        )
        for grade, seed in zip(series.grades, series.seeds, strict=True)
        for layout in layouts
    ]

    def start() -> Iterator[Jigsaw]:
        for search in searches:
            with at(f"layout {search.own}" if len(layouts) > 1 else None):
                yield from (attempt.puzzle for attempt in search)

    return start


class _OwnLayout(Draws):
    """One of the caller's own layouts, over and over. Their `number` counts from 1."""

    def __init__(self, regions: Grid, number: int) -> None:
        self.board, self.regions, self.number = Board(*regions.shape), regions, number

    def take(self, n: int) -> Batch:
        return Batch(np.repeat(self.regions[None], n, axis=0))


class _JigsawSearch(Search):
    """Layouts are filtered, filled with digits, and then carved into puzzles if there is a `carving`."""

    seeds_per_attempt = 2  # for the filling and for the clues

    def __init__(self, series: Series, draws: Draws, seed: int, plan: LayoutPlan, carving: Carving | None):
        self.own = draws.number if isinstance(draws, _OwnLayout) else 0  # 0 if the layouts are drawn
        super().__init__(series, draws, seed, jumps=self.own or 1)
        self.plan, self.carving, self.size = plan, carving, draws.board.rows
        self.layouts = draws.table.count if isinstance(draws, ExactDraws) else math.inf
        self.values = carving.values if carving else []
        self.known: dict[int | None, str] = {}  # the fault of each rank that will never do, in a small family
        self.tried: dict[int | None, str] = {}  # the fault of each rank that was tried since the last success
        self.made_when_tried = 0

    def attempt(self, batch: list[Attempt]) -> None:
        faults = self.plan.faults(np.array([each.regions for each in batch]))
        for attempt, fault in zip(batch, faults, strict=True):
            attempt.fault = fault or self.known.get(attempt.rank) or self.series.repeat_in(attempt.regions)
        filled = self._fill([each for each in batch if not each.fault])
        if filled and self.carving:
            self._carve(filled, self.carving)

    def _fill(self, batch: list[Attempt]) -> list[Filled]:
        """The attempts whose layouts can be filled. The others get a fault."""
        layouts = [[house.cells for house in houses(each.regions, self.plan.diagonals)] for each in batch]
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
            complete, found = sat.solutions(cells, self.values or [0] * size**2, 1, deadline, conflicts, seed)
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

    def _carve(self, filled: list[Filled], carving: Carving) -> None:
        batch, layouts, fillings = zip(*filled, strict=True)
        # A large grid may simply take its time.
        seconds = self.deadline - time.monotonic() if carving.may_be_vain else math.inf
        seeds, threads = [each.seeds[1] for each in batch], self.series.resources.threads
        results = _jigsaw.carve(layouts, fillings, seeds, carving, seconds, threads)
        for attempt, cells, (clues, filling, late) in zip(batch, layouts, results, strict=True):
            if not clues:
                attempt.fault = LATE if late else f"no {carving.wanted} in {carving.tries:,} tries"
                continue
            _, _, path = _jigsaw.reason(cells, clues, REASONED, math.inf, [])
            attempt.puzzle = Jigsaw(
                as_grid(np.reshape(clues, (self.size, -1)), "clues"),
                as_grid(attempt.regions, "regions"),
                diagonals=self.plan.diagonals,
                solution=as_grid(np.reshape(filling, (self.size, -1)), "solution"),
                exact=None if self.own else not self.plan.by_chain,
                motif=self.plan.motif,
                **rate(path),
            )

    def check_hope(self, missed: Attempt) -> None:
        used = self.series.used
        if self.layouts > FEW_LAYOUTS or missed.puzzle and missed.fault != REPEAT:
            return  # With other clues, the layout may yet give a puzzle that is wanted.
        if missed.fault.startswith((REPEAT, EXCLUDED, "no filling")):
            self.known[missed.rank] = missed.fault
        if self.made and used is None:
            return
        if self.made != self.made_when_tried:
            self.tried, self.made_when_tried = {}, self.made
        self.tried[missed.rank] = missed.fault
        if len(self.tried) == self.layouts:
            none = f"only {len(used):,} distinct layouts" if used else "no layout"
            tally = _tally(Counter(self.tried.values()))
            raise TileryError(f"{none} will do: of the {self.layouts:,} that there are, {tally}")

    def explain(self) -> str:
        if self.carving and (self.own or self.misses.keys() <= {UNWANTED}):
            return f"{'this layout gave' if self.own else 'found'} no {self.carving.wanted}"
        after = f" after {counted(len(used), 'distinct one')}" if (used := self.series.used) else ""
        return f"of {counted(self.misses.total(), 'layout')} drawn{after}, {_tally(self.misses)}"


def _tally(faults: Counter[str]) -> str:
    return ", ".join(f"{number:,} had {fault}" for fault, number in faults.most_common())
