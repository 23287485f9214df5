"""Puzzles as text, in every format."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from ..model.errors import InputError, TileryError
from ..model.puzzle import PuzzleRecord
from . import fillomino, jigsaw_codes
from .box_writers import text_drawing

WRITERS: dict[str, dict[str, Callable[[Any], str]]] = {
    "jigsaw": jigsaw_codes.WRITERS,
    "fillomino": fillomino.WRITERS,
}
FORMATS = ("text", "jsonl", *{**WRITERS["jigsaw"], **WRITERS["fillomino"]})
MANY_LINES = ("text", "grid", "puzzlekit")  # the formats in which a blank line parts two puzzles


def check_format(kind: str, format: str) -> None:
    known = ["text", "jsonl", *WRITERS[kind]]
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(known)}")
    if format not in known:
        raise TileryError(f"the {format} format has no {kind} puzzles: choose from {', '.join(known)}")


def write_puzzle(puzzle: PuzzleRecord, format: str) -> str:
    """`puzzle` in `format`, with no final newline."""
    check_format(puzzle.kind, format)
    if format == "text":
        return text_drawing(puzzle._drawing(False))
    if format == "jsonl":
        return json.dumps(puzzle.as_json(), separators=(",", ":"))
    return WRITERS[puzzle.kind][format](puzzle)


def playable_link(puzzle: PuzzleRecord) -> str:
    """Where `puzzle` can be played on the web; empty if the site cannot hold it."""
    try:
        return write_puzzle(puzzle, "sudokupad" if puzzle.kind == "jigsaw" else "puzzlink")
    except TileryError:
        return ""


def heading(puzzle: PuzzleRecord) -> str:
    """One line about `puzzle`."""
    return _printable(f"{puzzle.title}: {puzzle._summary()}" if puzzle.title else puzzle._summary())


def _printable(text: str) -> str:
    """Control characters from a file must not reach a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def described_drawing(puzzle: PuzzleRecord, with_solution: bool) -> str:
    needs = f" ({', '.join(puzzle.techniques)})" if puzzle.techniques else ""
    lines = [
        heading(puzzle) + _printable(needs) + ", approximate" * (puzzle.exact is False),
        write_puzzle(puzzle, "text"),
    ]
    if with_solution and puzzle.solution is not None:
        lines += ["solution:", text_drawing(puzzle._drawing(True))]
    return "\n".join(lines)
