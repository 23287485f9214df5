"""Tables: a family's counts, kept so that ranks lead to tilings and back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tilery.counting.walk import _walk
from tilery.counting.walk.notation import Notation
from tilery.model.batch import batch_size
from tilery.model.board import Board, Labels

Ranks = Sequence[int] | NDArray[np.uint64]

RUN_CELLS = 2**18  # a thread lists tilings with this many cells in all before it jumps to a new rank
ROUND_RUNS = 8  # the threads share their caches after this many runs each


class Table(ABC):
    """Converts between ranks and tilings. Ranks must be below `count`, and tilings in the family."""

    count: int

    def __init__(self, board: Board) -> None:
        self._board = board

    @abstractmethod
    def unrank(self, ranks: Ranks) -> Labels:
        """The tilings at `ranks`: (n, rows, cols)."""

    def run(self, start: int, n: int) -> Labels:
        """The `n` tilings from rank `start` on."""
        return next(self.runs(start, [n]))

    def runs(self, start: int, lengths: Iterable[int]) -> Iterator[Labels]:
        """The tilings from rank `start` on, in batches of these lengths."""
        for n in lengths:
            yield self.unrank(range(start, start + n))
            start += n

    @abstractmethod
    def rank(self, labels: Labels) -> list[int]:
        """The rank of each of a batch of tilings."""

    @abstractmethod
    def _joins(self) -> NDArray[np.object_]:
        """How many tilings leave each of the board's `edges` open."""

    def wall_counts(self) -> NDArray[np.object_]:
        """How many tilings have a wall at each of the board's `edges`."""
        return np.asarray(self.count - self._joins())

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

    def _in_limbs(self, ranks: Ranks) -> NDArray[np.uint64]:
        if self._limbs == 1:
            return np.ascontiguousarray(ranks, dtype=np.uint64).reshape(-1, 1)
        data = b"".join(int(rank).to_bytes(8 * self._limbs, "little") for rank in ranks)
        return np.frombuffer(data, dtype=np.uint64).reshape(-1, self._limbs)

    def unrank(self, ranks: Ranks) -> Labels:
        labels = self._empty(len(ranks))
        self._kernel.unrank(self._painter, self._in_limbs(ranks), labels, self._threads)
        return labels

    def runs(self, start: int, lengths: Iterable[int]) -> Iterator[Labels]:
        lister = self._kernel.lister(self._painter)
        run = max(16, RUN_CELLS // (self._board.rows * self._board.cols))
        step = run * ROUND_RUNS * self._threads
        for n in lengths:
            labels = self._empty(n)
            for at in range(0, n, step):
                firsts = self._in_limbs(range(start + at, start + min(at + step, n), run))
                self._kernel.list(lister, firsts, run, labels[at : at + step], self._threads)
            yield labels
            start += n

    def rank(self, labels: Labels) -> list[int]:
        ranks: list[int] = []
        step = batch_size(self._board)
        for at in range(0, len(labels), step):
            rows = self._kernel.rank(
                self._notation.choices(labels[at : at + step]), self._limbs, self._threads
            )
            if self._limbs == 1:
                ranks += rows.view(np.uint64).tolist()
            else:
                ranks += [int.from_bytes(row.data, "little") for row in rows.reshape(-1, 8 * self._limbs)]
        return ranks

    def _joins(self) -> NDArray[np.object_]:
        return self._count_joins()


def limbs_for(number: int) -> int:
    return max(1, (number.bit_length() + 63) // 64)
