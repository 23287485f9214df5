"""The regions of a whole batch of tilings, told apart by the cells that they cover.

A batch has many regions but few different ones, so work on a region is done once for all its copies.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Cell, Labels


def placements(labels: Labels) -> tuple[list[tuple[Cell, ...]], NDArray[np.intp]]:
    """The different regions of an (n, rows, cols) batch, each as its cells in reading order.

    The array gives the place in that list of each region of each tiling, and -1 past a tiling's last region.
    """
    n, rows, cols = labels.shape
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


def size_table(labels: Labels) -> NDArray[np.intp]:
    """For each tiling of a batch, the number of its holes and then the size of each region, padded with 0."""
    n, width = len(labels), int(labels.max(initial=-1)) + 2
    places = (
        labels.reshape(n, labels.shape[1] * labels.shape[2])
        + (np.arange(n, dtype=np.intp) * width + 1)[:, None]
    )
    return np.bincount(places.ravel(), minlength=n * width).reshape(n, width)


def _distinct_columns(digits: NDArray[np.intp], base: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """One column of each kind, and the kind of each column. It is far quicker than `unique` along an axis."""
    keys, bound = np.zeros(digits.shape[1], np.int64), 1
    for row in digits:
        if bound * base >= 2**63:  # numbering the keys afresh makes room for more digits
            keys, bound = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, bound = keys * base + row, bound * base
    kinds, numbers = np.unique(keys, return_inverse=True)
    examples = np.empty(len(kinds), np.intp)
    examples[numbers] = np.arange(len(keys))
    return examples, numbers
