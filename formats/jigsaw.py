"""Jigsaws as plain characters: a grid or a line of givens, and one of regions."""

from __future__ import annotations

import math
import re
import string
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..model.errors import InputError, TileryError
from ..model.jigsaw import MAX_SIZE, JigsawRecord, as_layout, bare_layout, check_size
from ..model.puzzle import Grid
from .base import BLANKS, cell_name

Rows = Sequence[Sequence[str]]

NO_LABEL = BLANKS - {"0"}  # 0 is a blank among givens, but a label among regions
# Spreadsheets, data frames and numpy.savetxt write whole numbers as floats.
NUMBER = re.compile(r"[0-9]{1,4}(?:\.[0-9]+(?:[eE]\+0[0-9])?)?")


def square(cells: Sequence[str]) -> list[list[str]] | None:
    """`cells` cut into the rows of a jigsaw, if there are the right number."""
    size = math.isqrt(len(cells))
    if size * size != len(cells) or not 2 <= size <= MAX_SIZE:
        return None
    return [list(cells[start : start + size]) for start in range(0, len(cells), size)]


def resembles_layout(rows: Rows) -> bool:
    """Whether this is a layout but for a few slips, which deserve a message about the regions."""
    size = len(rows)
    if size < 2 or any(len(row) != size for row in rows):
        return False
    labels = [[label.upper() for label in row] for row in rows]
    areas = Counter(label for row in labels for label in row)
    misplaced = size * size - sum(min(area, size) for label, area in areas.most_common(size))
    if misplaced > (size // 3 if size > 3 else 0) or sum(areas[blank] for blank in NO_LABEL) > misplaced:
        return False
    # Each region has at least size - 1 open edges, where a filled sudoku has no equal neighbours at all.
    lines = (*labels, *zip(*labels, strict=True))
    return 2 * sum(line[at] == line[at - 1] for line in lines for at in range(1, size)) >= size * (size - 1)


def read_grids(givens: Rows | None, labels: Rows) -> JigsawRecord:
    regions = read_regions(labels)
    return bare_layout(regions) if givens is None else JigsawRecord(read_givens(givens), regions)


def read_regions(rows: Rows) -> Grid:
    check_size(min(len(rows), len(rows[0])))
    fold = len({label for row in rows for label in row}) > len(rows)  # else case may tell regions apart
    numbers: dict[str, int] = {}
    names = [[label.upper() if fold else label for label in row] for row in rows]
    grid = [
        [-1 if name in NO_LABEL else numbers.setdefault(name, len(numbers)) for name in row] for row in names
    ]
    return as_layout(grid, [name[:20] for name in numbers])


def read_givens(rows: Rows, lines: Sequence[int] = ()) -> Grid:
    """The digits that these marks stand for. An error names its row's entry in `lines`."""
    size = len(rows)
    marks = {mark.upper() for row in rows for mark in row}
    numerals = any(mark[0].isdigit() for mark in marks - BLANKS)
    letters = marks & set(string.ascii_uppercase)
    if size == 16 and letters and {"0", "."} <= marks:
        fault = "0 could be a blank or a digit here: write the digits as A to P, or 1 to 9 and A to G"
        raise InputError(f"line {lines[0]}: {fault}" if lines else fault)
    # Letters alone count from A = 1; after numerals they go on from A = 10.
    values = {letter: ord(letter) - ord("A") + (10 if numerals else 1) for letter in letters}
    values |= dict.fromkeys(BLANKS, 0) | ({"X": 0} if numerals and size <= 9 else {})
    values |= {
        mark: int(float(mark)) for mark in marks if NUMBER.fullmatch(mark) and float(mark).is_integer()
    }
    for row, row_marks in enumerate(rows):
        for col, mark in enumerate(row_marks):
            if values.get(mark.upper(), size + 1) > size:
                fault = f"{cell_name(row, col)} is {mark[:20]!r}, but digits run from 1 to {size}"
                raise InputError(f"line {lines[row]}: {fault}" if lines else fault)
    return np.array([[values[mark.upper()] for mark in row] for row in rows], np.int32)


def _characters(puzzle: JigsawRecord) -> list[str]:
    """The rows of givens and then of regions, one character to a cell."""
    if puzzle.size > 26:
        raise TileryError(
            "this format has one letter for each digit, so sizes up to 26: use puzzlekit or jsonl"
        )
    digits = "." + (string.digits[1:] if puzzle.size <= 9 else string.ascii_uppercase)
    givens = ["".join(digits[clue] for clue in row) for row in puzzle.clues.tolist()]
    return givens + [
        "".join(string.ascii_uppercase[region] for region in row) for row in puzzle.regions.tolist()
    ]


def write_line(puzzle: JigsawRecord) -> str:
    return "".join(_characters(puzzle))


def write_grid(puzzle: JigsawRecord) -> str:
    rows = _characters(puzzle)
    return "\n".join([*rows[: puzzle.size], "", *rows[puzzle.size :]])


def write_puzzlekit(puzzle: JigsawRecord) -> str:
    rows = [*puzzle.clues.tolist(), *(puzzle.regions + 1).tolist()]
    return "\n".join(
        [f"{puzzle.size} {puzzle.size}", *(" ".join(str(n or "-") for n in row) for row in rows)]
    )
