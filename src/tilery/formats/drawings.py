"""Drawings of shapes: a board, or the pieces of a file.

A drawing has so few marks that each line can be judged by itself. A line of marks is a row, a line of words
is a heading, and anything between the two is refused.
"""

import math
import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tilery.formats.cells import BLANKS, SIZE, content_lines, split_cells, whole
from tilery.formats.grids import TextGrid, unpadded
from tilery.formats.text import at
from tilery.model.board import MAX_CELLS, Board
from tilery.model.errors import InputError, LimitError

CELLS = frozenset("#xX*1█■")
HOLES = BLANKS | {"0"}
_MARKS = "".join(sorted(CELLS | HOLES))
# A line such as `#1`, `1.`, `x1` or `X` is made of marks, but may be the heading of the drawing below.
_SHORT_NAME = re.compile(r"[#xX]?[0-9]+[.xX]?|[A-Za-z]")
_NAME = re.compile(r"#[0-9]+|[0-9]+[.:)]|\(?[A-Za-z×=][0-9]*\)?:?|[0-9]+ ?[xX×]|[-0-9./]{8,10}")
_LIKE_A_ROW = re.compile(r"[#*█■.xX]{2}|[01]{3}|.*[#█■](?!\d|[^\W\d_]{3})")


@dataclass
class DrawnShape:
    """The lines of one drawing, and the headings above it. Each comes with its number in the file."""

    headings: list[tuple[int, str]] = field(default_factory=list)
    rows: list[tuple[int, str]] = field(default_factory=list)  # including a spreadsheet's empty rows

    @property
    def drawn(self) -> bool:
        return any(has_marks(row) for _, row in reversed(self.rows))


def shapes_in(text: str, *, letters: bool = False) -> list[DrawnShape]:
    """The drawings in `text`. With `letters`, each may be drawn in a letter of its own.

    Headings after the last drawing come as a shape with no rows.
    """
    lines = list(content_lines(text))
    marks = [_marks(number, line, letters) for number, line in lines]
    # For each line that is not empty, this has the index of the next such line.
    following = dict(pairwise(index for index, found in enumerate(marks) if found != set()))
    shapes = [DrawnShape()]
    for index, ((number, line), found) in enumerate(zip(lines, marks, strict=True)):
        bare = line.strip(' \t,;"')
        if found and index in following and _SHORT_NAME.fullmatch(bare) and not shapes[-1].drawn:
            below = following[index]
            if _is_name(number, bare, marks[below] or set(), gap=below > index + 1):
                found = None
        if found is None:
            _check_heading(number, bare, under_row=shapes[-1].drawn)
        if (found is None or "/" in line or not line.strip(" ")) and shapes[-1].rows:
            if shapes[-1].drawn:
                shapes.append(DrawnShape())
            shapes[-1].rows.clear()
        if found is None:
            shapes[-1].headings.append((number, bare))
        elif "/" in line and found:
            rows = line.rstrip(" /").split(" / " if line.count("/") == line.count(" / ") else "/")
            shapes[-1].rows = [(number, row) for row in rows if has_marks(row)]
            shapes.append(DrawnShape())
        elif line.strip(" /"):
            shapes[-1].rows.append((number, line))
    if not shapes[-1].drawn:
        shapes[-1].rows.clear()
    return [shape for shape in shapes if shape.rows or shape.headings]


def has_marks(line: str) -> bool:
    return any(split_cells(line.replace("/", "")))


def _fields(line: str) -> list[str]:
    """The fields of a line. Alone on its line, `1.0` is three places and not the number 1."""
    cells = split_cells(line)
    return cells if len(cells) == 1 else list(map(whole, cells))


def _marks(number: int, line: str, letters: bool) -> set[str] | None:
    """The marks that a row uses, or None if the line is not a row."""
    with at(number):
        found = set("".join(cell for row in line.split("/") for cell in _fields(row))) - {" "}
    own_letter = letters and re.fullmatch("[A-Za-z]", "".join(found - HOLES)) and "0" not in found
    is_size = SIZE.fullmatch(line.strip(' \t,;"'))  # such as 10x10
    return found if (found <= CELLS | HOLES or own_letter) and not is_size else None


def _is_name(number: int, text: str, below: set[str], gap: bool) -> bool:
    """Whether a first line such as `#1` or `T` is a name, since the row below is drawn in another mark."""
    own, below = set(text.upper()) - HOLES, set(map(str.upper, below)) - HOLES
    if not own or not below or own == below:
        return False
    if gap and text.isalpha() and "#" in below:
        raise InputError(
            f"line {number}: {text!r} could be a name or a piece of one cell: "
            "put // before it, or draw it as #"
        )
    return not (gap and text.isalpha())


def _check_heading(number: int, text: str, under_row: bool) -> None:
    """Refuse a line that is not a row, if it looks more like a row with a mistake than like a heading."""
    if SIZE.fullmatch(text) or _NAME.fullmatch(text) and not under_row:
        return
    if text.isdecimal():
        raise InputError(
            f"line {number}: {text[:20]!r} could be a title, a number of copies or a row: "
            "put // before a title, write copies as x2, and draw a cell as #"
        )
    with at(number):
        cells = [cell for cell in _fields(text) if cell]
    strays = [mark for mark in "".join(cells) if mark not in _MARKS + " /"]
    mostly_marks = 2 * sum(cell in CELLS | HOLES for cell in cells) > len(cells)
    has_word = len(set(strays)) > 1 and any(map(str.isalpha, strays)) or "=" in strays
    if mostly_marks or _LIKE_A_ROW.match(text) or not has_word:
        raise InputError(
            f"line {number}: {(strays or [text])[0]!r} is not a mark of a drawing: "
            "draw a cell as # and a gap as ., or put // before a title"
        )


