"""Numbers on the cells of a board, which a region adds up: weights and votes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Labels
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.symmetry import moved_grids

CellValues = tuple[int, ...]  # for each place in reading order, with 0 in a hole

MAX_TOTAL = 2**31 - 1  # of the weights of a board, and of the votes for each side


@dataclass(frozen=True)
class Weights:
    """The weight of each cell, and the `sums` that the weights of a region may have."""

    values: CellValues
    sums: Range = ANY_NUMBER

    @property
    def total(self) -> int:
        return sum(self.values)

    @property
    def binds(self) -> bool:
        """Whether some sum is not allowed."""
        return self.sums.between(0, self.total).spans != ((0, self.total),)

    def moved(self, board: Board, move: str) -> Weights:
        return replace(self, values=moved_values(board, move, self.values))

    def __and__(self, other: Weights) -> Weights:
        return replace(self, sums=self.sums & other.sums)


def moved_values(board: Board, move: str, values: CellValues) -> CellValues:
    return values and tuple(moved_grids(board, move, as_grid(board, values)).ravel().tolist())


def as_grid(board: Board, values: CellValues) -> NDArray[np.int64]:
    return np.array(values, np.int64).reshape(board.rows, board.cols)


def region_sums(labels: Labels, values: CellValues) -> NDArray[np.int64]:
    """For each tiling of a batch, the sum of each region's values, padded with 0."""
    flat = labels.reshape(len(labels), -1)
    sums = np.zeros((len(flat), int(flat.max(initial=-1)) + 2), np.int64)  # The last column takes the holes.
    np.add.at(sums, (np.arange(len(flat))[:, None], flat), np.broadcast_to(values, flat.shape))
    return sums[:, :-1]


def region_totals(labels: Labels, weights: CellValues) -> list[int]:
    """The size of each region of one tiling: the sum of its weights, or without any its number of cells."""
    return list(
        (region_sums(labels[None], weights)[0] if weights else np.bincount(labels[labels >= 0])).tolist()
    )


def within(tolerance: Fraction, total: int, regions: int) -> Range:
    """The whole numbers that differ from an equal share of `total` by at most this part of that share."""
    share = Fraction(total, regions)
    return ANY_NUMBER.between(max(ceil(share * (1 - tolerance)), 0), floor(share * (1 + tolerance)))
