"""The one splitter of plain grids: rows of cells, however they were typed or exported."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..model.board import MAX_CELLS
from ..model.errors import InputError, LimitError

MAX_TEXT = 30 * MAX_CELLS  # room for the largest board with long labels and separators
MAX_HEADING = 1000  # lines

# Code fences, comments, Excel's separator hint, and rules drawn between rows.
_IGNORED = re.compile(r"```|//|sep=.$|#+\s*[^\W\d_][a-z]{2}|#+ .*[^\W\d_]{2}")
_RULER = re.compile(r"[-+=|: ]+")
_REMARK = re.compile(r"\s(?:#|//) +[^\W\d_]{2}.*")
_SEPARATOR = re.compile(r"[,;\t]")
# What spreadsheets and NumPy leave where a value is missing. Taken for a label, it would be a silent misread.
_NO_VALUE = re.compile(r"(?i)#(?:N/A|DIV/0!|[A-Z]{3,5}[!?])|nan|-?inf(?:inity)?")
_DATE = re.compile(r'[\s"]*(?:20\d\d([-/])[01]\d\1[0-3]\d|[0-3]?\d([./])[0-3]?\d\2(?:20\d\d))[\s",;]*')
_WORD = re.compile(r"[^\W\d_]{3,}")
_BARE = {
    **dict.fromkeys(map(ord, "\"'‘’“”[]"), ""),
    **dict.fromkeys(map(ord, "−–—"), "-"),
    ord("·"): ".",
    ord("…"): "...",
    ord("|"): " ",
}


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    lines: list[int]  # where each row stands in the file, counted from 1
    title: str | None = None
    inline: bool = False  # written on one line, with / between its rows

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    fields: list[str]  # between commas, semicolons or tabs; some may be empty

    @classmethod
    def of(cls, number: int, text: str) -> _Line:
        bare = text.translate(_BARE)
        if "," in bare or ";" in bare:
            bare = bare.replace("\t", " ")
        return cls(number, text, [field.strip() for field in _SEPARATOR.split(bare)])

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    @property
    def tokens(self) -> list[str]:
        filled = self.filled
        return filled[0].split() if len(filled) == 1 else filled

    @property
    def cells(self) -> list[str]:
        tokens = self.tokens
        return list(tokens[0]) if len(tokens) == 1 else tokens


def split_grids(
    text: str, *, cell: str | None = None, empty: str | None = None, ragged: bool = False
) -> list[Grid]:
    """The grids in `text`: parted by blank lines, or each on one line with `/` between its rows.

    `cell` is a regular expression that every cell must match. `empty` is what an empty field between
    separators stands for; without it, such a field inside a grid is an error. Rows of unequal length are an
    error unless `ragged`.
    """
    _refuse_huge(text)
    pattern = re.compile(cell) if cell else None
    grids: list[Grid] = []
    title = None
    for block, inline in _blocks(text):
        start = 0 if inline else _heading_length(block, pattern)
        heading, body = block[:start], block[start:]
        title = title or next((line.text.strip(' \t,;"') for line in heading if line.filled), None)
        for lines in _parts(body, gaps := empty is not None and _has_gaps(body)):
            if gaps and heading and not lines[0].filled:
                raise InputError(
                    f"line {lines[0].number} could be a gap under the title or a row of blanks: "
                    f"delete it, or write {empty} in its cells"
                )
            rows = _rows(lines, empty if gaps else None, pattern)
            grid = Grid(rows, [line.number for line in lines], title, inline)
            _check(grid, pattern, ragged)
            grids.append(grid)
            title = None
    return grids


def _refuse_huge(text: str) -> None:
    """Refuse a grid far past the limit without the slow work of splitting it into cells."""
    for block in re.split(r"\n[ \t,;]*\n", text) if len(text) > MAX_CELLS else ():
        for grid in block.split("\n") if "/" in block else [block]:
            if len(grid) > MAX_TEXT or max(grid.count("\n"), grid.count("/")) > MAX_CELLS + MAX_HEADING:
                raise LimitError(f"a grid is past the limit of {MAX_CELLS:,} cells")


def _blocks(text: str) -> Iterator[tuple[list[_Line], bool]]:
    """The runs of lines between blank ones, and whether each is the rows of a single line."""
    block: list[_Line] = []
    lines = [*text.split("\n"), ""]
    # A line of tabs alone is a spreadsheet's empty row if other rows have as many.
    row_tabs = {line.count("\t") for line in lines if "\t" in line and line.strip()}
    for number, line in enumerate(lines, 1):
        bare = line.strip()
        if _IGNORED.match(bare.lstrip('"')) or _is_ruler(bare):
            continue
        line = _REMARK.sub("", line)
        if _SEPARATOR.search(bare) and (missing := _missing_value(bare)):
            raise InputError(f"line {number}: {missing!r} cannot stand for a cell")
        inline = _inline_rows(number, line)
        if inline is None and (bare or line.count("\t") in row_tabs):
            block.append(_Line.of(number, line))
            continue
        if block:
            yield block, False
            block = []
        if inline:
            yield inline, True


def _missing_value(line: str) -> str | None:
    if not _NO_VALUE.search(line):
        return None
    return next((field for field in _Line.of(0, line).fields if _NO_VALUE.fullmatch(field)), None)


def _is_ruler(bare: str) -> bool:
    # A row of dashes alone may be a row of blanks, so a ruler needs some other stroke too.
    return bool(_RULER.fullmatch(bare)) and ("+" in bare or "=" in bare or ("|" in bare and "---" in bare))


def _inline_rows(number: int, line: str) -> list[_Line] | None:
    """The rows of a grid written on one line, if this is one."""
    if "/" not in line or _DATE.fullmatch(line):
        return None
    rows = [row for part in line.split("/") if (row := _Line.of(number, part)).filled]
    uneven = len({(len(row.cells), len(row.tokens)) for row in rows}) > 1
    return None if uneven and " " in line.strip() and _is_prose(_Line.of(number, line)) else rows


def _is_prose(line: _Line) -> bool:
    """Whether this reads as words rather than as a row such as `aaab` or `A B B`."""
    words = [word for word in _WORD.findall(line.text) if len(set(word.lower())) > 2]
    if not words:
        return False
    capitalised = any(word.istitle() or not word.isascii() for word in words)
    return capitalised or len(line.tokens) > 1 or ":" in line.text


def _heading_length(block: list[_Line], pattern: re.Pattern[str] | None) -> int:
    """How many lines at the top of `block` are its title."""
    filled = [line for line in block if line.filled]
    if not filled:
        return 0
    length = 0
    for index, line in enumerate(block):
        if not line.filled:
            continue
        if not _is_title(line, filled[-1], pattern):
            break
        length = index + 1
    return length


def _is_title(line: _Line, last: _Line, pattern: re.Pattern[str] | None) -> bool:
    # Dropping a real row would be a silent misread, so a title must be unlike the last row.
    if _DATE.fullmatch(line.text):
        return True
    if not any(map(str.isalpha, line.text)):
        return False
    cells = line.cells
    if pattern and 2 * sum(not pattern.fullmatch(cell) for cell in cells) > len(cells):
        return _is_prose(line) or bool(_WORD.search(line.text)) or len(cells) != len(last.cells)
    if line is last:
        return _is_prose(line)
    if 2 * sum(bool(_WORD.search(field)) for field in line.filled) < len(line.filled) == len(last.filled) > 1:
        return False  # a full row of fields, few of which are words
    if _is_prose(line):
        word_labels = 1 < len(line.tokens) == len(last.tokens) and bool(_WORD.search(last.text))
        return not word_labels
    other_style = (len(line.tokens) == 1) != (len(last.tokens) == 1) or not any(map(str.isalpha, last.text))
    return bool(_WORD.search(line.text)) and other_style and len(cells) != len(last.cells)


def _has_gaps(lines: list[_Line]) -> bool:
    """Whether empty fields are cells here, rather than a spreadsheet's padding around the grid."""
    filled = [line for line in lines if line.filled]
    if all(len(line.filled) == 1 and len(line.filled[0]) > 2 for line in filled):
        return False
    places = {tuple(index for index, field in enumerate(line.fields) if field) for line in filled}
    if len(places) == 1:
        (run,) = places
        return run[-1] - run[0] + 1 != len(run)
    # Rows that are merely too short are ragged; gaps leave every row with its separators.
    return len({len(line.fields) for line in filled}) == 1


