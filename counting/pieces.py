"""Polyominoes: their turned and flipped copies, their names, and files that draw them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from .board import Cell
from .errors import InputError, LimitError
from .labels import components
from .rule import Piece
from .textfile import PathLike, name_of, read_text, split_grids

MAX_PIECES = 10_000
MAX_PIECE_CELLS = 1_000

_DRAWINGS = {
    "I1": "#",
    "I2": "##",
    "I3": "###",
    "L3": "##/#.",
    "I4": "####",
    "L4": "###/#..",
    "O4": "##/##",
    "S4": ".##/##.",
    "T4": "###/.#.",
    "F5": ".##/##./.#.",
    "I5": "#####",
    "L5": "####/#...",
    "N5": "##../.###",
    "P5": "###/##.",
    "T5": "###/.#./.#.",
    "U5": "#.#/###",
    "V5": "#../#../###",
    "W5": "#../##./.##",
    "X5": ".#./###/.#.",
    "Y5": "####/.#..",
    "Z5": "##./.#./.##",
}
_OTHER_NAMES = {"O1": "I1", "V3": "L3", "J4": "L4", "Z4": "S4", "N4": "S4", "R5": "F5"}
_SET_SIZES = {"monomino": 1, "domino": 2, "tromino": 3, "triomino": 3, "tetromino": 4, "pentomino": 5}
_SET_SIZES["hexomino"] = 6

# In a drawing of a board or a piece.
CELL_MARKS = "#xX*1█■"
MARK_PATTERN = r"[-#xX*1█■._0]"

PiecesLike = PathLike | Iterable[str | Iterable[Cell]]


def _at_origin(cells: list[Cell]) -> Piece:
    top, left = min(row for row, _ in cells), min(col for _, col in cells)
    return tuple(sorted((row - top, col - left) for row, col in cells))


def orientations(piece: Iterable[Cell]) -> list[Piece]:
    """The distinct turned and flipped copies, each as sorted cells from (0, 0), in rising order."""
    cells = list(piece)
    copies = set()
    for _ in range(4):
        cells = [(col, -row) for row, col in cells]
        copies |= {_at_origin(cells), _at_origin([(col, row) for row, col in cells])}
    return sorted(copies)


def canonical(cells: Iterable[Cell]) -> Piece:
    return orientations(cells)[0]


@cache
def _named() -> dict[str, Piece]:
    return {name: _from_rows(drawing.split("/")) for name, drawing in _DRAWINGS.items()}


def _from_rows(rows: Iterable[Iterable[str]]) -> Piece:
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in CELL_MARKS]
    return _checked(cells)


def _checked(cells: list[Cell]) -> Piece:
    if not cells:
        raise InputError("has no cells")
    if len(cells) > MAX_PIECE_CELLS:
        raise LimitError(f"a piece of {len(cells):,} cells is past the limit of {MAX_PIECE_CELLS:,}")
    piece = canonical(set(cells))
    extent = np.max(piece, axis=0) + 1
    if extent.sum() <= len(piece) + 1:  # a connected piece cannot span more than this
        grid = np.full(extent, -1)
        grid[tuple(np.transpose(piece))] = 0
        if components(grid).max() == 0:
            return piece
    raise InputError("is not connected")


def piece_name(piece: Piece) -> str:
    """The usual name of a free polyomino, or else its drawing on one line."""
    for name, named in _named().items():
        if named == piece:
            return name
    if all(row == 0 for row, _ in piece):
        return f"I{len(piece)}"
    rows, cols = np.max(piece, axis=0) + 1
    cells = set(piece)
    return "/".join("".join(".#"[(r, c) in cells] for c in range(cols)) for r in range(rows))


def polyominoes(size: int) -> list[Piece]:
    """All free polyominoes of `size` cells."""
    if size == 1:
        return [((0, 0),)]
    grown = {
        canonical([*piece, cell])
        for piece in polyominoes(size - 1)
        for row, col in piece
        for cell in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
        if cell not in piece
    }
    return sorted(grown)


def _by_name(name: str) -> list[Piece]:
    key = _OTHER_NAMES.get(name.upper(), name.upper())
    if key in _DRAWINGS:
        return [_named()[key]]
    if bar := re.fullmatch(r"I([1-9][0-9]{0,3})", key):
        return [_checked([(0, col) for col in range(int(bar[1]))])]
    if size := _SET_SIZES.get(re.sub("e?s$", "", name.lower())):
        return polyominoes(size)
    raise InputError(
        f"{name[:60]!r} is neither a piece name nor a file.\nThe names are {' '.join(_DRAWINGS)}, "
        "longer bars such as I6, and dominoes, trominoes, tetrominoes, pentominoes, hexominoes."
    )


def _drawn(text: str, source: str) -> list[Piece]:
    # People leave the gaps of a shape blank as often as they dot them, so in such a file a space is a gap.
    if "." not in text and re.search("##", text):
        text = re.sub(r"(?m)^ *#[ #]*$", lambda row: row[0].rstrip().replace(" ", "."), text)
    try:
        grids = split_grids(text, cell=MARK_PATTERN, empty=".", ragged=True)
    except InputError as error:
        raise InputError(f"{source}: {error}; draw pieces with # and .") from None
    if not grids:
        raise InputError(f"{source} holds no pieces; draw each with #, and leave a blank line between them")
    if len(grids) > MAX_PIECES:
        raise LimitError(f"{source} holds more than the limit of {MAX_PIECES:,} pieces")
    pieces = []
    for grid in grids:
        try:
            pieces.append(_from_rows(grid.rows))
        except InputError as error:
            raise InputError(f"{source}: the piece at line {grid.lines[0]} {error}") from None
    return pieces


def _from_text(spec: str) -> list[Piece]:
    if re.fullmatch(r"[#./\s]*#[#./\s]*", spec):
        return _drawn(spec, "the drawing")
    try:
        return [piece for name in re.split(r"[,;+\s]+", spec) if name for piece in _by_name(name)]
    except InputError:
        if spec != "-" and not (len(spec) < 250 and Path(spec).exists()):
            raise
    return _drawn(read_text(spec), name_of(spec))


def _from_cells(cells: Iterable[Cell], number: int) -> Piece:
    try:
        pairs = [(row.__index__(), col.__index__()) for row, col in cells]
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"piece {number} must be a name, a drawing or (row, column) pairs") from None
    try:
        return _checked(pairs)
    except InputError as error:
        raise InputError(f"piece {number} {error}") from None


def parse_pieces(spec: PiecesLike) -> list[Piece]:
    """The pieces given by names, a file, drawings or lists of cells, repeats included."""
    if isinstance(spec, str):
        pieces = _from_text(spec)
    elif isinstance(spec, os.PathLike):
        pieces = _drawn(read_text(spec), name_of(spec))
    elif isinstance(spec, Iterable):
        pieces = [
            piece
            for number, item in enumerate(spec, 1)
            for piece in (_from_text(item) if isinstance(item, str) else [_from_cells(item, number)])
        ]
    else:
        raise InputError(f"pieces must be names, a file or a list of shapes, not {spec!r}")
    if not pieces:
        raise InputError("the list of pieces is empty")
    return pieces
