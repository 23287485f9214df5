"""Which rules the chain can sample, as far as can be told without running it."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import product

from tilery.counting.equivalent_rules import as_pieces
from tilery.model.board import Board
from tilery.model.empty import no_tiling, why_empty
from tilery.model.errors import InputError, LimitError
from tilery.model.pieces import canonical
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule
from tilery.sampler.search.problem import CONDITIONS

# The fields of Rule that the moves of chain.py honour. Any other rule is left to those of windows.py.
REGION_CONDITIONS = frozenset({"sizes", "regions", "fillomino", "symmetries", "walls", "givens"})
# The number of free polyominoes of each size (OEIS A000105).
SHAPES = {1: 1, 2: 1, 3: 2, 4: 5, 5: 12, 6: 35, 7: 108, 8: 369}
# The window chain must know every shape. Regions up to these sizes have few enough.
LARGEST_LISTED, LARGEST_RECTANGLE = 6, 24
_GAP = "runs of the chain seldom cross a gap in `{}`, so ask for one side of it at a time"


def rule_for_chain(board: Board, rule: Rule) -> Rule:
    """The rule, with sizes for whole sets of pieces. It is refused if unsupported, or plainly empty."""
    if board.wrap:
        raise InputError("`approximate` does not serve a board that wraps: sample it exactly, or use `find`")
    if not board.is_square or rule.weights or rule.seats:
        raise InputError(
            "`approximate` serves only the square lattice, without `weights` or `seats`: "
            "sample exactly, or use `find`"
        )
    rule = replace(rule, margins=())
    if unserved := rule.conditions - CONDITIONS:
        raise InputError(f"`approximate` does not serve a rule with {' or '.join(sorted(unserved))}")
    shapes = Counter(map(len, rule.pieces))
    whole_sets = all(SHAPES.get(size) == count for size, count in shapes.items())
    if shapes and whole_sets and not rule.conditions & {"copies", "orient"}:
        rule = replace(rule, sizes=Range.of(*shapes) & rule.sizes, pieces=())
    if reason := why_empty(board, rule):
        raise no_tiling(board, reason)
    return rule


def gap_in(board: Board, rule: Rule) -> str | None:
    """Why no run can be trusted, if it must cross a gap in the numbers of regions, walls or copies."""
    sizes = rule.sizes.up_to(board.area)
    possible = {
        "regions": (-(-board.area // sizes[-1]), board.area // sizes[0]),
        "walls": (0, board.edge_count),
    }
    for name, allowed in (("regions", rule.regions), ("walls", rule.walls)):
        if allowed and len(allowed.between(*possible[name]).spans) > 1:
            return _GAP.format(name)
    return _GAP.format("copies") if any(len(copies.spans) > 1 for copies in rule.copies) else None


def as_box(rule: Rule) -> Rule:
    """An equivalent rule of pieces, for the window chain. It is refused if that has too many shapes."""
    if rule.pieces:
        return rule
    largest = LARGEST_RECTANGLE if rule.rectangles else LARGEST_LISTED
    if (rule.sizes.most or largest + 1) > largest:
        name = min(rule.conditions - REGION_CONDITIONS)
        raise LimitError(f"`approximate` serves `{name}` here only with a `size` of at most {largest}")
    if not rule.rectangles:
        return as_pieces(rule)
    sides = (
        (rows, size // rows)
        for size in rule.sizes.up_to(largest)
        for rows in range(1, size + 1)
        if size % rows == 0
    )
    return rule.with_box(
        {canonical(tuple(product(range(rows), range(cols)))): ANY_NUMBER for rows, cols in sides}
    )


def is_promising(board: Board, rule: Rule) -> bool:
    """Whether a chain is so likely to serve this rule, from `rule_for_chain`, that it may be advised."""
    if gap_in(board, rule):
        return False
    if rule.conditions <= REGION_CONDITIONS | {"no_cuts"}:
        return True
    tight = rule.conditions & {"no_crossings", "fillomino", "copies", "regions", "walls", "orient"}
    sizes = [len(piece) for piece in as_box(rule).pieces]
    # Small pieces seldom fail a trial, and the very smallest let larger ones move too.
    return not tight and max(sizes) <= (6 if min(sizes) <= 2 else 4)
