"""Puzzles to and from text: tells the formats and the kinds of puzzle apart, and hands each to its reader.

A kind of puzzle is a module that offers `read_code`, `WRITERS` and `LINK`.
"""

from __future__ import annotations

import re
from typing import Any

from ..model.errors import InputError, TileryError
from ..model.labels import components
from ..model.puzzle import KINDS, PuzzleRecord
from . import fillomino
from . import jigsaw_codes as jigsaw
from .base import Found, at_line
from .puzzle_grids import read_typed
from .puzzle_json import JSON_START, take_json

_MODULES: dict[str, Any] = {"jigsaw": jigsaw, "fillomino": fillomino}

_LINK = re.compile(r"(?:https?://|www\.)[^\s\"'<>()\[\]]+", re.IGNORECASE)
_REMARK = re.compile(r"\s(?:#|//)(?:\s.*)?$")
_PADDING = " \t,;\"'“”‘’<>`"


def parse_puzzles(text: str, kind: str | None = None) -> list[PuzzleRecord]:
    """The puzzles in `text`, in any mix of formats. `kind` settles what a plain grid is."""
    if kind not in (None, *KINDS):
        raise InputError(f"unknown kind of puzzle {kind!r}: choose from {', '.join(KINDS)}")
    if saved := fillomino.read_document(text):
        found = [(1, puzzle) for puzzle in saved]
    else:
        found, rest = take_json(text, kind)
        found = sorted(found + _read_lines(rest.split("\n"), kind), key=lambda item: item[0])
    if not found:
        raise InputError("there is no puzzle in the input")
    for line, puzzle in found:
        if kind not in (None, puzzle.kind):
            raise InputError(f"line {line}: this is a {puzzle.kind}, not a {kind}")
    return [puzzle for _, puzzle in found]


def holds_puzzles(text: str) -> bool:
    """Whether `text` is best taken as puzzles, and not as plain tilings."""
    if JSON_START.search(text):
        return bool(re.search(r'(?i)"(?:clues|grid|problem)"\s*:', text))
    if re.search(
        r"(?i)://|www\.|sumocue|pzprv3|fpuz|N4Ig|^\W?[0-9]+(?:x[0-9]+)?[a-z0-9]{0,15}:\w", text, re.M
    ):
        return True
    try:
        puzzles = parse_puzzles(text)
    except TileryError:
        return False
    return any(_is_no_tiling(puzzle) for puzzle in puzzles)


def _is_no_tiling(puzzle: PuzzleRecord) -> bool:
    if puzzle.kind == "jigsaw":
        return bool(puzzle.clues.any())
    # A tiling may have numbers for labels and dots for holes, but each label is one connected region.
    cells = puzzle.clues - 1
    return bool(components(cells).max() >= len(set(cells[cells >= 0].tolist())) or (puzzle.clues < 0).any())


def _read_lines(lines: list[str], kind: str | None) -> list[Found]:
    """Take out the lines that are whole puzzles, and read the rest as grids."""
    found: list[Found] = []
    for index, line in enumerate(lines):
        bare = line.strip(_PADDING)
        if bare.startswith(("#", "//")):
            lines[index] = line if _LINK.search(line) is None else "// "
            continue
        with at_line(index + 1):
            puzzle = _read_code(bare)
        if puzzle:
            found.append((index + 1, puzzle))
        if puzzle or _LINK.search(bare):  # any other link is a title that names its source
            lines[index] = ""
    return found + read_typed(lines, kind)


def _read_code(line: str) -> PuzzleRecord | None:
    line = _REMARK.sub("", line).strip(_PADDING)
    link = _LINK.search(line)
    for text in dict.fromkeys([line, link[0] if link else line]):
        for module in _MODULES.values():
            if puzzle := module.read_code(text):
                return puzzle  # type: ignore[no-any-return]
    if link and link[0] == line:
        raise InputError("this is not a link to f-puzzles, SudokuPad, SudokuWiki or a puzz.link Fillomino")
    return None
