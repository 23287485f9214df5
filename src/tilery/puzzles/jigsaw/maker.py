"""Making jigsaw sudoku: a uniform fillable layout, a random filling, and clues that earn a grade."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from tilery.model.batch import Batch, Traits
from tilery.model.board import Board
from tilery.model.errors import InputError, LimitError, NoTilingError, TileryError
from tilery.model.jigsaw import JigsawRecord, check_size
from tilery.model.numbers import whole_number
from tilery.model.puzzle import Grid, as_grid
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.puzzles.common import check_timeout, seed_for_grade, whole_seed
from tilery.puzzles.jigsaw import _jigsaw, sat
from tilery.puzzles.jigsaw.attempts import Attempt, Search, Source
from tilery.puzzles.jigsaw.carving import Carving, carving_for
from tilery.puzzles.jigsaw.grades import TECHNIQUES, rate
from tilery.puzzles.jigsaw.shapes import Shapes
from tilery.puzzles.wishes import Distinct, Wishes
from tilery.sampler.draw import Draws, ExactDraws, Seed, draw_tilings
from tilery.system.resources import Reporter, Resources

if TYPE_CHECKING:
    from tilery.counting.walk.table import Table

DEFAULT_SIZE = 9
MAX_MADE = 16
SEARCH_SECONDS = 5.0
# By size, the numbers of walls that at least about one uniform layout in 3,000 has. Smaller tables are cheap.
COMMON_WALLS = {8: (39, 56), 9: (52, 71)}


@dataclass(frozen=True)
class Request:
    """Everything but the seed that decides which puzzles are made."""

    size: int = DEFAULT_SIZE
    rule: Rule = Rule()  # the symmetries, walls and givens of the layout
    wishes: Wishes = Wishes()
    diagonals: bool = False
    shapes: Shapes = Shapes()
    layouts: Sequence[Grid] = ()  # the setter's own
    approximate: bool = False
    sweeps: int | None = None
    timeout: float = SEARCH_SECONDS


def draw_layouts(request: Request, count: int, seed: Seed, resources: Resources) -> Iterator[Batch]:
    """`count` fillable layouts, one to a batch. A bad request is refused at once."""
    count = whole_number(count, "the number of layouts", least=0)
    (search,) = _searches(request, [(None, whole_seed(seed))], count, resources)
    attempts = search.run(count)
    return (
        Batch(
            attempt.layout[None],
            None if attempt.rank is None else [attempt.rank],
            not request.approximate,
            Traits(givens=request.rule.givens),
        )
        for attempt in _reported(attempts, "Drawing layouts", count, resources)
    )


def make_puzzles(request: Request, count: int, seed: Seed, resources: Resources) -> Iterator[JigsawRecord]:
    """`count` puzzles of each grade, on each of the setter's layouts if any. A bad request fails at once."""
    count = whole_number(count, "the number of puzzles", least=0)
    seed, wishes = whole_seed(seed), request.wishes
    grades = [(grade, seed_for_grade(seed, grade)) for grade in wishes.grades]
    total = count * len(grades) * max(1, len(request.layouts))
    if request.layouts:
        _check_own(request, count)
        runs = [
            _on_own_layout(request, index, carving_for(len(layout), grade, wishes), count, seed, resources)
            for grade, seed in grades
            for index, layout in enumerate(request.layouts)
        ]
    else:
        jobs = [(carving_for(request.size, grade, wishes), seed) for grade, seed in grades]
        runs = [search.run(count) for search in _searches(request, jobs, total, resources)]
    attempts = _reported(chain.from_iterable(runs), "Making puzzles", total, resources)
    return (_puzzle(attempt, request) for attempt in attempts)


def checked_size(size: int) -> int:
    if whole_number(size, "the size") > MAX_MADE:
        raise LimitError(f"jigsaws can be made up to size {MAX_MADE}, not {size}")
    check_size(size)
    return int(size)


def _check_layouts(request: Request) -> None:
    """Refuse the requests that no layout can meet, as far as that shows without a table."""
    size, rule = request.size, request.rule
    # A quarter turn moves regions in fours, but for one at the centre: any other would enclose a region.
    if "quarter-turn" in rule.symmetries and size % 4 > 1:
        raise NoTilingError(
            f"no layout of size {size} has quarter-turn symmetry: its regions must come in fours, "
            "with at most one more at the centre"
        )
    request.shapes.check(size)
    if request.diagonals and size < 4:
        raise NoTilingError(
            f"no grid of size {size} holds each digit once on both diagonals: choose 4 or more"
        )
    if sat.refutes(size, rule.symmetric_givens(Board(size, size)).parts(), request.diagonals):
        raise NoTilingError(
            "no layout around this drawing can be filled: its regions and the rows and columns "
            f"{'and diagonals ' * request.diagonals}"
            "cannot all hold each digit once"
        )


