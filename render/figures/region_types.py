"""Sorting regions into types by shape, orientation or size, so that each type can have its own fill."""

from collections.abc import Iterable

import numpy as np

from tilery.model.board import lattice_of
from tilery.model.figure import Figure
from tilery.model.forms import whole_regions
from tilery.model.lattices import SQUARE
from tilery.model.pieces import Piece, at_origin, canonical
from tilery.model.weights import region_totals

# The size, the cells if they matter, and for a domino the chessboard colour of its first cell.
RegionType = tuple[int, Piece, int]
DOMINOES: list[RegionType] = [(2, ((0, 0), end), square) for end in ((0, 1), (1, 0)) for square in (0, 1)]


def region_types(figure: Figure, by: str) -> list[RegionType]:
    """The type of each region, in the order of their numbers."""
    labels = figure.labels
    regions = whole_regions(labels, figure.wrap)
    if by == "size":
        sizes = region_totals(labels, figure.weights)
        return [(sizes[number], (), 0) for number in np.unique(labels[labels >= 0])]
    lattice = lattice_of(figure.geometry)
    if by == "shape":
        return [(len(cells), canonical(at_origin(cells, lattice), "free", lattice), 0) for cells in regions]
    squares = (sum(min(cells)) % 2 * (len(cells) == 2 and lattice is SQUARE) for cells in regions)
    return [
        (len(cells), at_origin(cells, lattice), square)
        for cells, square in zip(regions, squares, strict=True)
    ]


def numbered_types(figures: Iterable[Figure], by: str) -> dict[RegionType, int]:
    """The types of region in the figures and their solutions, numbered in rising order."""
    types: set[RegionType] = set()
    for figure in figures:
        for drawn in (figure, figure.solution):
            if drawn is not None and drawn.regions is not None:
                types.update(region_types(drawn, by))
                if by == "orientation" and drawn.geometry is SQUARE and not types.isdisjoint(DOMINOES):
                    types.update(DOMINOES)  # so that a domino's colour does not depend on which others occur
    return {each: number for number, each in enumerate(sorted(types))}
