"""One line of a typed grid: its cells, its numbers and its comment, or else the reason to call it a title."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from ..model.errors import InputError

# The ways in which people write a cell with nothing in it. Among clues, 0 is one more.
BLANKS = frozenset(["", ".", "-", "_"])
NO_LABEL = BLANKS | {"-1"}

# A comment has a word in it, which tells it from a row such as `# . #` or `#AAB`.
COMMENT = re.compile(
    r"(?:^\"?|\s)(?://|```|ED=|sep=.$|#(?:\s+(?=\w)[^#]*?(?![xX]{2})[^\W\d_]{2}|[^\W\d_][a-z]+\s+\w)).*"
)
DATE = re.compile(r'[\s"]*(?:20\d\d([-/])[01]\d\1[0-3]\d|[0-3]?\d([./])[0-3]?\d\2(?:20\d\d))[\s",;]*')
_TABLE_ROW = re.compile(r"\s*\|((?:\s*+(?:[^\s|]|\d++)?\s*+\|){2,})\s*")
_FLOAT = re.compile(r"-?[0-9]{1,9}(?:[.,][0-9]{0,30}|(?:[.,][0-9]{1,30})?[eE][-+][0-9]{1,2})")
# What spreadsheets and NumPy leave where a value is missing. Taken for a label, it would be a silent misread.
_NO_VALUE = re.compile(r"(?i)#(?:N/A|DIV/0!|[A-Z]{3,5}[!?])|nan|-?inf(?:inity)?")
_TRUTH = {"true": "1", "false": "0"}
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_ONE_CELL = re.compile(r"[^\sx]|-?\d{1,3}(?:\.0+)?")
_SHORT_NAME = re.compile(r"(?:#(?=\w{4}))?(?!(.)\1)[^\W\d_]{2,}[.:]? ?\d*|[A-WYZ]\d*")
_BARE = str.maketrans("−–—·", "---.", "\"'‘’“”[]") | {ord("…"): "..."}


def split_cells(line: str) -> list[str]:
    """What stands between the semicolons, commas, tabs or spaces of a line. Only a field can be empty."""
    bare = line.translate(_BARE)
    if "|" in bare:
        bare = (
            row[1][:-1].replace("|", ",") if (row := _TABLE_ROW.fullmatch(bare)) else bare.replace("|", " ")
        )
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


def _words(text: str) -> list[str]:
    """The runs of letters that are not mere repeats, as the rows `aaab` and `oooo##` are."""
    return [
        run for run in _LETTERS.findall(text) if len(set(run.lower())) > 2 and not re.search(r"(.)\1\1", run)
    ]


def is_prose(cells: list[str]) -> bool:
    """Whether a line reads as a phrase or a name. Only its neighbours can show that it is a row after all."""
    text = " ".join(cells)
    if not (words := _words(text)):
        return False
    tokens, filled = text.split(), [cell for cell in cells if cell]
    if any(one == other for one, other in pairwise(tokens)) or re.fullmatch(r"[\d.]{5,}|\.\S*", tokens[0]):
        return False
    short = sum(bool(_ONE_CELL.fullmatch(token)) for token in tokens)
    if _ONE_CELL.fullmatch(filled[0]) and (len(filled) < len(cells) or 2 * short > len(tokens)):
        return False
    return len(tokens) > 1 or ":" in text or any(word.istitle() or not word.isascii() for word in words)


def is_title(cells: list[str], row: list[str]) -> bool:
    """Whether a line with these `cells` cannot be a row of the grid that has `row`."""
    filled, text, other = list(filter(None, cells)), " ".join(cells).strip(), "".join(row)
    tokens = text.split()
    # Words stand out from a grid that has no letters, or whose letters are all capitals.
    stands_out = not re.search(r"[^\W\d_xX]", other) or other.isupper() and not text.isupper()
    same_cells = len(cells) == len(row) > 1
    same_letters = len(other) in (len("".join(tokens)), len(tokens[0])) and sum(map(bool, row)) == 1
    if "#" in other and stands_out and text.istitle() and "#" not in text and text != "X":
        return is_prose(cells) or bool(_SHORT_NAME.fullmatch(text))  # the name of a board or a piece
    if not is_prose(cells):
        fits = same_cells or same_letters or len(text) == len(row) > 1
        return stands_out and not fits and bool(_SHORT_NAME.fullmatch(text))
    if same_cells:  # a spreadsheet's title, or the names of its columns, if they stand where its rows begin
        wordy = 2 * sum(bool(_LETTERS.search(cell)) for cell in filled) + filled[0].istitle() > len(filled)
        apart = len(filled) == 1 < len(tokens) or not _words(" ".join(row)) and not text.isupper()
        return wordy and (apart or stands_out) and (cells[0] != "" or row[0] == "")
    if not same_letters:
        return True
    goes_on = len(tokens) == 1 and any(a.upper() == b != "X" for a, b in zip(text, other, strict=False))
    starts_as_row = len(tokens[0]) == len(other) and tokens[0] == tokens[0].upper() != text
    if (goes_on or starts_as_row or not stands_out) and not text.isupper():
        raise InputError(f"{text[:30]!r} could be a title or a row: put // before a title or a remark")
    return stands_out


def index_labels(rows: Sequence[Sequence[str]]) -> tuple[list[list[int]], list[str]]:
    """The labels as numbers from 0 by first appearance, with -1 for a hole, and the label of each number."""
    numbers: dict[str, int] = {}
    grid = [
        [-1 if name in NO_LABEL else numbers.setdefault(name, len(numbers)) for name in row] for row in rows
    ]
    return grid, list(numbers)
