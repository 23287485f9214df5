"""Titles among the rows of a typed grid.

A line is a title if it reads as words and could not be a row of the grid beside it. If it reads as words and
could be a row too, it is refused. Every other line is a row.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from ..model.errors import InputError
from .text import at

Line = tuple[int, list[str]]  # its number in the file, and its cells

_FIX = "put // before a title or a remark"
_OPENING_LETTERS = re.compile(r"\W?([^\W\d_]{2,30}).{0,6}")  # and little else, unlike `BADC...A.B......`
_MARK = re.compile(r"\S|-?\d{1,3}(?:\.0+)?")  # a cell as most grids write it: one character, or a number
_NAME = re.compile(r"#?[^\W\d_]{3,15}|[A-WYZ]\d*")  # such as `easy`, `#square` or `L4`; X is a cell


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
        elif _could_be_row(cells, row):
            with at(number):
                word = _words(" ".join(cells))[0]
                raise InputError(f"{word[:30]!r} is in what could be a title or a row: {_FIX}")
    if len(rows) > 1 and lines[0][0] not in prose and is_name(rows[0], rows[1:]):
        return prose | {lines[0][0]}
    return prose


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
    return names_shape or len(name) not in (len(rows[0]), sum(len(cell) or 1 for cell in rows[0]))
