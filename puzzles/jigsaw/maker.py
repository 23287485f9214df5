"""Making jigsaw sudoku: a uniform fillable layout, a random filling, and clues that earn a grade."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from ...model.batch import Batch, Traits
from ...model.board import Board
from ...model.errors import InputError, LimitError, NoTilingError, TileryError
from ...model.jigsaw import JigsawRecord, check_size
from ...model.numbers import whole_number
from ...model.puzzle import Grid, as_grid, check_difficulty
from ...model.ranges import Range
from ...model.rule import Rule
from ...sampler.draw import ExactDraws, Seed, draw_tilings
from ...system.resources import Resources
from ..common import check_timeout, clue_orbits, seed_for_grade, whole_seed
from . import sat
from .attempts import MAX_EXACT, Attempt, Carving, Search, Source
from .grades import grade
from .shapes import Shapes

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
    difficulty: str | None = None
    clue_symmetry: str | None = None
    shapes: Shapes = Shapes()
    layouts: Sequence[Grid] = ()  # the setter's own
    approximate: bool = False
    sweeps: int | None = None
    timeout: float = SEARCH_SECONDS


def draw_layouts(request: Request, count: int, seed: Seed, resources: Resources) -> Iterator[Batch]:
    """`count` fillable layouts, one to a batch. A bad request is refused at once."""
    count = whole_number(count, "the number of layouts", least=0)
    attempts = _search(request, None, whole_seed(seed), resources).run(count)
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
    """`count` puzzles, or so many on each of the setter's layouts. A bad request is refused at once."""
    count = whole_number(count, "the number of puzzles", least=0)
    check_difficulty(request.difficulty)
    seed = seed_for_grade(whole_seed(seed), request.difficulty)
    if request.layouts:
        _check_own(request)
        attempts = chain.from_iterable(
            _on_own_layout(request, index, count, seed, resources) for index in range(len(request.layouts))
        )
    else:
        attempts = chain(_search(request, _carving(request, request.size), seed, resources).run(count))
    exact = None if request.layouts else not request.approximate
    total = count * max(1, len(request.layouts))
    return (_puzzle(attempt, exact) for attempt in _reported(attempts, "Making puzzles", total, resources))


def checked_size(size: int) -> int:
    if whole_number(size, "the size") > MAX_MADE:
        raise LimitError(f"jigsaws can be made up to size {MAX_MADE}, not {size}")
    check_size(size)
    return int(size)


def _carving(request: Request, size: int) -> Carving:
    return Carving(request.difficulty, clue_orbits(size, size, request.clue_symmetry))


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
    if size > MAX_EXACT and not request.approximate:
        raise LimitError(
            f"layouts are drawn exactly up to size {MAX_EXACT}, not {size}.\n"
            "For a nearly uniform layout, add `approximate`."
        )
    if sat.refutes(size, rule.symmetric_givens(Board(size, size)).parts()):
        raise NoTilingError(
            "no layout around this drawing can be filled: its regions and the rows and columns "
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


def _search(request: Request, carving: Carving | None, seed: int, resources: Resources) -> Search:
    check_timeout(request.timeout)
    _check_layouts(request)
    size, rule, shapes = request.size, replace(request.rule, sizes=Range.of(request.size)), request.shapes
    if _filters_walls(request):
        rule, shapes = replace(rule, walls=None), replace(shapes, walls=rule.walls)
    try:
        draws = draw_tilings(Board(size, size), rule, resources, seed, request.approximate, request.sweeps)
    except NoTilingError:
        if request.approximate or rule.conditions != {"sizes", "symmetries"}:
            raise
        raise NoTilingError(
            f"no layout of size {size} has {' and '.join(rule.symmetries)} symmetry"
        ) from None
    source = Source(draws.take, shapes, draws.table.count if isinstance(draws, ExactDraws) else None)
    # Fillings and clues have a stream of their own, so that the layouts are among those that `sample` draws.
    return Search(source, carving, np.random.PCG64(seed).jumped(), resources.threads, request.timeout)


def _check_own(request: Request) -> None:
    check_timeout(request.timeout)
    if request.rule.conditions or request.shapes != Shapes() or request.sweeps is not None:
        raise InputError(
            "`layout` fixes the layout, so it takes no `symmetry`, `walls`, `sweeps`, givens or shape filter"
        )
    for size in {len(layout) for layout in request.layouts}:
        _carving(request, checked_size(size))


def _on_own_layout(
    request: Request, index: int, count: int, seed: int, resources: Resources
) -> Iterator[Attempt]:
    layout = request.layouts[index]
    source = Source(lambda n: Batch(np.repeat(layout[None], n, axis=0)), own=True)
    bits = np.random.PCG64(seed).jumped(index + 1)
    search = Search(source, _carving(request, len(layout)), bits, resources.threads, request.timeout)
    try:
        yield from search.run(count)
    except TileryError as error:
        raise type(error)(f"layout {index + 1}: " * (len(request.layouts) > 1) + str(error)) from None


def _reported(attempts: Iterator[Attempt], label: str, total: int, resources: Resources) -> Iterator[Attempt]:
    for done, attempt in enumerate(attempts, 1):
        resources.reporter.progress(label, done, total)
        yield attempt


def _puzzle(attempt: Attempt, exact: bool | None) -> JigsawRecord:
    shape = attempt.layout.shape
    difficulty, techniques = grade(attempt.techniques)
    return JigsawRecord(
        as_grid(np.reshape(attempt.clues, shape), "clues"),
        as_grid(attempt.layout, "regions"),
        solution=as_grid(np.reshape(attempt.filling, shape), "solution"),
        difficulty=difficulty,
        techniques=techniques,
        exact=exact,
    )
