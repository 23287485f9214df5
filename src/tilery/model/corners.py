"""The rules about how walls lie: which of them may meet at a point of the grid, and which form a cut.

A corner is the set of closed sides among the four that meet at a point. A side is closed if it is a wall, or
if it does not lie between two cells at all, as on the rim and beside a hole.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Cell, Labels, neighbour_pairs
from tilery.model.rule import Rule

# The bits of a corner, by the direction in which each side leaves the point.
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
CROSSING = NORTH | EAST | SOUTH | WEST
# Where two walls make an L, one region covers the three places outside it.
BENDS = (NORTH | EAST, EAST | SOUTH, SOUTH | WEST, WEST | NORTH)
# No tiling has a wall that just ends, since it would stand between two cells of one region.
DEAD_ENDS = (NORTH, EAST, SOUTH, WEST)
ANY_CORNER = 0xFFFF
LINE_RULES = frozenset({"rectangles", "no_crossings", "no_cuts"})  # the fields of a rule defined here


def allowed_corners(rule: Rule, four_cells: bool = True) -> int:
    """The table of corners that `rule` allows at a point: bit k is set if it allows the corner k.

    `four_cells` says whether all four places around the point are cells. Otherwise some of its closed sides
    are not walls, and so it is no crossing.
    """
    forbidden = [*(BENDS + DEAD_ENDS) * rule.rectangles, *[CROSSING] * (rule.no_crossings and four_cells)]
    return ANY_CORNER - sum(1 << corner for corner in forbidden)


def is_rectangle(region: Collection[Cell]) -> bool:
    """Whether a connected region has no bend at any corner. It is then some rows times some columns."""
    return len(region) == len({row for row, _ in region}) * len({col for _, col in region})


def corners_of(labels: Labels, wrap: str | None = None) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The corner at the lower right of each place of a batch of tilings, and whether four cells meet there.

    Points on the rim are left out. They have at most two cells, so every rule allows their corners.
    """
    left, right = neighbour_pairs(labels, wrap)[0]
    (north_west, south_west), (north_east, south_east) = (
        (side, np.roll(side, -1, axis=-2)) if wrap == "torus" else (side[..., :-1, :], side[..., 1:, :])
        for side in (left, right)
    )
    around = (north_west, north_east, south_east, south_west)
    corners = np.zeros(north_west.shape, np.uint8)
    for side, one, other in zip((NORTH, EAST, SOUTH, WEST), around, (*around[1:], north_west), strict=True):
        corners[(one != other) | (one < 0)] |= side
    return corners, np.minimum.reduce(around) >= 0


def cuts_of(labels: Labels, wrap: str | None = None) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each of a batch of tilings, whether the line after each column is a cut, and that after each row.

    A cut has at least one edge between two cells, and a wall on every such edge.
    """
    cuts = []
    for along, (one, other) in zip((-2, -1), neighbour_pairs(labels, wrap), strict=True):
        edges = (one >= 0) & (other >= 0)
        cuts.append(edges.any(axis=along) & ~(edges & (one == other)).any(axis=along))
    return cuts[0], cuts[1]
