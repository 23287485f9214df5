"""Fillomino's side of `exchange`: plain grids, puzzlekit text, JSON and the save files of puzz.link."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..model.errors import InputError, TileryError
from ..model.figure import UNKNOWN
from ..model.fillomino import HOLE, FillominoRecord, check_shape
from ..model.puzzle import PuzzleRecord
from .base import BLANKS, cell_name
from .sites.puzzlink import check_writable, read_puzzlink, read_tatham, write_puzzlink, write_tatham

_MARKS = {**dict.fromkeys(BLANKS, 0), "?": UNKNOWN, "x": HOLE, "X": HOLE}
_SAVED_MARKS = {".": 0, "-": UNKNOWN}
# A table with gaps often comes back as floats, and numpy.savetxt writes 1.2000e+01.
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.0+)?|[0-9](?:\.[0-9]+)?[eE]\+0?[0-8]")


def read_code(text: str) -> PuzzleRecord | None:
    """The puzzle in a link or an ID, or None if `text` is neither."""
    return read_puzzlink(text) or read_tatham(text)


def read_rows(rows: list[list[str]], lines: Sequence[int] = ()) -> PuzzleRecord:
    """The puzzle with these cells, as people type them. An error names its row's entry in `lines`."""
    return _read_cells(rows, lines, _MARKS)


def _read_cells(rows: list[list[str]], lines: Sequence[int], marks: dict[str, int]) -> PuzzleRecord:
    row = 0
    try:
        check_shape(len(rows), len(rows[0]))
        clues = []
        for row, tokens in enumerate(rows):
            clues.append([_read_clue(token, row, col, marks) for col, token in enumerate(tokens)])
        return FillominoRecord(np.array(clues))
    except TileryError as error:
        raise type(error)(f"line {lines[row]}: {error}" if lines else str(error)) from None


def _read_clue(token: str, row: int, col: int, marks: dict[str, int]) -> int:
    if token in marks:
        return marks[token]
    if _NUMBER.fullmatch(token) and float(token).is_integer():
        return int(float(token))
    raise InputError(f"{token[:20]!r} at {cell_name(row, col)} is not a Fillomino clue or a blank")


def read_json(fields: dict[str, Any]) -> PuzzleRecord:
    rows = fields["clues"]
    if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        rows = [[_json_clue(value, r, c) for c, value in enumerate(row)] for r, row in enumerate(rows)]
    return FillominoRecord(rows)


def _json_clue(value: object, row: int, col: int) -> int:
    """Other programs write null for a blank, and numbers as text or with a point."""
    if type(value) is int:
        return value
    return 0 if value is None else _read_clue(str(value).strip(), row, col, _MARKS)


def read_document(text: str) -> list[PuzzleRecord] | None:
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
    numbers, cells = zip(*lines[4 : 4 + rows], strict=True)
    for number, tokens in zip(numbers, cells, strict=True):
        if len(tokens) != cols:
            raise InputError(f"line {number} has {len(tokens)} cells, but the width is {cols}")
    return [_read_cells(list(cells), numbers, _SAVED_MARKS)]


def _saved_length(line: int, tokens: list[str]) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", " ".join(tokens)):
        raise InputError(f"line {line}: expected the height or width, not {' '.join(tokens)[:20]!r}")
    return int(tokens[0])


def _tokens(puzzle: PuzzleRecord, blank: str = ".") -> list[list[str]]:
    marks = {0: blank, UNKNOWN: "?", HOLE: "x"}
    return [[marks.get(clue) or str(clue) for clue in row] for row in puzzle.clues.tolist()]


def _is_wide_column(puzzle: PuzzleRecord) -> bool:
    """Whether a row would be a lone number such as 12, which reads back as two cells."""
    return bool(puzzle.clues.shape[1] == 1 and puzzle.clues.max() > 9)


def _ending(puzzle: PuzzleRecord) -> str:
    """Without a slash, puzzles of one row could read back as the rows of one puzzle."""
    return "/" if len(puzzle.clues) == 1 else ""


def write_line(puzzle: PuzzleRecord) -> str:
    if _is_wide_column(puzzle):
        raise TileryError("the line format cannot hold a single column with a clue above 9")
    gap = " " if puzzle.clues.max() > 9 else ""
    return "/".join(gap.join(row) for row in _tokens(puzzle)) + _ending(puzzle)


def write_grid(puzzle: PuzzleRecord) -> str:
    width = len(str(max(puzzle.clues.max(), 0)))
    rows = "\n".join(" ".join(token.rjust(width) for token in row) for row in _tokens(puzzle))
    return f"{len(puzzle.clues)} 1\n{rows}" if _is_wide_column(puzzle) else rows + _ending(puzzle)


def write_puzzlekit(puzzle: PuzzleRecord) -> str:
    check_writable(puzzle, "puzzlekit text")
    rows, cols = puzzle.clues.shape
    return "\n".join([f"{rows} {cols}", *(" ".join(row) for row in _tokens(puzzle, blank="-"))])


WRITERS: dict[str, Callable[[PuzzleRecord], str]] = {
    "line": write_line,
    "grid": write_grid,
    "puzzlekit": write_puzzlekit,
    "tatham": write_tatham,
    "puzzlink": write_puzzlink,
}
LINK = "puzzlink"
