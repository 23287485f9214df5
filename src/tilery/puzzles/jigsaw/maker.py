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
from tilery.model.errors import InputError, TileryError
from tilery.model.options import Settings
from tilery.model.words import counted
from tilery.puzzles.jigsaw import _jigsaw
from tilery.puzzles.jigsaw.carving import Carving, carving_for
from tilery.puzzles.jigsaw.filling import Filled, FillingSearch, OwnLayout
from tilery.puzzles.jigsaw.layouts import LayoutPlan
from tilery.puzzles.jigsaw.puzzle import Jigsaw
from tilery.puzzles.jigsaw.techniques import TECHNIQUES
from tilery.puzzles.making import EXCLUDED, LATE, REPEAT, UNWANTED, Attempt, Series, tally
from tilery.puzzles.puzzle import as_grid
from tilery.puzzles.repeats import Distinct
from tilery.puzzles.techniques import rate_effort
from tilery.sampler.draw import Draws, ExactDraws

# In a family of at most this many layouts, a search notices when it has tried them all.
FEW_LAYOUTS = 10**5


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
    layouts = [OwnLayout(each.regions, number) for number, each in enumerate(settings.layout, 1)]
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


class _JigsawSearch(FillingSearch):
    """Filled layouts are carved into puzzles if there is a `carving`."""

    def __init__(self, series: Series, draws: Draws, seed: int, plan: LayoutPlan, carving: Carving | None):
        super().__init__(series, draws, seed, plan, carving.values if carving else [])
        self.carving = carving
        self.layouts = draws.table.count if isinstance(draws, ExactDraws) else math.inf
        self.known: dict[int | None, str] = {}  # the fault of each rank that will never do, in a small family
        self.tried: dict[int | None, str] = {}  # the fault of each rank that was tried since the last success
        self.made_when_tried = 0

    def known_fault(self, attempt: Attempt) -> str:
        return self.known.get(attempt.rank) or self.series.repeat_in(attempt.regions)

    def finish(self, filled: list[Filled]) -> None:
        if not (carving := self.carving):
            return
        batch, layouts, fillings = zip(*filled, strict=True)
        # A large grid may simply take its time.
        seconds = self.deadline - time.monotonic() if carving.may_be_vain else math.inf
        seeds, threads = [each.seeds[1] for each in batch], self.series.resources.threads
        results = _jigsaw.carve(layouts, fillings, seeds, carving, seconds, threads)
        for attempt, cells, (clues, filling, late) in zip(batch, layouts, results, strict=True):
            if not clues:
                attempt.fault = LATE if late else f"no {carving.wanted} in {carving.tries:,} tries"
                continue
            *_, effort = _jigsaw.reason(cells, clues, len(TECHNIQUES), math.inf, [])
            attempt.puzzle = Jigsaw(
                as_grid(np.reshape(clues, (self.size, -1)), "clues"),
                as_grid(attempt.regions, "regions"),
                diagonals=self.plan.diagonals,
                solution=as_grid(np.reshape(filling, (self.size, -1)), "solution"),
                exact=None if self.own else not self.plan.by_chain,
                motif=self.plan.motif,
                **rate_effort(TECHNIQUES, effort),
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
            faults = tally(Counter(self.tried.values()))
            raise TileryError(f"{none} will do: of the {self.layouts:,} that there are, {faults}")

    def explain(self) -> str:
        if self.carving and (self.own or self.misses.keys() <= {UNWANTED}):
            return f"{'this layout gave' if self.own else 'found'} no {self.carving.wanted}"
        after = f" after {counted(len(used), 'distinct one')}" if (used := self.series.used) else ""
        return f"of {counted(self.misses.total(), 'layout')} drawn{after}, {tally(self.misses)}"
