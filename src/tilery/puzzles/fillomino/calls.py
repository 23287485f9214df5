"""The public makers of Fillomino puzzles, with their options."""

from typing import Annotated, Unpack

import numpy as np

from tilery.families.options import SIZE, Count
from tilery.formats.boards import BoardLike, parse_square_board
from tilery.model.options import SWITCH, ValueType, number, read_options
from tilery.model.ranges import RangeLike
from tilery.puzzles.fillomino.maker import DEFAULT_SIZES, plan_puzzles
from tilery.puzzles.fillomino.puzzle import HOLE, Fillomino
from tilery.puzzles.maker_options import BOARD, CLUES, SEARCH_TIMEOUT, ClueOptions, MakerOptions
from tilery.puzzles.stream import PuzzleStream
from tilery.system.callers import public_call

Outline = Annotated[
    BoardLike, BOARD(ValueType("BOARD"), "A board of squares, as for `tilings`.", required=True)
]
Width = Annotated[int | None, BOARD(number(), "The number of columns, if the board is a number of rows.")]


class FillominoOptions(ClueOptions, MakerOptions, total=False):
    size: Annotated[RangeLike, SIZE.but(default=DEFAULT_SIZES)]
    clue_every_region: Annotated[bool, CLUES(SWITCH, "Leave at least one clue in each region.")]
    timeout: Annotated[float | None, SEARCH_TIMEOUT.but(usual="after a fixed amount of work")]


@public_call
def fillominoes(
    count: Count, board: Outline, cols: Width = None, **options: Unpack[FillominoOptions]
) -> PuzzleStream[Fillomino]:
    """`count` Fillomino puzzles of each grade, each with exactly one solution.

    On a small board the solution is drawn exactly uniformly. On a larger one it is shaped for a good puzzle,
    and `exact` is False. With `approximate` it is nearly uniform on any board.
    """
    settings, outline = read_options(FillominoOptions, options), parse_square_board(board, cols)
    blank, copies = Fillomino(np.where(outline.mask, 0, HOLE)), count * len(settings.difficulty or [None])
    return PuzzleStream(plan_puzzles(settings, outline, count), [blank], copies)


@public_call
def fillomino(board: Outline, cols: Width = None, **options: Unpack[FillominoOptions]) -> Fillomino:
    """One Fillomino puzzle: the first of `fillominoes` with the same options.

    >>> fillomino(10, 10, seed=1, difficulty="hard", clue_symmetry="half-turn").difficulty
    'hard'
    """
    return next(fillominoes(1, board, cols, **options))
