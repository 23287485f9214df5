"""Tilings in rank order: all of a family, or the first of each class of turned and flipped copies."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..counting.board import Board, Labels
from ..counting.errors import LimitError
from ..counting.labels import renumber
from ..counting.resources import Resources
from ..counting.rule import Rule
from ..counting.symmetry import MAPS, symmetries_of
from .draw import Batch, batch_size

if TYPE_CHECKING:
    from ..counting.engine import Table


def runs(table: Table, board: Board, start: int, stop: int) -> Iterator[Batch]:
    """The tilings with ranks from `start` up to `stop`, in batches that grow."""
    size = 256
    while start < stop:
        size = min(size, batch_size(board), stop - start)
        yield Batch(table.run(start, size), range(start, start + size))
        start += size
        size *= 4


def check_room(n: int, board: Board, resources: Resources) -> None:
    """Refuse an array of `n` tilings that memory cannot hold: filling it would get the process killed."""
    need = n * board.rows * board.cols * np.dtype(board.label_type).itemsize
    if need > 2**26:
        import psutil

        if need > (room := resources.memory or psutil.virtual_memory().available):
            raise LimitError(
                f"the array would not fit in {room >> 20:,} MB of memory: ask for fewer tilings at a time"
            )


def representatives(table: Table, board: Board, rule: Rule, start: int, limit: int | None) -> Iterator[Batch]:
    """From rank `start` on, up to `limit` tilings that no symmetry of the board takes to an earlier one."""
    moves = [name for name in symmetries_of(board) if name != "identity"]
    for batch in runs(table, board, start, table.count) if limit != 0 else ():
        assert batch.ranks is not None
        kept = np.arange(len(batch.labels))
        for move in moves:  # each test leaves fewer for the next
            labels = batch.labels[kept]
            if rule.pieces or rule.symmetry:
                earlier = _ranks_earlier(table, rule, MAPS[move](labels), batch.ranks[0], kept)
            else:
                earlier = _sorts_earlier(wall_bits(MAPS[move](labels)), wall_bits(labels))
            kept = kept[~earlier]
        kept = kept[:limit]
        if len(kept):
            yield Batch(batch.labels[kept], [batch.ranks[index] for index in kept.tolist()])
        if limit is not None and (limit := limit - len(kept)) == 0:
            return


def wall_bits(labels: Labels) -> NDArray[np.bool_]:
    """For each tiling of a batch, the bit string that fixes its place in the order."""
    if labels.shape[2] > labels.shape[1]:
        labels = labels.swapaxes(1, 2)
    n, rows, cols = labels.shape
    bits = np.ones((n, rows, cols, 2), dtype=bool)
    # Two holes side by side give a 0 here, but they do so in every tiling of the board.
    bits[:, 1:, :, 0] = labels[:, 1:] != labels[:, :-1]
    bits[:, :, 1:, 1] = labels[:, :, 1:] != labels[:, :, :-1]
    return bits.reshape(n, 2 * rows * cols)


def _sorts_earlier(bits: NDArray[np.bool_], others: NDArray[np.bool_]) -> NDArray[np.bool_]:
    rows, first = np.arange(len(bits)), (bits != others).argmax(axis=1)
    earlier: NDArray[np.bool_] = bits[rows, first] < others[rows, first]
    return earlier


def _ranks_earlier(
    table: Table, rule: Rule, images: Labels, start: int, offsets: NDArray[Any]
) -> NDArray[np.bool_]:
    """Which `images` belong to the family and have a rank below `start` plus their offset."""
    member = np.ones(len(images), dtype=bool)
    if rule.symmetry:  # a quarter turn of a mirrored tiling, say, is mostly not mirrored in the same line
        member = (wall_bits(MAPS[rule.symmetry](images)) == wall_bits(images)).all(axis=1)
    earlier = np.zeros(len(images), dtype=bool)
    if member.any():
        ranks = table.rank(renumber(images[member]))
        earlier[member] = [
            rank < start + at for rank, at in zip(ranks, offsets[member].tolist(), strict=True)
        ]
    return earlier
