"""Boards: rectangles, possibly with holes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError, LimitError

Cell = tuple[int, int]
# Region numbers from 0 by first appearance in reading order, -1 in a hole: (rows, cols) or (n, rows, cols).
Labels = NDArray[np.signedinteger[Any]]

MAX_CELLS = 1_000_000


@dataclass(frozen=True)
class Board:
    """A `rows` by `cols` rectangle less its `holes`, each a (row, column) pair counted from 0."""

    rows: int
    cols: int
    holes: frozenset[Cell] = frozenset()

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

    @classmethod
    def from_mask(cls, mask: NDArray[np.bool_]) -> Board:
        """The board whose cells are the true entries of `mask`."""
        rows, cols = mask.shape
        return cls(rows, cols, frozenset((int(r), int(c)) for r, c in np.argwhere(~mask)))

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
    def label_type(self) -> type[np.int16] | type[np.int32]:
        """The type of this board's arrays of region numbers."""
        return np.int16 if self.area < 2**15 else np.int32

    def transposed(self) -> Board:
        return Board(self.cols, self.rows, frozenset((c, r) for r, c in self.holes))

    def __str__(self) -> str:
        holes = f" less {len(self.holes)} hole{'s' * (len(self.holes) > 1)}" if self.holes else ""
        return f"{self.rows}x{self.cols}{holes}"
