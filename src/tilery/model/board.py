"""Boards: rectangles, possibly with holes or with sides that meet. They say which cells are neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.errors import InputError, LimitError
from tilery.model.words import counted

Cell = tuple[int, int]  # (row, column), from 0
Edge = tuple[Cell, Cell]  # two neighbouring cells, in reading order
# Region numbers from 0 by first appearance in reading order, -1 in a hole: (rows, cols) or (n, rows, cols).
Labels = NDArray[np.signedinteger[Any]]
Pairs = tuple[NDArray[Any], NDArray[Any]]

MAX_CELLS = 1_000_000
# On a cylinder the left and right sides meet. On a torus the top and the bottom do too.
WRAPS = ("cylinder", "torus")
SHORTEST_WRAP = 3  # with fewer cells, two of them would be neighbours twice over


def neighbour_pairs(grids: NDArray[Any], wrap: str | None = None) -> tuple[Pairs, Pairs]:
    """The values on both sides of every edge of a grid, or of a batch of grids.

    The first pair is each cell and its right neighbour, and the second each cell and its lower neighbour.
    Along a side that does not wrap, the arrays are one shorter than the grid.
    """
    across = (grids, np.roll(grids, -1, axis=-1)) if wrap else (grids[..., :-1], grids[..., 1:])
    if wrap == "torus":
        return across, (grids, np.roll(grids, -1, axis=-2))
    return across, (grids[..., :-1, :], grids[..., 1:, :])


def can_wrap(rows: int, cols: int, wrap: str | None) -> bool:
    return not wrap or min(cols, rows if wrap == "torus" else cols) >= SHORTEST_WRAP


def cell_name(cell: Cell) -> str:
    """The name of a cell, with rows and columns counted from 1: `r2c3`."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def edge_name(edge: Edge) -> str:
    return "-".join(map(cell_name, edge))


def edge_between(one: Cell, other: Cell) -> Edge:
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True)
class Board:
    """A `rows` by `cols` rectangle without its `holes`. With a `wrap` from WRAPS, opposite sides meet."""

    rows: int
    cols: int
    holes: frozenset[Cell] = frozenset()
    wrap: str | None = None

    def __post_init__(self) -> None:
        if self.rows < 1 or self.cols < 1:
            raise InputError(f"a board needs at least one row and one column, not {self.rows}x{self.cols}")
        if self.rows * self.cols > MAX_CELLS:
            raise LimitError(f"a {self.rows}x{self.cols} board is past the limit of {MAX_CELLS:,} cells")
        for row, col in self.holes:
            if not (0 <= row < self.rows and 0 <= col < self.cols):
                raise InputError(f"the hole ({row}, {col}) lies outside the {self.rows}x{self.cols} board")
        if self.area == 0:
            raise InputError("the board has no cells")
        if not can_wrap(self.rows, self.cols, self.wrap):
            sides = "rows and columns" if self.wrap == "torus" else "columns"
            raise InputError(
                f"a {self.wrap} needs at least {SHORTEST_WRAP} {sides}, not {self.rows}x{self.cols}"
            )

    @classmethod
    def from_mask(cls, mask: NDArray[np.bool_], wrap: str | None = None) -> Board:
        """The board whose cells are the true entries of `mask`."""
        rows, cols = mask.shape
        return cls(rows, cols, frozenset((int(r), int(c)) for r, c in np.argwhere(~mask)), wrap)

    @property
    def area(self) -> int:
        return self.rows * self.cols - len(self.holes)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """True on cells, false in holes."""
        mask = np.ones((self.rows, self.cols), dtype=bool)
        for hole in self.holes:
            mask[hole] = False
        return mask

    @property
    def numbers(self) -> NDArray[np.int32]:
        """Each place of the rectangle, numbered in reading order."""
        return np.arange(self.rows * self.cols, dtype=np.int32).reshape(self.rows, self.cols)

    @property
    def label_type(self) -> type[np.int16] | type[np.int32]:
        """The type of this board's arrays of region numbers."""
        return np.int16 if self.area < 2**15 else np.int32

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols and cell not in self.holes

    def wrapped(self, cell: Cell) -> Cell:
        """The cell that a position past the rim wraps to. An axis that does not wrap is unchanged."""
        row, col = cell
        return row % self.rows if self.wrap == "torus" else row, col % self.cols if self.wrap else col

    def neighbours(self, cell: Cell) -> list[Cell]:
        row, col = cell
        near = map(self.wrapped, ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)))
        return [other for other in near if other in self]

    @property
    def edge_count(self) -> int:
        """The number of cell sides that lie between two cells, and so may be a wall."""
        return sum(int((one & other).sum()) for one, other in neighbour_pairs(self.mask, self.wrap))

    def __str__(self) -> str:
        holes = f" less {counted(len(self.holes), 'hole')}" if self.holes else ""
        return f"{self.rows}x{self.cols}{f' {self.wrap}' if self.wrap else ''}{holes}"
