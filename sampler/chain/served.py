"""Which rules the chain can sample, as far as can be told without running it."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from tilery.model.board import Board
from tilery.model.empty import no_tiling, why_empty
from tilery.model.errors import InputError
from tilery.model.ranges import Range
from tilery.model.rule import Rule

# The fields of Rule that the chain honours.
CONDITIONS = frozenset({"sizes", "regions", "fillomino", "pieces", "symmetries", "walls", "givens"})
# The number of free polyominoes of each size (OEIS A000105).
SHAPES = {1: 1, 2: 1, 3: 2, 4: 5, 5: 12, 6: 35, 7: 108, 8: 369}


def rule_for_chain(board: Board, rule: Rule) -> Rule:
    """The rule with sizes in place of pieces. It is refused if it is unsupported or plainly has no tiling."""
    if board.wrap:
        raise InputError("`approximate` does not serve a board that wraps: sample it exactly")
    if unserved := rule.conditions - CONDITIONS - {"copies", "orient"}:
        raise InputError(f"`approximate` does not serve a rule with {' or '.join(sorted(unserved))}")
    rule = _without_pieces(rule)
    if reason := why_empty(board, rule):
        raise no_tiling(board, reason)
    return rule


def gap_in(board: Board, rule: Rule) -> str | None:
    """Why no run can be trusted, if it would have to cross a gap in the numbers of regions or of walls."""
    sizes = rule.sizes.up_to(board.area)
    possible = {
        "regions": (-(-board.area // sizes[-1]), board.area // sizes[0]),
        "walls": (0, board.edge_count),
    }
    for name, allowed in (("regions", rule.regions), ("walls", rule.walls)):
        if allowed and len(allowed.between(*possible[name]).spans) > 1:
            return f"runs of the chain seldom cross a gap in `{name}`, so ask for one side of it at a time"
    return None


def serves(rule: Rule) -> bool:
    """Whether the chain can sample `rule`, whose pieces, if any, must be all the shapes of their sizes."""
    shapes = Counter(len(piece) for piece in rule.pieces)
    return rule.conditions <= CONDITIONS and all(SHAPES.get(size) == count for size, count in shapes.items())


def _without_pieces(rule: Rule) -> Rule:
    """An equivalent rule that has sizes in place of pieces."""
    if not rule.pieces:
        return rule
    if not serves(rule):
        what = "`once`" if rule.once else "`copies`" if rule.copies else "a choice of pieces"
        raise InputError(
            f"`approximate` cannot serve {what}: such tilings can be too rigid for the chain to mix them.\n"
            "Use `size` for all shapes of a size, or sample exactly."
        )
    sizes = Range.of(*map(len, rule.pieces)) & rule.sizes
    return replace(rule, sizes=sizes, pieces=())
