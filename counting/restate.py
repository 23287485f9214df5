"""Other statements of a rule that have the same tilings, and are quicker to scan."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from ..model.board import Board
from ..model.check import why_empty
from ..model.pieces import polyominoes
from ..model.ranges import parse_sizes
from ..model.rule import Rule

FEW_REGIONS = 3  # up to here, knowing their number prunes more states than it adds
LARGEST_AS_PIECES = 4  # few enough shapes that placing them beats growing them
LARGEST_KNOWN_SET = 6


def keeping_order(board: Board, rule: Rule, few: int = FEW_REGIONS) -> Rule:
    """With one size the number of regions is known. It is stated only if it is at most `few`."""
    sizes = rule.sizes.up_to(board.area)
    if rule.pieces or len(sizes) != 1 or why_empty(board, rule):
        return rule
    if sizes == [1]:  # one tiling, on a board of any width
        return replace(rule, pieces=tuple(polyominoes(1)), regions=None)
    regions = board.area // sizes[0]
    return replace(rule, regions=regions if regions <= few else None)


def for_counting(rule: Rule, symmetric: bool) -> Rule:
    """All the polyominoes of some sizes are the regions of those sizes, though in another order."""
    if rule.once or rule.fillomino or symmetric:
        return rule
    if rule.pieces:
        shapes = Counter(map(len, rule.pieces))
        if max(shapes) > LARGEST_KNOWN_SET or any(len(polyominoes(size)) != n for size, n in shapes.items()):
            return rule
        rule = replace(rule, pieces=(), sizes=parse_sizes(set(shapes)))
    largest = rule.sizes.spans[-1][1]
    # The fast path is quicker still, from the size on which it serves.
    if largest is None or largest > LARGEST_AS_PIECES or rule.sizes.only == LARGEST_AS_PIECES:
        return rule
    return replace(
        rule, pieces=tuple(piece for size in rule.sizes.up_to(largest) for piece in polyominoes(size))
    )
