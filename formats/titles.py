"""Titles among the rows of a typed grid.

A line is a title if it reads as words and could not be a row of the grid beside it. If it reads as words and
could be a row too, it is refused. Every other line is a row.
"""

from __future__ import annotations

import re
import string
from collections.abc import Sequence
from itertools import accumulate, pairwise

from ..model.errors import InputError
from ..model.puzzle import DIFFICULTIES

Line = tuple[int, list[str]]  # its number in the file, and its cells

# Lines that are titles wherever they stand, even where their characters would make a row.
STOCK_TITLE = re.compile(
    rf"""[\s"]*
    (?: 20\d\d([-/])[01]\d\1[0-3]\d | [0-3]?\d([./])[0-3]?\d\2(?:20\d\d)     # a date
      | (?:\d+x\d+\ )? (?:{"|".join(DIFFICULTIES)}) (?:\ \d+x\d+)?           # a grade
      | no\.\ ?\d+
    )[\s",;]*""",
    re.VERBOSE | re.IGNORECASE,
)
ANY_TITLE = "Title:"  # stands in for a line that is known to be a title

_FIX = "put // before a title or a remark"
_OPENING_LETTERS = re.compile(r"\W?([^\W\d_]{2,30}).{0,6}")  # and little else, unlike `BADC...A.B......`
_MARK = re.compile(r"\S|-?\d{1,3}(?:\.0+)?")  # a cell as most grids write it: one character, or a number
_NAME = re.compile(r"#?[^\W\d_]{3,15}\d{0,4}|[A-WYZ]\d*")  # as `daily`, `#square` or `L4`; X is a cell
_NUMBERED = re.compile(r"([^\W\d_]+[ _]?)(\d{1,7})")  # such as `c1` or `col_0`


def find_titles(lines: list[Line]) -> set[int]:
    """The numbers of the titles among these lines, which follow each other and are not empty."""
    prose = {number for number, cells in lines if is_prose(cells)}
    for (above, one), (below, other) in pairwise(lines):
        if _line_up(one, other):
            prose -= {above, below}
    rows = [cells for number, cells in lines if number not in prose]
    row = rows[-1] if rows else []
    for number, cells in reversed(lines):  # upwards, so that each is compared with the row below it
        if number not in prose:
            row = cells
        elif cells == [ANY_TITLE] or cells[0].istitle() and _is_foreign_word(cells, rows):
            continue
        elif _could_be_row(cells, row):
            raise _in_doubt(number, _words(" ".join(cells))[0])
    if len(rows) > 1:
        top = next(number for number, _ in lines if number not in prose)
        if _names_columns(rows[0], rows[1:]) or top == lines[0][0] and is_name(rows[0], rows[1:]):
            return prose | {top}
        if _is_foreign_word(rows[0], rows[1:]) or _letters_above_numbers(rows[0], rows[1:]):
            raise _in_doubt(top, rows[0][0])
    return prose


def _in_doubt(number: int, word: str) -> InputError:
    return InputError(f"line {number}: {word[:30]!r} is in what could be a title or a row: {_FIX}")


def is_prose(cells: list[str]) -> bool:
    """Whether a line reads as words. One word in a single letter case does not, since `abbc` is a row."""
    text = " ".join(cells).strip()
    if not (words := _words(text)):
        return False
    tokens = text.split()
    mostly_marks = 2 * _marks(tokens) > len(tokens) > 3
    opens_as_row = _marks(tokens[:1]) and (mostly_marks or "" in cells)
    if opens_as_row or any(one == other for one, other in pairwise(tokens)):
        return False
    return len(tokens) > 1 or ":" in text or words[0].istitle() or not words[0].isascii()


def _words(text: str) -> list[str]:
    """The words in `text`. The letters of a word vary, where the labels of a row repeat, as in `aaabbbcc`."""
    tokens = text.split()
    runs = [match[1] for token in tokens if (match := _OPENING_LETTERS.fullmatch(token))]
    return [
        run
        for run in runs
        if len(set(run.lower())) > max(2, len(run) / 2)
        or (run.istitle() and len(tokens) > 1)  # a short word, as in `No. 12`
        or run.upper() == run.lower()  # a script that has no capitals
    ]


