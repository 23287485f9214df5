"""Checking that a trial has seen every kind of tiling that the family may have.

Runs that agree with each other prove nothing about tilings that no search found and no move reaches. Such
tilings may be most of the family if they have another number of regions, sizes from across a gap, or
other numbers of the pieces.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Labels
from tilery.model.labels import region_sizes
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule
from tilery.sampler.chain.measures import regions_by_island

SMALL_ISLAND = 16  # cells; a redraw lists all the tilings of such an island


class Coverage(Protocol):
    def add(self, tilings: NDArray[np.int32]) -> None: ...

    def why_incomplete(self) -> str | None: ...


class RegionCoverage:
    def __init__(self, board: Board, rule: Rule, islands: Labels) -> None:
        self._islands = islands
        areas = np.bincount(self._islands[board.mask])
        self._unseen = rule.sizes.between(1, int(areas.max())).spans
        fewest, most = -(-areas // (self._unseen[-1][1] or 1)), areas // self._unseen[0][0]
        total = (rule.regions or ANY_NUMBER).between(1, board.area)
        fewest, most = (
            np.maximum(fewest, total.least - (most.sum() - most)),
            np.minimum(most, total.most - (fewest.sum() - fewest)),
        )
        # The islands whose number of regions could vary, and has not yet been seen to.
        self._constant = (fewest < most) & (areas > SMALL_ISLAND)
        self._first: NDArray[np.intp] | None = None

    def add(self, tilings: NDArray[np.int32]) -> None:
        counts = regions_by_island(tilings, self._islands)
        self._first = counts[0] if self._first is None else self._first
        self._constant &= (counts == self._first).all(0)
        seen = np.flatnonzero(np.bincount(region_sizes(tilings).ravel())).tolist()
        self._unseen = tuple(
            span for span in self._unseen if not any(size in Range((span,)) for size in seen)
        )

    def why_incomplete(self) -> str | None:
        if self._unseen:
            return f"the chain met no region of size {Range(self._unseen)}, and may be unable to make one"
        if self._constant.any():
            where = " in one separate part of the board" * (len(self._constant) > 1)
            return f"the chain met only one number of regions{where}, and may be unable to reach another"
        return None


class PieceCoverage:
    """`copies` gives the area of each piece in some tilings. Those could vary in so many `directions`."""

    def __init__(self, copies: Callable[[NDArray[np.int32]], NDArray[np.int64]], directions: int) -> None:
        self._copies, self._directions = copies, directions
        self._seen: set[tuple[int, ...]] = set()

    def add(self, tilings: NDArray[np.int32]) -> None:
        self._seen.update(map(tuple, self._copies(tilings).tolist()))

    def why_incomplete(self) -> str | None:
        seen = np.array(sorted(self._seen))
        if np.linalg.matrix_rank(seen - seen[0]) < self._directions:
            return "the chain met too few of the numbers of the pieces, and may be unable to reach others"
        return None
