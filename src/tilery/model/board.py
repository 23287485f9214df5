"""Boards: the cells that are to be tiled, and the edges between them.

Every board is a rectangle of places, possibly with holes or with sides that meet. Its geometry, a lattice or
a graph, says which places are neighbours.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.errors import InputError, LimitError
from tilery.model.graph import Graph
from tilery.model.lattice import Cell as Cell
from tilery.model.lattice import Lattice
from tilery.model.lattices import SQUARE
from tilery.model.words import counted

Geometry = Lattice | Graph
Edge = tuple[Cell, Cell]  # two neighbouring cells, in reading order
# Region numbers from 0 by first appearance in reading order, -1 in a hole: (rows, cols) or (n, rows, cols).
Labels = NDArray[np.signedinteger[Any]]
Pairs = tuple[NDArray[Any], NDArray[Any]]

MAX_CELLS = 1_000_000
# On a cylinder the left and right sides meet. On a torus the top and the bottom do too.
WRAPS = ("cylinder", "torus")
SHORTEST_WRAP = 3  # with fewer cells, two of them would be neighbours twice over


@lru_cache(maxsize=4)
def _place_pairs(rows: int, cols: int, wrap: str | None, geometry: Geometry) -> NDArray[np.int32]:
    return geometry.pairs(rows, cols, wrap)


def neighbour_pairs(
    grids: NDArray[Any], wrap: str | None = None, geometry: Geometry = SQUARE
) -> tuple[Pairs, ...]:
    """The values on both sides of every edge of a grid, or of a batch of grids, on the last two axes.

    On the square lattice they are views. The first pair is each cell and its right neighbour, and the second
    each cell and its lower neighbour. Along a side that does not wrap, they are one shorter than the grid.
    """
    if geometry is not SQUARE:
        *batch, rows, cols = grids.shape
        flat, (one, other) = grids.reshape(*batch, 1, rows * cols), _place_pairs(rows, cols, wrap, geometry).T
        return ((flat[..., one], flat[..., other]),)
    across = (grids, np.roll(grids, -1, axis=-1)) if wrap else (grids[..., :-1], grids[..., 1:])
    if wrap == "torus":
        return across, (grids, np.roll(grids, -1, axis=-2))
    return across, (grids[..., :-1, :], grids[..., 1:, :])


def why_no_wrap(rows: int, cols: int, wrap: str | None, geometry: Geometry = SQUARE) -> str | None:
    """Why the sides of such a board cannot meet, if they cannot."""
    if not wrap:
        return None
    if isinstance(geometry, Graph):
        return "a graph has no sides that could meet, so it takes no `wrap`: add those edges to it"
    sides = list(zip(("rows", "columns"), (rows, cols), geometry.period, strict=True))[wrap != "torus" :]
    if any(length < SHORTEST_WRAP for _, length, _ in sides):
        names = " and ".join(name for name, _, _ in sides)
        return f"a {wrap} needs at least {SHORTEST_WRAP} {names}, not {rows}x{cols}"
    for name, length, period in sides:
        if length % period:
            return f"the {geometry.name} lattice repeats every {period} {name}, so {length} make no {wrap}"
    return None


def can_wrap(rows: int, cols: int, wrap: str | None, geometry: Geometry = SQUARE) -> bool:
    return not why_no_wrap(rows, cols, wrap, geometry)


def cell_name(cell: Cell, geometry: Geometry = SQUARE) -> str:
    """The name of a node, or of a cell with rows and columns counted from 1: `r2c3`."""
    return str(geometry.nodes[cell[1]]) if isinstance(geometry, Graph) else f"r{cell[0] + 1}c{cell[1] + 1}"


def edge_name(edge: Edge, geometry: Geometry = SQUARE) -> str:
    return "-".join(cell_name(cell, geometry) for cell in edge)


def edge_between(one: Cell, other: Cell) -> Edge:
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True)
class Board:
    """A `rows` by `cols` rectangle without its `holes`. With a `wrap` from WRAPS, opposite sides meet."""

    rows: int
    cols: int
    holes: frozenset[Cell] = frozenset()
    wrap: str | None = None
    geometry: Geometry = SQUARE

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
        if reason := why_no_wrap(self.rows, self.cols, self.wrap, self.geometry):
            raise InputError(reason)

    @classmethod
    def from_mask(
        cls, mask: NDArray[np.bool_], wrap: str | None = None, geometry: Geometry = SQUARE
    ) -> Board:
        """The board whose cells are the true entries of `mask`."""
        rows, cols = mask.shape
        return cls(rows, cols, frozenset((int(r), int(c)) for r, c in np.argwhere(~mask)), wrap, geometry)

    @property
    def is_square(self) -> bool:
        """Whether it lies on the square lattice, which some methods need."""
        return self.geometry is SQUARE

    @property
    def graph(self) -> Graph | None:
        return self.geometry if isinstance(self.geometry, Graph) else None

    @property
    def lattice(self) -> Lattice:
        """The lattice, for work on shapes and maps."""
        return lattice_of(self.geometry)

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of its arrays as users see them. Those of a graph are flat."""
        return (self.cols,) if self.graph else (self.rows, self.cols)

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
        return [other for other in map(self.wrapped, self.geometry.neighbours(cell)) if other in self]

    def pairs(self, grids: NDArray[Any]) -> tuple[Pairs, ...]:
        """The `neighbour_pairs` of some grids on this board."""
        return neighbour_pairs(grids, self.wrap, self.geometry)

    @property
    def edges(self) -> NDArray[np.int32]:
        """A row for each edge, with the `numbers` of its two cells. All of it is sorted."""
        pairs = _place_pairs(self.rows, self.cols, self.wrap, self.geometry)
        return pairs[self.mask.ravel()[pairs].all(axis=1)] if self.holes else pairs

    def edge_list(self) -> list[Edge]:
        """The `edges`, as pairs of cells."""
        return [(divmod(one, self.cols), divmod(other, self.cols)) for one, other in self.edges.tolist()]

    @property
    def edge_count(self) -> int:
        """The number of pairs of neighbours, each of which may have a wall between them."""
        return sum(int((one & other).sum()) for one, other in self.pairs(self.mask))

    def __str__(self) -> str:
        if self.graph:
            return f"a graph of {counted(self.cols, 'node')}"
        holes = f" less {counted(len(self.holes), 'hole')}" if self.holes else ""
        words = (f"{self.rows}x{self.cols}", not self.is_square and self.geometry.name, self.wrap)
        return " ".join(word for word in words if word) + holes


def lattice_of(geometry: Geometry) -> Lattice:
    if isinstance(geometry, Graph):
        raise InputError("the regions of a graph have no shapes, and it has no turns or flips")
    return geometry
