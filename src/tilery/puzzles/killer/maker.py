"""Making Killer sudoku: a layout and a random filling as for a jigsaw, and then cages for a grade.

The `settings` here are those of `KillerOptions`.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tilery.formats.text import at
from tilery.model.board import Board
from tilery.model.empty import why_empty
from tilery.model.errors import InputError, NoTilingError
from tilery.model.labels import renumber
from tilery.model.options import Settings
from tilery.model.rule import Rule
from tilery.puzzles.clues import clue_plan
from tilery.puzzles.jigsaw.carving import checked_values
from tilery.puzzles.jigsaw.filling import Filled, FillingSearch, OwnLayout
from tilery.puzzles.jigsaw.layouts import LayoutPlan
from tilery.puzzles.killer import _killer
from tilery.puzzles.killer.puzzle import Killer
from tilery.puzzles.killer.techniques import TECHNIQUES
from tilery.puzzles.making import LATE, Series, cell_maps
from tilery.puzzles.puzzle import Grid
from tilery.puzzles.techniques import rate_effort
from tilery.sampler.draw import Draws

NOTICE = "not exact: the cages are shaped to give one solution, so they are not a uniform draw"


@dataclass(frozen=True)
class Setting:
    """What native/setter.hpp is to make."""

    wanted: str  # the puzzle in words, for messages
    maps: list[list[int]]  # the symmetries of the cages
    sizes: list[int]  # of cages
    orbits: list[list[int]]  # cells that are clues or blank together
    counts: list[int]  # the numbers of clues that will do
    values: list[int]  # for each cell, the digit that its clue must have or 0; empty if all are free
    least: int  # the hardest technique needed is in range(least, limit)
    limit: int
    tries: int  # the number of changes to the cages after which a filling is passed over
    most_chains: int = 3
    longest_chain: int = 8


def plan_puzzles(
    settings: Settings, plan: LayoutPlan, layouts: list[Grid], count: int
) -> Callable[[], Iterator[Killer]]:
    """Make the checks that need no table, and return a function that starts making `count` of each grade.

    They are made on each of the `layouts`. If there are none, layouts are drawn by the `plan`.
    """
    series = Series(Killer.kind, settings, count, len(layouts) or 1)
    sizes = set(map(len, layouts)) or {plan.size}
    wanted = {
        (size, grade): _setting(settings, series, size, plan, grade)
        for size in sizes
        for grade in series.grades
    }
    plan.check()

    def start() -> Iterator[Killer]:
        own = [OwnLayout(regions, number) for number, regions in enumerate(layouts, 1)]
        streams = (
            [own] * len(series.grades) if own else [[each] for each in plan.open(series, compared=False)]
        )
        series.resources.reporter.notice(NOTICE)
        return puzzles(streams)

    def puzzles(streams: Sequence[Sequence[Draws]]) -> Iterator[Killer]:
        for grade, seed, sources in zip(series.grades, series.seeds, streams, strict=True):
            for draws in sources:
                search = _KillerSearch(series, draws, seed, plan, wanted[draws.board.rows, grade])
                with at(f"layout {search.own}" if len(layouts) > 1 else None):
                    yield from (attempt.puzzle for attempt in search)

    return start


def _setting(settings: Settings, series: Series, size: int, plan: LayoutPlan, grade: str | None) -> Setting:
    board, sizes = Board(size, size), settings.size.between(1, size)
    if not sizes.spans or sizes.least == size:
        raise InputError(
            f"cages of `size` {settings.size} are too large for {size} digits: give sizes such as 2..5"
        )
    if reason := why_empty(board, Rule(sizes, symmetries=settings.symmetry or ())):
        raise NoTilingError(f"no {size}x{size} grid has cages of `size` {settings.size}: {reason}")
    clues, (techniques, wanted) = clue_plan(board, settings), series.hardest(grade)
    if settings.clue_symmetry and not clues.counts:
        raise InputError("a Killer has no clues unless you ask for some, so `clue_symmetry` needs `clues`")
    return Setting(
        wanted,
        cell_maps(size, settings.symmetry or ()),
        sizes.up_to(size),
        clues.orbits if clues.counts else [],
        clues.counts or [0],
        checked_values(clues.values, size, plan.diagonals),
        techniques.start,
        techniques.stop,
        tries=5 * size * size,
    )


class _KillerSearch(FillingSearch):
    def __init__(self, series: Series, draws: Draws, seed: int, plan: LayoutPlan, setting: Setting) -> None:
        super().__init__(series, draws, seed, plan, setting.values)
        self.setting = setting

    def finish(self, filled: list[Filled]) -> None:
        batch, layouts, fillings = zip(*filled, strict=True)
        seeds, seconds = [each.seeds[1] for each in batch], self.deadline - time.monotonic()
        results = _killer.set_puzzles(
            layouts, fillings, seeds, self.setting, seconds, self.series.resources.threads
        )
        numbered = renumber(np.array([each.regions for each in batch]))
        for attempt, regions, filling, (made, late) in zip(batch, numbered, fillings, results, strict=True):
            if not made:
                attempt.fault = LATE if late else "no such cages"
                continue
            clues, cages, sums, effort = made
            grids = np.array([clues, cages, filling, regions.ravel()], np.int32).reshape(4, self.size, -1)
            grids.flags.writeable = False
            attempt.regions = grids[1]
            attempt.puzzle = Killer._made(
                **dict(zip(("clues", "cages", "solution", "regions"), grids, strict=True)),
                sums=tuple(sums),
                diagonals=self.plan.diagonals,
                exact=False,
                **rate_effort(TECHNIQUES, effort),
            )

    def explain(self) -> str:
        return f"found no {self.setting.wanted}{self.misses_text('filled grid')}"
