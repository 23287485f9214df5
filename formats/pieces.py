"""Drawings of pieces."""

from __future__ import annotations

import re

from ..model.errors import InputError, LimitError
from ..model.pieces import (
    Piece,
    checked_piece,
)
from .grids import split_grids

MAX_PIECES = 10_000
# In a drawing of a board or a piece.
CELL_MARKS = "#xX*1█■"
MARK_PATTERN = r"[-#xX*1█■._0]"


def drawn_pieces(text: str, source: str) -> list[Piece]:
    """Each piece of a drawing as it lies, repeats included."""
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
            cells = [
                (r, c) for r, row in enumerate(grid.rows) for c, mark in enumerate(row) if mark in CELL_MARKS
            ]
            pieces.append(checked_piece(cells))
        except InputError as error:
            raise InputError(f"{source}: the piece at line {grid.lines[0]} {error}") from None
    return pieces
