"""Making Fillomino puzzles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Unpack

from tilery.api.puzzle import Fillomino, public
from tilery.api.wishes import Grades, WishOptions, make_wishes
from tilery.formats.boards import BoardLike, parse_board
from tilery.model.numbers import whole_number
from tilery.model.ranges import RangeLike, parse_range
from tilery.puzzles.fillomino.maker import DEFAULT_SIZES, Request, generate
from tilery.sampler.draw import Seed
from tilery.system.resources import make_resources


class _Options(WishOptions, total=False):
    seed: Seed
    size: RangeLike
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
    difficulty: Grades = None,
    clue_symmetry: str | None = None,
    clues: RangeLike = None,
    clue_places: BoardLike | None = None,
    distinct: bool = False,
    clue_every_region: bool = False,
    approximate: bool = False,
    sweeps: int | None = None,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
) -> Iterator[Fillomino]:
    """`count` Fillomino puzzles, each with exactly one solution; they do not depend on `threads`.

    The board is rows and columns, the side of a square, "ROWSxCOLS", a file or a mask. The regions of a
    solution have an allowed `size`. On a small board it is drawn exactly uniformly; on a larger one it is
    shaped for a good puzzle, and `exact` is False. With `approximate` it is nearly uniform on any board.

    `difficulty` is easy, medium, hard or expert, or several of them for `count` puzzles of each. `clues` is
    their number or a range, and `clue_places` a drawing with # for each. `clue_symmetry` is half-turn,
    quarter-turn, mirror or diagonal. `clue_every_region` leaves no region without a clue. With `distinct`,
    no two puzzles share a solution, even turned or flipped.
    """
    if cols is not None or isinstance(board, int):
        board = whole_number(board, "rows"), whole_number(board if cols is None else cols, "columns")
    request = Request(
        parse_board(board),
        parse_range(size),
        make_wishes(difficulty, clue_symmetry, clues, clue_places, distinct),
        clue_every_region,
        approximate,
        sweeps,
    )
    return map(
        public, generate(request, count, seed, make_resources(threads=threads, memory=memory, cache=cache))
    )


def fillomino(board: BoardLike | int, cols: int | None = None, /, **options: Unpack[_Options]) -> Fillomino:
    """One Fillomino puzzle: the first of `fillominoes` with the same options.

    >>> fillomino(10, 10, seed=1, difficulty="hard", clue_symmetry="half-turn").difficulty
    'hard'
    """
    return next(fillominoes(1, board, cols, **options))
