"""Which families can be drawn exactly without a table, and which of them can be drawn in no other way."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import comb

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board
from tilery.model.labels import encloses_holes
from tilery.model.lattices import SQUARE, TRIANGLE
from tilery.model.pieces import orientations
from tilery.model.rule import Rule
from tilery.sampler.coupling import _coupling

# No table has a layer of this many states, on any machine. Where a family needs one, its samples come from
# here by default. Seeds depend on the method, so this number stays even if tables come to hold more.
TOO_MANY_STATES = 2**31
T_TETROMINO = frozenset(orientations([(0, 0), (0, 1), (0, 2), (1, 1)]))
SERVED = "dominoes and lozenges on a board with no enclosed hole, and T-tetrominoes on a rectangle"


class CouplingMethod(ABC):
    """Exact draws of one piece's tilings of a board."""

    long_work: int  # a draw may take minutes once cells times the narrow side squared is past this

    def __init__(self, board: Board) -> None:
        self.board = board

    @abstractmethod
    def why_empty(self) -> str | None:
        """Why the board has no tiling. The test is complete, so None proves that it has one."""

    @abstractmethod
    def outgrows_tables(self) -> bool:
        """Whether tilings cross some line between two rows of the scan in TOO_MANY_STATES ways or more."""

    @abstractmethod
    def draw(self, seeds: NDArray[np.uint64], threads: int, out: NDArray[np.int32]) -> None:
        """Write one tiling for each seed to `out`."""

    @property
    def narrow_side(self) -> int:
        return min(self.board.rows, self.board.cols)

    @property
    def takes_long(self) -> bool:
        return self.board.area * self.narrow_side**2 > self.long_work


class DominoMethod(CouplingMethod):
    long_work = 350**4
    signs = (1, -1)  # what a piece that crosses a line adds to the height, in even and in odd columns

    @cached_property
    def _kernel(self) -> _coupling._Pairs:
        return _coupling.dominoes(self.board.mask)

    def why_empty(self) -> str | None:
        return None if self._kernel.tileable else "its cells cannot all be paired with a neighbour"

    def outgrows_tables(self) -> bool:
        if not _may_be_too_many(self.narrow_side):
            return False
        return not self._kernel.tileable or self.most_crossings(TOO_MANY_STATES) >= TOO_MANY_STATES

    def most_crossings(self, enough: int) -> int:
        """The most ways in which tilings cross an unbroken stretch of a line. Counting stops at `enough`."""
        extremes = np.empty((2, self.board.rows, self.board.cols), dtype=np.int32)
        self._kernel.extremes(extremes)
        most = 1
        for above, below in self._lines(extremes):
            ends = np.flatnonzero(np.diff((above[0] >= 0) & (below[0] >= 0), prepend=False, append=False))
            for start, stop in ends.reshape(-1, 2).tolist():
                most = max(most, _crossings((above == below)[:, start:stop], self.signs, enough))
                if most >= enough:
                    return most
        return most

    def draw(self, seeds: NDArray[np.uint64], threads: int, out: NDArray[np.int32]) -> None:
        self._kernel.draw(seeds, threads, out)

    def _lines(self, extremes: NDArray[np.int32]) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int32]]]:
        """The cells of both tilings on the two sides of each line that the scan of a table passes."""
        return pairwise(extremes.transpose((2, 0, 1) if self.board.cols > self.board.rows else (1, 0, 2)))


class LozengeMethod(DominoMethod):
    long_work = 500**4
    signs = (1, 1)

    @cached_property
    def _kernel(self) -> _coupling._Pairs:
        return _coupling.lozenges(self.board.mask)

    @property
    def narrow_side(self) -> int:
        return min(self.board.rows, (self.board.cols + 1) // 2)

    def _lines(self, extremes: NDArray[np.int32]) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int32]]]:
        """Only the lines between rows are straight. Every second triangle has a side on one."""
        for row, (above, below) in enumerate(pairwise(extremes.swapaxes(0, 1))):
            yield above[:, row % 2 :: 2], below[:, row % 2 :: 2]


def _may_be_too_many(width: int) -> bool:
    """Whether pieces of two cells could cross a line of this length in too many ways."""
    return comb(width, width // 2) >= TOO_MANY_STATES


def _crossings(crossed: NDArray[np.bool_], pattern: tuple[int, int], enough: int) -> int:
    """The ways to cross a stretch of a line, given where the lowest and the highest tiling cross it.

    Along the stretch, a piece that crosses adds to the height the signs of the `pattern` in turn.
    The ways are all the paths of heights that stay between those of the two tilings. Each path can be
    finished, so the count never falls, and may stop once it is `enough`.
    """
    signs = np.resize(pattern, crossed.shape[1])
    lows, highs = np.sort(np.cumsum(crossed * signs, axis=1), axis=0).tolist()
    paths = Counter({0: 1})
    for sign, low, high in zip(signs.tolist(), lows, highs, strict=True):
        paths = Counter({height: paths[height] + paths[height - sign] for height in range(low, high + 1)})
        if paths.total() >= enough:
            break
    return paths.total()


class TTetrominoMethod(CouplingMethod):
    long_work = 800**4

    def why_empty(self) -> str | None:
        if self.board.rows % 4 or self.board.cols % 4:  # Walkup, 1965
            return "T-tetrominoes tile a rectangle only if both its sides are multiples of 4"
        return None

    def outgrows_tables(self) -> bool:
        # The first four rows alone have this many tilings, and no two cross their middle line alike.
        return bool(2 * 3 ** max(self.narrow_side // 4 - 1, 0) >= TOO_MANY_STATES)

    def draw(self, seeds: NDArray[np.uint64], threads: int, out: NDArray[np.int32]) -> None:
        _coupling.draw_t_tetrominoes(seeds, threads, out)


def find_method(board: Board, rule: Rule) -> CouplingMethod | str:
    """The method for a family that is not plainly empty, or else why there is none."""
    if board.geometry not in (SQUARE, TRIANGLE):
        return "this board is on neither the square lattice nor that of triangles"
    pairs = set(orientations([(0, 0), (0, 1)], "free", board.lattice))
    if rule.pieces:
        shapes = {shape for piece in rule.pieces for shape in orientations(piece, rule.orient, board.lattice)}
    else:
        shapes = pairs if rule.sizes.up_to(board.area) == [2] else set()
    if shapes != pairs and not (board.is_square and shapes == T_TETROMINO):
        return "this rule allows other regions"
    # With one size of region, a number of regions that does not empty the family says nothing.
    if further := rule.conditions - {"sizes", "pieces", "orient", "regions", "margins"}:
        return f"this rule also has {' and '.join(sorted(further))}"
    if board.wrap:
        return "this board wraps"
    if shapes == T_TETROMINO:
        return "this board has holes" if board.holes else TTetrominoMethod(board)
    if encloses_holes(board):
        return "this board encloses a hole"
    return DominoMethod(board) if board.is_square else LozengeMethod(board)
