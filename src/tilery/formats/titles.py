"""Titles among the rows of a typed grid.

A line is a title if it reads as words and could not be a row of the grid beside it. If it reads as words and
could be a row too, it is refused. Every other line is a row.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tilery.formats.cells import NO_LABEL, whole
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import InputError

# Lines that are titles wherever they stand, even where their characters would make a row.
STOCK_TITLE = re.compile(
    rf"""[\s"]*+
    (?: 20\d\d([-/])[01]\d\1[0-3]\d | [0-3]?\d([./])[0-3]?\d\2(?:20\d\d)     # a date
      | (?:\d+x\d+\ )? (?:{"|".join(DIFFICULTIES)}) (?:\ \d+x\d+)?           # a grade
      | no\.\ ?\d+ | \d+[:)]                                                 # a place in a list
      | \W*+ (?:givens|clues|digits|regions|layout|boxes|problem|puzzle|solution|answer) \W*+
      | (?:solution|unique|multiple|none|unknown) (?::.*+)?                  # a verdict of `tilery solve`
      | \#\#+\ (?=.*[a-z]{{2}}).*+                                            # a heading in Markdown
    )[\s",;]*""",
    re.VERBOSE | re.IGNORECASE,
)

_OPENING_LETTERS = re.compile(r"\W?([^\W\d_]{2,30}).{0,6}")  # A word has little after them, unlike a row.
_MARK = re.compile(r"\S|-?\d{1,3}(?:\.0+)?")  # a cell as most grids write it: one character, or a number
_NAME = re.compile(r"#?[^\W\d_]{3,15}\d{0,4}|[A-WYZ]\d*")  # `daily`, `#square` or `L4`, but X is a cell
_WORD = re.compile(r"(?i)(?=.*(?:[aeiouy]|[^ -~]))[^\W\d_]{3,30}")


class TypedLine(NamedTuple):
    number: int  # in the file, counted from 1
    text: str
    cells: list[str]


def find_titles(lines: list[TypedLine]) -> set[int]:
    """The numbers of the titles among these lines, which follow each other and are not empty."""
    stock = {line.number for line in lines if STOCK_TITLE.fullmatch(line.text)}
    lines = [line for line in lines if line.number not in stock]
    prose = {line.number for line in lines if is_prose(line.cells)}
    for above, below in pairwise(lines):
        if _line_up(above.cells, below.cells):
            prose -= {above.number, below.number}
    rows = [line for line in lines if line.number not in prose]
    labels = Counter(label for line in rows for label in set(_labels(line.cells)))
    row = rows[-1].cells if rows else []
    for number, _, cells in reversed(lines):  # Each line is compared with the row below it.
        if number not in prose:
            row = cells
        elif _could_be_row(cells, row) and not (cells[0].istitle() and _is_foreign_word(cells, row, labels)):
            raise _in_doubt(number, _words(" ".join(cells))[0])
    if len(rows) > 1:
        top, rest = rows[0], [line.cells for line in rows[1:]]
        if _names_columns(top, rest) or top is lines[0] and is_name(top.cells, rest):
            prose.add(rows.pop(0).number)
    for above, below in pairwise(rows):
        for line, beside in ((above, below), (below, above)):
            if _is_foreign_word(line.cells, beside.cells, labels, counted=True):
                raise _in_doubt(line.number, line.cells[0])
    return stock | prose


def _in_doubt(number: int, word: str) -> InputError:
    return InputError(
        f"line {number}: {word[:30]!r} is in what could be a title or a row: "
        "put // before a title or a remark, or write the grid on one line with / between its rows"
    )


def _labels(cells: list[str]) -> Sequence[str]:
    """The labels in a line: its fields, or its characters if it has only one field."""
    return cells if any(cells[1:]) else cells[0]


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
    """How many of these are single characters or small numbers."""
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
    """Whether a line of words could be a row like `row`, perhaps with a mistake or a remark in it."""
    if len(cells) == len(row) > 1:
        # A spreadsheet pads its title to the width of a row. The names of columns have that width too.
        out_of_line = row[0] != "" == cells[0]
        return 2 * _marks(cells) >= sum(map(bool, cells)) or out_of_line or any(map(_words, row))
    if _marks(cells[: len(row)]) == len(row) > 1:
        return True
    below, tokens = "".join(cell or "." for cell in row), " ".join(cells).split()
    # A label that goes on into the row below shows a mistake in letter case, as in `Abbc` above `AADC`.
    goes_on = any(a == b != "X" for a, b in zip(tokens[0].upper(), below.upper(), strict=False))
    if goes_on and list(map(len, tokens)) == [len(below)]:
        return True
    # A line that starts with as many characters as a row, in the same letter case, may be a row and a remark.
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


def _names_columns(top: TypedLine, rows: list[list[str]]) -> bool:
    """Whether a first line names the columns, as `c1,c2` does, in a form that no label has."""
    names = [cell for cell in top.cells if cell]
    width = len(top.cells)
    if len(set(names)) != len(names) or len(names) < max(2, width - 1) or width != len(_labels(rows[0])):
        return False
    forms = set(map(_form, names))
    labels = set[str]().union(*map(_labels, rows))
    below = set(map(_form, labels - NO_LABEL))
    if len(forms) > 1 or not below or forms & below or not any(map(str.isalnum, below)):
        return False
    # Names such as `c1` are sure to be no labels, unless the labels below also have a prefix and a number.
    if re.fullmatch(r"\D+0", min(forms)) and not any(re.fullmatch(r"\D+0", form) for form in below):
        return True
    # Numbers are a row of clues if there are blanks or holes below them.
    clues = forms == {"0"} and bool(labels & (NO_LABEL | {"x", "X"}))
    if (forms == {"A"} or min(forms).endswith("0")) and not clues:
        raise _in_doubt(top.number, names[0])
    return False


def _form(label: str) -> str:
    """`label` with any number as 0, and a single letter as A."""
    return "A" if len(label) == 1 and label.isalpha() else re.sub(r"\d+", "0", whole(label))


def _is_foreign_word(
    cells: list[str], beside: list[str], labels: Counter[str], counted: bool = False
) -> bool:
    """Whether a line is one word whose letters do not fit the grid as labels.

    `labels` says in how many rows each label is, and `counted` whether this line is one of those rows.
    """
    word = cells[0]
    if any(cells[1:]) or not _WORD.fullmatch(word) or not _words(word):
        return False
    own = [letter for letter in dict.fromkeys(word) if labels[letter] == counted]
    goes_on = sum(a == b for a, b in zip(word, _labels(beside), strict=False))
    if not own or 2 * goes_on >= len(word) or not any(label.isalnum() for label in labels.keys() - set(own)):
        return False
    # Labels that are handed out in order leave no gap in the alphabet, and neither do letters for digits.
    in_order = [letter.upper() for letter in own] == sorted(map(str.upper, own)) or _has_no_gap(word)
    return not (in_order and _has_no_gap(word + "".join(labels)))


def _has_no_gap(text: str) -> bool:
    codes = set(map(ord, filter(str.isalpha, text.upper())))
    return max(codes) - min(codes) < len(codes)
