"""Polyominoes: their turned and flipped copies, and their names."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from tilery.model.board import Cell
from tilery.model.errors import InputError, LimitError
from tilery.model.labels import components
from tilery.model.symmetry import MAPS, TURNS, moved_offset

# A polyomino, as its sorted cells with the top row and the left column at 0.
Piece = tuple[Cell, ...]

MAX_PIECE_CELLS = 1_000

# For each way of counting pieces as equal, the maps that a piece may undergo.
ORIENTS = {
    "free": tuple(MAPS),
    "one-sided": TURNS,
    "fixed": ("identity",),
}

# Each piece is drawn upright like its letter, except that the straight ones are horizontal.
DRAWINGS = {
    "I1": "#",
    "I2": "##",
    "I3": "###",
    "L3": "#./##",
    "I4": "####",
    "L4": "#./#./##",
    "O4": "##/##",
    "S4": ".##/##.",
    "T4": "###/.#.",
    "F5": ".##/##./.#.",
    "I5": "#####",
    "L5": "#./#./#./##",
    "N5": ".#/.#/##/#.",
    "P5": "##/##/#.",
    "T5": "###/.#./.#.",
    "U5": "#.#/###",
    "V5": "#../#../###",
    "W5": "#../##./.##",
    "X5": ".#./###/.#.",
    "Y5": ".#/##/.#/.#",
    "Z5": "##./.#./.##",
}
_MIRROR_NAMES = {"L4": "J4", "S4": "Z4"}  # as in Tetris; other mirror images have an m after the name
_OTHER_NAMES = {"O1": "I1", "V3": "L3", "N4": "S4", "R5": "F5"}
_SET_SIZES = {"monomino": 1, "domino": 2, "tromino": 3, "triomino": 3, "tetromino": 4, "pentomino": 5}
_SET_SIZES |= {"hexomino": 6, "heptomino": 7, "octomino": 8}


def at_origin(cells: Iterable[Cell]) -> Piece:
    """These cells in reading order, shifted so that the top row and the left column are 0."""
    ordered = sorted(cells)
    top, left = ordered[0][0], min(col for _, col in ordered)
    return tuple((row - top, col - left) for row, col in ordered)


def moved_piece(cells: Iterable[Cell], move: str) -> Piece:
    return at_origin(moved_offset(move, cell) for cell in cells)


def orientations(cells: Iterable[Cell], orient: str = "free") -> list[Piece]:
    """The distinct orientations of a piece that `orient` allows, sorted."""
    piece = list(cells)
    return sorted({moved_piece(piece, move) for move in ORIENTS[orient]})


@lru_cache(maxsize=4096)
def canonical(cells: Piece, orient: str = "free") -> Piece:
    """The first orientation in sorted order, which represents them all."""
    return orientations(cells, orient)[0]


def checked_piece(cells: Iterable[Cell]) -> Piece:
    """The piece with these cells, not turned. The caller puts its name in front of an InputError's text."""
    distinct = set(cells)
    if not distinct:
        raise InputError("has no cells")
    if len(distinct) > MAX_PIECE_CELLS:
        raise LimitError(f"a piece of {len(distinct):,} cells is past the limit of {MAX_PIECE_CELLS:,}")
    piece = at_origin(distinct)
    extent = [max(side) + 1 for side in zip(*piece, strict=True)]
    if sum(extent) <= len(piece) + 1:  # a connected piece cannot span more than this
        grid = np.full(extent, -1)
        grid[tuple(np.transpose(piece))] = 0
        if components(grid).max() == 0:
            return piece
    raise InputError("is not connected")


@cache
def _named() -> dict[str, Piece]:
    """Every named piece in the orientation of its drawing, followed by the mirror images."""
    named = {
        name: tuple(
            (r, c) for r, row in enumerate(drawing.split("/")) for c, mark in enumerate(row) if mark == "#"
        )
        for name, drawing in DRAWINGS.items()
    }
    return named | {
        _MIRROR_NAMES.get(name, f"{name}m"): moved_piece(piece, "mirror") for name, piece in named.items()
    }


@lru_cache(maxsize=4096)
def piece_name(piece: Piece, orient: str = "free") -> str:
    """The name of a piece under `orient`, or its drawing on one line if it has no name."""
    piece = canonical(piece, orient)
    for name, named in _named().items():
        if canonical(named, orient) == piece:
            return name
    if all(row == 0 for row, _ in piece):
        return f"I{len(piece)}"
    rows, cols = np.max(piece, axis=0) + 1
    cells = set(piece)
    return "/".join("".join(".#"[(r, c) in cells] for c in range(cols)) for r in range(rows))


def is_drawing(name: str) -> bool:
    """Whether `piece_name` gave a drawing, for lack of a name."""
    return name.startswith(("#", "."))


def check_named(names: Iterable[str]) -> None:
    """Refuse to show pieces by name if that could not tell them apart. One may be known by its drawing."""
    drawn = sorted(set(filter(is_drawing, names)), key=lambda name: (len(name), name))
    if len(drawn) > 1:
        raise InputError(
            f"the pieces {drawn[0][:40]} and {drawn[1][:40]} have no names to show: "
            "only bars and pieces of up to five cells have one"
        )


@cache
def polyominoes(size: int, orient: str = "free") -> tuple[Piece, ...]:
    """All the polyominoes of `size` cells that `orient` tells apart."""
    if size == 1:
        return (((0, 0),),)
    grown = {
        orientations([*piece, cell], orient)[0]
        for piece in polyominoes(size - 1, orient)
        for row, col in piece
        for cell in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
        if cell not in piece
    }
    return tuple(sorted(grown))


def piece_named(name: str) -> Piece | None:
    """The piece that a name such as `T4`, `I7` or `F5m` means, as it is drawn."""
    key = name.upper()
    if re.fullmatch(r"[A-Z][0-9]+M", key):
        piece = piece_named(key[:-1])
        return piece and moved_piece(piece, "mirror")
    if bar := re.fullmatch(r"I([1-9][0-9]{0,3})", key):
        return checked_piece((0, col) for col in range(int(bar[1])))
    return _named().get(_OTHER_NAMES.get(key, key))


def set_named(name: str, orient: str) -> tuple[Piece, ...]:
    """The pieces that a name such as `pentominoes` means; none if it names no set."""
    size = _SET_SIZES.get(re.sub("e?s$", "", name.lower()))
    return polyominoes(size, orient) if size else ()