def _filters_walls(request: Request) -> bool:
    """Whether to pass over the layouts with other numbers of walls, rather than build a table for these."""
    common, rule = COMMON_WALLS.get(request.size), request.rule
    return bool(
        rule.walls
        and common
        and rule.walls.between(*common).spans
        and not (rule.symmetries or request.approximate)
    )


def _searches(
    request: Request, jobs: Sequence[tuple[Carving | None, int]], total: int, resources: Resources
) -> Iterator[Search]:
    """A search for each carving and seed. They share one table, and between them need `total` layouts."""
    check_timeout(request.timeout)
    _check_layouts(request)
    rule, shapes = replace(request.rule, sizes=Range.of(request.size)), request.shapes
    if _filters_walls(request):
        rule, shapes = replace(rule, walls=None), replace(shapes, walls=rule.walls)
    used, table = Distinct() if request.wishes.distinct else None, None
    for carving, seed in jobs:
        draws = _draws(request, rule, seed, table, resources)
        if isinstance(draws, ExactDraws) and table is None:
            table = draws.table
            if used is not None:
                _check_enough(request.size, rule, table.count, total, resources)
        source = Source(draws.take, shapes, None if table is None else table.count)
        # Fillings and clues have their own stream, so that the layouts are among those that `sample` draws.
        bits = np.random.PCG64(seed).jumped()
        yield Search(source, request.diagonals, carving, used, bits, resources.threads, request.timeout)
        resources = replace(resources, reporter=Reporter())  # the chain has said what it has to say


def _draws(request: Request, rule: Rule, seed: int, table: Table | None, resources: Resources) -> Draws:
    size = request.size
    try:
        return draw_tilings(
            Board(size, size), rule, resources, seed, request.approximate, request.sweeps, table
        )
    except NoTilingError:
        if request.approximate or rule.conditions != {"sizes", "symmetries"}:
            raise
        raise NoTilingError(
            f"no layout of size {size} has {' and '.join(rule.symmetries)} symmetry"
        ) from None


def _check_enough(size: int, rule: Rule, layouts: int, wanted: int, resources: Resources) -> None:
    """Refuse more distinct layouts than there are. One has at most eight turns and flips."""
    if 8 * wanted > layouts:
        from tilery.counting.engine import count_classes

        if wanted > (classes := sum(count_classes(Board(size, size), rule, resources).values())):
            raise TileryError(
                f"there are at most {classes:,} such layouts that are distinct, not {wanted:,}: "
                "ask for fewer, or leave out `distinct`"
            )


def _check_own(request: Request, count: int) -> None:
    check_timeout(request.timeout)
    if request.rule.conditions or request.shapes != Shapes() or request.sweeps is not None:
        raise InputError(
            "`layout` fixes the layout, so it takes no `symmetry`, `walls`, `sweeps`, givens or shape filter"
        )
    used = Distinct()
    for number, layout in enumerate(request.layouts, 1):
        checked_size(len(layout))
        if request.wishes.distinct and not used.add(layout):
            raise InputError(
                f"the puzzles cannot be `distinct`: layout {number} has the shape of an earlier one"
            )
    if request.wishes.distinct and (each := count * len(request.wishes.grades)) > 1:
        raise InputError(f"the puzzles cannot be `distinct`: {each:,} would share each `layout`")


def _on_own_layout(
    request: Request, index: int, carving: Carving, count: int, seed: int, resources: Resources
) -> Iterator[Attempt]:
    layout = request.layouts[index]
    source = Source(lambda n: Batch(np.repeat(layout[None], n, axis=0)), own=True)
    bits = np.random.PCG64(seed).jumped(index + 1)
    search = Search(source, request.diagonals, carving, None, bits, resources.threads, request.timeout)
    try:
        yield from search.run(count)
    except TileryError as error:
        raise type(error)(f"layout {index + 1}: " * (len(request.layouts) > 1) + str(error)) from None


def _reported(attempts: Iterator[Attempt], label: str, total: int, resources: Resources) -> Iterator[Attempt]:
    for done, attempt in enumerate(attempts, 1):
        resources.reporter.progress(label, done, total)
        yield attempt


def _puzzle(attempt: Attempt, request: Request) -> JigsawRecord:
    shape = attempt.layout.shape
    _, _, path = _jigsaw.reason(attempt.houses, attempt.clues, len(TECHNIQUES), math.inf, [])
    return JigsawRecord(
        as_grid(np.reshape(attempt.clues, shape), "clues"),
        as_grid(attempt.layout, "regions"),
        diagonals=request.diagonals,
        solution=as_grid(np.reshape(attempt.filling, shape), "solution"),
        exact=None if request.layouts else not request.approximate,
        **rate(path),
    )
