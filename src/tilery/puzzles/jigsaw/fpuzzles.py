"""The JSON of f-puzzles, and the links that carry it, under any site's address."""

import json
import re
from typing import Any

import numpy as np

from tilery.formats import lzstring
from tilery.formats.cells import square
from tilery.formats.json_values import decode_json, text_of
from tilery.model.board import cell_name
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.puzzle import Jigsaw, Sudoku, check_size, default_boxes
from tilery.puzzles.puzzle import as_grid
from tilery.puzzles.reader import extra_rules, refuse_rules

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


def link_fields(code: re.Match[str]) -> dict[str, Any]:
    """The JSON in a link."""
    fields, _ = decode_json(lzstring.unpack(code[1]))
    if not isinstance(fields, dict):
        raise InputError("the link holds no puzzle")
    return fields


def read_link(code: re.Match[str]) -> Jigsaw:
    return read_fields(link_fields(code))


def _notes(fields: dict[str, Any]) -> dict[str, Any]:
    """The notes in the puzzle's metadata, and in its cages. Any other cage is refused.

    A cage is a note if it has no cells, or if its value reads `name: text`.
    """
    metadata, cages = fields.get("metadata"), fields.get("cage") or []
    notes: dict[str, Any] = {}
    for cage in cages if isinstance(cages, list) else [None]:
        if (
            not isinstance(cage, dict)
            or cage.get("cells")
            and not re.match("[a-z]+: ", str(cage.get("value")))
        ):
            raise extra_rules("cages")
        name, _, text = str(cage.get("value")).partition(": ")
        notes[name] = text
    notes |= metadata if isinstance(metadata, dict) else {}
    refuse_rules(name.lower() for name, value in notes.items() if value)
    return notes


def read_fields(fields: dict[str, Any]) -> Jigsaw:
    diagonals = all(fields.get(key) for key in DIAGONALS)  # One alone is a different rule, which is refused.
    known = _HARMLESS_KEYS.union(DIAGONALS if diagonals else ())
    if extra := [key[:40] for key, value in fields.items() if value and key not in known]:
        raise extra_rules(", ".join(map(repr, extra[:5])))
    fields = _notes(fields) | fields
    grid = fields.get("grid")
    if not isinstance(grid, list) or not all(isinstance(row, list) and len(row) == len(grid) for row in grid):
        raise InputError('"grid" must be a square list of rows')
    check_size(size := len(grid))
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
            clues[row][col] = as_number(cell.get("value") or 0)
    return Jigsaw(
        as_grid(clues, "clues"),
        as_grid(regions, "regions"),
        diagonals=diagonals,
        solution=_solution(fields.get("solution"), size),
        title=text_of(fields, "title"),
        author=text_of(fields, "author"),
    )


def as_number(value: Any) -> Any:
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,3}", value) else value


def _solution(given: Any, size: int) -> Any:
    """The stored solution, if it is complete. Setters may store only some of its digits."""
    given = str(given) if isinstance(given, int) else given  # SudokuPad packs digits as one number.
    digits = list(map(as_number, given)) if isinstance(given, list | str) else []
    whole = len(digits) == size * size and all(isinstance(digit, int) and digit > 0 for digit in digits)
    return square(digits) if whole else None


def payload(puzzle: Sudoku, **rules: Any) -> str:
    """The compressed JSON that a link carries. `rules` are the keys of a variant."""
    grid = [
        [
            {"region": region, "value": clue, "given": True} if clue else {"region": region}
            for region, clue in zip(regions, clues, strict=True)
        ]
        for regions, clues in zip(puzzle.regions.tolist(), puzzle.clues.tolist(), strict=True)
    ]
    fields = {
        "size": puzzle.size,
        "grid": grid,
        "title": puzzle.title,
        "author": puzzle.author,
        **dict.fromkeys(DIAGONALS, puzzle.diagonals),
        **rules,
        "ruleset": puzzle._rules,
        "solution": None if puzzle.solution is None else puzzle.solution.ravel().tolist(),
    }
    known = {key: value for key, value in fields.items() if value}
    return lzstring.compress(json.dumps(known, separators=(",", ":")))


def write_link(puzzle: Sudoku, **rules: Any) -> str:
    return "https://www.f-puzzles.com/?load=" + payload(puzzle, **rules)
