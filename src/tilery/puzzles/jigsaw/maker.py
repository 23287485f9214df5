"""Making jigsaw sudoku: a uniform fillable layout, a random filling, and clues that earn a grade."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from tilery.families.options import approximate_notice
from tilery.formats.text import at
from tilery.model.batch import Batch
from tilery.model.board import Board
from tilery.model.errors import InputError, LimitError, NoTilingError
from tilery.model.numbers import whole_number
from tilery.model.options import Settings
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.puzzles.jigsaw import _jigsaw, sat
from tilery.puzzles.jigsaw.attempts import MAX_EXACT as MAX_EXACT
from tilery.puzzles.jigsaw.attempts import Attempt, LayoutSource, PuzzleSearch
from tilery.puzzles.jigsaw.carving import Carving, carving_for
from tilery.puzzles.jigsaw.grades import TECHNIQUES, rate
from tilery.puzzles.jigsaw.puzzle import Jigsaw, check_size
from tilery.puzzles.jigsaw.shapes import Shapes
from tilery.puzzles.making import Distinct, MadeSoFar, check_enough, seed_for_grade, whole_seed
from tilery.puzzles.puzzle import as_grid
from tilery.sampler.draw import Draws, ExactDraws, draw_tilings
from tilery.system.resources import Reporter, Resources

if TYPE_CHECKING:
    from tilery.counting.walk.table import Table

MAX_MADE = 16
# By size, the numbers of walls that at least about one uniform layout in 3,000 has. Smaller tables are cheap.
COMMON_WALLS = {8: (39, 56), 9: (52, 71)}


def plan_layouts(settings: Settings, count: int) -> Callable[[], Iterator[Batch]]:
    """Make the checks that need no table, and return what starts drawing `count` layouts, one to a batch."""
    _check_layouts(settings)
    jobs, so_far = [(None, whole_seed(settings.seed))], MadeSoFar("Drawing layouts", count, settings)

    def batch(attempt: Attempt) -> Batch:
        return Batch(
            attempt.layout[None], None if attempt.rank is None else [attempt.rank], not settings.by_chain
        )

    return lambda: map(batch, _run(_searches(settings, jobs, so_far), count, so_far))


def plan_puzzles(settings: Settings, count: int) -> Callable[[], Iterator[Jigsaw]]:
    """Make the checks that need no table, and return what starts making `count` puzzles of each grade."""
    seed, layouts = whole_seed(settings.seed), settings.layout or []
    grades = [(grade, seed_for_grade(seed, grade)) for grade in settings.difficulty or [None]]
    so_far = MadeSoFar("Making puzzles", count * len(grades) * max(1, len(layouts)), settings)
    if layouts:
        _check_own(settings, count * len(grades))
        runs = [
            _on_own_layout(settings, index, carving_for(layout.size, grade, settings), count, seed, so_far)
            for grade, seed in grades
            for index, layout in enumerate(layouts)
        ]
        return lambda: (_puzzle(attempt, settings) for attempt in so_far.counting(chain.from_iterable(runs)))
    jobs = [(carving_for(settings.size, grade, settings), seed) for grade, seed in grades]
    _check_layouts(settings)
    return lambda: (
        _puzzle(attempt, settings) for attempt in _run(_searches(settings, jobs, so_far), count, so_far)
    )


def _run(searches: Iterable[PuzzleSearch], count: int, so_far: MadeSoFar) -> Iterator[Attempt]:
    return so_far.counting(chain.from_iterable([search.run(count) for search in searches]))


def checked_size(size: int) -> int:
    if whole_number(size, "the size") > MAX_MADE:
        raise LimitError(f"jigsaws can be made up to size {MAX_MADE}, not {size}")
    check_size(size)
    return int(size)


def _check_layouts(settings: Settings) -> None:
    """Refuse the requests that no layout can meet, as far as that shows without a table."""
    size, rule = settings.size, settings.rule
    # A quarter turn moves regions in fours, but for one at the centre: any other would enclose a region.
    if "quarter-turn" in rule.symmetries and size % 4 > 1:
        raise NoTilingError(
            f"no layout of size {size} has quarter-turn symmetry: its regions must come in fours, "
            "with at most one more at the centre"
        )
    Shapes.of(settings).check(size)
    if settings.diagonals and size < 4:
        raise NoTilingError(
            f"no grid of size {size} holds each digit once on both diagonals: choose 4 or more"
        )
    if sat.refutes(size, rule.symmetric_givens(Board(size, size)).parts(), settings.diagonals):
        raise NoTilingError(
            "no layout around this drawing can be filled: its regions and the rows and columns "
            f"{'and diagonals ' * settings.diagonals}"
            "cannot all hold each digit once"
        )


def _filters_walls(settings: Settings) -> bool:
    """Whether to pass over the layouts with other numbers of walls, rather than build a table for these."""
    common, rule = COMMON_WALLS.get(settings.size), settings.rule
    return bool(
        rule.walls
        and common
        and rule.walls.between(*common).spans
        and not (rule.symmetries or settings.by_chain)
    )


def _searches(
    settings: Settings, jobs: Sequence[tuple[Carving | None, int]], so_far: MadeSoFar
) -> Iterator[PuzzleSearch]:
    """A search for each carving and seed. They share one table."""
    rule, shapes = replace(settings.rule, sizes=Range.of(settings.size)), Shapes.of(settings)
    if _filters_walls(settings):
        rule, shapes = replace(rule, walls=None), replace(shapes, walls=rule.walls)
    used, table, resources = Distinct() if settings.distinct else None, None, so_far.resources
    for carving, seed in jobs:
        draws = _draws(settings, rule, seed, table, resources)
        if isinstance(draws, ExactDraws) and table is None:
            table = draws.table
            if used is not None:
                check_enough(draws.board, rule, table.count, so_far.total, resources)
        if settings.by_chain:
            things = f"past size {MAX_EXACT}, " * (not settings.approximate) + "the layouts"
            resources.reporter.notice(approximate_notice(things, settings.sweeps))
        source = LayoutSource(draws.take, shapes, None if table is None else table.count)
        # Fillings and clues have their own stream, so that the layouts are among those that `sample` draws.
        bits = np.random.PCG64(seed).jumped()
        yield PuzzleSearch(
            source,
            settings.diagonals,
            carving,
            used,
            bits,
            resources.threads,
            settings.timeout,
            so_far.report,
        )
        resources = replace(resources, reporter=Reporter())  # The later searches would repeat the notices.


def _draws(settings: Settings, rule: Rule, seed: int, table: Table | None, resources: Resources) -> Draws:
    size = settings.size
    try:
        return draw_tilings(
            Board(size, size), rule, resources, seed, settings.by_chain, settings.sweeps, table
        )
    except NoTilingError:
        if settings.by_chain or rule.conditions != {"sizes", "symmetries"}:
            raise
        raise NoTilingError(
            f"no layout of size {size} has {' and '.join(rule.symmetries)} symmetry"
        ) from None


def _check_own(settings: Settings, on_each: int) -> None:
    """Refuse the options that do not go with the setter's own layouts."""
    if settings.approximate:
        raise InputError("`approximate` has no effect with `layout`: no layout is drawn")
    if settings.rule.conditions or Shapes.of(settings) != Shapes() or settings.sweeps is not None:
        raise InputError(
            "`layout` fixes the layout, so it takes no `symmetry`, `walls`, `sweeps`, givens or shape filter"
        )
    used = Distinct()
    for number, layout in enumerate(settings.layout if settings.distinct else (), 1):
        if not used.add(layout.regions):
            raise InputError(
                f"the puzzles cannot be `distinct`: layout {number} has the shape of an earlier one"
            )
    if settings.distinct and on_each > 1:
        raise InputError(f"the puzzles cannot be `distinct`: {on_each:,} would share each `layout`")


def _on_own_layout(
    settings: Settings, index: int, carving: Carving, count: int, seed: int, so_far: MadeSoFar
) -> Iterator[Attempt]:
    layout, threads = settings.layout[index].regions, so_far.resources.threads
    source = LayoutSource(lambda n: Batch(np.repeat(layout[None], n, axis=0)), own=True)
    bits = np.random.PCG64(seed).jumped(index + 1)
    search = PuzzleSearch(
        source, settings.diagonals, carving, None, bits, threads, settings.timeout, so_far.report
    )
    with at(f"layout {index + 1}" if len(settings.layout) > 1 else None):
        yield from search.run(count)


def _puzzle(attempt: Attempt, settings: Settings) -> Jigsaw:
    shape = attempt.layout.shape
    _, _, path = _jigsaw.reason(attempt.houses, attempt.clues, len(TECHNIQUES), math.inf, [])
    return Jigsaw(
        as_grid(np.reshape(attempt.clues, shape), "clues"),
        as_grid(attempt.layout, "regions"),
        diagonals=settings.diagonals,
        solution=as_grid(np.reshape(attempt.filling, shape), "solution"),
        exact=None if settings.layout else not settings.by_chain,
        **rate(path),
    )
