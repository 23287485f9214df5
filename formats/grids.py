"""The one reader of plain grids: rows of cells, however they were typed or exported."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from ..model.board import MAX_CELLS
from ..model.errors import InputError, LimitError
from .cells import COMMENT, is_group, split_cells, whole
from .text import at
from .titles import ANY_TITLE, STOCK_TITLE, Line, find_titles, is_name, is_prose

Rows = Sequence[Sequence[str]]  # a row whose cells touch is kept as a string

# A row of dashes alone may be a row of blanks, so a rule drawn between rows needs some other stroke too.
_RULER = re.compile(r"(?=.*(?:[+=]|\|:?---|---:?\||\| :?---))[-+=|: ]+")
_PLAIN_LINE = re.compile(r"[A-Z.]+(?:/[A-Z.]+)+")
_NESTED = re.compile(r"^ *\[\s*\[", re.M)
_LIST_ROW = re.compile(r"((?:\[\s*){1,2})?\[([^][]*)\][\s,]*")


@dataclass(frozen=True)
class Grid:
    """Rows of cells, which may differ in length. An empty field is the cell ""."""

    rows: Rows
    lines: Sequence[int]  # where each row stands in the file, counted from 1
    # What comes before it: a "blank" line, a line of "spaces" in a table, a "title" or a "header".
    # Or it is "inline": on one line, with / between its rows.
    start: str = "blank"

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def __getitem__(self, part: slice) -> Grid:
        return replace(self, rows=self.rows[part], lines=self.lines[part])

    def checked(self) -> Grid:
        """This grid, if it is a rectangle within the limit."""
        rows, cols = self.shape
        if rows * cols > MAX_CELLS:
            raise LimitError(f"the grid at line {self.lines[0]} is past the limit of {MAX_CELLS:,} cells")
        for index, row in enumerate(self.rows):
            if len(row) != cols:
                this, first = (f"line {self.lines[index]}", f"line {self.lines[0]}")
                if self.start == "inline":
                    this, first = f"{this}: row {index + 1}", "row 1"
                fix = f"; if {first} is a title, put // before it" * (index == 1 and self.start != "inline")
                raise InputError(
                    f"{this} has {len(row)} cell{'s' * (len(row) != 1)}, but {first} has {cols}{fix}"
                )
            if cols > 1 and isinstance(row, str) != isinstance(self.rows[0], str):
                raise InputError(
                    f"lines {self.lines[0]} and {self.lines[index]} part their cells in different ways: "
                    "write the rows alike, and put // before a title"
                )
        return self

    def unpadded(self) -> list[Grid]:
        """The grids that are left without a spreadsheet's empty rows and columns, unless those are blanks."""
        if not any("" in row for row in self.rows if not isinstance(row, str)):
            return [self]
        places = {tuple(index for index, cell in enumerate(row) if cell) for row in self.rows if any(row)}
        gapless = all(run[-1] - run[0] + 1 == len(run) for run in places)
        # Blanks leave every row with all its separators; rows that are merely too short do not.
        if not gapless or len(places) > 1 and len(set(map(len, self.rows))) == 1:
            if self.start == "title" and not any(self.rows[0]):
                raise InputError(
                    f"line {self.lines[0]} could be a gap under the title or a row of blanks: "
                    "delete it, or write . in its cells"
                )
            return [self]
        runs = groupby(zip(self.lines, self.rows, strict=True), lambda line: any(line[1]))
        parts = [list(run) for filled, run in runs if filled]
        return [
            Grid([list(filter(None, row)) for _, row in part], [n for n, _ in part], self.start)
            for part in parts
        ]


def joined(grids: Sequence[Grid]) -> Grid:
    return Grid(
        [row for grid in grids for row in grid.rows],
        [n for grid in grids for n in grid.lines],
        grids[0].start,
    )


def only_grid(grids: Sequence[Grid], name: str) -> Grid:
    """The grid of a file that holds one. Several grids of one row each are double spacing."""
    if not grids:
        raise InputError(f"the {name} is empty")
    if len(grids) > 1 and any(len(grid.rows) > 1 for grid in grids):
        raise InputError(f"a gap before line {grids[1].lines[0]} starts a second {name}: keep just one")
    return joined(grids)


def refuse_stray_lines(grids: Sequence[Grid]) -> None:
    """Refuse a short line that stands alone among taller grids: it may be a title as well as a grid."""
    if all(len(grid.rows) == 1 for grid in grids):
        return
    for grid in grids:
        lone = grid.start != "inline" and len(grid.rows) == 1 and grid.shape[1] < 16
        if lone and not all(cell.lstrip("-").isdecimal() for cell in grid.rows[0]):
            raise InputError(
                f"line {grid.lines[0]} could be a title or a grid of one row: "
                "put // before a title, or / after a row"
            )


def unpadded(grids: Iterable[Grid]) -> list[Grid]:
    return [part for grid in grids for part in grid.unpadded()]


