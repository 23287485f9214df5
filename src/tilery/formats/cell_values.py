"""A whole number for each cell, as users give weights and votes: an attribute, a file, text or an array."""

import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation
from typing import Any

import numpy as np

from tilery.formats.cells import BLANKS, content_lines, split_cells
from tilery.formats.text import at, read_text
from tilery.model.board import Board, cell_name
from tilery.model.errors import InputError, LimitError
from tilery.model.graph import Graph
from tilery.model.weights import MAX_TOTAL, CellValues
from tilery.model.words import counted
from tilery.system.files import name_of

_WRITTEN = re.compile(r"[-+0-9.,;/\s]*[0-9][-+0-9.,;/\s]*")


def parse_values(spec: Any, board: Board, noun: str) -> CellValues:
    """The values on `board`. Messages call one of them a `noun`."""
    graph, source = board.graph, f"the {noun}s"
    if graph and isinstance(spec, str) and any(spec in node for node in graph.attributes):
        values, source = [node.get(spec) for node in graph.attributes], f"the attribute {spec!r}"
    elif graph and isinstance(spec, Mapping):
        for name in (name for name in spec if name not in graph.indices):
            raise InputError(f"{source} name {name!r:.60}, which is not one of the nodes")
        values = [spec.get(name) for name in graph.nodes]
    elif isinstance(spec, os.PathLike) or isinstance(spec, str) and (spec == "-" or os.path.isfile(spec)):  # noqa: PTH113
        text, source = read_text(spec), name_of(spec)
        with at(source):
            values = _laid_out(_written_rows(text, board), board)
    elif isinstance(spec, str) and not _WRITTEN.fullmatch(spec):
        other = _attributes(graph) if graph else "rows of numbers"
        raise InputError(f"{source} {spec[:100]!r} are neither a file nor {other}")
    else:
        with at(source):
            values = _laid_out(
                _written_rows(spec, board) if isinstance(spec, str) else _given_rows(spec), board
            )
    with at(source):
        numbers = tuple(_number(value, place, board, noun) for place, value in enumerate(values))
        if sum(numbers) > MAX_TOTAL:
            raise LimitError(f"the total is past the limit of {MAX_TOTAL:,}: use a larger unit")
    return numbers


def _attributes(graph: Graph) -> str:
    names = list(dict.fromkeys(name for node in graph.attributes for name in node))
    known = (
        f"which have {', '.join(names[:12])}{' and more' * (len(names) > 12)}" if names else "which have none"
    )
    return f"an attribute of the nodes, {known}"


def _written_rows(text: str, board: Board) -> list[list[str]]:
    rows: list[list[str]] = []
    for number, line in content_lines(text):
        if word := re.search(r"[^\W\d_eE][^\s,;]{0,40}", line):
            raise InputError(
                f"line {number}: {word[0]!r} is not a number: correct it, or put // before a title"
            )
        rows += filter(None, map(split_cells, line.split("/")))
    if len(rows) != board.rows:  # A spreadsheet's empty rows count only if they can be rows of holes.
        rows = [row for row in rows if any(row)]
    # Each line may end in a separator.
    while rows and len(set(map(len, rows))) == 1 and not any(row[-1] for row in rows) and any(map(any, rows)):
        rows = [row[:-1] for row in rows]
    return rows


def _given_rows(spec: Any) -> list[list[Any]]:
    grid = np.asarray(
        list(spec) if isinstance(spec, Iterable) and not hasattr(spec, "ndim") else spec, object
    )
    if grid.ndim not in (1, 2) or isinstance(spec, Mapping):
        raise InputError("give a file, rows of numbers, or on a graph the name of an attribute")
    return list(np.atleast_2d(grid).tolist())


def _laid_out(rows: list[list[Any]], board: Board) -> list[Any]:
    """One value for each place. Those of a graph may stand in a row or in a column."""
    values = [value for row in rows for value in row]
    if board.graph and (len(rows) == 1 or len(rows) == len(values)):
        if len(values) != board.cols:
            raise InputError(f"there are {len(values):,} numbers, but {board.cols:,} nodes")
        return values
    if board.graph:
        raise InputError("a graph takes one row or one column of numbers, in the order of its nodes")
    if len(rows) != board.rows:
        raise InputError(f"it has {counted(len(rows), 'row')} of numbers, but the board is {board}")
    mask = board.mask
    for number, row in enumerate(rows):
        # Only holes may be missing, and only at the end of a row.
        if len(row) > board.cols or mask[number, len(row) :].any():
            raise InputError(f"row {number + 1} has {len(row):,} entries, but the board is {board}")
    return [value for row in rows for value in row + [None] * (board.cols - len(row))]


def _number(value: Any, place: int, board: Board, noun: str) -> int:
    cell, text = divmod(place, board.cols), "" if value is None else str(value).strip()
    name = f"{'node ' if board.graph else ''}{cell_name(cell, board.geometry)}"
    is_blank = text.lower() in BLANKS | {"nan"}
    if cell in board.holes:
        if is_blank or re.fullmatch(r"(0|-1)(\.0*(e\+0+)?)?", text):
            return 0
        raise InputError(f"{name} is a hole, but has the {noun} {text[:20]}: write . there")
    if is_blank:
        raise InputError(f"{name} has no {noun}")
    try:
        number = Decimal(int(value) if isinstance(value, bool | np.bool_) else text.replace(",", "."))
    except InvalidOperation:
        number = Decimal("nan")
    if not number.is_finite() or number < 0 or number != number.to_integral_value():
        raise InputError(f"{name} has the {noun} {text[:20]}, but it must be a whole number from 0 up")
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,]000", text):
        raise InputError(f"{name} has the {noun} {text}, which could be in thousands: write only its digits")
    return MAX_TOTAL + 1 if number > MAX_TOTAL else int(number)
