"""The rules at corners and of cuts, checked row by row on the edges that any moves leave open."""

from __future__ import annotations

from tilery.counting.reference.moves import Joins
from tilery.counting.reference.slice_states import SliceState
from tilery.model.corners import EAST, NORTH, SOUTH, WEST, allowed_corners
from tilery.model.rule import Rule


class LineRules:
    """Keeps the fields `joins` and `crossed` of the states."""

    def __init__(self, width: int, rule: Rule, wraps: bool) -> None:
        self._rule, self._around = rule, 2 * width
        self._lines = range(width - 1 + wraps)  # each is numbered after the column on its left

    def after_row(self, before: SliceState, made: Joins, after: SliceState) -> SliceState | None:
        """The state `after` a row that has `made` these joins, or None if the row breaks the rule."""
        rule, joins = self._rule, made.union(before.joins)
        if not before.top:
            if rule.no_cuts and not any(row == -1 for row, _ in joins):
                return None
            if not all(allowed_corners(rule) >> self._corner(joins, line) & 1 for line in self._lines):
                return None
        corners = rule.rectangles or rule.no_crossings
        crossed = {col // 2 for _, col in joins if col % 2 and rule.no_cuts}.union(before.crossed)
        kept = sorted((row - 2, col) for row, col in joins if row >= 0 and (corners or row % 2))
        return after._replace(joins=tuple(kept), crossed=tuple(sorted(crossed)))

    def _corner(self, joins: Joins, line: int) -> int:
        """The closed sides of the point where this line enters the new row."""
        col = 2 * line + 1
        sides = {NORTH: (-2, col), EAST: (-1, (col + 1) % self._around), SOUTH: (0, col), WEST: (-1, col - 1)}
        return sum(side for side, edge in sides.items() if edge not in joins)

    def can_end(self, state: SliceState) -> bool:
        return state.top or not self._rule.no_cuts or len(state.crossed) == len(self._lines)
