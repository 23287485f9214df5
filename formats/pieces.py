"""Drawings of shapes: the cells of a board, and pieces."""

from __future__ import annotations

import re

from ..model.errors import InputError, LimitError
from ..model.pieces import Piece, checked_piece
from .cells import BLANKS
from .grids import Grid, split_grids, unpadded
from .text import at

MAX_PIECES = 10_000
CELL_MARKS = frozenset("#xX*1█■")


def drawn_cells(grid: Grid, marks: frozenset[str] = CELL_MARKS) -> list[list[bool]]:
    """For each place of a drawing, whether it is a cell."""
    for number, row in zip(grid.lines, grid.rows, strict=True):
        if strays := set(row) - marks - BLANKS - {"0"}:
            stray = min(strays, key=row.index)
            raise InputError(
                f"line {number}: {stray[:20]!r} is no mark of a drawing: draw a cell as # and a gap as ."
            )
    return [[mark in marks for mark in row] for row in grid.rows]


def drawn_pieces(text: str, source: str) -> list[Piece]:
    """Each piece of a drawing as it lies, repeats included. A piece may be drawn in a letter of its own."""
    # People leave the gaps of a shape blank as often as they dot them, so in such a file a space is a gap.
    if not re.search(r"(?m)^[ #]*\.[ #.]*$", text) and re.search(
        r"(?m)^ *([#A-Za-z])(?:\1| )*\1\1|^ *([#A-Za-z])\2\b|##", text
    ):
        text = re.sub(r"(?m)^ *([#A-Za-z])(?:\1| )*$", lambda row: row[0].rstrip().replace(" ", "."), text)
    with at(source):
        grids = unpadded(split_grids(text))
        if not grids:
            raise InputError("there are no pieces; draw each with #, and leave a blank line between them")
        if len(grids) > MAX_PIECES:
            raise LimitError(f"there are more than the limit of {MAX_PIECES:,} pieces")
        return list(map(_piece, grids))


def _piece(grid: Grid) -> Piece:
    marks = frozenset(mark for row in grid.rows for mark in row) - BLANKS
    one_letter = len(marks) == 1 and re.fullmatch("[A-Za-z]", min(marks))
    rows = drawn_cells(grid, marks if one_letter else CELL_MARKS)
    try:
        return checked_piece([(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell])
    except InputError as error:
        raise InputError(f"the piece at line {grid.lines[0]} {error}") from None
