"""Telling an ordinary sudoku from a Fillomino, since neither comes with a grid of regions."""

from __future__ import annotations

import math

import numpy as np

from tilery.formats.grids import Rows
from tilery.formats.puzzle_cells import read_digits
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.houses import clash, houses
from tilery.puzzles.jigsaw.puzzle import MAX_SIZE, Jigsaw, default_boxes


def resembles_sudoku(rows: Rows) -> bool:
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
        and repeats <= (2 if size >= 9 else 0)  # one mistyped digit can make two
    )


def plain_sudoku(rows: Rows, kind: str | None) -> Jigsaw | None:
    """The sudoku with the usual boxes, or None if these clues are no sudoku's. A doubtful grid is refused."""
    if kind == "fillomino" or not resembles_sudoku(rows):
        return None
    size, digits = len(rows), read_digits(rows)
    boxes = np.array(default_boxes(size))
    has_boxes = any(size % side == 0 for side in range(2, math.isqrt(size) + 1))
    fault = clash(houses(boxes), digits) if has_boxes else f"size {size} has no usual boxes"
    if not fault and (kind or size in (9, 16, 25)):
        return Jigsaw(digits, boxes)
    if kind or fault and size <= 6:
        return None
    sudoku = f"a sudoku that lacks its regions or has a mistake ({fault})" if fault else "an ordinary sudoku"
    raise InputError(
        f"this could be a Fillomino or {sudoku}: add a grid of regions, or say which with `kind`"
    )
