"""Whole numbers that describe a tiling. The trial of a chain watches how soon they change."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Labels, neighbour_pairs
from tilery.model.labels import region_sizes
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS, group_of

PROBES = 24  # the number of cells, spread over the board, whose pairs show where large regions lie


class Measures:
    """The measures of one family's tilings, in groups. A refusal names the group that is slowest."""

    def __init__(self, board: Board, rule: Rule, islands: Labels) -> None:
        self._mask = board.mask
        self._islands = islands
        one_size = rule.sizes.only or len(set(map(len, rule.pieces))) == 1
        self._sizes_name = "where their regions begin" if one_size else "the sizes of their regions"
        self._maps = [MAPS[name] for name in MAPS if name in group_of(rule.symmetries) and name != "identity"]
        # Steps of the golden ratio spread the probes evenly, whatever the width of the board.
        self._probes = np.flatnonzero(self._mask)[np.arange(PROBES) * 610 % 987 * board.area // 987]

    def of(self, tilings: NDArray[np.int32]) -> dict[str, NDArray[np.int64]]:
        """Each group as an array with one row for each tiling. The broadest measures come first."""
        return {
            name: np.hstack([np.reshape(array, (len(tilings), -1)) for array in arrays], dtype=np.int64)
            for name, arrays in self._groups(tilings)
        }

    def _groups(self, tilings: NDArray[np.int32]) -> Iterator[tuple[str, list[NDArray[np.generic]]]]:
        flat, sizes = tilings.reshape(len(tilings), -1), region_sizes(tilings)
        firsts = _first_cells(tilings)
        yield "their number of regions", [firsts.sum((1, 2))]
        if self._islands.max() > 0:
            counts = regions_by_island(tilings, self._islands)
            yield "the number of regions in each separate part of the board", [counts]
        if self._maps:
            kept = [(image(tilings) == tilings) for image in self._maps]
            totals = [(firsts * cells).sum((1, 2)) for cells in kept]
            yield "which regions are their own image under the symmetry", [*totals, *kept]
        smaller = [(sizes <= 2**power).sum((1, 2)) for power in range(int(self._mask.sum()).bit_length())]
        yield self._sizes_name, [sizes.max((1, 2)), *smaller, *_running_totals(firsts), sizes]
        probes = flat[:, self._probes]
        upright, level = (one != other for one, other in neighbour_pairs(tilings))
        lean = upright[:, :-1].astype(np.int8) - level[:, :, :-1]
        yield (
            "the places of their regions",
            [
                upright.sum((1, 2)) + level.sum((1, 2)),
                *(totals for grids in (upright, level, lean) for totals in _running_totals(grids)),
                probes[:, :, None] == probes[:, None, :],
                upright,
                level,
            ],
        )


def regions_by_island(tilings: NDArray[np.int32], numbers: Labels) -> NDArray[np.intp]:
    """For each tiling, the number of its regions in each island; `numbers` has the island of each cell."""
    count = int(numbers.max()) + 1
    return np.array([np.bincount(numbers[firsts], minlength=count) for firsts in _first_cells(tilings)])


def _first_cells(tilings: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Mark the first cell of each region, which is where the greatest label so far increases."""
    greatest = np.maximum.accumulate(tilings.reshape(len(tilings), -1), axis=1)
    return np.diff(greatest, prepend=-1).astype(bool).reshape(tilings.shape)


def _running_totals(grids: NDArray[np.generic]) -> list[NDArray[np.generic]]:
    """The sum over the first rows, and over the first columns, for each number of them."""
    return [grids.sum(axis).cumsum(1) for axis in (2, 1)]
