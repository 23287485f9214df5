"""The puzzles of a book's sections. They are read from files or made, and none comes twice."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tilery.books.keys import at_keys, maker_keys
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import InputError, TileryError
from tilery.model.options import Settings
from tilery.model.words import counted
from tilery.puzzles.kind import puzzle_kind
from tilery.puzzles.making import child_seed
from tilery.puzzles.puzzle import Puzzle
from tilery.puzzles.reading import read_puzzles
from tilery.puzzles.repeats import Distinct
from tilery.puzzles.stream import SOLVE_SECONDS, PuzzleStream
from tilery.saving.drawing import check_amount
from tilery.saving.output import deferring
from tilery.system.resources import current_reporter

PATIENCE = 500  # So many repeats in a row show that a section has run out of layouts.
SPARE_BATCH = 16  # Puzzles that replace repeats are made so many at a time.


class Used:
    """The puzzles that a book has so far, and their layouts, which may be those of their solutions."""

    def __init__(self) -> None:
        self._puzzles: dict[Puzzle, str] = {}
        self._layouts: dict[object, str] = {}

    def add(self, puzzle: Puzzle, place: str, distinct: bool) -> str | None:
        """Note that the puzzle stands at `place`. If it is not new, say what it repeats instead."""
        regions = puzzle.partition
        layout = puzzle if regions is None else (puzzle.kind, Distinct.key(regions))
        if puzzle in self._puzzles:
            return f"is the same as {self._puzzles[puzzle]}"
        if distinct and layout in self._layouts:
            return f"has the layout of {self._layouts[layout]}; to allow that, write distinct = false"
        self._puzzles[puzzle] = place
        self._layouts.setdefault(layout, place)
        return None


def read_section(section: Settings, used: Used) -> list[Puzzle]:
    """The puzzles of a section's file. Each is solved again, since its clues may have been edited."""
    puzzles = []
    with at_keys("file"):
        for number, given in enumerate(read_puzzles(section.file), 1):
            verdict, name = given._solve(SOLVE_SECONDS), f"puzzle {number} of {section.name}"
            if verdict.status != "unique":
                raise InputError(f"puzzle {number} {verdict._fault(SOLVE_SECONDS)}")
            if verdict._regraded:
                current_reporter().alert(f"warning: {name} {verdict._regraded}")
            puzzles.append(verdict.solved)
            if repeat := used.add(puzzles[-1], name, section.distinct):
                raise InputError(f"puzzle {number} {repeat}")
    return puzzles


def counts_of(section: Settings) -> dict[str | None, int]:
    """The number of puzzles to make of each grade."""
    option = maker_keys(section.kind).get("difficulty")
    with at_keys("difficulty"):
        grades = option and option.read(section.options.get("difficulty"), "difficulty") or (None,)
    if isinstance(section.count, int):
        return dict.fromkeys(grades, section.count)
    if len(section.count) != len(grades):
        named = counted(len(grades), "grade") if grades[0] else "no grade"
        raise InputError(
            f"key 'count' has {counted(len(section.count), 'number')}, but 'difficulty' names {named}"
        )
    return dict(zip(grades, section.count, strict=True))


def _call(section: Settings, options: Mapping[str, Any]) -> PuzzleStream[Puzzle]:
    try:
        return puzzle_kind(section.kind).make(**{"count": 1, **options})
    except TileryError:
        raise
    except (TypeError, ValueError, AttributeError):  # TOML has types that no maker expects, such as dates.
        raise InputError("this is not the kind of value that the key takes") from None


def blanks_of(section: Settings) -> list[Puzzle]:
    """The blank grid of each puzzle that a section makes. The maker refuses what it can without a table."""

    def attempt(options: Mapping[str, Any]) -> PuzzleStream[Puzzle] | TileryError:
        try:
            with deferring():
                return _call(section, options)
        except TileryError as error:
            return error

    total, result = sum(counts_of(section).values()), attempt(section.options)
    if isinstance(result, PuzzleStream):
        with at_keys("count" if len(result._blanks) == 1 else "layout"):
            if len(result._blanks) > 1:
                raise InputError(f"the file holds {len(result._blanks)} layouts, and a section takes one")
            check_amount(total)
        return list(result._blanks) * total
    # A key is at fault if the refusal changes without it.
    required = [key for key in section.options if maker_keys(section.kind)[key].required]
    others = {key: {k: v for k, v in section.options.items() if k != key} for key in section.options}
    keys = [key for key in others if key not in required and str(attempt(others[key])) != str(result)]
    with at_keys(*keys or required or _keys_of_table(section)):
        raise result


def _keys_of_table(section: Settings) -> list[str]:
    return [key for key in ("board", "size", "sweeps") if key in section.options]


def open_table(section: Settings, work: Mapping[str, Any]) -> None:
    """Have the maker of a section open its table, which shows the rest of what it refuses."""
    with at_keys(*_keys_of_table(section)):
        _call(section, {**work, **section.options})._started()


def make_section(
    section: Settings, work: Mapping[str, Any], seed: int, place: int, used: Used, report: Callable[[], None]
) -> Iterator[Puzzle]:
    """New puzzles of each grade by rising score, for the section at a `place` in a book with a `seed`."""
    own = section.options.get("seed")

    def candidates(grade: str | None, count: int) -> Iterator[Puzzle]:
        """The maker's puzzles, and then further batches without end, each from a seed of its own."""
        graded = {"difficulty": grade} if grade else {}
        for batch in itertools.count():
            key = (None, *DIFFICULTIES).index(grade), batch
            if own is None:
                drawn = child_seed(seed, place, *key)
            else:
                drawn = child_seed(own, 0, *key) if batch else own
            more = {"seed": drawn, "count": SPARE_BATCH if batch else count}
            with at_keys():
                yield from _call(section, {**work, **section.options, **more, **graded})

    for grade, count in counts_of(section).items():
        made, repeats = [], 0
        for puzzle in candidates(grade, count):
            if used.add(puzzle, section.name, section.distinct) is None:
                made.append(puzzle)
                repeats = 0
                report()
                if len(made) == count:
                    break
            elif (repeats := repeats + 1) == PATIENCE:
                advice = ", or write distinct = false to let layouts repeat" * section.distinct
                raise TileryError(
                    f"key 'count': found only {len(made)} of {count} puzzles that repeat no other in "
                    f"the book: ask for fewer or larger ones{advice}"
                )
        yield from sorted(made, key=lambda each: (DIFFICULTIES.index(each.difficulty or "easy"), each.score))
