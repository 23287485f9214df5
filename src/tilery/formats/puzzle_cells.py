"""The cells of a puzzle as people type them: Fillomino clues, jigsaw digits and the labels of a layout."""

from __future__ import annotations

import math
import string
from collections import Counter
from collections.abc import Sequence

import numpy as np

from tilery.formats.cells import BLANKS, NO_LABEL, index_labels
from tilery.formats.grids import Rows
from tilery.formats.text import at
from tilery.model.board import Labels, cell_name
from tilery.model.errors import InputError, TileryError
from tilery.model.figure import UNKNOWN
from tilery.puzzles.fillomino.puzzle import HOLE, Fillomino, check_shape
from tilery.puzzles.jigsaw.puzzle import MAX_SIZE, Jigsaw, as_layout, check_size
from tilery.puzzles.puzzle import Grid, Puzzle

NO_CLUE = dict.fromkeys(BLANKS | {"0", "*"}, 0)
FILLOMINO_MARKS = NO_CLUE | {"?": UNKNOWN, "x": HOLE, "X": HOLE}


def extra_rules(which: str) -> InputError:
    return InputError(f"this puzzle has extra rules ({which}); only plain and diagonal jigsaws can be read")


def read_numbers(
    rows: Rows, marks: dict[str, int], fault: str, lines: Sequence[int] = (), most: int = 10**9
) -> Grid:
    """Whole numbers up to `most`, and `marks`. An error says the `fault`, on its row's entry in `lines`."""
    values = {
        cell: marks.get(cell, int(cell) if cell.isdecimal() and len(cell) < 10 else most + 1)
        for row in rows
        for cell in row
    }
    grid = np.array([[values[cell] for cell in row] for row in rows], np.int32)
    for row, col in np.argwhere(grid > most)[:1]:
        with at(lines[row] if lines else None):
            raise InputError(f"{rows[row][col][:20]!r} at {cell_name((row, col))} {fault}")
    return grid


def read_fillomino(
    rows: Rows, lines: Sequence[int] = (), marks: dict[str, int] = FILLOMINO_MARKS
) -> Fillomino:
    check_shape(len(rows), len(rows[0]))
    return Fillomino(read_numbers(rows, marks, "is not a Fillomino clue or a blank", lines))


def read_digits(rows: Rows, lines: Sequence[int] = ()) -> Grid:
    """The clues of a jigsaw. Letters alone count from A = 1; beside numerals they go on from A = 10."""
    size = len(rows)
    cells = {cell for row in rows for cell in row}
    numerals = any(cell[0].isdigit() for cell in cells - set(NO_CLUE))
    letters = {
        cell: ord(cell.upper()) - ord("A") + (10 if numerals else 1)
        for cell in cells & set(string.ascii_letters)
    }
    if size == 16 and letters and {"0", "."} <= cells:
        with at(lines[0] if lines else None):
            raise InputError(
                "0 could be a blank or a digit here: write the digits as A to P, or 1 to 9 and A to G"
            )
    marks = letters | NO_CLUE | ({"x": 0, "X": 0} if numerals and size <= 9 else {})
    return read_numbers(rows, marks, f"is not a digit from 1 to {size} or a blank", lines, size)


def read_regions(rows: Rows) -> Grid:
    check_size(min(len(rows), len(rows[0])))
    grid, names = index_labels(rows)
    if len(names) > len(rows):  # otherwise case may tell regions apart
        grid, names = index_labels([[label.upper() for label in row] for row in rows])
    return as_layout(grid, [name[:20] for name in names])


def walled_layout(labels: Labels) -> Grid:
    """The layout that walls mark out. An error names a region by its first cell."""
    firsts = np.unique(labels, return_index=True)[1].tolist()
    return as_layout(labels, [f"at {cell_name(divmod(first, labels.shape[1]))}" for first in firsts])


def square(cells: Sequence[str]) -> Rows:
    """`cells` cut into the rows of a jigsaw; no rows if their number is wrong."""
    size = math.isqrt(len(cells))
    fits = size * size == len(cells) and 2 <= size <= MAX_SIZE
    return [cells[start : start + size] for start in range(0, len(cells), size)] if fits else []


def resembles_layout(rows: Rows) -> bool:
    """Whether this is a layout but for a few mistakes, which deserve a message about the regions."""
    size = len(rows)
    if size < 2 or any(len(row) != size for row in rows):
        return False
    labels = [[label.upper() for label in row] for row in rows]
    areas = Counter(label for row in labels for label in row)
    misplaced = size * size - sum(min(area, size) for label, area in areas.most_common(size))
    # Among numbers, x and ? are the marks of a Fillomino.
    blanks = (
        NO_LABEL | {"*", "?"} | (set() if any(label.isalpha() for label in areas.keys() - {"X"}) else {"X"})
    )
    if misplaced > (size // 3 if size > 3 else 0) or sum(areas[blank] for blank in blanks) > misplaced:
        return False
    # Each region has at least size - 1 open edges, where a filled sudoku has no equal neighbours at all.
    lines = (*labels, *zip(*labels, strict=True))
    return 2 * sum(line[i] == line[i - 1] for line in lines for i in range(1, size)) >= size * (size - 1)


def nine_by_nine(puzzle: Jigsaw, format: str) -> list[tuple[int, int]]:
    """The clue and the region of each cell, for a `format` that holds no other size."""
    if puzzle.size != 9:
        raise TileryError(f"{format} holds only 9x9 jigsaws, and this one is {puzzle.size}x{puzzle.size}")
    return list(zip(puzzle.clues.ravel().tolist(), puzzle.regions.ravel().tolist(), strict=True))


def check_writable(puzzle: Puzzle, name: str, *, unknowns: bool = False, largest: int | None = None) -> None:
    """Refuse a puzzle that the format `name` cannot hold. None of other people's formats has holes."""
    if (puzzle.clues == HOLE).any():
        raise TileryError(f"{name} cannot hold a board with holes")
    if not unknowns and (puzzle.clues == UNKNOWN).any():
        raise TileryError(f'{name} cannot hold a "?" clue')
    if largest is not None and puzzle.clues.max() > largest:
        raise TileryError(f"{name} cannot hold the clue {puzzle.clues.max()}: here its limit is {largest}")
