"""SudokuPad's links. It opens the JSON of f-puzzles, and has a packing of its own, `scl` or `ctc`."""

from __future__ import annotations

import json
import re
from typing import Any
from urllib.parse import quote

from ...model.errors import InputError
from ...model.jigsaw import JigsawRecord
from ..json_values import decode_json
from . import fpuzzles, lzstring

CODE = re.compile(
    r"(?:\S*(?:/|puzzleid=))?(?:scl|ctc)(N4[^?&#]{8,}).*|(?i:(?:https?://)?(?:[\w-]+\.)*(?:sudokupad\.app|crackingthecryptic\.com|f-puzzles\.com)/.*)"
)
# The short form leaves out the quotes of keys, and the empty objects of lists.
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
}
_KNOWN = {"cells", "regions", "cages", "id", "cellSize", "videos", "settings", "source", "duration", "d"}


def read(code: re.Match[str]) -> JigsawRecord:
    if not code[1]:
        raise InputError(
            "this link does not hold its puzzle (a short link is only a key on the site's server): "
            "export the long link or the JSON"
        )
    text = lzstring.unpack(code[1])
    fields, _ = decode_json(text if text.startswith('{"') else _SHORT.sub(_in_full, text))
    try:
        return fpuzzles.read_fields(_as_fpuzzles(fields))
    except (AttributeError, IndexError, KeyError, TypeError):
        raise InputError("the link holds no cells and regions of a jigsaw") from None


def _in_full(short: re.Match[str]) -> str:
    if short[1] is not None:
        return '"' + short[1].replace("\\'", "'") + '"'
    if short[2]:
        return json.dumps(_KEYS.get(short[2], short[2])) + ":"
    return {"t": "true", "f": "false", None: "{}"}.get(short[3]) or json.dumps(short[3])


def _as_fpuzzles(fields: dict[str, Any]) -> dict[str, Any]:
    grid = [
        [
            {
                "region": None,
                "value": cell.get("value"),
                "given": True,
                "givenPencilMarks": cell.get("pencilMarks") or cell.get("centremarks"),
            }
            for cell in row
        ]
        for row in fields["cells"]
    ]
    for number, region in enumerate(fields["regions"]):
        for place in region:
            grid[place[0]][place[1]]["region"] = number
    return {key: value for key, value in fields.items() if key not in _KNOWN} | {
        "grid": grid,
        "cage": fields.get("cages"),
    }


def write(puzzle: JigsawRecord) -> str:
    # SudokuPad reads a stored digit above 9 as "?", and would then reject the right answer.
    return "https://sudokupad.app/fpuzzles" + quote(fpuzzles.payload(puzzle, puzzle.size <= 9), safe="")
