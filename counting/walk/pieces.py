"""Tilings encoded as pieces: each turn of the scan places the piece that begins at its cell, or none."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tilery.counting.scan import Scan
from tilery.counting.walk import _walk
from tilery.counting.walk.notation import ChoiceCounts, Notation
from tilery.model.board import Cell, Labels
from tilery.model.placements import placements
from tilery.model.symmetry import group_of, moved_grids

# A form of a piece in the scan's orientation: its cells in order, with the first at its phase.
ScanShape = tuple[Cell, ...]


def scan_shape(cells: Iterable[Cell], scan: Scan) -> ScanShape:
    """The shape of some cells, which are in the scan's orientation."""
    ordered, (high, wide) = sorted(cells), scan.period
    top, left = ordered[0][0] // high * high, ordered[0][1] // wide * wide
    return tuple((row - top, col - left) for row, col in ordered)


def offsets_of(shape: ScanShape, scan: Scan) -> list[int]:
    """The numbers of a shape's cells, counted from its first."""
    return [(row - shape[0][0]) * scan.cols + col - shape[0][1] for row, col in shape]


class PieceNotation(Notation):
    """Choice k puts `shapes[k - 1]` at the turn's cell, and choice 0 passes over a cell."""

    def __init__(self, scan: Scan, shapes: list[ScanShape]) -> None:
        self._scan, self._shapes = scan, shapes
        self._offsets = [offsets_of(shape, scan) for shape in shapes]

    def painter(self) -> _walk.Painter:
        scan, numbers = self._scan, self._scan.board.numbers
        maps = sorted(group_of(scan.symmetries, scan.board.lattice))
        images = np.array([scan.orient(moved_grids(scan.board, name, numbers)).ravel() for name in maps])
        return _walk.PiecePainter(scan.board.mask, self._offsets, images)

    def choices(self, labels: Labels) -> NDArray[np.uint32]:
        scan = self._scan
        number = {shape: choice for choice, shape in enumerate(self._shapes, 1)}
        regions, which = placements(scan.orient(labels))
        # Of a region and its images, the first is placed. The others, and the padding, go to a spare turn.
        spare = scan.rows * scan.cols
        turns, made = np.full(len(regions) + 1, spare), np.zeros(len(regions) + 1, np.uint32)
        for index, region in enumerate(regions):
            cells = [row * scan.cols + col for row, col in region]
            if min(map(min, scan.orbit(frozenset(cells)))) == cells[0]:
                turns[index], made[index] = cells[0], number[scan_shape(region, scan)]
        choices = np.zeros((len(labels), spare + 1), dtype=np.uint32)
        np.put_along_axis(choices, turns[which], made[which], axis=1)
        return np.ascontiguousarray(choices[:, :spare])

    def joins(self, choice_counts: ChoiceCounts) -> NDArray[np.object_]:
        scan, before = self._scan, self._scan.before.tolist()
        joins = np.zeros(scan.before.shape, dtype=object)
        for turn, counts in enumerate(choice_counts):
            for choice, count in counts.items():
                offsets = self._offsets[choice - 1] if choice else ()
                for region in scan.orbit(frozenset(turn + offset for offset in offsets)):
                    for cell in region:
                        for side, other in enumerate(before[cell]):
                            joins[cell, side] += count * (other in region)
        return joins
