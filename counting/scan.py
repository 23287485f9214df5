"""A board as the scan meets it, and what a rule must state for the scan to run."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.board import Board
from ..model.labels import join_cells
from ..model.symmetry import MAPS


@dataclass(frozen=True)
class Scan:
    """The cells of `board` row by row, or column by column if `transposed`.

    Rows, columns and cell numbers here are those of the scan. Tilings must keep the `symmetries`, which
    act on the board as given.
    """

    board: Board
    symmetries: tuple[str, ...] = ()
    transposed: bool = False

    @classmethod
    def in_rank_order(cls, board: Board, symmetry: str | None) -> Scan:
        return cls(board, (symmetry,) if symmetry else (), board.cols > board.rows)

    @classmethod
    def cheapest(cls, board: Board, symmetries: tuple[str, ...]) -> Scan:
        """The scan with the shorter frontier, for a count, which has no order to keep."""
        across = board.cols / (2 if "mirror" in symmetries else 1)
        down = board.rows / (2 if "flip" in symmetries else 1)
        return cls(board, symmetries, across > down)

    @property
    def rows(self) -> int:
        return self.board.cols if self.transposed else self.board.rows

    @property
    def cols(self) -> int:
        return self.board.rows if self.transposed else self.board.cols

    @property
    def plain(self) -> bool:
        """Whether every row is like the last."""
        return not self.board.holes and not self.symmetries

    def orient(self, grids: NDArray[Any]) -> NDArray[Any]:
        """Take grids from the board's orientation to the scan's, or back."""
        return grids.swapaxes(-2, -1) if self.transposed else grids

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        return self.orient(self.board.mask)

    @cached_property
    def given_cells(self) -> NDArray[np.int32]:
        """For each cell, its number in reading order on the board as given."""
        numbers = np.arange(self.rows * self.cols, dtype=np.int32)
        return self.orient(numbers.reshape(self.board.rows, self.board.cols)).flatten()

    @cached_property
    def images(self) -> list[list[int]]:
        """For each symmetry, where it takes each cell."""
        numbers = self.orient(np.arange(self.rows * self.cols).reshape(self.rows, self.cols))
        return [self.orient(MAPS[name](numbers)).ravel().tolist() for name in self.symmetries]

    @property
    def maps(self) -> set[str]:
        """The symmetries by the names that they have in the scan's orientation."""
        swapped = {"mirror": "flip", "flip": "mirror"} if self.transposed else {}
        return {swapped.get(name, name) for name in self.symmetries}

    def orbit(self, cells: frozenset[int]) -> list[frozenset[int]]:
        """The set `cells` and its other images under the symmetries."""
        orbit = [cells]
        for member in orbit:
            for image in self.images:
                if (moved := frozenset(image[cell] for cell in member)) not in orbit:
                    orbit.append(moved)
        return orbit

    @property
    def encloses_holes(self) -> bool:
        """Whether a ring of cells can go round some hole."""
        if not self.board.holes:
            return False
        # At twice the scale, a hole covers the corners it touches, so that holes meeting at a corner join.
        outside = np.ones((2 * self.rows + 1, 2 * self.cols + 1), dtype=bool)
        outside[1:-1, 1:-1] = False
        for row, col in np.argwhere(~self.mask).tolist():
            outside[2 * row : 2 * row + 3, 2 * col : 2 * col + 3] = True
        parts = join_cells(outside[:, 1:] & outside[:, :-1], outside[1:] & outside[:-1], outside)
        return bool(parts.max() > 0)


def can_enclose(scan: Scan, least: int, most: int) -> bool:
    """Whether a region of at most `most` cells might go round a hole, or round one of at least `least`."""
    half_perimeter = isqrt(4 * least - 1) + 1  # the least that `least` cells can have
    return most >= 2 * half_perimeter + 3 or (most >= 8 and scan.encloses_holes)
