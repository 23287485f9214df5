"""The options that both makers of puzzles take, as users give them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from tilery.formats.boards import BoardLike, parse_board
from tilery.model.errors import InputError
from tilery.model.puzzle import check_difficulty
from tilery.model.ranges import RangeLike, parse_range
from tilery.puzzles.wishes import Wishes

Grades = str | Sequence[str] | None


class WishOptions(TypedDict, total=False):
    difficulty: Grades
    clue_symmetry: str | None
    clues: RangeLike
    clue_places: BoardLike | None
    distinct: bool


def make_wishes(
    difficulty: Grades = None,
    clue_symmetry: str | None = None,
    clues: RangeLike = None,
    clue_places: BoardLike | None = None,
    distinct: bool = False,
) -> Wishes:
    try:
        places = None if clue_places is None else parse_board(clue_places)
    except InputError as error:
        raise InputError(
            f"`clue_places` takes a drawing with # for a clue and . for a blank: {error}"
        ) from None
    return Wishes(
        (None,) if difficulty is None else _grades(difficulty),
        clue_symmetry,
        None if clues is None else parse_range(clues, "number of clues", least=0),
        places,
        bool(distinct),
    )


def _grades(difficulty: str | Sequence[str]) -> tuple[str, ...]:
    names = difficulty if isinstance(difficulty, list | tuple) else str(difficulty).split(",")
    grades = tuple(str(name).strip().lower() for name in names or [""])
    for grade in grades:
        check_difficulty(grade)
        if grades.count(grade) > 1:  # a grade has one stream of puzzles, which would come twice
            raise InputError(f"`difficulty` names {grade} twice: name it once, and ask for more puzzles")
    return grades
