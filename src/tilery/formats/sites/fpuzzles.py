"""The JSON of f-puzzles, and the links that carry it, under any site's address."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from tilery.formats.json_values import decode_json, text_of
from tilery.formats.puzzle_cells import extra_rules
from tilery.formats.sites import lzstring
from tilery.model.board import cell_name
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.puzzle import Jigsaw, check_size, default_boxes
from tilery.puzzles.puzzle import as_grid

# N4Ig is a compressed {"
CODE = re.compile(
    r"(?:(?:\S*[/=])?(?i:fpuz(?:zles)?)|\S*[?&]load=|(?=N4Ig[\w+/=% -]{8}))((?:N4|(?<=es))[^?&#]*).*"
)
DIAGONALS = ("diagonal+", "diagonal-")
# Every other key adds a rule, or a drawing that stands for one.
_HARMLESS_KEYS = {
    *("size", "grid", "solution", "title", "author", "ruleset", "rules", "metadata", "cage"),
    *("successMessage", "highlightConflicts", "disabledlogic", "truecandidatesoptions"),
}
# These hold a clue, a region, or the player's own marks.
_HARMLESS_CELL_KEYS = {
    *("value", "given", "region"),
    *("centerPencilMarks", "cornerPencilMarks", "candidates", "highlight"),
}
_CELL_RULES = {"c": "shading", "cArray": "shading", "givenPencilMarks": "given pencil marks"}
_RULE_NAME = re.compile(
    "cage|killer|diagonal|thermo|arrow|knight|antiking|constraint|consecutive|norowcol|fog|"
    "windoku|disjoint|^(?:wrap|x|hyper|variant)$"
)


def refuse_rules(names: Iterable[str]) -> None:
    """A setter's own notes may ride along under any name, but not rules that solving would ignore."""
    for name in filter(_RULE_NAME.search, names):
        raise extra_rules(repr(name[:40]))


def read(code: re.Match[str]) -> Jigsaw:
    fields, _ = decode_json(lzstring.unpack(code[1]))
    if not isinstance(fields, dict):
        raise InputError("the link holds no puzzle")
    return read_fields(fields)


def _is_note(cage: Any) -> bool:
    """The editor needs a cell to put a cage on, and SudokuPad ignores the cells of one that holds a note."""
    return isinstance(cage, dict) and bool(
        not cage.get("cells") or re.match("[a-z]+: ", str(cage.get("value")))
    )


def _notes(fields: dict[str, Any]) -> dict[str, Any]:
    """What the puzzle says of itself: in its metadata, and in cages whose value reads `name: text`."""
    metadata, cages = fields.get("metadata"), fields.get("cage") or []
    if not isinstance(cages, list) or not all(map(_is_note, cages)):
        raise extra_rules("cages")
    notes = dict(str(cage.get("value")).partition(": ")[::2] for cage in cages)
    notes |= metadata if isinstance(metadata, dict) else {}
    refuse_rules(name.lower() for name, value in notes.items() if value)
    return notes


def read_fields(fields: dict[str, Any]) -> Jigsaw:
    diagonals = all(fields.get(key) for key in DIAGONALS)  # one alone is a rule of its own
    known = _HARMLESS_KEYS.union(DIAGONALS if diagonals else ())
    if extra := [key[:40] for key, value in fields.items() if value and key not in known]:
        raise extra_rules(", ".join(map(repr, extra[:5])))
    fields = _notes(fields) | fields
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
            raise InputError(f'{cell_name((row, col))} of "grid" is not an object')
        for key, value in cell.items():
            if value and key not in _HARMLESS_CELL_KEYS:
                raise extra_rules(f"{_CELL_RULES.get(key, repr(key[:40]))} in {cell_name((row, col))}")
        region = cell.get("region", regions[row][col])
        regions[row][col] = -1 if region is None else region
        if cell.get("given"):
            clues[row][col] = _number(cell.get("value") or 0)
    return Jigsaw(
        as_grid(clues, "clues"),
        as_grid(regions, "regions"),
        diagonals=diagonals,
        solution=_solution(fields.get("solution"), size),
        title=text_of(fields, "title"),
        author=text_of(fields, "author"),
    )


def _number(value: Any) -> Any:
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,2}", value) else value


def _solution(given: Any, size: int) -> Any:
    """The stored solution, if it is a whole one; setters may store only some of its digits."""
    given = str(given) if isinstance(given, int) else given  # SudokuPad packs a string of digits as a number
    digits = list(map(_number, given)) if isinstance(given, list | str) else []
    whole = len(digits) == size * size and all(isinstance(digit, int) and digit > 0 for digit in digits)
    return [digits[start : start + size] for start in range(0, size * size, size)] if whole else None


def payload(puzzle: Jigsaw, with_solution: bool) -> str:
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
    if puzzle.author:
        fields["author"] = puzzle.author
    if puzzle.diagonals:
        fields |= dict.fromkeys(DIAGONALS, True)
    fields["ruleset"] = puzzle._rules
    if puzzle.solution is not None and with_solution:
        fields["solution"] = puzzle.solution.ravel().tolist()
    return lzstring.compress(json.dumps(fields, separators=(",", ":")))


def write(puzzle: Jigsaw) -> str:
    return "https://www.f-puzzles.com/?load=" + payload(puzzle, True)
