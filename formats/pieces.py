"""Drawings of shapes: the cells of a board, and pieces."""

from __future__ import annotations

import re
from itertools import pairwise

from ..model.errors import InputError, LimitError
from ..model.pieces import Piece, checked_piece
from .cells import BLANKS, split_cells, whole
from .grids import Grid, split_grids, unpadded
from .text import at
from .titles import ANY_TITLE

MAX_PIECES = 10_000
CELL_MARKS = frozenset("#xX*1█■")
_ROW = re.compile(rf"""[{"".join(sorted(CELL_MARKS))}0._\s,;"-]+""")
_SIZE = re.compile(r'[\s"]*(?![01] ?[xX] ?[01]\b)\d+ ?[xX×] ?\d+[\s",;]*')  # but `1x1` is three cells


def drawings(text: str) -> list[Grid]:
    """The drawings in `text`. They have so few marks that a title is told more easily than among labels."""
    lines = [ANY_TITLE if _SIZE.fullmatch(line) else line for line in text.split("\n")]
    filled = {index: line for index, line in enumerate(lines) if line.strip(" \t,;")}
    for (index, line), (below, row) in pairwise(filled.items()):
        if index - 1 in filled or "#" in line or "//" in line or len(line) > 200 or not _ROW.fullmatch(row):
            continue
        with at(index + 1):
            if _is_name(split_cells(line), "".join(map(whole, split_cells(row))), gap=below > index + 1):
                lines[index] = ANY_TITLE
    return unpadded(split_grids("\n".join(lines)))


def _is_name(cells: list[str], row: str, gap: bool) -> bool:
    """Whether a first line above a row of marks is a name. One strange mark, as in `ooXX`, is a slip."""
    text = "".join(map(whole, cells))
    strays = set(filter(str.isalnum, text.lower())) - CELL_MARKS - {"0"}
    if any(map(_ROW.match, cells)) or not any(map(str.isalpha, strays)):
        return False
    if len(text) > 1:
        return len(strays) > 1 and (len(text) != len(row) or bool(re.search(r"[^\W\d_]{3}", text)))
    if gap and "#" in row:
        raise InputError(
            f"{text!r} could be a name or a piece of one cell: put // before it, or draw it as #"
        )
    return not gap and len(row) > 1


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
        grids = drawings(text)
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