def _marks(cells: list[str]) -> int:
    return sum(bool(_MARK.fullmatch(cell)) for cell in cells)


def _cases(text: str) -> set[bool]:
    """Which letter cases `text` uses: none, one or both."""
    return {letter.isupper() for letter in text if letter.isalpha()}


def _line_up(one: list[str], other: list[str]) -> bool:
    """Whether two lines are rows even if they have words: they share a label, or their columns' widths."""
    if not len(one) == len(other) > 1:
        return False
    pairs = list(zip(one, other, strict=True))
    return any(a == b != "" for a, b in pairs) or all(len(a) == len(b) for a, b in pairs)


def _could_be_row(cells: list[str], row: list[str]) -> bool:
    """Whether a line of words could be a row like `row`, perhaps with a slip in it or a remark after it."""
    if len(cells) == len(row) > 1:
        # A spreadsheet pads its title to the width of a row. The names of columns have that width too.
        out_of_line = row[0] != "" == cells[0]
        return 2 * _marks(cells) >= sum(map(bool, cells)) or out_of_line or any(map(_words, row))
    if _marks(cells[: len(row)]) == len(row) > 1:
        return True
    below, tokens = "".join(cell or "." for cell in row), " ".join(cells).split()
    # A label that goes on into the row below shows a slip of letter case, as in `Abbc` above `AADC`.
    goes_on = any(a == b != "X" for a, b in zip(tokens[0].upper(), below.upper(), strict=False))
    if goes_on and list(map(len, tokens)) == [len(below)]:
        return True
    # Or it opens with a row's worth of characters, in the row's letter case.
    return any(len(start) == len(below) and _cases(start) <= _cases(below) for start in accumulate(tokens))


def is_name(cells: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether a first line is one short name, in a letter case that the rows below it do not use."""
    name, below = cells[0], "".join(map("".join, rows))
    if len(cells) > 1 or not _NAME.fullmatch(name) or name[:1] == name[1:2] or _cases(name) & _cases(below):
        return False
    names_shape = "#" in below and name.istitle()
    is_table = not isinstance(rows[0], str) and any("" in row for row in rows)  # whose cells never touch
    row_wide = len(name) in (len(rows[0]), sum(len(cell) or 1 for cell in rows[0]))
    return names_shape or is_table or not row_wide


def _names_columns(cells: list[str], rows: list[list[str]]) -> bool:
    """Whether a first line counts off the columns, as `c1,c2` does, unlike any label below it."""
    names = [name for cell in cells if (name := _NUMBERED.fullmatch(cell))]
    if not len(names) == len(cells) > 1:
        return False
    counts_off = all(
        one[1] == other[1] and int(one[2]) + 1 == int(other[2]) for one, other in pairwise(names)
    )
    labels = {cell for row in rows for cell in row if cell.strip(".-_")}
    return counts_off and bool(labels) and not any(map(_NUMBERED.fullmatch, labels))


def _letters_above_numbers(cells: list[str], rows: list[list[str]]) -> bool:
    """Whether a first line may name the columns as a spreadsheet does, with `A,B,C`."""
    if not (len(set(map(str.upper, cells))) == len(cells) > 1 and all(map(str.isalpha, cells))):
        return False
    below = "".join(map("".join, rows))
    return not _cases(below) and bool(re.search("[1-9]", below))


def _is_foreign_word(cells: list[str], rows: list[list[str]]) -> bool:
    """Whether a line is a word with letters that rows labelled from A on, or by numbers, do not reach."""
    word = cells[0]
    if any(cells[1:]) or not word.isalpha() or not _words(word):
        return False
    below = "".join(map("".join, rows))
    return any(map(str.isalnum, below)) and _runs_from_a(below) and not _runs_from_a(below + word)


def _runs_from_a(text: str) -> bool:
    """Whether the letters of `text`, if it has any, are the first of the alphabet."""
    return string.ascii_uppercase.startswith("".join(sorted(filter(str.isalpha, set(text.upper())))))
