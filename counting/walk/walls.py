"""Tilings encoded as walls: each turn of the scan decides a few edges, with one bit for each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilery.counting.scan import NO_CELL, Scan, ScanEdge
from tilery.counting.walk import _walk
from tilery.counting.walk.notation import ChoiceCounts, Notation
from tilery.model.board import Labels

BITS = 32  # in a choice
UNDECIDED = -1  # the rim, or a side of a hole


class WallNotation(Notation):
    """Turn k decides the edges of cell k, unless `decided` gives other (turn, bit, edges).

    A choice has two bits, each 1 if it decides nothing. That of the turn `seam` has only the bits it uses.
    """

    def __init__(
        self,
        scan: Scan,
        turns: int,
        decided: Iterable[tuple[int, int, Sequence[ScanEdge]]] = (),
        seam: int | None = None,
    ) -> None:
        self._scan, self._turns, self._decided = scan, turns, decided
        self._seam = seam

    def _deciders(self) -> NDArray[np.int32]:
        """For each edge, laid out like the scan's `before`: BITS * turn + bit, or UNDECIDED."""
        scan, (cells, sides) = self._scan, self._scan.before.shape
        deciders = (BITS * np.arange(cells)[:, None] + np.arange(sides)[::-1]).astype(np.int32)
        for turn, bit, edges in self._decided:
            for edge in edges:
                deciders[scan.place_of(edge)] = BITS * turn + bit
        deciders[scan.before == NO_CELL] = UNDECIDED
        return deciders

    @cached_property
    def _edges(self) -> NDArray[np.int32]:
        """A row for each edge between two cells: their numbers, and the turn and the bit that decide it."""
        deciders, places = self._deciders(), self._scan.places
        real = deciders != UNDECIDED
        ends = places[real.nonzero()[0]], places[self._scan.before[real]]
        edges = np.stack([*ends, *np.divmod(deciders[real], BITS)], axis=-1)
        return edges[np.argsort(edges[:, 2], kind="stable")]

    def painter(self) -> _walk.Painter:
        return _walk.WallPainter(self._scan.board.mask, self._edges)

    def choices(self, labels: Labels) -> NDArray[np.uint32]:
        one, other, turns, bits = self._edges.T
        all_walls = np.full(self._turns, 3, dtype=np.uint32)
        if self._seam is not None:
            all_walls[self._seam] = 0
        np.bitwise_or.at(all_walls, turns, (1 << bits).astype(np.uint32))
        # With the tilings innermost, each step below works on long runs of memory.
        choices = np.repeat(all_walls[:, None], len(labels), axis=1)
        cells = np.ascontiguousarray(labels.reshape(len(labels), -1).T)
        for bit in set(bits.tolist()):
            # Tied edges agree in a tiling of the family, so it does not matter which of them is written last.
            some = bits == bit
            choices[turns[some]] ^= (cells[one[some]] == cells[other[some]]) * np.uint32(1 << bit)
        return np.ascontiguousarray(choices.T)

    def joins(self, choice_counts: ChoiceCounts) -> NDArray[np.object_]:
        deciders = self._deciders()
        joins = np.zeros(deciders.shape, dtype=object)
        for edge in map(tuple, np.argwhere(deciders >= 0)):
            turn, bit = divmod(int(deciders[edge]), BITS)
            joins[edge] = sum(count for choice, count in choice_counts[turn].items() if not choice >> bit & 1)
        return joins
