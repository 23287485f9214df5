"""Arrays of region numbers: numbering them, joining their cells and measuring them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Geometry, Labels, neighbour_pairs
from tilery.model.errors import InputError
from tilery.model.lattice import Lattice
from tilery.model.lattices import SQUARE
from tilery.model.words import listed


def as_labels(numbers: NDArray[Any], shape: tuple[int, ...]) -> Labels:
    """`numbers` in this shape, and of the type that Board.label_type chooses for the first grid."""
    area = np.count_nonzero(numbers.ravel()[: shape[-2] * shape[-1]] >= 0)
    label_type: type[np.signedinteger[Any]] = np.int16 if area < 2**15 else np.int32
    return numbers.astype(label_type).reshape(shape)


def renumber(labels: NDArray[Any]) -> Labels:
    """Number the regions of each grid from 0 by first appearance in reading order; negatives become -1."""
    cells = labels.shape[-2] * labels.shape[-1]
    flat = labels.reshape(-1, cells)
    # A stable sort puts each region's first cell at the head of its run.
    order = np.argsort(flat, axis=1, kind="stable")
    ordered = np.take_along_axis(flat, order, axis=1)
    heads = np.ones(flat.shape, dtype=bool)
    heads[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    head_at = np.maximum.accumulate(np.where(heads, np.arange(cells), 0), axis=1)
    first = np.empty_like(order)
    np.put_along_axis(first, order, np.take_along_axis(order, head_at, axis=1), axis=1)
    return _number(first, flat >= 0, labels.shape)


def _number(first: NDArray[Any], inside: NDArray[np.bool_], shape: tuple[int, ...]) -> Labels:
    """Region numbers, given for each cell the index of the first cell of its region."""
    numbers = np.cumsum((first == np.arange(first.shape[1])) & inside, axis=1) - 1
    return as_labels(np.where(inside, np.take_along_axis(numbers, first, axis=1), -1), shape)


def join_cells(right: NDArray[np.bool_], below: NDArray[np.bool_], inside: NDArray[np.bool_]) -> Labels:
    """The regions formed by joining each cell to its right and lower neighbour where these arrays say so.

    They are shaped as by `neighbour_pairs`, which tells whether the board wraps.
    """
    wrap = "torus" if below.shape == inside.shape else "cylinder" if right.shape == inside.shape else None
    return joined_across((right, below), inside, wrap, SQUARE)


def joined_across(
    edges: Sequence[NDArray[np.bool_]], inside: NDArray[np.bool_], wrap: str | None, geometry: Geometry
) -> Labels:
    """The regions formed by opening these `edges`, which are shaped as by `neighbour_pairs`."""
    index = np.arange(inside.size).reshape(inside.shape)
    pairs = list(zip(neighbour_pairs(index, wrap, geometry), edges, strict=True))
    one, other = (np.concatenate([ends[end][opened] for ends, opened in pairs]) for end in (0, 1))
    # Union-find on all edges at once: hang each root under a smaller one, then flatten the trees.
    root = index.ravel().copy()
    while (apart := root[one] != root[other]).any():
        one, other = one[apart], other[apart]
        np.minimum.at(root, np.maximum(root[one], root[other]), np.minimum(root[one], root[other]))
        while not np.array_equal(shorter := root[root], root):
            root = shorter
    cells = inside.shape[-2] * inside.shape[-1]
    return _number(root.reshape(-1, cells) % cells, inside.reshape(-1, cells), inside.shape)


def components(grid: NDArray[Any], wrap: str | None = None, geometry: Geometry = SQUARE) -> Labels:
    """The connected areas of equal value in one grid or a batch; negative values are holes."""
    equal = [one == other for one, other in neighbour_pairs(grid, wrap, geometry)]
    return joined_across(equal, grid >= 0, wrap, geometry)


def wall_totals(labels: Labels, wrap: str | None = None, geometry: Geometry = SQUARE) -> NDArray[np.intp]:
    """The number of walls between two cells of a tiling, or of each tiling of a batch."""
    pairs = neighbour_pairs(labels, wrap, geometry)
    return np.asarray(sum(((a != b) & (a >= 0) & (b >= 0)).sum(axis=(-2, -1)) for a, b in pairs))


def disconnected(grid: NDArray[Any], wrap: str | None = None, geometry: Geometry = SQUARE) -> list[int]:
    """The values whose cells are not all connected."""
    parts, first = np.unique(components(grid, wrap, geometry), return_index=True)
    values, counts = np.unique(grid.ravel()[first[parts >= 0]], return_counts=True)
    return [int(value) for value in values[counts > 1]]


def encloses_holes(board: Board) -> bool:
    """Whether a ring of cells that share sides can go round some hole of a flat board."""
    if not board.holes:
        return False
    # Holes that meet at a vertex join, since no such ring passes between them.
    outside = np.pad(~board.mask, 2, constant_values=True)
    return bool(components(outside.astype(np.int8) - 1, None, by_vertices(board.lattice)).max() > 0)


@cache
def by_vertices(lattice: Lattice) -> Lattice:
    """The same cells, with all those that touch as neighbours."""
    return replace(lattice, corners_join=True)


def _region_slots(labels: Labels) -> tuple[NDArray[np.intp], int]:
    """Labels shifted so that no two tilings share one, and the number for each tiling. Holes come first."""
    flat, width = labels.reshape(-1, labels.shape[-2] * labels.shape[-1]), int(labels.max(initial=-1)) + 2
    return flat + np.arange(1, len(flat) * width + 1, width, dtype=np.intp)[:, None], width


def size_table(labels: Labels) -> NDArray[np.intp]:
    """For each tiling of a batch, the number of its holes and then the size of each region, padded with 0."""
    slots, width = _region_slots(labels)
    return np.bincount(slots.ravel(), minlength=len(slots) * width).reshape(-1, width)


def region_sizes(labels: Labels) -> NDArray[np.intp]:
    """For each cell of a tiling, or of a batch of them, the size of its region; 0 in a hole."""
    slots, _ = _region_slots(labels)
    return np.where(labels < 0, 0, np.bincount(slots.ravel())[slots].reshape(labels.shape))


def not_connected(names: Sequence[object]) -> InputError:
    """The error for regions that are not connected. It names at most eight of them."""
    shown = listed([*names[:8], f"{len(names) - 8} more"] if len(names) > 8 else names)
    subject = f"regions {shown} are" if len(names) > 1 else f"region {shown} is"
    return InputError(f"{subject} not connected")
