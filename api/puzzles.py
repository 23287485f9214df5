"""Making jigsaw sudoku, and reading puzzles of either kind."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypedDict, Unpack

from numpy.typing import ArrayLike

from ..formats.text import decode, read_text
from ..model.errors import TileryError
from ..model.ranges import RangeLike, parse_range
from ..puzzles import exchange
from ..puzzles.base import Puzzle as Puzzle
from ..puzzles.base import Verdict as Verdict
from ..puzzles.jigsaw.generate import DEFAULT_SIZE, SEARCH_SECONDS, Request, draw_layouts, make_puzzles
from ..puzzles.jigsaw.puzzle import Jigsaw as Jigsaw
from ..puzzles.jigsaw.puzzle import as_layout
from ..puzzles.jigsaw.shapes import Shapes
from ..sampler.draw import Seed
from ..system.files import PathLike, name_of
from ..system.resources import make_resources
from .tiling import Tiling, tilings_of


class _Options(TypedDict, total=False):
    seed: Seed
    difficulty: str | None
    symmetry: str | None
    clue_symmetry: str | None
    layout: Tiling | Jigsaw | ArrayLike | None
    no_bars: bool
    no_boxes: bool
    no_cuts: bool
    perimeter: RangeLike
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
    difficulty: str | None = None,
    symmetry: str | None = None,
    clue_symmetry: str | None = None,
    layout: Tiling | Jigsaw | ArrayLike | None = None,
    no_bars: bool = False,
    no_boxes: bool = False,
    no_cuts: bool = False,
    perimeter: RangeLike = None,
    approximate: bool = False,
    sweeps: int | None = None,
    timeout: float = SEARCH_SECONDS,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
) -> Iterator[Jigsaw]:
    """`count` jigsaw sudoku, each with exactly one solution; they do not depend on `threads`.

    Layouts are drawn as by `jigsaw_layouts`, unless `layout` gives one. `size` is 9, or that of `layout`.
    `difficulty` is easy, medium, hard or expert; without it, a puzzle is easy or medium. `clue_symmetry` is
    half-turn, quarter-turn, mirror or diagonal.
    """
    shapes = Shapes(bool(no_bars), bool(no_boxes), bool(no_cuts), parse_range(perimeter, "perimeter"))
    own = [] if layout is None else [layout.regions if isinstance(layout, Jigsaw) else Tiling(layout).regions]
    layouts = [as_layout(regions) for regions in own]
    request = Request(
        size, difficulty, symmetry, clue_symmetry, shapes, layouts, approximate, sweeps, timeout
    )
    return make_puzzles(request, count, seed, make_resources(threads=threads, memory=memory, cache=cache))


def jigsaw_layouts(
    count: int,
    size: int = DEFAULT_SIZE,
    *,
    seed: Seed = None,
    symmetry: str | None = None,
    no_bars: bool = False,
    no_boxes: bool = False,
    no_cuts: bool = False,
    perimeter: RangeLike = None,
    approximate: bool = False,
    sweeps: int | None = None,
    timeout: float = SEARCH_SECONDS,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
) -> Iterator[Tiling]:
    """`count` layouts, drawn uniformly from those that have a filling, `symmetry` and the right shapes.

    The draw is exact up to size 9; `approximate` reaches 16. `no_bars` rules out a region that is a whole row
    or column, `no_boxes` a square region, and `no_cuts` a straight wall from rim to rim. `perimeter`, such as
    "14..18", bounds that of every region. The search fails if it has found nothing after `timeout` seconds.
    """
    shapes = Shapes(bool(no_bars), bool(no_boxes), bool(no_cuts), parse_range(perimeter, "perimeter"))
    request = Request(
        size, symmetry=symmetry, shapes=shapes, approximate=approximate, sweeps=sweeps, timeout=timeout
    )
    batches = draw_layouts(request, count, seed, make_resources(threads=threads, memory=memory, cache=cache))
    return (tiling for batch in batches for tiling in tilings_of(batch, numbered=False))


def parse_puzzles(text: str | bytes, *, kind: str | None = None) -> list[Puzzle]:
    """The puzzles in `text`, in any mix of the formats that `tilery solve` reads; at least one.

    `kind`, "jigsaw" or "fillomino", says what a plain grid is; without it, that is told from its looks.

    >>> parse_puzzles("..43...1.2......AAABABBBCCDDCCDD")
    [<4x4 jigsaw, 4 clues>]
    """
    data = text if isinstance(text, bytes) else text.encode(errors="replace")
    return exchange.parse_puzzles(decode(data), kind)


def read_puzzles(path: PathLike, *, kind: str | None = None) -> list[Puzzle]:
    """The same for a file. `-` is standard input."""
    text = read_text(path)
    try:
        return exchange.parse_puzzles(text, kind)
    except TileryError as error:
        raise type(error)(f"{name_of(path)}: {error}") from None
