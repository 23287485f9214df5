"""The cells of a jigsaw as people type them: its digits, and the labels of its layout."""

import string
from collections import Counter
from collections.abc import Sequence

import numpy as np

from tilery.formats.cells import NO_LABEL, CellRows
from tilery.formats.text import at
from tilery.model.board import Labels, cell_name
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.houses import clash, houses
from tilery.puzzles.jigsaw.puzzle import MAX_SIZE, Jigsaw, as_layout, check_size, default_boxes, has_boxes
from tilery.puzzles.puzzle import Grid
from tilery.puzzles.reader import NO_CLUE, read_labels, read_numbers


def read_digits(rows: CellRows, lines: Sequence[int] = ()) -> Grid:
    """The clues of a jigsaw. Letters alone count from A = 1. Beside numerals, they go on from A = 10."""
    size, cells = len(rows), set[str]().union(*rows)
    numerals = any(cell[0].isdigit() for cell in cells - set(NO_CLUE))
    first = 10 if numerals else 1
    letters = {cell: ord(cell.upper()) - ord("A") + first for cell in cells & set(string.ascii_letters)}
    if size == 16 and letters and {"0", "."} <= cells:
        with at(lines[0] if lines else None):
            raise InputError(
                "0 could be a blank or a digit here: write the digits as A to P, or 1 to 9 and A to G"
            )
    marks = letters | NO_CLUE | ({"x": 0, "X": 0} if numerals and size <= 9 else {})
    return read_numbers(rows, marks, f"is not a digit from 1 to {size} or a blank", lines, size)


def read_regions(rows: CellRows) -> Grid:
    """The layout that labels mark out."""
    check_size(min(len(rows), len(rows[0])))
    return as_layout(*read_labels(rows))


def walled_layout(labels: Labels) -> Grid:
    """The layout that walls mark out. An error names a region by its first cell."""
    firsts = np.unique(labels, return_index=True)[1].tolist()
    return as_layout(labels, [f"at {cell_name(divmod(first, labels.shape[1]))}" for first in firsts])


def resembles_layout(rows: CellRows) -> bool:
    """Whether this is a layout, apart from a few mistakes that deserve a message about the regions."""
    size = len(rows)
    if size < 2 or any(len(row) != size for row in rows):
        return False
    labels = [[label.upper() for label in row] for row in rows]
    areas = Counter(label for row in labels for label in row)
    misplaced = size * size - sum(min(area, size) for _, area in areas.most_common(size))
    # Among numbers, x marks a hole and is no label.
    has_letters = any(map(str.isalpha, areas.keys() - {"X"}))
    blanks = sum(areas[mark] for mark in NO_LABEL | {"*", "?"}) + (0 if has_letters else areas["X"])
    if misplaced > (size // 3 if size > 3 else 0) or blanks > misplaced:
        return False
    # Each region has at least size - 1 open edges, whereas a filled sudoku has no equal neighbours at all.
    lines = (*labels, *zip(*labels, strict=True))
    return 2 * sum(line[i] == line[i - 1] for line in lines for i in range(1, size)) >= size * (size - 1)


def resembles_sudoku(rows: CellRows) -> bool:
    """Whether a grid has enough clues for a sudoku, has nearly every digit, and hardly repeats one in a line.

    The clues of a Fillomino are mostly small numbers, which repeat.
    """
    size = len(rows)
    if not 4 <= size <= MAX_SIZE or any(len(row) != size for row in rows):
        return False
    try:
        digits = read_digits(rows)
    except InputError:
        return False
    lines = [line[line > 0].tolist() for line in (*digits, *digits.T)]
    repeats = sum(len(line) - len(set(line)) for line in lines)
    return (
        int(np.count_nonzero(digits)) >= (2 * size - 1 if size > 6 else size)
        and len(np.unique(digits[digits > 0])) >= size - 1
        and repeats <= (2 if size >= 9 else 0)  # One mistyped digit can make two repeats.
    )


def plain_sudoku(rows: CellRows, named: bool) -> Jigsaw | None:
    """The sudoku with the usual boxes that these clues are, or None.

    Unless the kind has been `named`, a grid that could as well be a Fillomino is refused.
    """
    if not resembles_sudoku(rows):
        return None
    size, digits = len(rows), read_digits(rows)
    boxes = np.array(default_boxes(size))
    fault = clash(houses(boxes), digits) if has_boxes(size) else f"size {size} has no usual boxes"
    if not fault and (named or size in (9, 16, 25)):
        return Jigsaw(digits, boxes)
    if named or fault and size <= 6:
        return None
    sudoku = f"a sudoku that lacks its regions or has a mistake ({fault})" if fault else "an ordinary sudoku"
    raise InputError(
        f"this could be a Fillomino or {sudoku}: add a grid of regions, or say which with `kind`"
    )
