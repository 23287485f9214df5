"""The regions of a whole batch of tilings, told apart by the cells that they cover.

A batch has many regions but few different ones, so work on a region is done once for all its copies.
"""

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Cell, Labels
from tilery.model.forms import regions_of
from tilery.model.labels import size_table


def placements(labels: Labels) -> tuple[list[tuple[Cell, ...]], NDArray[np.intp]]:
    """The different regions of an (n, rows, cols) batch, each as its cells in reading order.

    The array has the index in that list of each region of each tiling, and -1 past a tiling's last region.
    """
    n, rows, cols = labels.shape
    if n == 1:  # sorting out the copies would cost more than it saves
        single = regions_of(labels[0])
        return list(map(tuple, single)), np.arange(len(single))[None]
    flat = labels.reshape(n, rows * cols)
    sizes = size_table(labels)
    cells = np.argsort(flat, axis=1, kind="stable").ravel()  # for each tiling: its holes, then each region
    starts = (np.cumsum(sizes) - sizes.ravel()).reshape(sizes.shape)[:, 1:]
    sizes = sizes[:, 1:]
    found: list[tuple[Cell, ...]] = []
    which = np.full(sizes.shape, -1)
    for size in np.flatnonzero(np.bincount(sizes.ravel())[1:]) + 1:
        regions = cells[np.arange(size)[:, None] + starts[sizes == size]]
        examples, numbers = _distinct_columns(regions, rows * cols)
        which[sizes == size] = len(found) + numbers
        found += [tuple(divmod(cell, cols) for cell in region) for region in regions.T[examples].tolist()]
    return found, which


def _distinct_columns(digits: NDArray[np.intp], base: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """One index for each distinct column, and each column's number. This is far faster than `np.unique`."""
    keys, bound = np.zeros(digits.shape[1], np.int64), 1
    for row in digits:
        if bound * base >= 2**63:  # renumbering the keys makes room for more digits
            keys, bound = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, bound = keys * base + row, bound * base
    kinds, numbers = np.unique(keys, return_inverse=True)
    examples = np.empty(len(kinds), np.intp)
    examples[numbers] = np.arange(len(keys))
    return examples, numbers
