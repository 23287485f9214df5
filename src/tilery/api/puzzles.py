"""Reading puzzles of either kind."""

from __future__ import annotations

from tilery.api.puzzle import Puzzle, public
from tilery.formats import puzzle_readers
from tilery.formats.text import at
from tilery.system.files import PathLike, name_of, read_bytes


def parse_puzzles(text: str | bytes, *, kind: str | None = None) -> list[Puzzle]:
    """The puzzles in `text`, in any mix of the formats that `tilery solve` reads; at least one.

    `kind`, "jigsaw" or "fillomino", says what a plain grid is; without it, that is told from its looks.

    >>> parse_puzzles("..43...1.2......AAABABBBCCDDCCDD")
    [<4x4 jigsaw, 4 clues>]
    """
    return list(map(public, puzzle_readers.parse_puzzles(text, kind)))


def read_puzzles(path: PathLike, *, kind: str | None = None) -> list[Puzzle]:
    """The same for a file. `-` is standard input."""
    data = read_bytes(path)
    with at(name_of(path)):
        return parse_puzzles(data, kind=kind)
