"""Fillomino on a single row, where sizes may be too many for slice states.

A solution is a list of sizes with no two equal side by side. The ways to fill n cells that begin with k are
the ways to fill n - k, less those that begin with k again; unrolled, that is an alternating sum.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import mul

import numpy as np
from numpy.typing import NDArray

from tilery.counting.interface import Counts, Engine, EngineRequest
from tilery.counting.walk.table import Ranks, Table
from tilery.model.board import Board, Labels
from tilery.model.errors import LimitError
from tilery.model.ranges import Range
from tilery.system.budget import PROCESS_BYTES, Budget, Estimate

MAX_LENGTH = 10_000
FEW_SIZES = 20  # with sizes up to this, the listed engine is used, at any length


class RowEngine(Engine):
    name = "row"
    conditions = frozenset({"sizes", "fillomino"})

    def _can(self, request: EngineRequest) -> bool:
        scan = request.scan
        return request.rule.fillomino and scan.plain and scan.cols == 1 and not request.by

    def suits(self, request: EngineRequest) -> bool:
        return max(request.rule.sizes.up_to(request.board.area), default=0) > FEW_SIZES

    def count(self, request: EngineRequest, budget: Budget) -> Counts:
        ways = counts(request.board.area, request.rule.sizes)
        return {length: ways[length] for length in request.lengths} or {0: ways[-1]}

    def estimate(self, request: EngineRequest, budget: Budget) -> Estimate:
        length = request.board.area
        return Estimate(length, PROCESS_BYTES + length**2 // 16, 0, 2e-8 * length**2 + 2e-11 * length**3)

    def table(self, request: EngineRequest, budget: Budget) -> Table:
        return RowTable(request.board, request.rule.sizes)


def counts(length: int, sizes: Range) -> list[int]:
    """The number of solutions for each length from 0 to `length`."""
    if length > MAX_LENGTH:
        raise LimitError(
            f"a Fillomino row of {length:,} cells is past the limit of {MAX_LENGTH:,}; "
            f"with sizes up to {FEW_SIZES} it may be longer"
        )
    signs = [0] * (length + 1)  # signs[m] is the coefficient of the count for n - m in that for n
    for size in sizes.up_to(length):
        for times, total in enumerate(range(size, length + 1, size)):
            signs[total] += -1 if times % 2 else 1
    ways = [1]
    del signs[0]
    for _ in range(length):
        ways.append(sum(map(mul, signs, reversed(ways))))
    return ways


class RowTable(Table):
    def __init__(self, board: Board, sizes: Range) -> None:
        super().__init__(board)
        self._sizes = sizes.up_to(board.area)
        self._ways = counts(board.area, sizes)
        self.count = self._ways[-1]

    def _beginning(self, length: int, size: int) -> int:
        """The solutions of `length` cells whose first region has `size`."""
        if not 0 < size <= length:
            return 0
        terms = self._ways[length - size :: -size]
        return sum(terms[::2]) - sum(terms[1::2])

    def _options(self, length: int, last: int) -> Iterator[tuple[int, int, int]]:
        """Each size that may follow `last`, with the range of ranks that it takes among what is left.

        Wall bits put longer regions first, but short ones are likelier, so this counts down from the end.
        """
        end = self._ways[length] - self._beginning(length, last)
        for size in self._sizes:
            if size != last:
                start = end - self._beginning(length, size)
                yield size, start, end
                end = start

    def unrank(self, ranks: Ranks) -> Labels:
        labels = self._empty(len(ranks))
        for row, rank in zip(labels.reshape(len(ranks), self._board.area), map(int, ranks), strict=True):
            sizes, length = [0], len(row)
            while length:
                size, start, _ = next(
                    option for option in self._options(length, sizes[-1]) if option[1] <= rank
                )
                sizes.append(size)
                length, rank = length - size, rank - start
            row[:] = np.repeat(np.arange(len(sizes) - 1), sizes[1:])
        return labels

    def rank(self, labels: Labels) -> list[int]:
        ranks = []
        for grid in labels:
            rank, last, length = 0, 0, grid.size
            for size in np.bincount(grid.ravel()).tolist():
                rank += next(start for option, start, _ in self._options(length, last) if option == size)
                last, length = size, length - size
            ranks.append(rank)
        return ranks

    def _joins(self) -> NDArray[np.object_]:
        # Any two solutions can meet at a wall, unless the regions that meet there have the same size.
        length = self._board.area
        joins = np.zeros(length, dtype=object)
        for left in range(1, length // 2 + 1):
            right = length - left
            clashes = sum(
                self._beginning(left, k) * self._beginning(right, k) for k in self._sizes if k <= left
            )
            joins[[left, right]] = self.count - (self._ways[left] * self._ways[right] - clashes)
        return joins[1:]
