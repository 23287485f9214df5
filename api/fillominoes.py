"""Making Fillomino puzzles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypedDict, Unpack

from ..formats.boards import BoardLike, parse_board
from ..model.numbers import whole_number
from ..model.ranges import RangeLike, parse_range
from ..puzzles.fillomino.maker import DEFAULT_SIZES, Request, generate
from ..sampler.draw import Seed
from ..system.resources import make_resources
from .puzzle import Fillomino, public


class _Options(TypedDict, total=False):
    seed: Seed
    size: RangeLike
    difficulty: str | None
    clue_symmetry: str | None
    clue_every_region: bool
    approximate: bool
    sweeps: int | None
    threads: int | None
    memory: str | int | None
    cache: bool


def fillominoes(
    count: int,
    board: BoardLike | int,
    cols: int | None = None,
    /,
    *,
    seed: Seed = None,
    size: RangeLike = DEFAULT_SIZES,
    difficulty: str | None = None,
    clue_symmetry: str | None = None,
    clue_every_region: bool = False,
    approximate: bool = False,
    sweeps: int | None = None,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
) -> Iterator[Fillomino]:
    """`count` Fillomino puzzles, each with exactly one solution; they do not depend on `threads`.

    The board is rows and columns, the side of a square, "ROWSxCOLS", a file or a mask. Each solution is drawn
    uniformly from those whose regions have an allowed `size`: exactly, or by a chain if `approximate`.
    `difficulty` is easy, medium, hard or expert; without it, a search removes what clues it can.
    `clue_symmetry` is half-turn, quarter-turn, mirror or diagonal. `clue_every_region` leaves no region
    without a clue.
    """
    if cols is not None or isinstance(board, int):
        board = whole_number(board, "rows"), whole_number(board if cols is None else cols, "columns")
    request = Request(
        parse_board(board),
        parse_range(size),
        difficulty,
        clue_symmetry,
        clue_every_region,
        approximate,
        sweeps,
    )
    return map(
        public, generate(request, count, seed, make_resources(threads=threads, memory=memory, cache=cache))
    )


def fillomino(board: BoardLike | int, cols: int | None = None, /, **options: Unpack[_Options]) -> Fillomino:
    """One Fillomino puzzle: the first of `fillominoes` with the same options.

    >>> fillomino(10, 10, seed=1, difficulty="hard", clue_symmetry="half-turn", approximate=True).difficulty
    'hard'
    """
    return next(fillominoes(1, board, cols, **options))
