"""Puzzles in JSON: our own objects, those of f-puzzles, and the puzzlekit collections."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from ..model.errors import InputError
from ..model.jigsaw import JigsawRecord, bare_layout
from ..model.labels import components, region_sizes
from ..model.puzzle import KINDS, PuzzleRecord, as_grid
from . import fillomino
from .base import BLANKS, Found, at_line, decode_json
from .jigsaw import read_regions, resembles_layout
from .puzzle_grids import read_typed
from .sites import fpuzzles

JSON_START = re.compile(r"(?:^|(?<=[}\]]))[ \t,]*((?:\[\s*)?\{)", re.MULTILINE)

# A setter's own notes may ride along in our JSON, but not rules that solving would ignore.
_RULE_KEY = re.compile("cage|killer|diagonal|thermo|arrow|knight|constraint")


def take_json(text: str, kind: str | None) -> tuple[list[Found], str]:
    """The puzzles in the JSON values that start a line, and the text with blank lines in their place."""
    found: list[Found] = []
    rest, line, end = [], 1, 0
    while start := JSON_START.search(text, end):
        rest.append(text[end : start.start()])
        line += rest[-1].count("\n")
        value, end = decode_json(text, start.start(1))
        items = value if isinstance(value, list) else [value]
        for number, item in enumerate(items, 1):
            with at_line(line, f", item {number}" * (items is value)):
                found += [(line, puzzle) for puzzle in _read_object(item, kind)]
        rest.append("\n" * text.count("\n", start.start(), end))
        line += len(rest[-1])
    return found, "".join(rest) + text[end:]


def _read_object(value: Any, kind: str | None) -> list[PuzzleRecord]:
    if not isinstance(value, dict):
        raise InputError("a puzzle in JSON is an object")
    if "grid" in value:
        return [fpuzzles.read_fields(value)]
    fields = {key.strip().lower(): item for key, item in value.items()}
    if "clues" in fields or "regions" in fields:
        return [_read_ours(fields, kind)]
    # The puzzlekit collections: {"name": {"problem": "<puzzlekit text>", ...}, ...}
    problems = {name: entry.get("problem") for name, entry in value.items() if isinstance(entry, dict)}
    if not problems or not all(isinstance(text, str) for text in problems.values()):
        raise InputError('this JSON has no "clues", "regions" or "grid"')
    return [puzzle for name, text in problems.items() for puzzle in _read_problem(name, str(text), kind)]


def _read_problem(name: str, text: str, kind: str | None) -> list[PuzzleRecord]:
    try:
        return [replace(puzzle, title=name) for _, puzzle in read_typed(text.splitlines(), kind)]
    except InputError as error:
        raise InputError(f"in the problem {name[:40]!r}, {error}") from None


def _read_ours(fields: dict[str, Any], kind: str | None) -> PuzzleRecord:
    for key, value in fields.items():
        if value and _RULE_KEY.search(key):
            raise fpuzzles.extra_rules(repr(key[:40]))
    techniques, exact = fields.get("techniques") or [], fields.get("exact")
    if not isinstance(techniques, list) or not all(isinstance(name, str) for name in techniques):
        raise InputError('"techniques" must be a list of names')
    if not isinstance(exact := {"true": True, "false": False}.get(str(_word(exact)), exact), bool | None):
        raise InputError('"exact" must be true or false')
    # One of several solutions is not "the" solution that a link may check a player's against.
    is_unique = _word(fields.get("status")) in (None, "unique")
    return replace(
        _question(_numbers(fields.get("clues")), fields.get("regions"), _word(fields.get("kind")) or kind),
        solution=_numbers(fields.get("solution")) if is_unique else None,
        difficulty=_word(fields.get("difficulty")),
        techniques=tuple(techniques),
        exact=exact,
        title=fields.get("title") or None,
    )


def _question(clues: Any, regions: Any, kind: str | None) -> PuzzleRecord:
    if kind not in (None, *KINDS):
        raise InputError(f'"kind" must be one of {", ".join(KINDS)}')
    if clues is not None and (kind == "fillomino" or (kind is None and regions is None)):
        return fillomino.read_json({"clues": clues})
    if regions is None:
        raise InputError('a puzzle needs "clues", and a jigsaw needs "regions"')
    regions = read_regions(regions) if _are_labels(regions) else as_grid(_numbers(regions), "regions")
    if clues is not None:
        return JigsawRecord(clues, regions)
    if kind == "jigsaw" or (kind is None and resembles_layout(regions.astype(str).tolist())):
        return bare_layout(regions)
    # Any other tiling can only be a Fillomino solution, with every number given.
    tiling = components(regions)
    sizes = region_sizes(tiling)
    if components(sizes - 1).max() != tiling.max():
        raise InputError("this tiling is neither a jigsaw layout nor a Fillomino solution")
    return fillomino.read_rows([[str(size or "x") for size in row] for row in sizes.tolist()])


def _word(value: Any) -> Any:
    return value.strip().lower() or None if isinstance(value, str) else value


def _are_labels(rows: Any) -> bool:
    """Whether this is a square of text, such as `["AA", "BB"]`."""
    return (
        isinstance(rows, list)
        and len(rows) > 1
        and all(isinstance(row, list | str) and len(row) == len(rows) for row in rows)
        and all(isinstance(cell, str) for row in rows for cell in row)
    )


def _numbers(rows: Any) -> Any:
    """Rows of integers, where other programs may have left floats, nulls or text."""
    if not isinstance(rows, list):
        return rows
    return [[_number(cell) for cell in row] if isinstance(row, list | str) else row for row in rows]


def _number(cell: Any) -> Any:
    if type(cell) is int or isinstance(cell, list | dict):
        return cell
    if cell is None or (text := str(cell).strip()) in BLANKS:
        return 0
    return int(float(text)) if re.fullmatch(r"-?[0-9]{1,9}(?:\.0+)?", text) else str(cell)[:20]