def shape_grid(shape: DrawnShape) -> TextGrid:
    """The marks of a drawing as a rectangle. A place that is left empty is the cell ""."""
    numbers, lines = [number for number, _ in shape.rows], [line for _, line in shape.rows]
    fields = [_fields(line) for line in lines]
    rows = [[mark for cell in row for mark in cell.replace(" ", "") or [""]] for row in fields]
    # Where marks touch, a separator at either end of a line is only padding.
    touching = any(len(cell) > 1 for row in fields for cell in row)
    separator = re.compile("[,;\t]" if touching else "[,;\t|]")
    if not any(separator.search(line.strip(" \t,;") if touching else line) for line in lines):
        rows = _by_position(numbers, lines, [list(filter(None, row)) for row in rows])
    elif touching:
        number = next(n for n, row in zip(numbers, fields, strict=True) if any(len(cell) > 1 for cell in row))
        raise InputError(
            f"line {number} has marks that touch, in a drawing whose cells are separated: "
            "write the rows alike, and put // before a title"
        )
    width = max(map(len, rows))
    if width * len(rows) > MAX_CELLS:
        raise LimitError(f"the drawing at line {numbers[0]} is past the limit of {MAX_CELLS:,} cells")
    if len(used := {mark.upper() for row in rows for mark in set(row) - HOLES}) > 1:
        one, other, *_ = sorted(used)
        raise InputError(
            f"line {numbers[0]}: this drawing has both {one} and {other}, which could both be cells, "
            "or be a cell and a gap: draw each cell as # and each gap as ."
        )
    return TextGrid([row + [""] * (width - len(row)) for row in rows], numbers)


def _by_position(numbers: list[int], lines: list[str], packed: list[list[str]]) -> list[list[str]]:
    """The rows of a drawing in which a space may be a gap. `packed` has the marks of each row alone."""
    shown = [re.sub(r"[\"'‘’“”|\[\]]", "", line).expandtabs().rstrip(" ,;") for line in lines]
    places = [[mark.start() for mark in re.finditer(r"\S", line)] for line in shown]
    if list(map(len, places)) != list(map(len, packed)):  # The marks are words, such as TRUE or 1.0.
        return packed
    if len(set(map(len, packed))) == 1 and any(map(HOLES.intersection, packed)):
        # The gaps have a mark of their own, so the spaces only separate the cells.
        for number, row in zip(numbers, places, strict=True):
            if row[0] != places[0][0]:
                raise InputError(
                    f"line {number} is indented differently, which could mean gaps or nothing: "
                    "write . in each gap, or remove the spaces"
                )
        return packed
    left = min(row[0] for row in places if row)
    pitch = math.gcd(*(place - left for row in places for place in row)) or 1  # It is 2 in `# # #`.
    rows = [[""] * ((max(row, default=left) - left) // pitch + 1) for row in places]
    for cells, where, marks in zip(rows, places, packed, strict=True):
        for place, mark in zip(where, marks, strict=True):
            cells[(place - left) // pitch] = mark
    return rows


def mask_of(grid: TextGrid) -> NDArray[np.bool_]:
    """Which places of a drawing are cells."""
    return np.array([[mark not in HOLES for mark in row] for row in grid.rows])


def drawn_board(text: str, source: str) -> Board:
    """The board that `text` draws. A size above it is checked."""
    with at(source):
        shapes = shapes_in(text)
        headings = [heading for shape in shapes for heading in shape.headings]
        shapes = [shape for shape in shapes if shape.rows]
        if _is_double_spaced(shapes, text):
            shapes = [DrawnShape(rows=[shape.rows[0] for shape in shapes])]
        if not (grids := list(map(shape_grid, shapes))):
            raise InputError("the board is empty")
        # Empty fields around a drawing are padding, unless it also has them for holes.
        parts = unpadded(grids)
        marks_holes = any(part.marks & (HOLES - {""}) for part in parts)
        grid, *others = parts if len(parts) == 1 or marks_holes else grids
        if others:
            raise InputError(
                f"the gap before line {others[0].place} could start a second board or lie inside one: "
                "keep one board with no blank line in it, and write . in a row of holes"
            )
        for _, heading in headings:
            if size := SIZE.fullmatch(heading):
                grid = replace(grid, size=(int(size[1]), int(size[2])))
        grid.checked().check_no_padding()
        return Board.from_mask(mask_of(grid))


def _is_double_spaced(shapes: list[DrawnShape], text: str) -> bool:
    """Whether these are single rows of one length. A line of spaces between two could be a row of holes."""
    if any(len(shape.rows) > 1 for shape in shapes) or any(shape.headings for shape in shapes[1:]):
        return False
    widths = {len(shape.rows[0][1].rstrip()) for shape in shapes}
    return len(widths) == 1 and not re.search(r"\n +\n", text.strip())
