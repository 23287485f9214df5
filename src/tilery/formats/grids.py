"""Plain grids of labels or clues: rows of cells, however they were typed or exported."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice

from tilery.formats.cells import PLAIN_LINE, content_lines, counts_from_zero, is_group, split_cells, whole
from tilery.formats.text import at
from tilery.formats.titles import STOCK_TITLE, Line, find_titles, is_name, is_prose
from tilery.model.board import MAX_CELLS
from tilery.model.errors import InputError, LimitError

Rows = Sequence[Sequence[str]]  # a row whose cells touch is kept as a string


@dataclass(frozen=True)
class Grid:
    """Rows of cells, which may differ in length. An empty field is the cell ""."""

    rows: Rows
    lines: Sequence[int]  # where each row stands in the file, counted from 1
    # It follows a "blank" line or an "empty row" of a table, or is "inline", with / between its rows.
    start: str = "blank"
    title: str = ""  # the last title above it
    size: tuple[int, int] | None = None  # as its header states it

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def __getitem__(self, part: slice) -> Grid:
        return replace(self, rows=self.rows[part], lines=self.lines[part])

    def checked(self) -> Grid:
        """This grid, if it is a rectangle within the limit, of the size that its header states."""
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
                    f"lines {self.lines[0]} and {self.lines[index]} separate their cells in different ways: "
                    "write the rows alike, and put // before a title"
                )
        if self.size and sorted(self.size) != sorted((rows, cols)):  # some programs put the width first
            raise InputError(
                f"line {self.lines[0]}: the grid is {rows}x{cols}, but its header says {self.size[0]}x"
                f"{self.size[1]}; if that is no header, put // before a title or spaces between cells"
            )
        return self

    def check_marked_whole(self) -> None:
        """Refuse a line that stands alone, since any word or number would pass for a grid of one row."""
        if len(self.rows) == 1 and self.start != "inline" and not self.size:
            raise InputError(
                f"line {self.lines[0]} could be a title, a part of a grid or a grid of one row: "
                "put // before a title, or remove the gap beside it; a grid of one row ends in /"
            )

    def check_no_padding(self) -> None:
        """Where empty fields are blanks, refuse a whole row or an outer column of them."""
        if self.size:
            return
        for number, row in zip(self.lines, self.rows, strict=True):
            if not any(row):
                raise InputError(
                    f"line {number} could be a row of blanks, or a spreadsheet's padding: "
                    "write . in one of its cells, or delete the line"
                )
        height, width = self.shape
        for column in (width - 1, 0) if height != width else (width - 1,):
            if not any(row[column] for row in self.rows):
                raise InputError(
                    f"line {self.lines[0]}: column {column + 1} could be blanks, or a spreadsheet's padding: "
                    "write . in one of its cells, or delete the column"
                )

    def unpadded(self) -> list[Grid]:
        """The grids that are left without a spreadsheet's empty rows and columns, unless those are blanks."""
        if not any("" in row for row in self.rows if not isinstance(row, str)):
            return [self]
        places = {tuple(index for index, cell in enumerate(row) if cell) for row in self.rows if any(row)}
        gapless = all(run[-1] - run[0] + 1 == len(run) for run in places)
        # Blanks leave every row with all its separators; rows that are merely too short do not.
        if not gapless or len(places) > 1 and len(set(map(len, self.rows))) == 1:
            return [self]
        runs = groupby(zip(self.lines, self.rows, strict=True), lambda line: any(line[1]))
        parts = [list(run) for filled, run in runs if filled]
        return [
            replace(
                self,
                rows=[list(filter(None, row)) for _, row in part],
                lines=[number for number, _ in part],
                start=self.start if part is parts[0] else "empty row",
                title=self.title if part is parts[0] else "",
            )
            for part in parts
        ]


def joined(grids: Sequence[Grid]) -> Grid:
    rows, lines = [row for grid in grids for row in grid.rows], [n for grid in grids for n in grid.lines]
    return replace(grids[0], rows=rows, lines=lines)


def unpadded(grids: Iterable[Grid]) -> list[Grid]:
    return [part for grid in grids for part in grid.unpadded()]


def split_grids(text: str, first_line: int = 1) -> Iterator[Grid]:
    """The grids in `text`: separated by blank lines or titles, or each on one line with / between rows."""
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
    start = "blank"
    titles: list[str] = []  # those that have not yet had a grid below them
    for number, line in chain(content_lines(text, first_line), [(0, "")]):
        if PLAIN_LINE.fullmatch(line):
            cells, inline = [], [Grid(rows := line.split("/"), [number] * len(rows), "inline")]
        else:
            with at(number):
                cells = split_cells(line) if line.strip(" ") else []
                inline = _inline(number, line, cells) if "/" in line else []
        if cells and not inline:
            block.append(Line(number, line, cells))
        elif block:
            yield from _between_titles(block, start, titles)
            start = "empty row" if line.isspace() and re.search("[,;\t]", block[-1].text) else "blank"
            block = []
        if inline and titles:
            inline[0] = replace(inline[0], title=titles.pop())
        yield from inline


def _inline(number: int, line: str, cells: list[str]) -> list[Grid]:
    """The grid written on this line, or the two of a jigsaw; none if its slashes are part of a phrase."""
    if STOCK_TITLE.fullmatch(line):
        return []
    halves = line.split()
    if len(halves) != 2 or len(halves[0]) != len(halves[1]) or halves[0].count("/") != halves[1].count("/"):
        halves = [line]
    grids = [[row for part in half.split("/") if any(row := split_cells(part))] for half in halves]
    ragged = len(set(map(len, grids[0]))) > 1
    if len(cells) > 1 and is_prose(cells) and (ragged or line.istitle()):
        return []
    return [_grid([number] * len(rows), rows, "inline") for rows in grids if rows]


def _between_titles(block: list[Line], start: str, titles: list[str]) -> Iterator[Grid]:
    """The grids in a run of lines that are not blank. `titles` holds a title until its grid comes."""
    numbers = find_titles([line for line in block if any(line.cells)])
    for is_title, run in groupby(block, lambda line: line.number in numbers):
        lines = list(run)
        if is_title:
            titles[:] = [lines[-1].text]
        elif any(any(line.cells) for line in lines):
            grid = _grid([line.number for line in lines], [line.cells for line in lines], start)
            yield replace(grid, title=titles.pop()) if titles else grid


def _grid(numbers: list[int], rows: list[list[str]], start: str) -> Grid:
    """Decide for the whole grid whether its cells touch."""
    if all(sum(map(bool, row)) <= 1 for row in rows):
        # Each line has one field at most. It is a whole row, unless this is a table with few or long numbers.
        texts = [whole(cell) for row in rows for cell in row if cell]
        numeric = all(text.lstrip("-").isdecimal() for text in texts) and len(set(map(len, texts))) > 1
        if numeric and counts_from_zero(texts):  # a single column, as in Tilery's own CSV files
            return Grid([list(map(whole, row)) for row in rows], numbers, start)
        if min(map(len, rows)) == 1 or not numeric and min(map(len, texts)) > 2:
            rows = [" ".join(row).split() or [""] for row in rows]
    touching = ["".join(row) for row in rows]
    if any(len(row) > 1 and any(map(is_group, row)) for row in rows) and len(set(map(len, touching))) == 1:
        return Grid(touching, numbers, start)
    return Grid([row[0] or row if len(row) == 1 else list(map(whole, row)) for row in rows], numbers, start)
