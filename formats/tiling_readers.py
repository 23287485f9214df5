"""Reading tilings: plain grids, lines, JSON, NumPy files and box drawings. The format is detected."""

from __future__ import annotations

import io
import json
import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.board import MAX_CELLS, Labels
from ..model.errors import InputError, LimitError
from ..model.labels import (
    HOLE_MARKS,
    components,
    disconnected,
    index_tokens,
    labels_from_tokens,
    not_connected,
    region_sizes,
    renumber,
)
from ..model.numbers import from_decimal
from .box_readers import has_drawings, read_drawings
from .grids import Grid, split_grids
from .text import decode

NPY_MARK = b"\x93NUMPY"

_JSON_START = re.compile(r"(?m)^[ \t]*(?:\[\s*)?\{")
_JSON_FILLER = re.compile(r"(?:[\s,]+|(?:```|#|//).*)*")
_FLOAT = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]{0,30})?(?:[eE][-+]?[0-9]{1,2})?")
_CHUNK_CELLS = 2**18


@dataclass(frozen=True)
class Record:
    """A tiling, checked and numbered in order, with what its file says of it."""

    labels: Labels
    rank: int | None = None
    exact: bool = True
    numbered: bool = False


def parse_tilings(data: bytes | str) -> list[Record]:
    """The tilings in the contents of a file; at least one."""
    if isinstance(data, bytes) and data.startswith(NPY_MARK):
        records = _from_npy(data)
    else:
        text = decode(data if isinstance(data, bytes) else data.encode(errors="replace"))
        if has_drawings(text):
            records = [
                Record(_not_all_holes(labels), numbered=shown) for labels, shown in read_drawings(text)
            ]
        elif start := _JSON_START.search(text):
            records = list(_from_json(text, start.start()))
        else:
            grids = _nested_lists(text) or split_grids(re.sub(r"\]\s*(?:,\s*)?\[", _row_break, text))
            records = list(_from_grids(_rejoined(list(map(_in_integers, grids)))))
    if not records:
        raise InputError("there is no tiling in the input")
    return records


def _nested_lists(text: str) -> list[Grid] | None:
    """The grids of a JSON array of two or three dimensions, if that is all that `text` holds."""
    try:
        array = np.array(json.loads(text))
    except (ValueError, RecursionError):
        return None
    if array.ndim not in (2, 3) or array.dtype.kind not in "iu":
        return None
    grids = array.reshape(-1, *array.shape[-2:]).tolist()
    return [Grid([list(map(str, row)) for row in grid], [1] * len(grid), inline=True) for grid in grids]


def _row_break(match: re.Match[str]) -> str:
    """Nested lists, as Python and NumPy print them, become one row to a line."""
    line = match.string.rfind("\n", max(0, match.start() - 4096), match.start())
    one_line = "\n" not in match[0] and match.string[line + 1 : match.start()].lstrip().startswith("[[")
    return "/" if one_line else match[0]


def checked_labels(regions: ArrayLike) -> Labels:
    """Rows of integers, negative in holes, as a tiling."""
    try:
        grid = np.asarray(regions)
    except ValueError:
        raise InputError("the rows of the regions differ in length") from None
    if grid.ndim != 2:
        raise InputError("the regions must be rows of whole numbers")
    return checked_batch(grid[None])[0]  # type: ignore[no-any-return]


def checked_batch(grids: NDArray[Any]) -> Labels:
    """The same for an (n, rows, cols) array."""
    if grids.dtype.kind == "f" and np.isfinite(grids).all() and (np.abs(grids) < 2**31).all():
        grids = grids.astype(np.int64) if (grids == np.round(grids)).all() else grids
    if grids.dtype.kind not in "iu" or 0 in grids.shape[1:]:
        raise InputError("the regions must be rows of whole numbers")
    if grids.shape[1] * grids.shape[2] > MAX_CELLS:
        raise LimitError(
            f"a {grids.shape[1]}x{grids.shape[2]} tiling is past the limit of {MAX_CELLS:,} cells"
        )
    labels = renumber(grids)
    wrong = (components(labels) != labels).any(axis=(1, 2)) | (labels < 0).all(axis=(1, 2))
    for index in np.flatnonzero(wrong)[:1]:
        raise not_connected(disconnected(_not_all_holes(grids[index])))
    return labels


def _not_all_holes(labels: Labels) -> Labels:
    if (labels < 0).all():
        raise InputError("the tiling has no cells")
    return labels


