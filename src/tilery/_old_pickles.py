"""Families and books as earlier releases pickled them. `_moved.py` leads such pickles here."""

from typing import Any

from tilery.books.book import Book
from tilery.books.sections import Used, blanks_of
from tilery.families.family import Family
from tilery.model.board import Board
from tilery.model.options import Settings
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.system.resources import Resources


class SecondBook(Book):
    """Turns itself into a `Book` when it gets the state that a book of the second release had."""

    def __setstate__(self, old: dict[str, Any]) -> None:
        keys = old["_request"].replace(copyright="", words={})
        self._used = Used()
        for section, source in zip(keys.sections, old["_sources"], strict=True):
            if not section.file:
                section.options = source._options
            section.puzzles = source if section.file else blanks_of(section)
            for puzzle in source if section.file else ():
                self._used.add(puzzle, section.name, distinct=False)
        vars(self).update({name: old[name] for name in ("_name", "seed", "_sections") if name in old})
        self._keys, self._work, self._inputs, self._progress, self._seed_is_new = keys, {}, {}, None, False
        self.__class__ = Book  # type: ignore[assignment]
        self._start = self._open_tables


def family(board: Board, old: Settings, resources: Resources) -> Family:
    """The family whose rule had these fields in the first release."""
    rule = Rule(
        sizes=old.sizes,
        regions=None if old.regions is None else Range.of(old.regions),
        fillomino=old.fillomino,
        pieces=old.pieces,
        copies=(Range.of(1),) * len(old.pieces) if old.once else (),
        symmetries=(old.symmetry,) if old.symmetry else (),
    )
    return Family(board, rule, resources)
