"""The options that the makers of all kinds share."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any, TypedDict

from tilery.families.options import Approximate, DrawSeed, Sweeps
from tilery.formats.boards import BoardLike
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import InputError, LimitError
from tilery.model.numbers import whole_number
from tilery.model.options import MAP_NAMES, SECONDS, SWITCH, Option, Settings, ValueType, numbers, some_of
from tilery.model.ranges import RangeLike
from tilery.puzzles.places import read_places
from tilery.puzzles.repeats import Excluded, read_excluded
from tilery.system.resources import WorkOptions


def _read_grades(value: object, _name: str) -> tuple[str, ...]:
    grades = some_of(value or "", "difficulty", DIFFICULTIES)
    for grade in grades:
        if grades.count(grade) > 1:  # A grade has one stream of puzzles, which would come twice.
            raise InputError(f"`difficulty` names {grade} twice: name it once, and ask for more puzzles")
    return grades


CLUES = partial(Option, "Grade and clues")
BOARD = partial(Option, "", flags=())  # a maker's second option, which is the argument of its command
SEARCH_TIMEOUT = Option("Work", SECONDS, "Give up if nothing has been found by then; inf for never.")
SIZED_TIMEOUT = SEARCH_TIMEOUT.but(usual="2 for size 4, rising to 33 for size 10")
_GRADES = ValueType("GRADES", _read_grades, words=DIFFICULTIES, several=True)
_EXCLUDE = Option(
    "Random draws",
    ValueType("FILE", read_excluded),
    "No puzzle has the regions of one in this file, even turned or flipped.",
    repeats=True,
)


class SeriesOptions(WorkOptions, total=False):
    """The options of anything that makes puzzles or their layouts."""

    seed: DrawSeed
    distinct: Annotated[
        bool, Option("Random draws", SWITCH, "No two puzzles have the same regions, even turned or flipped.")
    ]
    exclude: Annotated[Excluded | Iterable[Excluded] | None, _EXCLUDE]


class MakerOptions(SeriesOptions, total=False):
    """The options of a maker that draws tilings from a family."""

    approximate: Approximate
    sweeps: Sweeps


class GradeOptions(TypedDict, total=False):
    """The options that choose the solving path."""

    difficulty: Annotated[
        str | Sequence[str] | None,
        CLUES(
            _GRADES,
            f"The grade: {', '.join(DIFFICULTIES)}. With several, such as easy,hard, the count is for each.",
        ),
    ]
    score: Annotated[
        RangeLike, CLUES(numbers("score", 0), "The effort of the solving path, such as 80..120.")
    ]
    needs: Annotated[
        str | Sequence[str] | None,
        CLUES(
            ValueType("TECHNIQUES", several=True),
            "The solving path uses each of these, written with hyphens or spaces.",
            repeats=True,
        ),
    ]


class ClueOptions(GradeOptions, total=False):
    """The options that also choose the clues. `clues.py` makes a plan from them."""

    clues: Annotated[RangeLike, CLUES(numbers("number of clues", 0), "The number of clues, such as 24..28.")]
    clue_symmetry: Annotated[
        str | Sequence[str] | None,
        CLUES(MAP_NAMES, f"The places of the clues are unchanged by: {', '.join(MAP_NAMES.words)}."),
    ]
    clue_places: Annotated[
        BoardLike | None,
        CLUES(
            ValueType("FILE", read_places), "Clues stand exactly on the # and the numbers of this drawing."
        ),
    ]


def read_side(noun: str, least: int, most: int) -> ValueType:
    """The side of a square grid, which may be written as 9 or 9x9. A sentence calls the puzzle `noun`."""

    def read(value: Any, _name: str) -> int:
        if isinstance(value, str):
            if not (side := re.fullmatch(r"\s*([-+]?[0-9]{1,18})\s*(?:[xX×*]\s*\1\s*)?", value)):
                raise InputError(f"a {noun} is square: give its size as 9 or 9x9, not {value[:40]!r}")
            value = int(side[1])
        if whole_number(value, "the size") > most:
            raise LimitError(f"{noun}s can be made up to size {most}, not {value}")
        if value < least:
            raise InputError(f"a {noun} has size {least} or more, not {value}")
        return int(value)

    return ValueType("[N]", read)


def with_sized_timeout(settings: Settings, size: int) -> Settings:
    """The settings with the usual value of SIZED_TIMEOUT. On a small grid a vain search soon shows."""
    return settings.replace(timeout=settings.timeout or size**3 // 30)
