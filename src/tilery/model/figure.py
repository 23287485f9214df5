"""What there is to draw about one tiling or puzzle, with nothing about how."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Geometry, Labels
from tilery.model.deduction import Deduction
from tilery.model.errors import InputError
from tilery.model.givens import Givens
from tilery.model.lattices import SQUARE
from tilery.model.weights import CellValues

UNKNOWN = -1  # the clue that is drawn as "?"

Numbers = NDArray[np.signedinteger[Any]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Figure:
    """A grid with its regions, its numbers or both. All the grids given have one shape."""

    regions: Labels | None = None  # None leaves the walls for a solver to find
    holes: NDArray[np.bool_] | None = None  # only needed when there are no regions to mark them
    clues: Numbers | None = None  # 0 is blank
    answers: Numbers | None = None  # drawn lighter, where there is no clue
    givens: Givens = Givens()  # the edges that were drawn beforehand
    names: Sequence[str] = ()  # of the piece that each region is
    wrap: str | None = None  # of the board; see board.WRAPS
    geometry: Geometry = SQUARE
    weights: CellValues = ()  # if the sizes of regions are sums of these
    dashed: bool = False  # the lines between cells, so that walls pencilled over them stand out
    motif: NDArray[np.bool_] | None = None  # the cells that get a fill which stands out
    digit_size: float = 0.6  # the size of the type of its numbers, as a share of a cell
    diagonals: bool = False  # a line along each long diagonal
    cages: Labels | None = None  # groups of cells that get a dashed outline; -1 in a cell that is in none
    sums: Sequence[int] = ()  # the number in the corner of each cage; 0 is not written
    # If this is not 0, each region has a colour of its own, and a number is drawn as a star. A bare grid says
    # that each region takes so many, and a hint draws a cross where it rules one out.
    stars: int = 0
    path: Sequence[Deduction] = ()  # of a hint: the step that it shows, after those before it
    caption: str = ""
    rank: int | None = None
    grade: str = ""
    link: str = ""  # where the puzzle can be played
    kind_name: str = ""  # what a printed page calls this kind of puzzle
    rules: str = ""
    puzzle: bool = False
    solution: Figure | None = None

    def __post_init__(self) -> None:
        shapes = set()
        for name in ("regions", "holes", "clues", "answers", "cages"):
            if (grid := getattr(self, name)) is not None:
                object.__setattr__(self, name, np.asarray(grid))
                shapes.add(np.shape(grid))
        if len(shapes) != 1 or any(len(shape) != 2 or 0 in shape for shape in shapes):
            raise InputError(f"a figure needs grids of one shape, not {sorted(shapes)}")

    @property
    def shape(self) -> tuple[int, int]:
        grids = (self.regions, self.holes, self.clues, self.answers)
        rows, cols = next(grid for grid in grids if grid is not None).shape
        return rows, cols

    @property
    def labels(self) -> Labels:
        """The regions; where they are not given, the whole board as one."""
        labels = np.zeros(self.shape, np.int32) if self.regions is None else self.regions
        return labels if self.holes is None else np.where(self.holes, -1, labels)

    @cached_property
    def board(self) -> Board:
        return Board.from_mask(self.labels >= 0, self.wrap, self.geometry)

    @property
    def numbers(self) -> Numbers | None:
        """Each cell's clue, or else its answer."""
        if self.clues is None or self.answers is None:
            return self.answers if self.clues is None else self.clues
        return np.where(self.clues > 0, self.clues, np.where(self.answers > 0, self.answers, self.clues))


def number_text(number: int) -> str:
    return "?" if number == UNKNOWN else str(number)


def walls(labels: Labels, wrap: str | None = None) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The walls above each cell, (rows + 1, cols), and to its left, (rows, cols + 1), the rim included.

    An edge across the rim of a board that wraps shows on both sides.
    Leading axes are kept, so a batch of tilings takes one call.
    """
    *batch, rows, cols = labels.shape
    padded = np.full((*batch, rows + 2, cols + 2), -1, labels.dtype)
    padded[..., 1:-1, 1:-1] = labels
    if wrap:
        padded[..., 1:-1, 0], padded[..., 1:-1, -1] = labels[..., -1], labels[..., 0]
    if wrap == "torus":
        padded[..., 0, 1:-1], padded[..., -1, 1:-1] = labels[..., -1, :], labels[..., 0, :]
    above = padded[..., 1:, 1:-1] != padded[..., :-1, 1:-1]
    left = padded[..., 1:-1, 1:] != padded[..., 1:-1, :-1]
    return above, left
