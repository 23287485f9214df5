"""The one reader of plain grids: rows of cells, however they were typed or exported."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from ..model.board import MAX_CELLS
from ..model.errors import InputError, LimitError
from .cells import COMMENT, DATE, is_group, is_prose, is_title, split_cells, whole
from .text import at

Rows = Sequence[Sequence[str]]  # a row whose cells touch is kept as a string
Line = tuple[int, list[str]]  # its number and its cells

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
    # What parts it from the grid before: a "blank" line, a line of "spaces" in a table, a "title" right above
    # it, a "heading" further up, or being "inline", which is on one line with / between its rows.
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
                raise InputError(f"{this} has {len(row)} cell{'s' * (len(row) != 1)}, but {first} has {cols}")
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


def unpadded(grids: Iterable[Grid]) -> list[Grid]:
    return [part for grid in grids for part in grid.unpadded()]


def split_grids(text: str, first_line: int = 1) -> Iterator[Grid]:
    """The grids in `text`: parted by blank lines or titles, or each on one line with `/` between its rows."""
    _refuse_huge(text)
    if _NESTED.search(text):  # lists as Python, NumPy and JSON print them
        text = _LIST_ROW.sub(
            lambda row: "\n" * bool(row[1]) + ",".join(row[2].replace(",", " ").split()) + ",/", text
        )
    lines = [*text.split("\n"), ""]
    # A line of tabs alone is a spreadsheet's empty row if other rows have as many.
    row_tabs = {line.count("\t") for line in lines if "\t" in line and line.strip()}
    block: list[Line] = []
    start = "blank"
    for number, line in enumerate(lines, first_line):
        inline: list[Grid] = []
        if _PLAIN_LINE.fullmatch(line):  # as Tilery writes them by the million, so it takes no further look
            inline = [Grid(rows := line.split("/"), [number] * len(rows), "inline")]
        elif line.strip() or line.count("\t") in row_tabs:
            bare = COMMENT.sub("", line)
            if bare != line and not bare.strip() or _RULER.fullmatch(bare.strip()):
                continue
            with at(number):
                cells = ["Date:"] if DATE.fullmatch(bare) else split_cells(bare)
                inline = _inline(number, bare, cells) if "/" in bare and cells != ["Date:"] else []
            if not inline:
                block += [(number, cells)] * bool(cells)
                continue
        if block:
            grids = list(_titled(block, start))
            in_table = line.strip(" ") == "" != line and bool(
                re.search("[,;\t]", lines[number - first_line - 1])
            )
            block, start = [], "heading" if not grids else "spaces" if in_table else "blank"
            yield from grids
        yield from inline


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
    if len({len(row) for row in grids[0]} if len(cells) > 1 else ()) > 1 and is_prose(cells):
        return []
    return [_grid([(number, row) for row in rows], "inline") for rows in grids if rows]


def _titled(block: list[Line], start: str) -> Iterator[Grid]:
    """The grids of a run of lines, less the lines that cannot be rows of them."""
    filled = [line for line in block if any(line[1])]
    plain = [cells for _, cells in filled if not is_prose(cells)]
    # Words can be labels, but then some cell has the label of the one above.
    if not plain and not any(
        a and a == b for (_, one), (_, two) in pairwise(filled) for a, b in zip(one, two, strict=False)
    ):
        return
    titles, row = set(), plain[-1] if plain else []
    for number, cells in reversed(filled) if plain else ():
        prose = is_prose(cells)
        with at(number):
            if (prose or number == filled[0][0] and cells is not row) and is_title(cells, row):
                titles.add(number)
            elif not prose:
                row = cells
    for title, run in groupby(block, lambda line: line[0] in titles):
        lines = list(run)
        if title:
            start = "title"
        elif any(any(cells) for _, cells in lines):
            yield _grid(lines, start)


def _grid(lines: list[Line], start: str) -> Grid:
    """Decide for the whole grid whether its cells touch."""
    rows = [cells for _, cells in lines]
    filled = [list(filter(None, row)) for row in rows if any(row)]
    if all(len(row) == 1 for row in filled):
        # Each line has one field at most. It is a whole row, unless this is a table with few or long numbers.
        texts = [whole(row[0]) for row in filled]
        numbers = all(text.lstrip("-").isdecimal() for text in texts) and len(set(map(len, texts))) > 1
        if min(map(len, rows)) == 1 or not numbers and min(map(len, texts)) > 2:
            rows = [" ".join(row).split() or [""] for row in rows]
    touching = ["".join(row) for row in rows]
    in_groups = any(len(row) > 1 and any(map(is_group, row)) for row in rows)
    # A stray space, as in `AAB B` above `CCDD`. The header `10 1` above a column of numbers is none.
    stray = (
        len(set(map(len, rows))) > 1
        and any(len(row) == 1 for row in rows)
        and not (len(rows[0]) == 2 and rows[0][1] == "1")
    )
    if (in_groups or stray) and len(set(map(len, touching))) == 1:
        return Grid(touching, [number for number, _ in lines], start)
    cells = [row[0] or row if len(row) == 1 else list(map(whole, row)) for row in rows]
    return Grid(cells, [number for number, _ in lines], start)
