"""Many tilings of one board as one array."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .board import Board, Labels

BATCH_CELLS = 2**22


@dataclass(frozen=True)
class Batch:
    """Tilings of one board, with their ranks where those are known."""

    labels: Labels  # (n, rows, cols)
    ranks: Sequence[int] | None = None
    exact: bool = True


def batch_size(board: Board) -> int:
    """How many tilings of `board` make an array of a few megabytes."""
    return max(1, min(2**16, BATCH_CELLS // (board.rows * board.cols)))