def _parts(lines: list[_Line], gaps: bool) -> Iterator[list[_Line]]:
    """Split at rows of empty fields, unless those are rows of blanks."""
    part: list[_Line] = []
    for line in lines:
        if gaps or line.filled:
            part.append(line)
        elif part:
            yield part
            part = []
    if part:
        yield part


def _rows(lines: list[_Line], empty: str | None, pattern: re.Pattern[str] | None) -> list[list[str]]:
    if empty is not None:
        return [[field or empty for field in line.fields] for line in lines]
    for line in lines:
        if len(line.fields) > 2 and ",," in ",".join(line.fields).strip(","):
            raise InputError(f"line {line.number} has an empty cell")
    tokens = [line.tokens for line in lines]
    if all(len(row) == 1 and row[0].lstrip("-").isdecimal() for row in tokens):
        separated = all(_SEPARATOR.search(line.text.strip()) for line in lines)
        if separated and len({len(row[0]) for row in tokens}) > 1:
            return tokens  # one column of numbers
    rows = [list(row[0]) if len(row) == 1 else row for row in tokens]
    if pattern and not all(pattern.fullmatch(cell) for row in rows for cell in row):
        return [list("".join(row)) for row in rows] if _in_groups(rows, pattern) else rows
    return rows


def _in_groups(rows: list[list[str]], pattern: re.Pattern[str]) -> bool:
    """Whether the cells are single characters typed in groups, as in `##. .##`."""
    return all(pattern.fullmatch(character) for row in rows for cell in row for character in cell)


def _check(grid: Grid, pattern: re.Pattern[str] | None, ragged: bool) -> None:
    width = len(grid.rows[0])
    if sum(map(len, grid.rows)) > MAX_CELLS:
        raise LimitError(f"the grid at line {grid.lines[0]} is past the limit of {MAX_CELLS:,} cells")
    for index, (row, number) in enumerate(zip(grid.rows, grid.lines, strict=True)):
        for cell in row if pattern else ():
            if pattern and not pattern.fullmatch(cell):
                raise InputError(f"line {number}: {cell[:20]!r} cannot stand for a cell here")
        if len(row) != width and not ragged:
            this = f"line {number}: row {index + 1}" if grid.inline else f"line {number}"
            first = "row 1" if grid.inline else f"line {grid.lines[0]}"
            raise InputError(f"{this} has {len(row)} cell{'s' * (len(row) != 1)}, but {first} has {width}")
