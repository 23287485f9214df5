"""One line of a typed grid: its cells, its numbers and its comment."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..model.errors import InputError
from .text import plain

# The ways in which people write a cell with nothing in it. Among clues, 0 is one more.
BLANKS = frozenset(["", ".", "-", "_"])
NO_LABEL = BLANKS | {"-1"}

# A # is also a cell, as in `# . #` or `#AAB`, so it opens a comment only before words.
COMMENT = re.compile(
    r"""(?:^"?|\s)
    (?: // | ```
      | sep=.$                                  # Excel's first line
      | ED=                                     # the rating that forums put after a sudoku
      | \#\s+(?=\w)[^#]*?(?![xX]{2})[^\W\d_]{2} # a space, and then some two letters in a row
      | \#[^\W\d_][a-z]+\s+\w                   # no space, but two words
    ).*""",
    re.VERBOSE,
)
_MARKDOWN_ROW = re.compile(r"\s*\|((?:\s*+(?:[^\s|]|\d++)?\s*+\|){2,})\s*")
_FLOAT = re.compile(r"-?[0-9]{1,9}(?:[.,][0-9]{0,30}|(?:[.,][0-9]{1,30})?[eE][-+][0-9]{1,2})")
# What spreadsheets and NumPy leave where a value is missing. Taken for a label, it would be a silent misread.
_NO_VALUE = re.compile(r"(?i)#(?:N/A|DIV/0!|[A-Z]{3,5}[!?])|nan|-?inf(?:inity)?")
_TRUTH = {"true": "1", "false": "0"}
_BARE = str.maketrans("−–—·", "---.", "\"'‘’“”[]")


def split_cells(line: str) -> list[str]:
    """What stands between the semicolons, commas, tabs or spaces of a line. Only a field can be empty."""
    bare = plain(line).translate(_BARE)
    row = _MARKDOWN_ROW.fullmatch(bare)
    bare = row[1][:-1].replace("|", ",") if row else bare.replace("|", " ")
    # Between semicolons a comma is a decimal point, and beside either a tab is only padding.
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


def index_labels(rows: Sequence[Sequence[str]]) -> tuple[list[list[int]], list[str]]:
    """The labels as numbers from 0 by first appearance, with -1 for a hole, and the label of each number."""
    numbers: dict[str, int] = {}
    grid = [
        [-1 if name in NO_LABEL else numbers.setdefault(name, len(numbers)) for name in row] for row in rows
    ]
    return grid, list(numbers)
