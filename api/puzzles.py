"""Reading puzzles of either kind."""

from __future__ import annotations

from ..formats import detect
from ..formats.text import decode, read_text
from ..model.errors import TileryError
from ..system.files import PathLike, name_of
from .puzzle import Puzzle, public


def parse_puzzles(text: str | bytes, *, kind: str | None = None) -> list[Puzzle]:
    """The puzzles in `text`, in any mix of the formats that `tilery solve` reads; at least one.

    `kind`, "jigsaw" or "fillomino", says what a plain grid is; without it, that is told from its looks.

    >>> parse_puzzles("..43...1.2......AAABABBBCCDDCCDD")
    [<4x4 jigsaw, 4 clues>]
    """
    data = text if isinstance(text, bytes) else text.encode(errors="replace")
    return list(map(public, detect.parse_puzzles(decode(data), kind)))


def read_puzzles(path: PathLike, *, kind: str | None = None) -> list[Puzzle]:
    """The same for a file. `-` is standard input."""
    text = read_text(path)
    try:
        return list(map(public, detect.parse_puzzles(text, kind)))
    except TileryError as error:
        raise type(error)(f"{name_of(path)}: {error}") from None
