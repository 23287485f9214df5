"""Pieces as users give them: by name, as drawings, in a file or as lists of cells."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..model.board import Cell
from ..model.errors import InputError, LimitError
from ..model.pieces import (
    checked_piece,
    piece_from_rows,
    pieces_named,
)
from ..model.rule import Piece
from ..system.files import PathLike, name_of
from .grids import split_grids
from .text import read_text

MAX_PIECES = 10_000
# In a drawing of a board or a piece.
CELL_MARKS = "#xX*1█■"
MARK_PATTERN = r"[-#xX*1█■._0]"
PiecesLike = PathLike | Iterable[str | Iterable[Cell]]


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
            pieces.append(piece_from_rows([[".#"[mark in CELL_MARKS] for mark in row] for row in grid.rows]))
        except InputError as error:
            raise InputError(f"{source}: the piece at line {grid.lines[0]} {error}") from None
    return pieces


def _from_text(spec: str) -> list[Piece]:
    if re.fullmatch(r"[#./\s]*#[#./\s]*", spec):
        return _drawn(spec, "the drawing")
    try:
        return [piece for name in re.split(r"[,;+\s]+", spec) if name for piece in pieces_named(name)]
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
        return checked_piece(pairs)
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
