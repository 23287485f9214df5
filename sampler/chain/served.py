"""The rules that the chain serves, as far as that shows without running it."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from tilery.model.board import Board
from tilery.model.check import check_fit
from tilery.model.empty import why_empty
from tilery.model.errors import InputError, NoTilingError
from tilery.model.ranges import Range
from tilery.model.rule import Rule

# The fields of Rule that the chain honours.
CONDITIONS = frozenset({"sizes", "regions", "fillomino", "pieces", "symmetries", "walls", "givens"})
# The number of free polyominoes of each size (OEIS A000105).
SHAPES = {1: 1, 2: 1, 3: 2, 4: 5, 5: 12, 6: 35, 7: 108, 8: 369}


def rule_for_chain(board: Board, rule: Rule) -> Rule:
    """The rule as the chain takes it. One that it cannot serve, or that plainly has no tiling, is refused."""
    check_fit(board, rule)
    if board.wrap:
        raise InputError("`approximate` does not serve a board that wraps: sample it exactly")
    if unserved := rule.conditions - CONDITIONS - {"copies", "orient"}:
        raise InputError(f"`approximate` does not serve a rule with {' or '.join(sorted(unserved))}")
    rule = _without_pieces(rule)
    if reason := why_empty(board, rule):
        raise NoTilingError(f"the board {board} has no tiling under this rule: {reason}")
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
    """The same rule in terms of sizes."""
    if not rule.pieces:
        return rule
    if not serves(rule):
        what = "`once`" if rule.once else "`copies`" if rule.copies else "a choice of pieces"
        raise InputError(
            f"`approximate` cannot serve {what}: such tilings can be too rigid for the chain to mix them.\n"
            "Use `size` for all shapes of a size, or sample exactly."
        )
    spans: list[tuple[int, int | None]] = []
    for size in sorted({len(piece) for piece in rule.pieces if len(piece) in rule.sizes}):
        spans.append((spans.pop()[0] if spans and spans[-1][1] == size - 1 else size, size))
    return replace(rule, sizes=Range(tuple(spans)), pieces=())
