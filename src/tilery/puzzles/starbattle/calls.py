"""The public makers of Star Battles, with their options."""

from dataclasses import replace
from typing import Annotated, Unpack

import numpy as np

from tilery.families.options import SIZE, Count, Symmetry
from tilery.model.options import Option, number, read_options
from tilery.model.ranges import RangeLike
from tilery.puzzles.maker_options import (
    BOARD,
    SIZED_TIMEOUT,
    GradeOptions,
    SeriesOptions,
    read_side,
    with_sized_timeout,
)
from tilery.puzzles.starbattle.maker import plan_puzzles
from tilery.puzzles.starbattle.puzzle import StarBattle, usual_stars
from tilery.puzzles.stream import PuzzleStream
from tilery.system.callers import public_call

MAX_MADE = 14
_SIDE = BOARD(
    replace(read_side("Star Battle", 4, MAX_MADE), placeholder="N"),
    "The number of rows, columns and regions.",
    required=True,
)
Side = Annotated[int, _SIDE]


class StarBattleOptions(GradeOptions, SeriesOptions, total=False):
    stars: Annotated[
        int | None,
        Option(
            "Rule", number(), "The stars in each row, column and region.", usual="1 below size 10, else 2"
        ),
    ]
    size: Annotated[RangeLike, SIZE.but(default="2..")]
    symmetry: Symmetry
    timeout: Annotated[float | None, SIZED_TIMEOUT]


@public_call
def starbattles(count: Count, board: Side, **options: Unpack[StarBattleOptions]) -> PuzzleStream[StarBattle]:
    """`count` Star Battles of each grade, each with exactly one solution. They do not depend on `threads`.

    The regions are shaped to give one solution, so `exact` is False. Without a `difficulty`, a `score` or
    `needs`, a puzzle is easy or medium.
    """
    settings, size = read_options(StarBattleOptions, options), _SIDE.read(board, "board")
    stars = settings.stars or usual_stars(size)
    start = plan_puzzles(with_sized_timeout(settings, size), size, stars, count)
    blank = StarBattle(np.indices((size, size))[0], stars)
    return PuzzleStream(start, [blank], count * len(settings.difficulty or [None]))


@public_call
def starbattle(board: Side, **options: Unpack[StarBattleOptions]) -> StarBattle:
    """One Star Battle: the first of `starbattles` with the same options.

    >>> starbattle(10, seed=1, difficulty="hard")
    <10x10 starbattle, 2 stars, hard>
    """
    return next(starbattles(1, board, **options))
