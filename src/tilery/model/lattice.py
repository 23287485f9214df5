"""What a lattice is. Its table states the outlines of its cells, and their neighbours and maps follow.

Points have whole coordinates, with x to the right and y down, so that all of this is exact. The origin is a
point about which every map of the lattice turns or flips it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]  # (row, column), from 0
Vertex = tuple[int, int]  # (x, y)
Matrix = tuple[tuple[int, int], tuple[int, int]]  # by rows, and at twice its true size
Steps = Mapping[Cell, Sequence[Cell]]  # for each phase, some offsets in rows and columns

NO_CELL = -1


@dataclass(frozen=True, eq=False, repr=False)
class Lattice:
    """Cells in rows and columns that cover the plane.

    A small block of cells repeats. A cell's *phase* is its row and column in that block.
    """

    name: str
    outlines: Mapping[Cell, tuple[Vertex, ...]]  # of each phase: its vertices, clockwise
    repeat: Vertex  # the width and the height of the block
    unit: tuple[float, float]  # the length of one step in x and of one in y, if a cell's side is 1
    turn: Matrix  # the smallest clockwise turn
    maps: Mapping[str, tuple[int, bool]]  # each is so many of those turns, after a flip from top to bottom
    symmetries: tuple[str, ...]  # the maps that users may ask a family to respect
    sets: Mapping[str, int]  # the size of the pieces in each named set
    drawings: Mapping[str, str]  # of each named piece
    corners_join: bool = False  # whether cells that only share a vertex are neighbours
    # The regions of this size are told apart by their orientation in a picture, unless the user chooses.
    shaded_size: int = 0
    mirror_names: Mapping[str, str] = field(default_factory=dict)  # Other mirror images add an m to the name.
    other_names: Mapping[str, str] = field(
        default_factory=dict
    )  # of pieces and sets, singular and in capitals

    @cached_property
    def period(self) -> Cell:
        """The rows and columns of the block."""
        rows, cols = max(self.outlines)
        return rows + 1, cols + 1

    @cached_property
    def has_squares(self) -> bool:
        """Whether its cells are the squares of the rectangle, so that a map simply turns the array."""
        return self.period == (1, 1) and len(self.outlines[0, 0]) == 4

    def phase(self, cell: Cell) -> Cell:
        return cell[0] % self.period[0], cell[1] % self.period[1]

    def outline(self, cell: Cell) -> list[Vertex]:
        across, down = cell[1] // self.period[1] * self.repeat[0], cell[0] // self.period[0] * self.repeat[1]
        return [(x + across, y + down) for x, y in self.outlines[self.phase(cell)]]

    def centre(self, cell: Cell) -> Vertex:
        """The centre of a cell, with each coordinate multiplied by the number of its vertices."""
        xs, ys = zip(*self.outline(cell), strict=True)
        return sum(xs), sum(ys)

    def centres(self, rows: int, cols: int) -> NDArray[np.int64]:
        """The `centre` of each place of a rectangle: (rows, cols, 2)."""
        (high, wide), vertices = self.period, len(self.outlines[0, 0])
        block = np.array([[self.centre((row, col)) for col in range(wide)] for row in range(high)])
        row, col = np.indices((rows, cols))
        blocks = np.stack([col // wide, row // high], axis=-1)
        return np.asarray(block[row % high, col % wide] + blocks * self.repeat * vertices)

    @cached_property
    def touching(self) -> Steps:
        """The steps to the cells that share a side or a vertex."""
        return {
            (row, col): [
                (down, right)
                for down, right in product(range(-2, 3), repeat=2)
                if (down or right) and set(outline) & set(self.outline((row + down, col + right)))
            ]
            for (row, col), outline in self.outlines.items()
        }

    @cached_property
    def across(self) -> Steps:
        """The step across each side of the outline. Side k runs from vertex k to the next."""
        return {
            (row, col): [
                next(
                    (down, right)
                    for down, right in self.touching[row, col]
                    if set(side) <= set(self.outline((row + down, col + right)))
                )
                for side in zip(outline, (*outline[1:], outline[0]), strict=True)
            ]
            for (row, col), outline in self.outlines.items()
        }

    @cached_property
    def steps(self) -> Steps:
        """The steps to a cell's neighbours."""
        return self.touching if self.corners_join else self.across

    def neighbours(self, cell: Cell) -> list[Cell]:
        row, col = cell
        return [(row + down, col + right) for down, right in self.steps[self.phase(cell)]]

    def follow(self, steps: Steps, rows: int, cols: int, wrap: str | None = None) -> NDArray[np.int32]:
        """For each place of a rectangle in reading order, where each of its `steps` leads, or NO_CELL."""
        table = np.full((rows, cols, max(map(len, steps.values()))), NO_CELL, np.int32)
        (high, wide), down, across = self.period, wrap == "torus", bool(wrap)
        for (top, left), offsets in steps.items():
            step = np.array(offsets, np.int32).reshape(-1, 2)
            row = np.arange(top, rows, high, dtype=np.int32)[:, None, None] + step[:, 0]
            col = np.arange(left, cols, wide, dtype=np.int32)[:, None] + step[:, 1]
            # A row or a column off the rectangle counts so far below 0 that any sum with it does too.
            starts = np.where(down | (row % rows == row), row % rows * cols, -rows * cols)
            offsets_in_row = np.where(across | (col % cols == col), col % cols, -rows * cols)
            np.maximum(starts + offsets_in_row, NO_CELL, out=table[top::high, left::wide, : len(step)])
        return table.reshape(rows * cols, -1)

    def pairs(self, rows: int, cols: int, wrap: str | None = None) -> NDArray[np.int32]:
        """Each two neighbouring places of a rectangle, by their numbers in reading order: (edges, 2)."""
        table = np.sort(self.follow(self.steps, rows, cols, wrap), axis=1)
        later = table > np.arange(rows * cols)[:, None]
        return np.stack([later.nonzero()[0].astype(np.int32), table[later]], axis=1)

    # Maps

    @cached_property
    def turns(self) -> tuple[str, ...]:
        """The maps that flip nothing."""
        return tuple(name for name, (_, flipped) in self.maps.items() if not flipped)

    def product(self, first: str, second: str) -> str:
        """The map that does `first` and then `second`."""
        (turns, flipped), (more, flips) = self.maps[first], self.maps[second]
        return self._map_names[(more + (-turns if flips else turns)) % len(self.turns), flipped != flips]

    @cached_property
    def _map_names(self) -> dict[tuple[int, bool], str]:
        return {terms: name for name, terms in self.maps.items()}

    def moved_point(self, move: str, x: Any, y: Any) -> tuple[Any, Any]:
        """The image of a vertex or a centre, or of arrays of them."""
        (turns, flipped), ((a, b), (c, d)) = self.maps[move], self.turn
        y = -y if flipped else y
        for _ in range(turns):
            x, y = (a * x + b * y) // 2, (c * x + d * y) // 2
        return x, y

    def moved(self, move: str, cells: Iterable[Cell]) -> list[Cell]:
        """The images of some cells under a map about the origin."""
        return [_moved_cell(self, move, cell) for cell in cells]

    def _moved(self, move: str, cell: Cell) -> Cell:
        x, y = self.moved_point(move, *self.centre(cell))
        for (row, col), outline in self.outlines.items():
            (own_x, own_y), scale = self.centre((row, col)), len(outline)
            across, off_x = divmod(x - own_x, self.repeat[0] * scale)
            down, off_y = divmod(y - own_y, self.repeat[1] * scale)
            if not (off_x or off_y):
                return row + down * self.period[0], col + across * self.period[1]
        raise AssertionError(f"the {move} does not keep the {self.name} lattice")

    def shifts(self, cells: Sequence[Cell]) -> list[list[Cell]]:
        """These cells, shifted in each way that gives the first of them another phase, or its own."""
        found = [list(cells)]
        for offsets in self._shifts[1:]:
            steps = (offsets[self.phase(cell)] for cell in cells)
            found.append(
                [(row + down, col + right) for (row, col), (down, right) in zip(cells, steps, strict=True)]
            )
        return found

    @cached_property
    def _shifts(self) -> list[dict[Cell, Cell]]:
        """For each shift within the block that keeps the lattice, the step that it makes at each phase."""
        near = {tuple(self.outline(cell)): cell for cell in product(range(-3, 5), range(-3, 5))}
        shifts = []
        for (x, y), *_ in self.outlines.values():
            across, down = x - self.outlines[0, 0][0][0], y - self.outlines[0, 0][0][1]
            steps = {
                (row, col): (image[0] - row, image[1] - col)
                for (row, col), outline in self.outlines.items()
                if (image := near.get(tuple((x + across, y + down) for x, y in outline)))
            }
            if len(steps) == len(self.outlines):
                shifts.append(steps)
        return shifts

    def __repr__(self) -> str:
        return f"<{self.name} lattice>"


_moved_cell = lru_cache(maxsize=2**16)(Lattice._moved)
