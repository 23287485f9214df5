"""The public makers of jigsaw sudoku and of their layouts, with their options."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Unpack

from numpy.typing import ArrayLike

from tilery.families.options import Count, GivenOptions, NoCuts, Symmetry, Walls, given_grids, with_givens
from tilery.families.tiling import Batches, Tiling, TilingStream
from tilery.formats.text import at
from tilery.model.batch import Traits
from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.model.options import SWITCH, Option, Settings, ValueType, numbers, read_options
from tilery.model.ranges import Range, RangeLike
from tilery.model.rule import Rule
from tilery.puzzles.jigsaw import maker
from tilery.puzzles.jigsaw.layouts import LayoutPlan
from tilery.puzzles.jigsaw.puzzle import Jigsaw, Sudoku, bare_layout, default_boxes
from tilery.puzzles.maker_options import SEARCH_TIMEOUT, ClueOptions, MakerOptions, read_side
from tilery.puzzles.stream import PuzzleStream
from tilery.puzzles.writing import puzzle_formats
from tilery.saving.output import Content, Output
from tilery.system.callers import public_call
from tilery.system.files import PathLike

DEFAULT_SIZE = 9
MAX_MADE = 16
_SIDE = read_side("jigsaw", 2, MAX_MADE)
_FILE_NAME = re.compile(r"-|.*\.[A-Za-z]\w*")  # standard input, or a name with an extension


def _checked_size(size: int) -> int:
    return int(_SIDE.read(size, "the size"))


def _read_layouts(value: Any, _name: str) -> list[Sudoku]:
    """The layouts in a file, or the one that a sudoku, a tiling, a grid or a text has."""
    from tilery.puzzles.reading import read_puzzles

    if isinstance(value, Sudoku):
        return [value]
    is_name = isinstance(value, str) and (os.path.exists(value) or _FILE_NAME.fullmatch(value))  # noqa: PTH110
    if is_name or isinstance(value, os.PathLike):
        return [each for each in read_puzzles(value, kind="jigsaw") if isinstance(each, Jigsaw)]
    with at(f"{value!r:.40} is neither a file nor a layout" if isinstance(value, str) else None):
        if (tiling := Tiling(value)).lattice != "square":
            raise InputError(
                f"a jigsaw needs a layout of squares, but this one has the lattice {tiling.lattice}"
            )
        return [bare_layout(tiling.regions)]


class SizeOption(Option):
    """A size that is not given stays None, even if it shows a default, because a drawing may decide it."""

    def read(self, value: Any, name: str) -> Any:
        return None if value is None else super().read(value, name)


_layout = partial(Option, "Layout")
_SIZE_HELP = "The number of rows, columns and regions."
_SIZE = SizeOption("", _SIDE, _SIZE_HELP, usual="9, or a drawing's", flags=())
Size = Annotated[int | None, _SIZE]
DIAGONALS = Option("Rule", SWITCH, "Both long diagonals of a sudoku hold each digit once.")
OwnLayouts = Annotated[
    Tiling | Jigsaw | ArrayLike | PathLike | None,
    _layout(ValueType("FILE", _read_layouts), "Your own layout. With several, the count is for each."),
]


class LayoutOptions(MakerOptions, GivenOptions, total=False):
    symmetry: Symmetry
    walls: Walls
    diagonals: Annotated[bool, DIAGONALS]
    no_bars: Annotated[bool, _layout(SWITCH, "No region is a whole row or column.")]
    no_boxes: Annotated[bool, _layout(SWITCH, "No region is a square.")]
    no_cuts: NoCuts
    perimeter: Annotated[RangeLike, _layout(numbers("perimeter"), "The perimeter of every region: 14..18.")]
    timeout: Annotated[float, SEARCH_TIMEOUT.but(default=5.0)]


class JigsawOptions(ClueOptions, LayoutOptions, total=False):
    layout: OwnLayouts
    mark_given: Annotated[
        bool, _layout(SWITCH, "Pictures mark the regions and parts that were drawn as givens.")
    ]


@public_call
def jigsaw(size: Size = None, **options: Unpack[JigsawOptions]) -> Jigsaw:
    """One jigsaw sudoku: the first of `jigsaws` with the same options.

    >>> jigsaw(6, seed=1, difficulty="hard", symmetry="half-turn").difficulty
    'hard'
    """
    return next(jigsaws(1, size, **options))


@public_call
def jigsaws(count: Count, size: Size = None, **options: Unpack[JigsawOptions]) -> PuzzleStream[Jigsaw]:
    """`count` jigsaw sudoku of each grade, each with exactly one solution. They do not depend on `threads`.

    Layouts are drawn as by `jigsaw_layouts`, unless `layout` gives them. Without a `difficulty`, a `score` or
    `needs`, a puzzle is easy or medium.
    """
    settings = read_options(JigsawOptions, options)
    layouts, diagonals = own_layouts(settings, size)
    places = settings.clue_places
    if size is None and places is not None and settings.given is settings.begun is None and not layouts:
        size = len(places)
    plan = _layout_plan(settings, size, diagonals)
    if settings.mark_given and not plan.rule.givens.open:
        raise InputError(
            "`mark_given` has nothing to mark: draw a region with `given`, or a part with `begun`"
        )
    plan = replace(plan, mark_given=settings.mark_given)
    sizes = [layout.size for layout in layouts] or [plan.size]
    start = (maker.plan_on_own_layouts if layouts else maker.plan_puzzles)(settings, plan, count)
    blank_of = {
        each: replace(bare_layout(default_boxes(each), diagonals=plan.diagonals), motif=plan.motif)
        for each in set(sizes)
    }
    return PuzzleStream(start, [blank_of[each] for each in sizes], count * len(settings.difficulty or [None]))


@public_call
def jigsaw_layouts(
    count: Count,
    size: Annotated[int | None, _SIZE.but(default=DEFAULT_SIZE)] = None,
    **options: Unpack[LayoutOptions],
) -> TilingStream:
    """`count` layouts, drawn uniformly from those that obey the options and can be filled with digits.

    The draw is exact up to size 9, unless it is `approximate`. From 10 to 16 it is by the chain. The `size`
    is that of the givens if they are drawn in a grid, and otherwise 9.
    """
    settings = read_options(LayoutOptions, options)
    return _Layouts(settings, _layout_plan(settings, size, settings.diagonals), count)


def own_layouts(settings: Settings, size: int | None) -> tuple[list[Sudoku], bool]:
    """The layouts of `layout`, which must have the `size` if one is given, and whether diagonals count."""
    layouts = settings.layout or []
    if len(rules := {settings.diagonals or layout.diagonals for layout in layouts}) > 1:
        raise InputError("only some of these layouts have diagonals: split the file, or add `diagonals`")
    for layout in layouts:
        if size not in (None, _checked_size(layout.size)):
            raise InputError(f"the layout has size {layout.size}, not {size}")
    return layouts, settings.diagonals or any(rules)


def _layout_plan(settings: Settings, size: int | None, diagonals: bool) -> LayoutPlan:
    """The plan that the settings of `LayoutOptions` make. Without a `size`, a drawing may decide it."""
    drawn = given_grids(settings)
    settings, grids = settings.replace(**drawn), list(drawn.values())
    for grid in grids:
        if not grid.labels:
            raise InputError(f"{grid.source} is empty: draw a region in it with a letter, or leave it out")
    size = _checked_size(size or (grids[0].shape[0] if grids else DEFAULT_SIZE))
    rule = Rule(symmetries=settings.symmetry or (), walls=settings.walls)
    return LayoutPlan(
        size,
        diagonals,
        with_givens(rule, Board(size, size), settings),
        settings.no_bars,
        settings.no_boxes,
        settings.no_cuts,
        settings.perimeter or Range(),
        settings.approximate,
        settings.sweeps,
    )


class _Layouts(TilingStream):
    """Layouts are written as tilings, or as empty puzzles where the format or the diagonals need that."""

    def __init__(self, settings: Settings, plan: LayoutPlan, count: int) -> None:
        start, self._diagonals = maker.plan_layouts(settings, plan, count), plan.diagonals
        self._blank = bare_layout(default_boxes(plan.size), diagonals=self._diagonals)
        self.formats = tuple(dict.fromkeys((*puzzle_formats("jigsaw"), *TilingStream.formats)))
        traits, board = Traits(givens=plan.rule.givens), Board(plan.size, plan.size)
        super().__init__(lambda: Batches(start(), count), count, traits, board, lambda: not plan.by_chain)

    def _written_as(self, output: Output) -> Content:
        as_tilings = output.format in TilingStream.formats and not self._diagonals
        if as_tilings or output.is_picture or output.format not in puzzle_formats("jigsaw"):
            return self
        if output.format == "html" or output.style.solutions is not None:
            raise InputError("layouts have no clues, so they make no .html page and take no `solutions`")
        return PuzzleStream(
            lambda: (bare_layout(each.regions, each.exact, self._diagonals) for each in self),
            [self._blank],
            self._copies,
        )

    def _figures(self, output: Output) -> Iterator[Figure]:
        return (replace(figure, diagonals=self._diagonals) for figure in super()._figures(output))
