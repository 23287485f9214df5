"""Splitting the lines of a typed file into cells, without their comments."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar

from tilery.formats.text import plain
from tilery.model.board import MAX_CELLS
from tilery.model.errors import InputError, LimitError

CellRows = Sequence[Sequence[str]]  # A row whose cells touch is kept as a string.
CellValue = TypeVar("CellValue")

# The ways in which people write a cell with nothing in it. In a grid of clues, 0 is a blank too.
BLANKS = frozenset(["", ".", "-", "_"])
NO_LABEL = BLANKS | {"-1"}
SIZE = re.compile(r"([1-9][0-9]{0,5}) ?[xX×] ?([1-9][0-9]{0,5})")
# Tilery writes such lines by the million, so they skip the checks that typed lines need.
PLAIN_LINE = re.compile(r"[A-Z.]+(?:/[A-Z.]+)+")

# A # is also a cell, as in `# . #` or `#AAB`, so it opens a comment only before words.
_COMMENT = re.compile(
    r"""(?:^"?|\s)
    (?: // | ```
      | sep=.$                                  # Excel's first line
      | ED=                                     # the rating that forums put after a sudoku
      | \#\s+(?=\w)[^#]*?(?![xX]{2})[^\W\d_]{2} # a space, and then some two letters in a row
      | \#[^\W\d_][a-z]+\s+\w                   # no space, but two words
    ).*""",
    re.VERBOSE,
)
# A row of dashes alone may be a row of blanks, so a ruled line between rows must have some other stroke.
_RULER = re.compile(r"(?=.*(?:[+=]|\|:?---|---:?\||\| :?---))[-+=|: ]+")
_NESTED = re.compile(r"^ *\[\s*\[", re.M)
_LIST_ROW = re.compile(r"((?:\[\s*){1,2})?\[([^][]*)\][\s,]*")
_MARKDOWN_ROW = re.compile(r"\s*\|((?:\s*+(?:[^\s|]|\d++)?\s*+\|){2,})\s*")
_FLOAT = re.compile(r"-?[0-9]{1,9}(?:[.,][0-9]{0,30}|(?:[.,][0-9]{1,30})?[eE][-+][0-9]{1,2})")
# Spreadsheets and NumPy write these where a value is missing. They must not be taken for labels.
_NO_VALUE = re.compile(r"(?i)#(?:N/A|DIV/0!|[A-Z]{3,5}[!?])|n/a|nan|-?inf(?:inity)?")
_TRUTH = {"true": "1", "false": "0"}
_BARE = str.maketrans("−–—·", "---.", "\"'‘’“”[]")


def content_lines(text: str, first_line: int = 1) -> Iterator[tuple[int, str]]:
    """Each line with its number, without comments and the strokes between rows. Blank lines are kept."""
    _refuse_huge(text := plain(text))
    if _NESTED.search(text):  # The nested lists of Python, NumPy and JSON become rows that end in /.
        text = _LIST_ROW.sub(
            lambda row: "\n" * bool(row[1]) + ",".join(row[2].replace(",", " ").split()) + ",/", text
        )
    lines = text.split("\n")
    # A line of tabs alone is a spreadsheet's empty row if other rows have as many.
    row_tabs = {line.count("\t") for line in lines if "\t" in line and line.strip()}
    for number, line in enumerate(lines, first_line):
        if PLAIN_LINE.fullmatch(line):
            yield number, line
        elif not line.strip():
            yield number, line if line.count("\t") in row_tabs else line.replace("\t", " ")
        elif (bare := _COMMENT.sub("", line)).strip() and not _RULER.fullmatch(bare.strip()):
            yield number, bare


def _refuse_huge(text: str) -> None:
    """Refuse a grid far past the limit without the slow work of splitting it into cells."""
    for block in re.split(r"\n[ \t,;]*\n", text) if len(text) > MAX_CELLS else ():
        for grid in block.split("\n") if "/" in block else [block]:
            if len(grid) > 30 * MAX_CELLS or max(grid.count("\n"), grid.count("/")) > 1.01 * MAX_CELLS:
                raise LimitError(f"a grid is past the limit of {MAX_CELLS:,} cells")


def split_cells(line: str) -> list[str]:
    """The line split at its semicolons, commas, tabs or spaces. Spaces never make an empty cell."""
    bare = line.translate(_BARE)
    row = _MARKDOWN_ROW.fullmatch(bare)
    bare = row[1][:-1].replace("|", ",") if row else bare.replace("|", " ")
    # Between semicolons, a comma is a decimal point. Beside commas or semicolons, a tab is only padding.
    separator = ";" if ";" in bare.rstrip("; ") else "[,;]" if "," in bare or ";" in bare else "\t"
    cells = [field.strip() for field in re.split(separator, bare)]
    if len(cells) == 1:
        cells = bare.split()
    elif missing := next(filter(_NO_VALUE.fullmatch, cells), None):
        raise InputError(f"{missing!r} cannot stand for a cell")
    return [_TRUTH.get(cell.lower(), cell) for cell in cells]


def whole(cell: str) -> str:
    """`cell`, with `2.0` or `-1.000e+00`, as pandas and NumPy write them, turned into `2` or `-1`."""
    if len(cell) > 1 and _FLOAT.fullmatch(cell) and (value := float(cell.replace(",", "."))).is_integer():
        return str(int(value))
    return cell


def is_group(cell: str) -> bool:
    """Whether this can only be several cells that touch, as in `4.. ... 7..`."""
    return len(cell) > 1 and ("." in cell or "#" in cell) and not _FLOAT.fullmatch(cell)


def counts_from_zero(rows: CellRows) -> bool:
    """Whether the labels are 0, 1, 2 and so on by first appearance, as in Tilery's own CSV files."""
    labels = [cell for cell in dict.fromkeys(chain(*rows)) if cell not in NO_LABEL]
    return bool(labels) and labels == list(map(str, range(len(labels))))


def index_labels(rows: CellRows, upper: bool = False) -> tuple[list[list[int]], list[str]]:
    """The labels as numbers from 0 by first appearance, with -1 for a hole, and the label of each number.

    With `upper`, the labels are put in upper case first.
    """
    numbers: dict[str, int] = {}
    grid = [
        [-1 if name in NO_LABEL else numbers.setdefault(name, len(numbers)) for name in row]
        for row in ([map(str.upper, row) for row in rows] if upper else rows)
    ]
    return grid, list(numbers)


def square(cells: Sequence[CellValue]) -> list[Sequence[CellValue]]:
    """`cells` cut into the rows of a square; no rows if their number is not a square."""
    side = math.isqrt(len(cells))
    return [cells[row * side : (row + 1) * side] for row in range(side)] if side**2 == len(cells) else []
