"""Making jigsaw sudoku and their layouts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Unpack

from numpy.typing import ArrayLike

from tilery.api.options import GivenOptions, Question, make_question
from tilery.api.puzzle import Jigsaw, public
from tilery.api.tiling import Tiling, tilings_of
from tilery.api.wishes import Grades, WishOptions, make_wishes
from tilery.formats.boards import BoardLike
from tilery.formats.givens import EdgesLike, LabelsLike
from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.model.jigsaw import as_layout
from tilery.model.puzzle import Grid
from tilery.model.ranges import RangeLike, parse_range
from tilery.puzzles.jigsaw.attempts import MAX_EXACT
from tilery.puzzles.jigsaw.maker import (
    DEFAULT_SIZE,
    SEARCH_SECONDS,
    Request,
    checked_size,
    draw_layouts,
    make_puzzles,
)
from tilery.puzzles.jigsaw.shapes import Shapes
from tilery.puzzles.wishes import Wishes
from tilery.sampler.draw import Seed
from tilery.system.resources import make_resources


class _Default(int):
    """A number that can be told from the same number given by a caller."""


_USUAL_SIZE = _Default(DEFAULT_SIZE)


class _Options(GivenOptions, WishOptions, total=False):
    seed: Seed
    symmetry: str | None
    diagonals: bool
    layout: Tiling | Jigsaw | ArrayLike | None
    no_bars: bool
    no_boxes: bool
    no_cuts: bool
    perimeter: RangeLike
    walls: RangeLike
    approximate: bool
    sweeps: int | None
    timeout: float
    threads: int | None
    memory: str | int | None
    cache: bool


def jigsaw(size: int | None = None, **options: Unpack[_Options]) -> Jigsaw:
    """One jigsaw sudoku: the first of `jigsaws` with the same options.

    >>> jigsaw(6, seed=1, difficulty="hard", symmetry="half-turn").difficulty
    'hard'
    """
    return next(jigsaws(1, size, **options))


def jigsaws(
    count: int,
    size: int | None = None,
    *,
    seed: Seed = None,
    difficulty: Grades = None,
    symmetry: str | None = None,
    clue_symmetry: str | None = None,
    clues: RangeLike = None,
    clue_places: BoardLike | None = None,
    distinct: bool = False,
    diagonals: bool = False,
    layout: Tiling | Jigsaw | ArrayLike | None = None,
    no_bars: bool = False,
    no_boxes: bool = False,
    no_cuts: bool = False,
    perimeter: RangeLike = None,
    walls: RangeLike = None,
    given: LabelsLike | None = None,
    begun: LabelsLike | None = None,
    wall: EdgesLike | None = None,
    no_wall: EdgesLike | None = None,
    approximate: bool = False,
    sweeps: int | None = None,
    timeout: float = SEARCH_SECONDS,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
) -> Iterator[Jigsaw]:
    """`count` jigsaw sudoku, each with exactly one solution; they do not depend on `threads`.

    Layouts are drawn as by `jigsaw_layouts`, unless `layout` gives one. `size` is 9, or that of a drawing.
    `difficulty` is easy, medium, hard or expert; without it, a puzzle is easy or medium. With several
    grades, such as "easy,hard", there are `count` puzzles of each. `clue_symmetry` is half-turn,
    quarter-turn, mirror or diagonal. `clues`, such as "24..28", is their number, and `clue_places` is a
    drawing or a mask of where they stand.
    """
    own = [] if layout is None else [layout.regions if isinstance(layout, Jigsaw) else Tiling(layout).regions]
    request = make_request(
        size,
        make_question({"given": given, "begun": begun, "wall": wall, "no_wall": no_wall}),
        [as_layout(regions) for regions in own],
        symmetry,
        walls,
        Shapes(bool(no_bars), bool(no_boxes), bool(no_cuts), parse_range(perimeter, "perimeter")),
        make_wishes(difficulty, clue_symmetry, clues, clue_places, distinct),
        diagonals=bool(diagonals) or (isinstance(layout, Jigsaw) and layout.diagonals),
        approximate=approximate,
        sweeps=sweeps,
        timeout=timeout,
    )
    return map(
        public,
        make_puzzles(request, count, seed, make_resources(threads=threads, memory=memory, cache=cache)),
    )


def jigsaw_layouts(
    count: int,
    size: int = _USUAL_SIZE,
    *,
    seed: Seed = None,
    symmetry: str | None = None,
    distinct: bool = False,
    diagonals: bool = False,
    no_bars: bool = False,
    no_boxes: bool = False,
    no_cuts: bool = False,
    perimeter: RangeLike = None,
    walls: RangeLike = None,
    given: LabelsLike | None = None,
    begun: LabelsLike | None = None,
    wall: EdgesLike | None = None,
    no_wall: EdgesLike | None = None,
    approximate: bool = False,
    sweeps: int | None = None,
    timeout: float = SEARCH_SECONDS,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
) -> Iterator[Tiling]:
    """`count` layouts, drawn uniformly from those that have a filling, `symmetry` and the right shapes.

    The draw is exact up to size 9, unless `approximate`; from 10 to 16 it is by the chain. `no_bars` rules
    out a region that is a whole row or column, `no_boxes` a square region, and `no_cuts` a straight wall from
    rim to rim. `perimeter`, such as "14..18", bounds that of every region. With `diagonals`, a filling holds
    each digit once on both long diagonals too. With `distinct`, no layout is another, even turned or flipped.
    The search fails if it has found nothing after `timeout` seconds.

    `walls` and the givens (`given`, `begun`, `wall`, `no_wall`) are as in `tilings`. Unless `size` is given,
    it is that of their grid.
    """
    request = make_request(
        None if size is _USUAL_SIZE else size,
        make_question({"given": given, "begun": begun, "wall": wall, "no_wall": no_wall}),
        [],
        symmetry,
        walls,
        Shapes(bool(no_bars), bool(no_boxes), bool(no_cuts), parse_range(perimeter, "perimeter")),
        make_wishes(distinct=distinct),
        diagonals=bool(diagonals),
        approximate=approximate,
        sweeps=sweeps,
        timeout=timeout,
    )
    batches = draw_layouts(request, count, seed, make_resources(threads=threads, memory=memory, cache=cache))
    return (tiling for batch in batches for tiling in tilings_of(batch))


def make_request(
    size: int | None,
    drawn: Question,
    layouts: Sequence[Grid],
    symmetry: str | None,
    walls: RangeLike,
    shapes: Shapes,
    wishes: Wishes,
    approximate: bool,
    **options: Any,
) -> Request:
    """The request of these options. Without a `size`, a drawing says what it is."""
    for layout in layouts:
        if size not in (None, len(layout)):
            raise InputError(f"the layout has size {len(layout)}, not {size}")
    if layouts and approximate:
        raise InputError("`approximate` has no effect with `layout`: no layout is drawn")
    grids = [grid for grid in (drawn.given, drawn.begun) if grid]
    for grid in grids:
        if not grid.labels:
            raise InputError(f"{grid.source} is empty: draw a region in it with a letter, or leave it out")
    if size is None and wishes.clue_places and not (grids or layouts):
        size = wishes.clue_places.rows
    if size is None:
        size = grids[0].shape[0] if grids else DEFAULT_SIZE
    size = checked_size(size)
    rule = make_question({"symmetry": None if symmetry == "none" else symmetry, "walls": walls}).rule
    _, rule = replace(drawn, rule=rule).on(Board(size, size))
    approximate = approximate or size > MAX_EXACT
    return Request(size, rule, wishes, shapes=shapes, layouts=layouts, approximate=approximate, **options)
