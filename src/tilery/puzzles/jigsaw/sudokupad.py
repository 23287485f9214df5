"""SudokuPad's links. It opens the JSON of f-puzzles, and has its own packings, `scl` (or `ctc`) and `scf`."""

import json
import re
import string
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from tilery.formats import lzstring
from tilery.formats.cells import square
from tilery.formats.json_values import decode_json
from tilery.model.board import cell_name
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw import fpuzzles
from tilery.puzzles.jigsaw.cells import read_digits
from tilery.puzzles.jigsaw.puzzle import Jigsaw, Sudoku, default_boxes
from tilery.puzzles.reader import extra_rules

# The short form of `scl` is JSON with abbreviated keys, fewer quotes, and no empty objects in lists.
_SHORT = re.compile(
    r"""'((?:[^'\\]|\\.)*+)'|(?<=[{,])(\w+):|(?<=[\[,])(?=[,\]])|(?<=:)(t|f|#\w|\d*[A-Fa-f]\w*|0\d+)(?=[,}])"""
)
_KEYS = {
    "ce": "cells",
    "re": "regions",
    "ca": "cages",
    "v": "value",
    "t": "title",
    "cs": "cellSize",
    "vd": "videos",
    "l": "lines",
    "a": "arrows",
    "o": "overlays",
    "u": "underlays",
    "wp": "wayPoints",
}
_KNOWN = {"cells", "regions", "cages", "id", "cellSize", "videos", "settings", "source", "duration", "d"}
_MARKS = {"pencilMarks": "givenPencilMarks", "centremarks": "givenPencilMarks"}

# The character at place 10 * b + d stands for the digit d, or a blank if d is 0, and then b more blanks.
_SCF_CELLS = string.digits + string.ascii_uppercase + string.ascii_lowercase[:24]
# After the cells come a letter for each rule, and a title and an author that each end at a single star.
_SCF_OPTION = re.compile(r"([ta])((?:[^*]|\*\*)*+)|([^*])")


def read_link(code: re.Match[str]) -> Jigsaw:
    if code["scf"]:
        return _read_scf(unquote(code["scf"]))
    return fpuzzles.read_fields(link_fields(code))


def link_fields(code: re.Match[str]) -> dict[str, Any]:
    """What an `scl` link holds, as the JSON of f-puzzles."""
    if not code["scl"]:
        raise InputError(
            "this link does not hold its puzzle (a short link is only a key on the site's server): "
            "export the long link or the JSON"
        )
    text = lzstring.unpack(code["scl"])
    fields, _ = decode_json(text if text.startswith('{"') else _SHORT.sub(_in_full, text))
    try:
        return _as_fpuzzles(fields)
    except (AttributeError, IndexError, KeyError, TypeError):
        raise InputError("the link holds no cells and regions of a sudoku") from None


def _in_full(short: re.Match[str]) -> str:
    """The JSON for one match of `_SHORT`."""
    if short[1] is not None:
        return '"' + short[1].replace("\\'", "'") + '"'
    if short[2]:
        return json.dumps(_KEYS.get(short[2], short[2])) + ":"
    return {"t": "true", "f": "false", None: "{}"}.get(short[3]) or json.dumps(short[3])


def _as_fpuzzles(fields: dict[str, Any]) -> dict[str, Any]:
    """SudokuPad's own JSON, translated into that of f-puzzles."""
    grid = [
        [
            {_MARKS.get(key, key): cell[key] for key in cell if cell[key]} | {"region": None, "given": True}
            for cell in row
        ]
        for row in fields["cells"]
    ]
    for number, region in enumerate(fields["regions"]):
        for row, col in ((place[0], place[1]) for place in region):
            if min(row, col) < 0:
                raise IndexError(row, col)
            if grid[row][col]["region"] not in (None, number):
                raise extra_rules(f"regions that overlap in {cell_name((row, col))}")
            grid[row][col]["region"] = number
    # A diagonal is drawn as a line between two corners. A hidden cage of its cells may come with it.
    size = len(grid)
    ends = [[0, size], [size, 0]], [[0, 0], [size, size]]
    cells = [[row, size - 1 - row] for row in range(size)], [[row, row] for row in range(size)]
    rest = {key: value for key, value in fields.items() if key not in _KNOWN}
    lines, cages = fields.get("lines") or [], fields.get("cages") or []
    for key, corners, places in zip(fpuzzles.DIAGONALS, ends, cells, strict=True):
        if drawn := [line for line in lines if sorted(line.get("wayPoints", [])) == corners]:
            rest[key] = True
            lines = [line for line in lines if line not in drawn]
            cages = [cage for cage in cages if cage.get("value") or sorted(cage.get("cells", [])) != places]
    # A cage that is drawn with a sum, or that says its digits differ, is what f-puzzles calls a killer cage.
    killers = [cage for cage in cages if _is_killer_cage(cage)]
    rest["killercage"] = [
        {"cells": [f"R{row + 1}C{col + 1}" for row, col in cage["cells"]], "value": _sum_of(cage)}
        for cage in killers
    ]
    return rest | {"grid": grid, "cage": [cage for cage in cages if cage not in killers], "lines": lines}


def _sum_of(cage: dict[str, Any]) -> Any:
    return cage.get("value") or cage.get("sum")


def _is_killer_cage(cage: dict[str, Any]) -> bool:
    is_plain = cage.get("cells") and not cage.get("hidden") and cage.get("style", "killer") == "killer"
    return bool(is_plain and cage.get("unique", str(_sum_of(cage)).isdecimal()))


def _read_scf(text: str) -> Jigsaw:
    """The ordinary 9x9 sudoku in an `scf` link."""
    digits, used = "", 0
    while len(digits) < 81:
        if used == len(text) or text[used] not in _SCF_CELLS:
            raise InputError(f"this scf link is damaged: it ends after {len(digits)} of its 81 cells")
        blanks, digit = divmod(_SCF_CELLS.index(text[used]), 10)
        digits, used = digits + str(digit) + "0" * blanks, used + 1
    options = _SCF_OPTION.findall(text[used:])
    notes = {key: value.replace("**", "*") for key, value, _ in options}
    rules = {rule for _, _, rule in options if rule}
    for rule in sorted(rules - {"x"}):
        raise extra_rules("the windows of Windoku" if rule == "w" else repr(rule))
    return Jigsaw(
        read_digits(square(digits[:81])),
        np.array(default_boxes(9)),
        diagonals="x" in rules,
        title=notes.get("t") or None,
        author=notes.get("a") or None,
    )


def write_link(puzzle: Sudoku, **rules: Any) -> str:
    return "https://sudokupad.app/fpuzzles" + quote(fpuzzles.payload(puzzle, **rules), safe="")
