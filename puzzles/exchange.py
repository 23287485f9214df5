"""Puzzles to and from text: tells the formats and the kinds of puzzle apart, and hands each to its reader.

A kind of puzzle is a module that offers `read_code`, `read_json`, `WRITERS` and `LINK`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..counting.errors import InputError, TileryError
from ..counting.labels import components, region_sizes
from .base import Puzzle, as_grid, load_json
from .fillomino import formats as fillomino
from .jigsaw import formats as jigsaw
from .jigsaw import fpuzzles
from .jigsaw.plain import resembles_layout
from .typed import Found, at_line, read_typed

_MODULES: dict[str, Any] = {"jigsaw": jigsaw, "fillomino": fillomino}
KINDS = tuple(_MODULES)
FORMATS = ("text", "jsonl", *dict.fromkeys(name for module in _MODULES.values() for name in module.WRITERS))

_JSON_START = re.compile(r"\s*(?:\[\s*)?\{")
_LINK = re.compile(r"(?:https?://|www\.)[^\s\"'<>()\[\]]+", re.IGNORECASE)
_REMARK = re.compile(r"\s(?:#|//)(?:\s.*)?$")
_PADDING = " \t,;\"'“”‘’<>`"


def parse_puzzles(text: str, kind: str | None = None) -> list[Puzzle]:
    """The puzzles in `text`, in any mix of formats. `kind` settles what a plain grid is."""
    if kind not in (None, *KINDS):
        raise InputError(f"unknown kind of puzzle {kind!r}: choose from {', '.join(KINDS)}")
    if saved := fillomino.read_document(text):
        found = [(1, puzzle) for puzzle in saved]
    elif _JSON_START.match(text):
        found = [item for line, value in load_json(text) for item in _read_json(line, value, kind)]
    else:
        found = _read_lines(text.split("\n"), kind)
    if not found:
        raise InputError("there is no puzzle in the input")
    for line, puzzle in found:
        if kind not in (None, puzzle.kind):
            raise InputError(f"line {line}: this is a {puzzle.kind}, not a {kind}")
    return [puzzle for _, puzzle in found]


def holds_puzzles(text: str) -> bool:
    """Whether `text` is best taken as puzzles, and not as plain tilings."""
    if _JSON_START.match(text):
        return bool(re.search(r'"(?:clues|grid|problem)"\s*:', text))
    if re.search(
        r"(?i)://|www\.|sumocue|pzprv3|fpuz|N4Ig|^\W?[0-9]+(?:x[0-9]+)?[a-z0-9]{0,15}:\w", text, re.M
    ):
        return True
    try:
        puzzles = parse_puzzles(text)
    except TileryError:
        return False
    return any(_is_no_tiling(puzzle) for puzzle in puzzles)


def _is_no_tiling(puzzle: Puzzle) -> bool:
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
            if bare.startswith('{"'):
                puzzles = [p for _, value in load_json(bare) for p in _json_puzzles(value, kind)]
            elif puzzle := _read_code(bare):
                puzzles = [puzzle]
            elif _LINK.search(bare):  # a title that names its source
                puzzles = []
            else:
                continue
        found += [(index + 1, puzzle) for puzzle in puzzles]
        lines[index] = ""
    return sorted(found + read_typed(lines, kind), key=lambda item: item[0])


def _read_code(line: str) -> Puzzle | None:
    line = _REMARK.sub("", line).strip(_PADDING)
    link = _LINK.search(line)
    for text in dict.fromkeys([line, link[0] if link else line]):
        for module in _MODULES.values():
            if puzzle := module.read_code(text):
                return puzzle  # type: ignore[no-any-return]
    if link and link[0] == line:
        raise InputError("this is not a link to f-puzzles, SudokuPad, SudokuWiki or a puzz.link Fillomino")
    return None


def _read_json(line: int, value: Any, kind: str | None) -> Iterator[Found]:
    if not isinstance(value, list):
        with at_line(line):
            yield from ((line, puzzle) for puzzle in _json_puzzles(value, kind))
        return
    for number, item in enumerate(value, 1):
        with at_line(line, f", item {number}"):
            yield from ((line, puzzle) for puzzle in _json_puzzles(item, kind))


def _json_puzzles(fields: Any, kind: str | None) -> list[Puzzle]:
    if not isinstance(fields, dict):
        raise InputError("a puzzle in JSON is an object")
    if "grid" in fields:
        return [fpuzzles.read_fields(fields)]
    if "clues" in fields or "regions" in fields:
        return [_read_ours(fields, kind)]
    # The puzzlekit collections: {"name": {"problem": "<puzzlekit text>", ...}, ...}
    problems = {name: entry.get("problem") for name, entry in fields.items() if isinstance(entry, dict)}
    if not problems or not all(isinstance(text, str) for text in problems.values()):
        raise InputError('this JSON has no "clues", "regions" or "grid"')
    return [
        replace(puzzle, title=name)
        for name, text in problems.items()
        for _, puzzle in read_typed(str(text).split("\n"), kind)
    ]


def _read_ours(fields: dict[str, Any], kind: str | None) -> Puzzle:
    kind = fields.get("kind", kind)
    if fields.get("clues") is None and kind != "jigsaw":
        # A tiling: a jigsaw layout, or else a Fillomino solution with every number given.
        regions = as_grid(fields.get("regions", ()), "regions")
        if kind is None and resembles_layout(regions.astype(str).tolist()):
            kind = "jigsaw"
        else:
            tiling = components(regions)
            sizes = region_sizes(tiling)
            if components(sizes - 1).max() != tiling.max():
                raise InputError("this tiling is neither a jigsaw layout nor a Fillomino solution")
            return fillomino.read_rows([[str(n or "x") for n in row] for row in sizes.tolist()])
    if kind is None:
        kind = "jigsaw" if "regions" in fields else "fillomino"
    if kind not in KINDS:
        raise InputError(f'"kind" must be one of {", ".join(KINDS)}')
    techniques, exact = fields.get("techniques") or [], fields.get("exact")
    if not isinstance(techniques, list) or not all(isinstance(name, str) for name in techniques):
        raise InputError('"techniques" must be a list of names')
    if not isinstance(exact, bool | None):
        raise InputError('"exact" must be true or false')
    puzzle: Puzzle = _MODULES[kind].read_json(fields)
    return replace(
        puzzle,
        # One of several solutions is not "the" solution that a link may check a player's against.
        solution=fields.get("solution") if fields.get("status", "unique") == "unique" else None,
        difficulty=fields.get("difficulty"),
        techniques=tuple(techniques),
        exact=exact,
        title=fields.get("title") or None,
    )


def check_format(kind: str, format: str) -> None:
    known = ["text", "jsonl", *_MODULES[kind].WRITERS]
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(known)}")
    if format not in known:
        raise TileryError(f"the {format} format has no {kind} puzzles: choose from {', '.join(known)}")


def write_puzzle(puzzle: Puzzle, format: str) -> str:
    """`puzzle` in `format`, with no final newline."""
    check_format(puzzle.kind, format)
    if format == "text":
        return str(puzzle)
    if format == "jsonl":
        return json.dumps(puzzle.as_json(), separators=(",", ":"))
    return str(_MODULES[puzzle.kind].WRITERS[format](puzzle))


def playable_link(puzzle: Puzzle) -> str:
    """Where `puzzle` can be played on the web; empty if the site cannot hold it."""
    try:
        return write_puzzle(puzzle, _MODULES[puzzle.kind].LINK)
    except TileryError:
        return ""
