"""The public makers of Killer sudoku, with their options."""

from typing import Annotated, Unpack

import numpy as np

from tilery.families.options import SIZE, Count, Symmetry
from tilery.model.errors import InputError
from tilery.model.options import SWITCH, Option, Settings, read_options
from tilery.model.ranges import RangeLike
from tilery.model.rule import Rule
from tilery.puzzles.jigsaw.calls import DEFAULT_SIZE, DIAGONALS, OwnLayouts, SizeOption, own_layouts
from tilery.puzzles.jigsaw.layouts import LayoutPlan
from tilery.puzzles.jigsaw.puzzle import has_boxes
from tilery.puzzles.killer.maker import plan_puzzles
from tilery.puzzles.killer.puzzle import MAX_SIZE, Killer, usual_boxes
from tilery.puzzles.maker_options import (
    SIZED_TIMEOUT,
    ClueOptions,
    MakerOptions,
    read_side,
    with_sized_timeout,
)
from tilery.puzzles.stream import PuzzleStream
from tilery.system.callers import public_call

_SIDE = SizeOption(
    "",
    read_side("Killer", 4, MAX_SIZE),
    "The number of rows and columns.",
    usual="9, or a layout's",
    flags=(),
)
Side = Annotated[int | None, _SIDE]


class KillerOptions(ClueOptions, MakerOptions, total=False):
    size: Annotated[RangeLike, SIZE.but(help="The sizes that a cage may have.", default="2..5")]
    symmetry: Symmetry
    diagonals: Annotated[bool, DIAGONALS]
    jigsaw: Annotated[bool, Option("Layout", SWITCH, "Draw a jigsaw layout in place of the usual boxes.")]
    layout: OwnLayouts
    timeout: Annotated[float | None, SIZED_TIMEOUT]


@public_call
def killers(count: Count, board: Side = None, **options: Unpack[KillerOptions]) -> PuzzleStream[Killer]:
    """`count` Killer sudoku of each grade, each with exactly one solution. They do not depend on `threads`.

    The cages are shaped to give one solution, so `exact` is False. There are no clues unless `clues` or
    `clue_places` asks for some. Without a `difficulty`, a `score` or `needs`, a puzzle is easy or medium.
    """
    settings, size = read_options(KillerOptions, options), _SIDE.read(board, "board")
    own, diagonals = own_layouts(settings, size)
    size = size or (DEFAULT_SIZE if settings.clue_places is None else len(settings.clue_places))
    sizes = [_SIDE.read(each, "board") for each in [layout.size for layout in own] or [size]]
    plan = LayoutPlan(sizes[0], diagonals)
    if settings.jigsaw and own:
        raise InputError("`jigsaw` draws a layout and `layout` gives one: keep one of them")
    if settings.jigsaw:
        rule = Rule(symmetries=settings.symmetry or ())
        plan = LayoutPlan(size, diagonals, rule, approximate=settings.approximate, sweeps=settings.sweeps)
    elif settings.approximate or settings.sweeps:
        raise InputError(
            f"`{'sweeps' if settings.sweeps else 'approximate'}` needs `jigsaw`: no other layout is drawn"
        )
    elif not own and not has_boxes(size):
        raise InputError(f"a sudoku of size {size} has no usual boxes: add `jigsaw`, or give a `layout`")
    layouts = [layout.regions for layout in own] or [usual_boxes(size)] * (not settings.jigsaw)
    start = plan_puzzles(with_sized_timeout(settings, max(sizes)), plan, layouts, count)
    blanks = [_blank(each, diagonals, settings) for each in sizes]
    return PuzzleStream(start, blanks, count * len(settings.difficulty or [None]))


def _blank(size: int, diagonals: bool, settings: Settings) -> Killer:
    """A Killer that a format or a page can hold only if it can hold those that are made."""
    rows = np.indices((size, size))[0]
    cages, clues = rows + 1, np.zeros_like(rows)
    cages[0, 0] = 1 not in settings.size
    clues[0, 0] = bool(settings.clues) or settings.clue_places is not None
    regions = rows if settings.jigsaw or settings.layout else usual_boxes(size)
    return Killer(cages, [size] * len(np.unique(cages)), regions=regions, clues=clues, diagonals=diagonals)


@public_call
def killer(board: Side = None, **options: Unpack[KillerOptions]) -> Killer:
    """One Killer sudoku: the first of `killers` with the same options.

    >>> killer(9, seed=1, difficulty="hard", symmetry="half-turn").difficulty
    'hard'
    """
    return next(killers(1, board, **options))
