"""Tables: a family's counts, kept so that ranks lead to tilings and back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ...model.board import Board, Labels, neighbour_pairs
from . import _walk
from .notation import Notation

Ranks = Sequence[int] | NDArray[np.uint64]

RUN_CELLS = 2**18  # a thread's share of an enumeration


class Table(ABC):
    """Callers give only ranks below `count`, and only tilings of the family."""

    count: int

    def __init__(self, board: Board) -> None:
        self._board = board

    @abstractmethod
    def unrank(self, ranks: Ranks) -> Labels:
        """The tilings at `ranks`: (n, rows, cols)."""

    def run(self, start: int, n: int) -> Labels:
        """The `n` tilings from rank `start` on."""
        return self.unrank(range(start, start + n))

    @abstractmethod
    def rank(self, labels: Labels) -> list[int]:
        """The rank of each of a batch of tilings."""

    @abstractmethod
    def _joins(self) -> NDArray[np.object_]:
        """As `Notation.joins`."""

    def wall_counts(self) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
        """How many tilings have a wall to the right of each cell, and how many below it."""
        joins, board = self._joins(), self._board
        walls = []
        for way, edge in ((0, 1), (1, 0)):  # a cell's left edge is its neighbour's right one, and so on
            one, other = neighbour_pairs(board.mask, board.wrap)[way]
            counts = self.count - neighbour_pairs(joins[..., edge], board.wrap)[way][1]
            walls.append(np.where(one | other, counts, 0))  # there is no wall between two holes
        return walls[0], walls[1]

    def _empty(self, n: int) -> Labels:
        return np.empty((n, self._board.rows, self._board.cols), self._board.label_type)


class WalkedTable(Table):
    """A table whose kernel backtracks through stored steps and counts."""

    def __init__(
        self,
        board: Board,
        kernel: _walk._Table,
        notation: Notation,
        joins: Callable[[], NDArray[np.object_]],
        threads: int,
    ) -> None:
        super().__init__(board)
        self._kernel, self._notation, self._count_joins, self._threads = kernel, notation, joins, threads
        self._painter = notation.painter()
        self.count = kernel.count()
        self._limbs = limbs_for(self.count)

    def _paint(self, ranks: Ranks, run: int, n: int) -> Labels:
        if self._limbs == 1:
            rows = np.ascontiguousarray(ranks, dtype=np.uint64)
        else:
            data = b"".join(int(rank).to_bytes(8 * self._limbs, "little") for rank in ranks)
            rows = np.frombuffer(data, dtype=np.uint64)
        labels = self._empty(n)
        self._kernel.paint(self._painter, rows.reshape(-1, self._limbs), run, labels, self._threads)
        return labels

    def unrank(self, ranks: Ranks) -> Labels:
        return self._paint(ranks, 1, len(ranks))

    def run(self, start: int, n: int) -> Labels:
        share = max(16, RUN_CELLS // (self._board.rows * self._board.cols))
        return self._paint(list(range(start, start + n, share)), share, n)

    def rank(self, labels: Labels) -> list[int]:
        rows = self._kernel.rank(self._notation.choices(labels), self._limbs, self._threads)
        return [int.from_bytes(row.tobytes(), "little") for row in rows.reshape(-1, 8 * self._limbs)]

    def _joins(self) -> NDArray[np.object_]:
        return self._count_joins()


def limbs_for(number: int) -> int:
    return max(1, (number.bit_length() + 63) // 64)
