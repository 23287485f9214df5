"""Plain grids of labels or clues: rows of cells, however they were typed or exported."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice

import numpy as np

from tilery.formats.cells import (
    NO_LABEL,
    PLAIN_LINE,
    CellRows,
    content_lines,
    counts_from_zero,
    index_labels,
    is_group,
    split_cells,
    whole,
)
from tilery.formats.text import at
from tilery.formats.titles import STOCK_TITLE, TypedLine, find_titles, is_name, is_prose
from tilery.model.board import MAX_CELLS, Geometry, Labels
from tilery.model.errors import InputError, LimitError
from tilery.model.labels import components, region_sizes
from tilery.model.lattices import SQUARE
from tilery.model.words import counted


@dataclass(frozen=True)
class TextGrid:
    """Rows of cells, which may differ in length. An empty field is the cell ""."""

    rows: CellRows
    lines: Sequence[int]  # where each row stands in the file, counted from 1
    inline: bool = False  # whether it stands on one line, with / between its rows
    after_empty_row: bool = False  # whether the gap above it is a table's empty row, and not a blank line
    title: str = ""  # the last title above it
    size: tuple[int, int] | None = None  # as its header states it

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def place(self) -> int:
        return self.lines[0]

    @property
    def marks(self) -> set[str]:
        """The different cells that it has."""
        return set[str]().union(*self.rows)

    @property
    def is_solution(self) -> bool:
        return bool(re.match(r"(?i)\W*(?:solution|answer)\b", self.title))

    @property
    def is_lone_line(self) -> bool:
        """Whether it is a single line that neither a closing slash nor a header marks as a whole grid."""
        return len(self.rows) == 1 and not self.inline and not self.size

    @property
    def is_numbered(self) -> bool:
        """Whether it is a rectangle with no holes in which each cell holds the size of its region."""
        is_full = len(set(map(len, self.rows))) == 1 and not self.marks & NO_LABEL
        return is_full and self.numbered_regions() is not None

    def numbered_regions(self, wrap: str | None = None, geometry: Geometry = SQUARE) -> Labels | None:
        """The areas of equal numbers, if each number is the size of its area."""
        grid, names = index_labels(self.rows)
        if not names or not all(re.fullmatch("[1-9][0-9]{0,6}", name) for name in names):
            return None
        areas = components(np.array(grid), wrap, geometry)
        return areas if np.array_equal(region_sizes(areas), np.array([*map(int, names), 0])[grid]) else None

    def __getitem__(self, part: slice) -> TextGrid:
        return replace(self, rows=self.rows[part], lines=self.lines[part])

    def picked(self, indices: Sequence[int]) -> TextGrid:
        """The grid of the rows with these indices."""
        return replace(self, rows=[self.rows[i] for i in indices], lines=[self.lines[i] for i in indices])

    def trimmed(self) -> TextGrid:
        """The grid without the empty fields that end all of its rows, and without its last empty rows."""
        height = max((index + 1 for index, row in enumerate(self.rows) if any(row)), default=1)
        width = max((index + 1 for row in self.rows for index, cell in enumerate(row) if cell), default=1)
        return replace(self, rows=[row[:width] for row in self.rows])[:height]

    def ungrouped(self) -> TextGrid | None:
        """The grid of single characters, if every cell could be a group of several, as in `003 020`."""
        if all(len(cell) > 1 for row in self.rows for cell in row):
            return replace(self, rows=["".join(row) for row in self.rows])
        return None

    def checked(self) -> TextGrid:
        """This grid, if it is a rectangle within the limit, of the size that its header states."""
        rows, cols = self.shape
        if rows * cols > MAX_CELLS:
            raise LimitError(f"the grid at line {self.place} is past the limit of {MAX_CELLS:,} cells")
        for index, row in enumerate(self.rows):
            if len(row) != cols:
                this, first = f"line {self.lines[index]}", f"line {self.place}"
                if self.inline:
                    this, first = f"{this}: row {index + 1}", "row 1"
                fix = f"; if {first} is a title, put // before it" * (index == 1 and not self.inline)
                raise InputError(f"{this} has {counted(len(row), 'cell')}, but {first} has {cols}{fix}")
            if cols > 1 and isinstance(row, str) != isinstance(self.rows[0], str):
                raise InputError(
                    f"lines {self.place} and {self.lines[index]} separate their cells in different ways: "
                    "write the rows alike, and put // before a title"
                )
        if self.size and sorted(self.size) != sorted((rows, cols)):  # Some programs put the width first.
            raise InputError(
                f"line {self.place}: the grid is {rows}x{cols}, but its header says {self.size[0]}x"
                f"{self.size[1]}; if that is no header, put // before a title or spaces between cells"
            )
        return self

    def check_marked_whole(self) -> None:
        """Refuse a line that stands alone, since any word or number would pass for a grid of one row."""
        if self.is_lone_line:
            raise InputError(
                f"line {self.place} could be a title, a part of a grid or a grid of one row: "
                "put // before a title, or remove the gap beside it; a grid of one row ends in /"
            )

    def check_no_padding(self) -> None:
        """Refuse an empty row or outer column, for a reader that takes empty fields as blank cells."""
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
                    f"line {self.place}: column {column + 1} could be blanks, or a spreadsheet's padding: "
                    "write . in one of its cells, or delete the column"
                )

    def unpadded(self) -> list[TextGrid]:
        """The grids among a spreadsheet's empty rows and columns; this grid if its empty fields are cells."""
        if not any("" in row for row in self.rows if not isinstance(row, str)):
            return [self]
        places = {tuple(index for index, cell in enumerate(row) if cell) for row in self.rows if any(row)}
        gapless = all(run[-1] - run[0] + 1 == len(run) for run in places)
        # Empty fields are cells if they stand between others, or if they fill out rows of different extents.
        if not gapless or len(places) > 1 and len(set(map(len, self.rows))) == 1:
            return [self]
        runs = groupby(range(len(self.rows)), lambda index: any(self.rows[index]))
        parts = [self.picked(list(run)) for filled, run in runs if filled]
        parts[1:] = [replace(part, after_empty_row=True, inline=False, title="") for part in parts[1:]]
        return [replace(part, rows=[list(filter(None, row)) for row in part.rows]) for part in parts]


