"""Polyominoes: their turned and flipped copies, and their names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

import numpy as np

from .board import Cell
from .errors import InputError, LimitError
from .labels import components
from .rule import Piece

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
    return {name: piece_from_rows(drawing.split("/")) for name, drawing in _DRAWINGS.items()}


def piece_from_rows(rows: Iterable[Iterable[str]]) -> Piece:
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]
    return checked_piece(cells)


def checked_piece(cells: list[Cell]) -> Piece:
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


def pieces_named(name: str) -> list[Piece]:
    key = _OTHER_NAMES.get(name.upper(), name.upper())
    if key in _DRAWINGS:
        return [_named()[key]]
    if bar := re.fullmatch(r"I([1-9][0-9]{0,3})", key):
        return [checked_piece([(0, col) for col in range(int(bar[1]))])]
    if size := _SET_SIZES.get(re.sub("e?s$", "", name.lower())):
        return polyominoes(size)
    raise InputError(
        f"{name[:60]!r} is neither a piece name nor a file.\nThe names are {' '.join(_DRAWINGS)}, "
        "longer bars such as I6, and dominoes, trominoes, tetrominoes, pentominoes, hexominoes."
    )
