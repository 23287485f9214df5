"""Sorting regions into types by shape, orientation or size, so that each type can have its own fill."""

from collections.abc import Iterable

from tilery.model.board import Labels
from tilery.model.figure import Figure
from tilery.model.forms import whole_regions
from tilery.model.pieces import Piece, at_origin, canonical

# The size, the cells if they matter, and for a domino the chessboard colour of its first cell.
RegionType = tuple[int, Piece, int]
DOMINOES: list[RegionType] = [(2, ((0, 0), end), square) for end in ((0, 1), (1, 0)) for square in (0, 1)]


def region_types(labels: Labels, wrap: str | None, by: str) -> list[RegionType]:
    """The type of each region, in the order of their numbers."""
    regions = whole_regions(labels, wrap)
    if by == "size":
        return [(len(cells), (), 0) for cells in regions]
    if by == "shape":
        return [(len(cells), canonical(at_origin(cells)), 0) for cells in regions]
    return [(len(cells), at_origin(cells), sum(min(cells)) % 2 * (len(cells) == 2)) for cells in regions]


def numbered_types(figures: Iterable[Figure], by: str) -> dict[RegionType, int]:
    """The types of region in the figures and their solutions, numbered in rising order."""
    types: set[RegionType] = set()
    for figure in figures:
        for drawn in (figure, figure.solution):
            if drawn is not None and drawn.regions is not None:
                types.update(region_types(drawn.labels, drawn.wrap, by))
    if by == "orientation" and not types.isdisjoint(DOMINOES):
        types.update(DOMINOES)  # so that a domino's colour does not depend on which others occur
    return {each: number for number, each in enumerate(sorted(types))}
