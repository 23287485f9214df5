"""The cells of a Killer as people type them: the labels of its cages, and a grid of their sums."""

from collections.abc import Sequence

import numpy as np

from tilery.formats.cells import CellRows, index_labels
from tilery.model.board import Labels, cell_name
from tilery.model.errors import InputError
from tilery.model.figure import Numbers
from tilery.model.labels import components
from tilery.puzzles.puzzle import Grid
from tilery.puzzles.reader import NO_CLUE, read_numbers


def read_sums(rows: CellRows, lines: Sequence[int] = ()) -> Grid:
    return read_numbers(rows, NO_CLUE, "is not the sum of a cage or a blank", lines)


def read_cages(rows: CellRows) -> Labels:
    """The areas of equal labels. Cages that do not touch may share a label, as they may share a colour."""
    return components(np.array(index_labels(rows)[0]))


def sums_by_cage(cages: Labels, grid: Numbers) -> list[int]:
    """The sum of each cage, from a grid in which it stands in any one of the cage's cells."""
    sums = [0] * (int(cages.max()) + 1)
    for row, col in np.argwhere(grid).tolist():
        if (cage := cages[row, col]) < 0 or sums[cage]:
            fault = "is in no cage" if cage < 0 else f"is in a cage that has the sum {sums[cage]} already"
            raise InputError(f"the sum {grid[row, col]} at {cell_name((row, col))} {fault}")
        sums[cage] = int(grid[row, col])
    return sums