def joined(grids: Sequence[TextGrid]) -> TextGrid:
    """The rows of all the grids as one grid."""
    rows, lines = [row for grid in grids for row in grid.rows], [n for grid in grids for n in grid.lines]
    return replace(grids[0], rows=rows, lines=lines)


def save_file_rows(text: str) -> TextGrid:
    """The words on each line of a `pzprv3` file. A slash may stand for the end of a line."""
    parts = [(n, part.split()) for n, line in enumerate(text.split("\n"), 1) for part in line.split("/")]
    lines, words = zip(*(part for part in parts if part[1]), strict=True)
    return TextGrid(words, lines)


def unpadded(grids: Iterable[TextGrid]) -> list[TextGrid]:
    return [part for grid in grids for part in grid.unpadded()]


def split_grids(text: str, first_line: int = 1) -> Iterator[TextGrid]:
    """The grids in `text`: separated by blank lines or titles, or each on one line with / between rows."""
    grids = _grids(text, first_line)
    first = list(islice(grids, 2))
    top = first[0].rows[0] if len(first) == 2 and first[0].is_lone_line else ""
    # A short name above a blank line is a title, and not a grid of one row.
    yield from first[1:] if isinstance(top, str) and len(top) > 1 and is_name([top], first[1].rows) else first
    yield from grids


def _grids(text: str, first_line: int) -> Iterator[TextGrid]:
    block: list[TypedLine] = []
    after_empty_row = False
    titles: list[str] = []  # those that have not yet had a grid below them
    for number, line in chain(content_lines(text, first_line), [(0, "")]):
        if PLAIN_LINE.fullmatch(line):
            cells, inline = [], [TextGrid(rows := line.split("/"), [number] * len(rows), inline=True)]
        else:
            with at(number):
                cells = split_cells(line) if line.strip(" ") else []
                inline = _inline(number, line, cells) if "/" in line else []
        if cells and not inline:
            block.append(TypedLine(number, line, cells))
        elif block:
            yield from _between_titles(block, after_empty_row, titles)
            after_empty_row = line.isspace() and bool(re.search("[,;\t]", block[-1].text))
            block = []
        if inline and titles:
            inline[0] = replace(inline[0], title=titles.pop())
        yield from inline


def _inline(number: int, line: str, cells: list[str]) -> list[TextGrid]:
    """The grid on this line, or two that a space separates; none if its slashes are part of a phrase."""
    if STOCK_TITLE.fullmatch(line):
        return []
    halves = line.split()
    if len(halves) != 2 or len(halves[0]) != len(halves[1]) or halves[0].count("/") != halves[1].count("/"):
        halves = [line]
    grids = [[row for part in half.split("/") if any(row := split_cells(part))] for half in halves]
    ragged = len(set(map(len, grids[0]))) > 1
    if len(cells) > 1 and is_prose(cells) and (ragged or line.istitle()):
        return []
    return [TextGrid(_cells(rows), [number] * len(rows), inline=True) for rows in grids if rows]


def _between_titles(block: list[TypedLine], after_empty_row: bool, titles: list[str]) -> Iterator[TextGrid]:
    """The grids in a run of lines that are not blank. `titles` holds a title until its grid comes."""
    numbers = find_titles([line for line in block if any(line.cells)])
    for is_title, run in groupby(block, lambda line: line.number in numbers):
        lines = list(run)
        if is_title:
            titles[:] = [lines[-1].text]
        elif any(any(line.cells) for line in lines):
            rows, places = _cells([line.cells for line in lines]), [line.number for line in lines]
            yield TextGrid(rows, places, False, after_empty_row, titles.pop() if titles else "")


def _cells(rows: list[list[str]]) -> CellRows:
    """The cells of a grid whose lines have these fields. Either all of its cells touch, or none does."""
    if all(sum(map(bool, row)) <= 1 for row in rows):
        # Each line has one field at most. It is a whole row, unless this is a table with few or long numbers.
        texts = [whole(cell) for row in rows for cell in row if cell]
        numeric = all(text.lstrip("-").isdecimal() for text in texts) and len(set(map(len, texts))) > 1
        if numeric and counts_from_zero([texts]):  # a single column, as in Tilery's own CSV files
            return [list(map(whole, row)) for row in rows]
        if min(map(len, rows)) == 1 or not numeric and min(map(len, texts)) > 2:
            rows = [" ".join(row).split() or [""] for row in rows]
    touching = ["".join(row) for row in rows]
    if any(len(row) > 1 and any(map(is_group, row)) for row in rows) and len(set(map(len, touching))) == 1:
        return touching
    return [row[0] or row if len(row) == 1 else list(map(whole, row)) for row in rows]
