"""Tilings in rank order: all of a family, or the first of each class of turned and flipped copies."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tilery.counting.scan import NO_CELL, Scan, ranks_by_columns
from tilery.model.batch import Batch, batch_size
from tilery.model.board import Board, Labels
from tilery.model.errors import LimitError
from tilery.model.labels import renumber
from tilery.model.rule import Rule
from tilery.model.symmetry import moved_grids
from tilery.system.budget import Budget
from tilery.system.resources import Resources

if TYPE_CHECKING:
    from tilery.counting.walk.table import Table


def runs(table: Table, board: Board, start: int, stop: int) -> Iterator[Batch]:
    """The tilings with ranks from `start` up to `stop`, in batches that grow."""
    for labels in table.runs(start, _growing(stop - start, batch_size(board))):
        yield Batch(labels, range(start, start + len(labels)))
        start += len(labels)


def _growing(total: int, most: int) -> Iterator[int]:
    """Lengths that add up to `total`. The first are short, so that the first results come at once."""
    length = 256
    while total > 0:
        length = min(length, most, total)
        yield length
        total -= length
        length *= 4


def check_room(n: int, board: Board, resources: Resources) -> None:
    """Refuse an array of `n` tilings that memory cannot hold: filling it would get the process killed."""
    need = n * board.rows * board.cols * np.dtype(board.label_type).itemsize
    budget = Budget("the array", resources)
    if not budget.allows(need):
        raise LimitError(f"{budget.refusal(need)}: ask for fewer tilings at a time")


def representatives(
    table: Table, board: Board, rule: Rule, up_to: Collection[str], start: int, limit: int | None
) -> Iterator[Batch]:
    """From rank `start` on, up to `limit` tilings that none of the maps `up_to` takes to an earlier one."""
    moves = [name for name in rule.moves_kept(board) if name in up_to and name != "identity"]
    for batch in runs(table, board, start, table.count) if limit != 0 else ():
        assert batch.ranks is not None
        kept = np.arange(len(batch.labels))
        for move in moves:  # each test leaves fewer for the next
            kept = kept[~_has_earlier_image(table, board, rule, batch, kept, move)]
        kept = kept[:limit]
        if len(kept):
            yield Batch(batch.labels[kept], [batch.ranks[index] for index in kept.tolist()])
        if limit is not None and (limit := limit - len(kept)) == 0:
            return


def wall_bits(labels: Labels, board: Board) -> NDArray[np.bool_]:
    """For each tiling of a batch, the bit string that determines its position in the order."""
    scan = Scan(board, transposed=ranks_by_columns(board))
    cells = scan.orient(labels).reshape(len(labels), board.rows * board.cols)
    bits = (cells[:, :, None] != cells[:, scan.before]) | (scan.before == NO_CELL)
    return np.asarray(bits.reshape(len(labels), scan.before.size))


def _has_earlier_image(
    table: Table, board: Board, rule: Rule, batch: Batch, indices: NDArray[Any], move: str
) -> NDArray[np.bool_]:
    """Which of these tilings of `batch` are taken by `move` to an earlier one of the family."""
    labels = batch.labels[indices]
    images = moved_grids(board, move, labels)
    image_bits = wall_bits(images, board)
    earlier = np.ones(len(images), dtype=bool)
    for symmetry in rule.symmetries:  # a mirrored tiling, once turned, is mostly mirrored in another line
        earlier &= (wall_bits(moved_grids(board, symmetry, images), board) == image_bits).all(axis=1)
    if not rule.pieces:
        bits = wall_bits(labels, board)
        first_difference = np.arange(len(bits)), (image_bits != bits).argmax(axis=1)
        earlier &= image_bits[first_difference] < bits[first_difference]
    elif earlier.any():
        assert batch.ranks is not None
        ranks = zip(table.rank(renumber(images[earlier])), indices[earlier].tolist(), strict=True)
        earlier[earlier] = [rank < batch.ranks[index] for rank, index in ranks]
    return earlier
