"""The outline of each region, as closed rings of corners."""

from collections.abc import Iterator

import numpy as np

from tilery.model.board import Cell, Labels
from tilery.model.figure import walls
from tilery.render.scene.frame import Frame, runs
from tilery.render.scene.marks import Ring

EAST, SOUTH, WEST, NORTH = range(4)


def outlines(labels: Labels, frame: Frame) -> Iterator[tuple[int, list[Ring]]]:
    """Each region's number and its rings. A ring has the region on its right, so holes run the other way."""
    above, left = walls(labels)
    # A straight side is named by its first corner and its direction. It has its region and its last corner.
    sides: dict[tuple[Cell, int], tuple[int, Cell]] = {}
    for row, start, stop, region in runs(np.where(above[:-1], labels, -1)):
        sides[(row, start), EAST] = region, (row, stop)
    firsts = list(sides)  # Every ring has a side that runs east.
    for row, start, stop, region in runs(np.where(above[1:], labels, -1)):
        sides[(row + 1, stop), WEST] = region, (row + 1, start)
    for col, start, stop, region in runs(np.where(left[:, 1:], labels, -1).T):
        sides[(start, col + 1), SOUTH] = region, (stop, col + 1)
    for col, start, stop, region in runs(np.where(left[:, :-1], labels, -1).T):
        sides[(stop, col), NORTH] = region, (start, col)
    rings: dict[int, list[Ring]] = {}
    seen = set()
    for side in firsts:
        ring, region = [], sides[side][0]
        while side not in seen:
            seen.add(side)
            ring.append(frame.at(*side[0]))
            # Where a region touches itself at a corner, the left turn keeps the ring of the hole apart.
            corner, direction = sides[side][1], side[1]
            side = corner, (direction - 1) % 4
            if sides.get(side, (None,))[0] != region:
                side = corner, (direction + 1) % 4
        if ring:
            rings.setdefault(region, []).append(ring)
    yield from rings.items()
