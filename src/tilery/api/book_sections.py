"""The puzzles of a book's sections: read from files or made, and never the same twice."""

from __future__ import annotations

import inspect
import itertools
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from tilery.api.fillominoes import fillominoes
from tilery.api.jigsaws import jigsaws
from tilery.api.puzzle import Puzzle
from tilery.api.puzzle_files import SOLVE_SECONDS
from tilery.api.puzzles import read_puzzles
from tilery.api.wishes import make_wishes
from tilery.formats.boards import parse_board
from tilery.formats.book_file import Keywords, at_keys
from tilery.model.book import Section
from tilery.model.errors import InputError, TileryError
from tilery.model.puzzle import DIFFICULTIES
from tilery.puzzles.jigsaw.maker import DEFAULT_SIZE
from tilery.puzzles.wishes import Distinct
from tilery.system.inputs import note_input
from tilery.system.resources import Reporter, Resources, heard_by

MAKERS: dict[str, Callable[..., Iterator[Puzzle]]] = {"jigsaw": jigsaws, "fillomino": fillominoes}
KEYWORDS: dict[str, Keywords] = {
    kind: {name: each for name, each in inspect.signature(maker).parameters.items() if name != "count"}
    for kind, maker in MAKERS.items()
}
PATIENCE = 500  # so many repeats in a row show that a section has run out of layouts
LEAST_BATCH = 16  # of the puzzles made to replace repeats


class Used:
    """The puzzles and layouts that a book has so far. The layout of a Fillomino is that of its solution."""

    def __init__(self) -> None:
        self._puzzles: dict[Puzzle, str] = {}
        self._layouts: dict[object, str] = {}

    def copy(self) -> Used:
        other = Used()
        other._puzzles, other._layouts = dict(self._puzzles), dict(self._layouts)
        return other

    def add(self, puzzle: Puzzle, place: str, distinct: bool) -> str | None:
        """Note the puzzle as standing at `place`; or, if it is not new, say what it repeats."""
        regions = puzzle._regions()
        assert regions is not None
        layout = puzzle.kind, Distinct.key(regions)
        if puzzle in self._puzzles:
            return f"is the same as {self._puzzles[puzzle]}"
        if distinct and layout in self._layouts:
            return f"has the layout of {self._layouts[layout]}; to allow that, write distinct = false"
        self._puzzles[puzzle] = place
        self._layouts.setdefault(layout, place)
        return None


def read_section(section: Section, used: Used, resources: Resources) -> list[Puzzle]:
    """The puzzles of a section's file. Each is solved again, since its clues may have been edited."""
    assert section.file is not None
    puzzles = []
    with at_keys("file"):
        for number, given in enumerate(read_puzzles(section.file), 1):
            verdict = given.solve(timeout=SOLVE_SECONDS)
            if verdict.status != "unique":
                fault = {"multiple": "has several solutions", "none": "has no solution"}.get(
                    verdict.status, f"could not be solved in {SOLVE_SECONDS:g} s"
                )
                raise InputError(f"puzzle {number} {fault}")
            if given.difficulty and verdict.difficulty not in (None, given.difficulty):
                resources.reporter.notice(
                    f"warning: puzzle {number} of {section.name} is {verdict.difficulty}, "
                    f"not {given.difficulty} as its file says"
                )
            puzzles.append(verdict.solved)
            if repeat := used.add(puzzles[-1], f"puzzle {number} of {section.name}", section.distinct):
                raise InputError(f"puzzle {number} {repeat}")
    return puzzles


class _WorkStarts(BaseException):
    """A maker has passed the checks that need no table. No handler of errors may catch this."""


class _BeforeWork(Reporter):
    def starting(self, task: str) -> None:
        raise _WorkStarts


