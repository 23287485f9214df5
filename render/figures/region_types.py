"""Sorting regions into kinds by shape, orientation or size, so that each kind can have its own fill."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

from tilery.model.board import Cell, Labels
from tilery.model.figure import Figure
from tilery.model.forms import regions_of
from tilery.model.pieces import Piece, at_origin, canonical

# The size, the cells if they matter, and for a domino the chessboard colour of its first cell.
Kind = tuple[int, Piece, int]
DOMINOES: list[Kind] = [(2, ((0, 0), end), square) for end in ((0, 1), (1, 0)) for square in (0, 1)]


def region_kinds(labels: Labels, wrap: str | None, by: str) -> list[Kind]:
    """The kind of each region, in the order of their numbers."""
    regions = regions_of(labels)
    if by == "size":
        return [(len(cells), (), 0) for cells in regions]
    if wrap:
        regions = [_in_one_piece(cells, labels.shape, wrap) for cells in regions]
    if by == "shape":
        return [(len(cells), canonical(at_origin(cells)), 0) for cells in regions]
    return [(len(cells), at_origin(cells), sum(min(cells)) % 2 * (len(cells) == 2)) for cells in regions]


def kinds_in(figures: Iterable[Figure], by: str) -> dict[Kind, int]:
    """The kinds of region in the figures and their solutions, numbered in rising order."""
    kinds: set[Kind] = set()
    for figure in figures:
        for drawn in (figure, figure.solution):
            if drawn is not None and drawn.regions is not None:
                kinds.update(region_kinds(drawn.labels, drawn.wrap, by))
    if by == "orientation" and not kinds.isdisjoint(DOMINOES):
        kinds.update(DOMINOES)  # so that a domino's colour does not depend on which others occur
    return {kind: number for number, kind in enumerate(sorted(kinds))}


def _in_one_piece(cells: Sequence[Cell], shape: tuple[int, ...], wrap: str) -> list[Cell]:
    """A region's cells, with those that lie across the rim moved on by the length of the board."""
    rows, cols = shape
    tops = _best_cuts([(col, row) for row, col in cells], rows) if wrap == "torus" else [0]
    ways = (
        [(row + rows * (row < top), col + cols * (col < left)) for row, col in cells]
        for top, left in product(tops, _best_cuts(cells, cols))
    )
    return min(ways, key=at_origin)


def _best_cuts(cells: Sequence[Cell], cols: int) -> list[int]:
    """The region's columns on whose left a cut would part the fewest of its cells."""
    inside = set(cells)
    parted = Counter(col for row, col in cells if (row, (col - 1) % cols) in inside)
    columns = sorted({col for _, col in cells})
    fewest = min(parted[col] for col in columns)
    return [col for col in columns if parted[col] == fewest]
