"""A jigsaw sudoku: n digits, once in every row, column and region of an n by n grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from tilery.model.board import Labels, cell_name
from tilery.model.errors import InputError, LimitError
from tilery.model.figure import Figure
from tilery.model.labels import components, disconnected, not_connected
from tilery.model.puzzle import Grid, PuzzleRecord, as_grid

Record = TypeVar("Record", bound=PuzzleRecord)

MAX_SIZE = 31  # a set of digits is one 32-bit word


class House(NamedTuple):
    """Cells that hold each digit once, as indices in reading order."""

    kind: str
    name: str  # empty for a region, which has none that a solver could see
    cells: Sequence[int]


def houses(regions: Labels, diagonals: bool = False) -> list[House]:
    """The rows, the columns, the regions and then the houses of a variant. A cell in no region is -1.

    The checks, the solvers, the makers and the words of a solving path all take the rules from this list.
    """
    size = len(regions)
    members: dict[int, list[int]] = {}
    for cell, region in enumerate(regions.ravel().tolist()):
        members.setdefault(region, []).append(cell)
    found = [*_lines(size), *(House("region", "", cells) for region, cells in members.items() if region >= 0)]
    if diagonals:
        found += [
            House("diagonal", "the falling diagonal", [row * size + row for row in range(size)]),
            House("diagonal", "the rising diagonal", [row * size + size - 1 - row for row in range(size)]),
        ]
    return found


@cache
def _lines(size: int) -> tuple[House, ...]:
    cells = range(size * size)
    return (
        *(House("row", f"row {row + 1}", tuple(cells[row * size :][:size])) for row in range(size)),
        *(House("column", f"column {col + 1}", tuple(cells[col::size])) for col in range(size)),
    )


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise LimitError(f"a jigsaw of size {size} is past the limit of {MAX_SIZE}")
    if size < 2:
        raise InputError(f"a jigsaw has size 2 or more, not {size}")


def as_layout(regions: ArrayLike, names: Sequence[str] | None = None) -> Grid:
    """`regions` numbered by first appearance, if they are a layout. Errors call region k `names[k]`."""
    grid = as_grid(regions, "regions")
    size, cols = grid.shape
    if size != cols:
        raise InputError(f"a jigsaw layout is square, but this one is {size}x{cols}")
    check_size(size)
    if grid.min() < 0:
        raise InputError(f"{cell_name(tuple(np.argwhere(grid < 0)[0]))} is in no region")
    labels, areas = np.unique(grid, return_counts=True)
    if wrong := [(label, area) for label, area in zip(labels, areas, strict=True) if area != size]:
        faults = [
            f"region {names[label] if names else label} has {area} cell{'s' * int(area > 1)}"
            for label, area in wrong[:4]
        ]
        raise InputError(f"{', '.join(faults)}; each region of this jigsaw needs {size}")
    parts = components(grid)
    if parts.max() >= size:
        raise not_connected([names[label] if names else label for label in disconnected(grid)])
    return as_grid(parts, "regions")


@dataclass(frozen=True, eq=False, repr=False)
class JigsawRecord(PuzzleRecord):
    """Clues on a layout. A bare layout has 0 for every clue. With `diagonals`, both of those are houses."""

    kind = "jigsaw"

    regions: Grid
    diagonals: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "regions", as_layout(self.regions))
        if self.diagonals not in (True, False):
            raise InputError(f"diagonals is true or false, not {str(self.diagonals)[:40]!r}")
        object.__setattr__(self, "diagonals", bool(self.diagonals))
        n = self.size
        if self.clues.shape != (n, n):
            raise InputError("the clues are {}x{} but the regions are {n}x{n}".format(*self.clues.shape, n=n))
        for row, col in np.argwhere((self.clues < 0) | (self.clues > n))[:1]:
            raise InputError(
                f"{cell_name((row, col))} is {self.clues[row, col]}, but digits run from 1 to {n}"
            )
        if self.solution is not None:
            if self.solution.min() < 1 or self.solution.max() > n:
                raise InputError(f"the solution must have a digit from 1 to {n} in every cell")
            if reason := clash(self._houses(), self.solution):
                raise InputError(f"the solution is wrong: {reason}")

    @property
    def size(self) -> int:
        return len(self.regions)

    @property
    def _rules(self) -> str:
        kinds = (
            "column, outlined region and long diagonal" if self.diagonals else "column and outlined region"
        )
        return f"Fill the grid so that every row, {kinds} holds 1 to {self.size} once each."

    def _houses(self) -> list[House]:
        return houses(self.regions, self.diagonals)

    def _drawing(self, solved: bool) -> Figure:
        return Figure(
            regions=self.regions,
            clues=self.clues,
            answers=self.solution if solved else None,
            diagonals=self.diagonals,
            rules="" if solved else self._rules,
        )

    def _regions(self) -> Grid:
        return self.regions

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | ({"diagonals": True} if self.diagonals else {})

    def _question(self) -> tuple[object, ...]:
        return *super()._question(), self.regions.tobytes(), self.diagonals

    def _summary(self) -> str:
        return super()._summary().replace("jigsaw", "diagonal jigsaw" if self.diagonals else "jigsaw")


def bare_layout(regions: ArrayLike, exact: bool | None = None, diagonals: bool = False) -> JigsawRecord:
    """The jigsaw with these regions and no clues."""
    grid = as_grid(regions, "regions")
    return JigsawRecord(np.zeros_like(grid), grid, exact=exact, diagonals=diagonals)


def with_diagonals(puzzle: Record) -> Record:
    """The jigsaw with its diagonals counting. What was known of it under other rules is dropped."""
    if not isinstance(puzzle, JigsawRecord):
        raise InputError(f"diagonals are a rule of jigsaws, and this is a {puzzle._summary()}")
    if puzzle.diagonals:
        return puzzle
    return replace(puzzle, diagonals=True, solution=None, difficulty=None, techniques=(), chains=())


def default_boxes(size: int) -> list[list[int]]:
    """The boxes of an ordinary sudoku."""
    height = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0)
    return [[row // height * height + col // (size // height) for col in range(size)] for row in range(size)]


def clash(houses: Sequence[House], digits: Grid) -> str | None:
    """Names two cells of one house that hold the same digit, if there are any."""
    flat = digits.ravel().tolist()
    for house in houses:
        seen: dict[int, int] = {}
        for cell in house.cells:
            if flat[cell] and (first := seen.setdefault(flat[cell], cell)) != cell:
                names = " and ".join(cell_name(divmod(each, len(digits))) for each in (first, cell))
                return f"{names} are both {flat[cell]} in one {house.kind}"
    return None