class Order:
    """The puzzles that one section asks a maker for. Its keys are checked here, and no puzzle is made yet."""

    def __init__(self, section: Section, folder: Path, seed: tuple[int, int], resources: Resources) -> None:
        self.section, self._seed, self._reporter = section, seed, resources.reporter
        self._keywords = KEYWORDS[str(section.kind)]
        self._options: dict[str, Any] = {
            "threads": resources.threads,
            "memory": resources.memory,
            "cache": resources.cache,
        }
        for key, value in section.options.items():
            with at_keys(key):
                self._options[key] = _argument(key, value, str(self._keywords[key].annotation), folder)
        with at_keys("difficulty"):
            self.grades = make_wishes(section.options.get("difficulty")).grades

    def check(self) -> None:
        """Have the maker refuse what it can without a table, and name the keys that are at fault."""
        for grade in self.grades:
            options = self._options | {"difficulty": grade}
            if error := self._refusal(options, _BeforeWork()):
                with at_keys(*self._keys_behind(error, options)):
                    raise error

    def check_with_table(self) -> None:
        """Have the maker open its table, which shows the rest of what it refuses."""
        for grade in self.grades:
            if error := self._refusal(self._options | {"difficulty": grade}, self._reporter):
                with at_keys(*self._general_keys()):
                    raise error

    def _keys_behind(self, error: TileryError, options: Mapping[str, Any]) -> list[str]:
        """A key is at fault if the refusal changes without it."""
        required = [key for key in options if self._keywords[key].default is inspect.Parameter.empty]
        keys = [
            key
            for key in self.section.options
            if key not in required
            and str(self._refusal({k: v for k, v in options.items() if k != key}, _BeforeWork()))
            != str(error)
        ]
        return keys or required or self._general_keys()

    def _general_keys(self) -> list[str]:
        return [key for key in ("board", "size", "sweeps") if key in self.section.options]

    def _refusal(self, options: Mapping[str, Any], reporter: Reporter) -> TileryError | None:
        try:
            with heard_by(reporter), suppress(_WorkStarts):
                self._call(self.section.count, options)
        except TileryError as error:
            return error
        except (TypeError, ValueError, AttributeError):  # TOML has types that no maker expects, such as dates
            return InputError("this is not the kind of value that the key takes")
        return None

    def _call(self, count: int, options: Mapping[str, Any]) -> Iterator[Puzzle]:
        named = dict(options)
        places = [each for each in self._keywords.values() if each.kind is each.POSITIONAL_ONLY]
        unnamed = [named.pop(each.name, each.default) for each in places]
        return MAKERS[str(self.section.kind)](count, *unnamed, **named)

    def shape(self) -> tuple[int, int]:
        """The rows and columns of the grids, or the least that they can be if a drawing decides."""
        options = self._options
        if "board" in options:
            board = options["board"]
            if isinstance(board, int):
                return board, options.get("cols", board)
            return parse_board(board).mask.shape
        size = options.get("size", 2 if options.keys() & {"layout", "given", "begun"} else DEFAULT_SIZE)
        return size, size

    def make(self, used: Used) -> Iterator[Puzzle]:
        """`count` new puzzles of each grade."""
        section = self.section
        for grade in self.grades:
            made = repeats = 0
            for puzzle in self._candidates(grade):
                if used.add(puzzle, section.name, section.distinct) is None:
                    yield puzzle
                    made, repeats = made + 1, 0
                    if made == section.count:
                        break
                elif (repeats := repeats + 1) == PATIENCE:
                    advice = ", or write distinct = false to let layouts repeat" * section.distinct
                    raise TileryError(
                        f"key 'count': found only {made} of {section.count} puzzles that repeat no other in "
                        f"the book: ask for fewer or larger ones{advice}"
                    )

    def _candidates(self, grade: str | None) -> Iterator[Puzzle]:
        """The maker's puzzles, and then further batches without end, each from a seed of its own."""
        own = self.section.options.get("seed")
        seed, place = self._seed if own is None else (own, 0)
        for batch in itertools.count():
            key = [place, (None, *DIFFICULTIES).index(grade), batch]
            drawn = int(np.random.SeedSequence(seed, spawn_key=key).generate_state(1, np.uint64)[0])
            options = self._options | {"difficulty": grade, "seed": drawn if batch or own is None else own}
            with at_keys():
                yield from self._call(LEAST_BATCH if batch else self.section.count, options)


def _argument(key: str, value: Any, annotation: str, folder: Path) -> Any:
    """A value of the book file as the maker takes it. Files are looked for beside the book file."""
    if key == "layout" and isinstance(value, str):
        first, *others = read_puzzles(folder / value, kind="jigsaw")
        if others:
            raise InputError(f"{value} holds {len(others) + 1} layouts, and a section takes one")
        return first
    if "BoardLike" in annotation and isinstance(value, list) and list(map(type, value)) == [int, int]:
        return tuple(value)
    may_be_file = "BoardLike" in annotation or "LabelsLike" in annotation
    if may_be_file and isinstance(value, str) and os.path.isfile(folder / value):  # noqa: PTH113
        note_input(folder / value)
        return folder / value
    return value
