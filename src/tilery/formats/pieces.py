"""Files of pieces: a drawing for each, under a heading that may give its number of copies."""

import re
from itertools import groupby

import numpy as np

from tilery.formats.cells import SIZE, content_lines
from tilery.formats.drawings import DrawnShape, has_marks, mask_of, shape_grid, shapes_in
from tilery.formats.staggered import unstaggered
from tilery.formats.text import at
from tilery.model.errors import InputError, LimitError
from tilery.model.lattice import Lattice
from tilery.model.lattices import SQUARE
from tilery.model.pieces import Piece, checked_piece, piece_named
from tilery.model.ranges import Range, parse_range

MAX_PIECES = 10_000
_NUMBER = r"((?:\.\.)?[0-9][0-9.,]{0,40})"
_COPIES = re.compile(
    rf"(?i)(?:=|\bcopies:?|(?<!\w)[x×]) ?{_NUMBER}\)?:?$"
    rf"|(?<![\w.]){_NUMBER} ?(?:[x×]|cop(?:y|ies)|times)(?!\w)"
)
# Numbers that cannot be copies: a place in a list, a size, a year or a date.
_OTHER_NUMBER = re.compile(
    rf"(?i)^\d+[.:)](?!\d)|(?:#|\b(?:piece|shape|tile|layout|set|sheet|version|no|nr|number)\.? ?)\d+"
    rf"|{SIZE.pattern}|\d+[-./]\d+[-./]\d+|\d{{4,}}"
)
_AMOUNT = re.compile(r"(?i)\b(?:\d+|cop(?:y|ies)|times|once|twice|two|three|four)\b|=")
_PAIR = r"-?\d{1,4}, ?-?\d{1,4}"
_PAIRS = re.compile(rf"[\s\[(]*{_PAIR}(?:(?:[\])][\s,;]*[\[(]|,/|\s+){_PAIR})*[\s\]),;/]*")


def drawn_pieces(text: str, source: str, lattice: Lattice = SQUARE) -> list[tuple[Piece, Range | None]]:
    """Each piece as it is drawn, repeats included, with its number of copies if its heading gives one."""
    with at(source):
        for number, line in content_lines(text):
            with at(number):
                refuse_coordinates(line)
        shapes = [
            part
            for shape in shapes_in(unstaggered(text, lattice), letters=True)
            for part in _split_at_empty_rows(shape)
        ]
        if not any(shape.rows for shape in shapes):
            raise InputError("there are no pieces; draw each with #, and leave a blank line between them")
        if len(shapes) > MAX_PIECES:
            raise LimitError(f"there are more than the limit of {MAX_PIECES:,} pieces")
        copies = list(map(_copies, shapes))  # This refuses a heading that has no drawing.
        return list(zip((_piece(shape, lattice) for shape in shapes), copies, strict=True))


def refuse_coordinates(line: str) -> None:
    """Refuse a list of pairs, since it does not say whether the row or the column comes first."""
    if _PAIRS.fullmatch(line) and re.search(r"[2-9]|\d\d|\b0, ?0\b|\d\s+\d", line):
        raise InputError(
            "this seems to be a list of coordinates, but a piece must be drawn: "
            "write # for a cell and . for a gap, as in ###/#.."
        )


def _split_at_empty_rows(shape: DrawnShape) -> list[DrawnShape]:
    """A piece is connected, so a spreadsheet's empty row ends it as a blank line does."""
    runs = [list(run) for filled, run in groupby(shape.rows, lambda row: has_marks(row[1])) if filled]
    return [DrawnShape(shape.headings * (index == 0), rows) for index, rows in enumerate(runs or [[]])]


def _copies(shape: DrawnShape) -> Range | None:
    """The number of copies that the headings of a piece give, if they give one."""
    copies = None
    for number, heading in shape.headings:
        if shape.rows and SIZE.fullmatch(heading):
            continue
        with at(number):
            given = _COPIES.search(heading)
            rest = _OTHER_NUMBER.sub("", _COPIES.sub("", heading, 1))
            if _AMOUNT.search(rest) or given and copies:
                raise InputError(
                    f"{heading[:40]!r} could be a title or a number of copies: "
                    "write copies once, as in `x2`, or put // before a title"
                )
            # The heading is directly above its drawing if only other headings come between them.
            above = shape.rows and shape.rows[0][0] - number <= sum(n >= number for n, _ in shape.headings)
            # These could be pieces themselves: a name, or a row that is drawn in two letters.
            like_a_piece = piece_named(heading) or re.fullmatch(r"(?=.*(.)\1)[A-Z.]+", heading)
            if not shape.rows or not above and (given or like_a_piece):
                raise InputError(
                    f"{heading[:40]!r} has no drawing directly below it: "
                    "draw its piece there, or put // before it"
                )
            if given:
                copies = parse_range((given[1] or given[2]).rstrip(","), "number of copies", least=0)
    return copies


def _piece(shape: DrawnShape, lattice: Lattice) -> Piece:
    cells = np.argwhere(mask_of(shape_grid(shape))).tolist()
    try:
        return checked_piece([(row, col) for row, col in cells], lattice)
    except InputError as error:
        raise InputError(f"the piece at line {shape.rows[0][0]} {error}") from None
