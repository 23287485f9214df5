"""Fillomino's side of `exchange`: plain grids, puzzlekit text, JSON and the save files of puzz.link."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ...counting.errors import InputError
from ...render.figure import UNKNOWN
from ..base import BLANKS, Puzzle, cell_name
from .codes import check_writable, read_puzzlink, read_tatham, write_puzzlink, write_tatham
from .puzzle import HOLE, Fillomino, check_shape

_MARKS = {**dict.fromkeys(BLANKS, 0), "?": UNKNOWN, "x": HOLE, "X": HOLE}
_SAVED_MARKS = {".": 0, "-": UNKNOWN}
_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0+)?")  # a table with gaps often comes back as floats


def read_code(text: str) -> Puzzle | None:
    """The puzzle in a link or an ID, or None if `text` is neither."""
    return read_puzzlink(text) or read_tatham(text)


def read_rows(rows: list[list[str]]) -> Puzzle:
    """The puzzle with these cells, as people type them."""
    check_shape(len(rows), len(rows[0]))
    return Fillomino(np.array([_read_row(tokens, row, _MARKS) for row, tokens in enumerate(rows)]))


def _read_row(tokens: list[str], row: int, marks: dict[str, int]) -> list[int]:
    clues = []
    for col, token in enumerate(tokens):
        if token in marks:
            clues.append(marks[token])
        elif number := _NUMBER.fullmatch(token):
            clues.append(int(number[1]))
        else:
            raise InputError(f"{token[:20]!r} at {cell_name(row, col)} is not a Fillomino clue or a blank")
    return clues


def read_json(fields: dict[str, Any]) -> Puzzle:
    return Fillomino(fields["clues"])


def read_document(text: str) -> list[Puzzle] | None:
    """The puzzle in a pzprv3 save file, without the player's progress; None for any other text."""
    if not re.match(r"\s*pzprv3", text, re.IGNORECASE):
        return None
    lines = [
        (number, part.split())
        for number, line in enumerate(text.lower().split("\n"), 1)
        for part in line.split("/")
        if part.strip()
    ]
    if len(lines) < 4:
        raise InputError(f"line {lines[-1][0]}: the pzprv3 file ends before its type, height and width")
    if lines[1][1] not in (["fillomino"], ["fillomino01"]):
        raise InputError(f"line {lines[1][0]}: the puzzle type is {lines[1][1][0][:30]!r}, not Fillomino")
    rows, cols = (_saved_length(*line) for line in lines[2:4])
    check_shape(rows, cols)
    if len(lines) < 4 + rows:
        raise InputError(f"line {lines[-1][0]}: the pzprv3 file ends before its {rows} rows of clues")
    return [Fillomino(np.array([_saved_row(*lines[4 + row], row, cols) for row in range(rows)]))]


def _saved_length(line: int, tokens: list[str]) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", " ".join(tokens)):
        raise InputError(f"line {line}: expected the height or width, not {' '.join(tokens)[:20]!r}")
    return int(tokens[0])


def _saved_row(line: int, tokens: list[str], row: int, cols: int) -> list[int]:
    if len(tokens) != cols:
        raise InputError(f"line {line} has {len(tokens)} cells, but the width is {cols}")
    try:
        return _read_row(tokens, row, _SAVED_MARKS)
    except InputError as error:
        raise InputError(f"line {line}: {error}") from None


def _tokens(puzzle: Puzzle, blank: str = ".") -> list[list[str]]:
    marks = {0: blank, UNKNOWN: "?", HOLE: "x"}
    return [[marks.get(clue) or str(clue) for clue in row] for row in puzzle.clues.tolist()]


def write_line(puzzle: Puzzle) -> str:
    gap = " " if puzzle.clues.max() > 9 else ""
    return "/".join(gap.join(row) for row in _tokens(puzzle))


def write_grid(puzzle: Puzzle) -> str:
    width = len(str(max(puzzle.clues.max(), 0)))
    return "\n".join(" ".join(token.rjust(width) for token in row) for row in _tokens(puzzle))


def write_puzzlekit(puzzle: Puzzle) -> str:
    check_writable(puzzle, "puzzlekit text")
    rows, cols = puzzle.clues.shape
    return "\n".join([f"{rows} {cols}", *(" ".join(row) for row in _tokens(puzzle, blank="-"))])


WRITERS: dict[str, Callable[[Puzzle], str]] = {
    "line": write_line,
    "grid": write_grid,
    "puzzlekit": write_puzzlekit,
    "tatham": write_tatham,
    "puzzlink": write_puzzlink,
}
LINK = "puzzlink"
