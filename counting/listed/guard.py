"""Watching a pass of the listed engine, so that it stays within its budget."""

from __future__ import annotations

from ...model.errors import LimitError
from ...model.rule import Rule
from ...system.budget import Budget, byte_size
from ..interface import Request
from ..storage.cache import once_notice
from .estimate import estimate
from .rules import state
from .statement import FrontierError, Statement

DOUBT_STATES = 200_000  # a scan that grows past this is checked against its estimate
# Work is refused if its estimate is this many times the limit. The estimate comes from periodic scans, and
# is closer for those: with regions of free shape it was at most 3.2 times the measured need.
HOPELESS, HOPELESS_PERIODIC = 8, 4
MAX_HOURS = 3  # this scan keeps no checkpoint


class Guard:
    """Follows a pass: shows its progress, and stops it once it is seen not to fit."""

    def __init__(self, request: Request, rule: Rule, budget: Budget) -> None:
        self._scan, self._rule, self._budget = request.scan, rule, budget
        self._resources, self._table, self._by = request.resources, request.table, request.by
        self._doubted = bool(rule.copies)  # narrower boards say nothing of a set used once
        self._total, self._margin = 1, HOPELESS

    def state(self, every_length: bool = False) -> Statement:
        try:
            statement = state(self._scan, self._rule, self._by, every_length)
        except FrontierError as error:
            self._doubt()
            raise LimitError(f"{self._budget.task} is out of reach: {error}") from None
        self._total = statement.turns * (2 if self._table else 1)
        if statement.periodic and not every_length and not self._rule.pieces:
            self._margin = HOPELESS_PERIODIC
        if statement.turns > 20_000:
            self._doubt()
        return statement

    def __call__(self, done: int, states: int, held: int) -> None:
        if states > DOUBT_STATES and not self._doubted:
            self._doubt()
            if self._table:
                self._resources.reporter.notice(once_notice(self._resources))
        if not self._budget.allows(need := held + held // 4):  # a growing array is briefly held twice
            raise self._budget.refusal(need, "at least")
        self._resources.reporter.progress(self._budget.task, done, self._total + 1)

    def _doubt(self) -> None:
        self._doubted = True
        need = estimate(self._scan, self._rule, self._table)
        if not self._budget.allows(need.memory // self._margin):
            raise self._budget.refusal(need.memory)
        if (hours := need.seconds / 3600) > MAX_HOURS:
            raise LimitError(
                f"{self._budget.task} would take about {hours:.3g} hours; the limit is {MAX_HOURS}"
            )
        if not self._budget.allows(need.memory):
            hint = " For samples, `approximate` needs no table." if self._table else ""
            self._resources.reporter.notice(
                f"This may not fit: a rough estimate is {byte_size(need.memory)} of memory, "
                f"and the limit is {byte_size(self._budget.limit)}. Trying anyway.{hint}"
            )

    def finish(self) -> None:
        self._resources.reporter.progress(self._budget.task, 1, 1)