def split_grids(text: str, first_line: int = 1) -> Iterator[Grid]:
    """The grids in `text`: parted by blank lines or titles, or each on one line with `/` between its rows."""
    _refuse_huge(text)
    grids = _grids(text, first_line)
    first_two = list(islice(grids, 2))
    if len(first_two) == 2 and first_two[0].start != "inline" and len(first_two[0].rows) == 1:
        top, below = first_two[0].rows[0], first_two[1].rows
        if isinstance(top, str) and len(top) > 1 and is_name([top], below):  # a name, and a blank line
            del first_two[0]
    yield from first_two
    yield from grids


def _grids(text: str, first_line: int) -> Iterator[Grid]:
    block: list[Line] = []
    start, above = "blank", ""
    for number, line in _lines(text, first_line):
        if _PLAIN_LINE.fullmatch(line):  # as Tilery writes them by the million, so it takes no further look
            cells, inline = [], [Grid(rows := line.split("/"), [number] * len(rows), "inline")]
        else:
            with at(number):
                cells = split_cells(line) if line.strip(" ") else []
                inline = _inline(number, line, cells) if "/" in line else []
        if cells and not inline:
            block.append((number, cells))
        elif block:
            yield from _between_titles(block, start)
            block, start = [], "spaces" if line.isspace() and re.search("[,;\t]", above) else "blank"
        yield from inline
        above = line


def _lines(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    """The numbered lines without their comments, and a blank line to close the last grid."""
    if _NESTED.search(text):  # lists as Python, NumPy and JSON print them become inline grids
        text = _LIST_ROW.sub(
            lambda row: "\n" * bool(row[1]) + ",".join(row[2].replace(",", " ").split()) + ",/", text
        )
    lines = [*text.split("\n"), ""]
    # A line of tabs alone is a spreadsheet's empty row if other rows have as many.
    row_tabs = {line.count("\t") for line in lines if "\t" in line and line.strip()}
    for number, line in enumerate(lines, first_line):
        if _PLAIN_LINE.fullmatch(line):
            yield number, line
        elif not line.strip():
            yield number, line if line.count("\t") in row_tabs else line.replace("\t", " ")
        elif STOCK_TITLE.fullmatch(line):
            yield number, ANY_TITLE
        elif (bare := COMMENT.sub("", line)).strip() and not _RULER.fullmatch(bare.strip()):
            yield number, bare


def _refuse_huge(text: str) -> None:
    """Refuse a grid far past the limit without the slow work of splitting it into cells."""
    for block in re.split(r"\n[ \t,;]*\n", text) if len(text) > MAX_CELLS else ():
        for grid in block.split("\n") if "/" in block else [block]:
            if len(grid) > 30 * MAX_CELLS or max(grid.count("\n"), grid.count("/")) > 1.01 * MAX_CELLS:
                raise LimitError(f"a grid is past the limit of {MAX_CELLS:,} cells")


def _inline(number: int, line: str, cells: list[str]) -> list[Grid]:
    """The grid written on this line, or the two of a jigsaw; none if its slashes are part of a phrase."""
    halves = line.split()
    if len(halves) != 2 or len(halves[0]) != len(halves[1]) or halves[0].count("/") != halves[1].count("/"):
        halves = [line]
    grids = [[row for part in half.split("/") if any(row := split_cells(part))] for half in halves]
    ragged = len(set(map(len, grids[0]))) > 1
    if len(cells) > 1 and is_prose(cells) and (ragged or line.istitle()):
        return []
    return [_grid([(number, row) for row in rows], "inline") for rows in grids if rows]


def _between_titles(block: list[Line], start: str) -> Iterator[Grid]:
    """The grids in a run of lines that are not blank."""
    titles = find_titles([(number, cells) for number, cells in block if any(cells)])
    for is_title, run in groupby(block, lambda line: line[0] in titles):
        lines = list(run)
        if is_title:
            start = "title"
        elif any(any(cells) for _, cells in lines):
            yield _grid(lines, start)


def _grid(lines: list[Line], start: str) -> Grid:
    """Decide for the whole grid whether its cells touch."""
    numbers, rows = [number for number, _ in lines], [cells for _, cells in lines]
    if all(sum(map(bool, row)) <= 1 for row in rows):
        # Each line has one field at most. It is a whole row, unless this is a table with few or long numbers.
        texts = [whole(cell) for row in rows for cell in row if cell]
        numeric = all(text.lstrip("-").isdecimal() for text in texts) and len(set(map(len, texts))) > 1
        if min(map(len, rows)) == 1 or not numeric and min(map(len, texts)) > 2:
            rows = [" ".join(row).split() or [""] for row in rows]
    touching = ["".join(row) for row in rows]
    if any(len(row) > 1 and any(map(is_group, row)) for row in rows) and len(set(map(len, touching))) == 1:
        return Grid(touching, numbers, start)
    return Grid([row[0] or row if len(row) == 1 else list(map(whole, row)) for row in rows], numbers, start)
