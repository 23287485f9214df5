"""The JSON of f-puzzles, and the f-puzzles and SudokuPad links that carry it."""

from __future__ import annotations

import json
import re
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from ...model.errors import InputError
from ...model.jigsaw import JigsawRecord, check_size, default_boxes
from ...model.puzzle import as_grid
from ..base import cell_name, decode_json
from . import lzstring

_SITES = r"(?:https?://)?(?:[\w-]+\.)*(?:f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com)/"
_LINK = re.compile(_SITES + r"(.*)", re.IGNORECASE)
_PAYLOAD = re.compile(
    r"(?:(?:^|/|puzzleid=)fpuz(?:zles)?|[?&]load=(?:fpuz(?:zles)?)?)([^?&#]*)", re.IGNORECASE
)
_BARE_PAYLOAD = re.compile(r"(?:fpuz(?:zles)?)?(N4Ig[\w+/=% -]{8,})")  # N4Ig is a compressed {"

# Every other key adds a rule, or a drawing that stands for one.
_HARMLESS_KEYS = {
    *("size", "grid", "solution", "title", "author", "ruleset"),
    *("successMessage", "highlightConflicts", "disabledlogic", "truecandidatesoptions"),
}


def read_link(text: str) -> JigsawRecord | None:
    if link := _LINK.fullmatch(text):
        found = _PAYLOAD.search(link[1])
        if not found:
            raise InputError(
                "this link does not hold its puzzle in f-puzzles form (a short link is only a key on the "
                "site's server): export the long link or the JSON"
            )
    elif not (found := _BARE_PAYLOAD.fullmatch(text)):
        return None
    # A link that went through a form has spaces for pluses; lz-string's URL flavour has - for /.
    letters = unquote(found[1].rstrip(".,!")).replace(" ", "+").replace("-", "/")
    fields, _ = decode_json(lzstring.decompress(letters).lstrip())
    if not isinstance(fields, dict):
        raise InputError("the link holds no puzzle")
    return read_fields(fields)


def read_fields(fields: dict[str, Any]) -> JigsawRecord:
    if extra := [key[:40] for key, value in fields.items() if value and key not in _HARMLESS_KEYS]:
        raise extra_rules(", ".join(map(repr, extra[:5])))
    grid = fields.get("grid")
    if not isinstance(grid, list) or not all(isinstance(row, list) and len(row) == len(grid) for row in grid):
        raise InputError('"grid" must be a square list of rows')
    size = len(grid)
    check_size(size)
    if fields.get("size", size) != size:
        raise InputError(f'"size" disagrees with the {size} rows of "grid"')
    regions, clues = default_boxes(size), [[0] * size for _ in grid]
    for row, col in np.ndindex(size, size):
        cell = grid[row][col]
        if not isinstance(cell, dict):
            raise InputError(f'{cell_name(row, col)} of "grid" is not an object')
        if cell.get("givenPencilMarks"):
            raise extra_rules(f"given pencil marks in {cell_name(row, col)}")
        region = cell.get("region", regions[row][col])
        regions[row][col] = -1 if region is None else region
        if cell.get("given"):
            clues[row][col] = _number(cell.get("value") or 0)
    solution, title = _solution(fields.get("solution"), size), fields.get("title") or None
    return JigsawRecord(as_grid(clues, "givens"), as_grid(regions, "regions"), solution=solution, title=title)


def _number(value: Any) -> Any:
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,2}", value) else value


def _solution(given: Any, size: int) -> Any:
    """The stored solution, if it is a whole one; setters may store only some of its digits."""
    digits = [_number(digit) for digit in given] if isinstance(given, list | str) else []
    whole = len(digits) == size * size and all(isinstance(digit, int) and digit > 0 for digit in digits)
    return [digits[start : start + size] for start in range(0, size * size, size)] if whole else None


def extra_rules(which: str) -> InputError:
    return InputError(f"this puzzle has extra rules ({which}); only plain jigsaw sudoku can be read")


def _payload(puzzle: JigsawRecord, with_solution: bool) -> str:
    grid = [
        [
            {"region": region, "value": clue, "given": True} if clue else {"region": region}
            for region, clue in zip(regions, clues, strict=True)
        ]
        for regions, clues in zip(puzzle.regions.tolist(), puzzle.clues.tolist(), strict=True)
    ]
    fields: dict[str, Any] = {"size": puzzle.size, "grid": grid}
    if puzzle.title:
        fields["title"] = puzzle.title
    if puzzle.solution is not None and with_solution:
        fields["solution"] = puzzle.solution.ravel().tolist()
    return lzstring.compress(json.dumps(fields, separators=(",", ":")))


def write_fpuzzles(puzzle: JigsawRecord) -> str:
    return "https://www.f-puzzles.com/?load=" + _payload(puzzle, True)


def write_sudokupad(puzzle: JigsawRecord) -> str:
    # SudokuPad reads a stored digit above 9 as "?", and would then reject the right answer.
    return "https://sudokupad.app/fpuzzles" + quote(_payload(puzzle, puzzle.size <= 9), safe="")
