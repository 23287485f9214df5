"""Which moves a sweep of the chain attempts, how often, and how many sweeps make a run."""

from __future__ import annotations

from math import ceil, isqrt, log2

from ..counting.board import Board
from ..counting.rule import Rule
from ._chain import Kind, Move


def default_sweeps(board: Board, rule: Rule) -> int:
    return ceil(16 * log2(board.area + 1))


def schedule(board: Board, rule: Rule, sweeps: int) -> list[tuple[Move, int]]:
    area, size = board.area, rule.sizes.spans[0][0]
    regions, reach = area / size, isqrt(size) + 1
    rates = [
        (Move(Kind.RELAY, 100 * area), 2 * size) if rule.sizes.only else (Move(Kind.RELAY, 6), 4 * area),
        (Move(Kind.SCATTER, 2000, reach, 2), regions / 2),
        (Move(Kind.SEAM, 2000, reach, 3), 1 if rule.symmetry else 0),
        (Move(Kind.WINDOW, 500, 4), regions / 50),
    ]
    return [(move, ceil(rate * sweeps)) for move, rate in rates if rate]