def _from_npy(data: bytes) -> list[Record]:
    # The header is read apart from the data, so that a false shape cannot claim memory.
    file = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            first_version = np.lib.format.read_magic(file) == (1, 0)
            read = (
                np.lib.format.read_array_header_1_0 if first_version else np.lib.format.read_array_header_2_0
            )
            shape, fortran, item = read(file)
        if min(shape, default=0) < 0:
            raise ValueError(shape)
        array = np.frombuffer(data, item, math.prod(shape), file.tell())
        array = array.reshape(shape, order="F" if fortran else "C")
    except Exception:  # NumPy's header parser raises errors of many kinds
        raise InputError("the .npy file is damaged, cut short or not an array of numbers") from None
    if array.ndim not in (2, 3) or 0 in array.shape[-2:]:
        raise InputError(f"the .npy file has shape {array.shape}, not (rows, cols) or (n, rows, cols)")
    grids = array.reshape(-1, *array.shape[-2:])
    step = max(1, _CHUNK_CELLS // (grids.shape[1] * grids.shape[2]))
    return [
        Record(labels) for at in range(0, len(grids), step) for labels in checked_batch(grids[at : at + step])
    ]


def _from_json(text: str, position: int) -> Iterator[Record]:
    """Objects one to a line, spread over lines, or gathered in a list."""
    decoder = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) < 19 else digits)
    while (filler := _JSON_FILLER.match(text, position)) and (start := filler.end()) < len(text):
        try:
            value, position = decoder.raw_decode(text, start)
            yield from map(_from_object, value if isinstance(value, list) else [value])
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}: this is not valid JSON ({error.msg.lower()})") from None
        except (InputError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else "the JSON is nested too deeply"
            line = text.count("\n", 0, start) + 1
            raise InputError(f"line {line}: {cause}") from None


def _from_object(value: object) -> Record:
    fields = {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else {}
    regions = fields.get("regions")
    if not isinstance(regions, list):
        raise InputError('a tiling in JSON is an object whose "regions" are rows of whole numbers')
    if all(isinstance(row, list | str) and all(isinstance(cell, str) for cell in row) for row in regions):
        if len({len(row) for row in regions}) != 1 or not regions[0]:
            raise InputError("the rows of the regions are empty or differ in length")
        labels = _not_all_holes(labels_from_tokens([[cell.strip() for cell in row] for row in regions]))
    else:
        labels = checked_labels(regions)
    rank = fields.get("rank")
    known = None if rank in (None, "") else from_decimal(str(rank).strip().removesuffix(".0"), "the rank")
    numbered = _flag(fields, "numbered", False) or fields.get("kind") == "fillomino"
    return Record(labels, known, _flag(fields, "exact", True), numbered)


def _flag(fields: dict[str, object], key: str, default: bool) -> bool:
    value = fields.get(key)
    text = str(default if value is None else value).strip().lower()
    if text not in ("true", "false"):
        raise InputError(f'"{key}" must be true or false')
    return text == "true"


def _in_integers(grid: Grid) -> Grid:
    """`grid` with `2.0` and `-1.000e+00`, as pandas and NumPy write them, turned into `2` and `-1`."""
    if all(len("".join(row)) == len(row) for row in grid.rows):
        return grid
    floats = {name: float(name) for row in grid.rows for name in set(row) if _is_float(name)}
    whole = {name: str(int(value)) for name, value in floats.items() if value.is_integer()}
    return replace(grid, rows=[[whole.get(name, name) for name in row] for row in grid.rows])


def _is_float(name: str) -> bool:
    return not name.isdecimal() and bool(_FLOAT.fullmatch(name))


def _rejoined(grids: list[Grid]) -> list[Grid]:
    """The grids, unless they look like one tiling with blank lines inside it."""
    heights, firsts = {len(grid.rows) for grid in grids}, {grid.rows[0][0] for grid in grids}
    if len(grids) < 2 or any(grid.inline or grid.shape[1] != grids[0].shape[1] for grid in grids):
        return grids
    if len(heights) == len(firsts) == 1 and heights != {1}:
        return grids  # alike, and each labelled afresh
    whole = Grid([row for grid in grids for row in grid.rows], [n for grid in grids for n in grid.lines])
    if math.prod(whole.shape) > MAX_CELLS or disconnected(index_tokens(whole.rows)[0]):
        return grids
    if heights == {1} and len(firsts) > 1:
        return [whole]  # double spacing
    raise InputError(
        f"the gap before line {grids[1].lines[0]} could part two tilings or lie inside one: "
        "delete it, or write each tiling on one line, as in AAB/ACB"
    )


def _from_grids(grids: list[Grid]) -> Iterator[Record]:
    for (rows, cols), alike in groupby(grids, key=lambda grid: grid.shape):
        run = list(alike)
        step = max(1, _CHUNK_CELLS // (rows * cols))
        for at in range(0, len(run), step):
            yield from _from_alike(run[at : at + step])


def _from_alike(grids: list[Grid]) -> Iterator[Record]:
    """Grids of one shape. One pass over them all finds those that need no second look."""
    indexed = [index_tokens(grid.rows) for grid in grids]
    stack = np.stack([labels for labels, _ in indexed])
    connected = (components(stack) == stack).all(axis=(1, 2))
    for grid, (labels, names), fine in zip(grids, indexed, connected, strict=True):
        joined = "".join(names)
        if fine and joined.isupper():
            yield Record(labels)
            continue
        try:
            yield from _from_grid(grid, labels, names)
        except InputError as error:
            raise InputError(f"the tiling at line {grid.lines[0]}: {error}") from None


def _from_grid(grid: Grid, indexed: Labels, names: list[str]) -> list[Record]:
    if names and all(re.fullmatch("[1-9][0-9]{0,6}", name) for name in names):
        # A Fillomino solution is written as its numbers, which repeat from region to region.
        parts = components(indexed)
        if np.array_equal(region_sizes(parts), np.array([*map(int, names), 0])[indexed]):
            return [Record(parts, numbered=True)]
    try:
        return [Record(_not_all_holes(labels_from_tokens(grid.rows)))]
    except InputError:
        side = math.isqrt(grid.shape[1])
        if side < 3 or not all(_is_layout(row, side) for row in grid.rows):
            raise
    # Each line is a whole jigsaw layout, as the sudoku forums write them.
    squares = [[row[at : at + side] for at in range(0, len(row), side)] for row in grid.rows]
    return [Record(labels_from_tokens(square)) for square in squares]


def _is_layout(row: list[str], side: int) -> bool:
    return list(Counter(row).values()) == [side] * side and HOLE_MARKS.isdisjoint(row)
