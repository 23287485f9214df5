"""What an engine is asked, and what it must answer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

from tilery.counting.restate import simplified
from tilery.counting.scan import Scan
from tilery.counting.walk.table import Table
from tilery.model.board import Board
from tilery.model.rule import Rule, Statistic
from tilery.system.budget import Budget, Estimate
from tilery.system.resources import Resources

# The tilings by length of board or by value of a statistic. A plain count is under the key 0.
Counts = dict[int, int]


@dataclass(frozen=True)
class Request:
    """One piece of exact work: a count, or a table."""

    scan: Scan
    rule: Rule
    resources: Resources
    table: bool = False
    lengths: tuple[int, ...] = ()  # count a bare rectangle at each of these rising numbers of rows
    by: Statistic | None = None  # split the count by this

    @property
    def board(self) -> Board:
        return self.scan.board

    @cached_property
    def simplest(self) -> Rule:
        """The rule without the conditions that the others imply on this board."""
        return self.rule if self.lengths else simplified(self.board, self.rule)

    @property
    def description(self) -> str:
        return self.rule.describe(self.board)


class Declined(Exception):
    """An engine found out midway that it cannot do the work, which then goes to the next one."""


class Engine(ABC):
    """A method of exact work. Every engine gives the same counts, and the same tilings in the same order."""

    name: str
    # The fields of Rule that it honours. A rule that sets any other never reaches it.
    conditions: frozenset[str]

    def serves(self, request: Request) -> bool:
        """Whether it would give the right answer, however slowly."""
        return request.simplest.conditions <= self.conditions and self._can(request)

    def _can(self, request: Request) -> bool:
        """Its further limits, such as on the board. The rule sets only fields that it honours."""
        return True

    def suits(self, request: Request) -> bool:
        """Whether, serving the request, it is also quicker than the engines after it."""
        return True

    def has_table(self, request: Request) -> bool:
        """Whether the cache holds its table, which then serves even if an engine before it suits."""
        return False

    @abstractmethod
    def count(self, request: Request, budget: Budget) -> Counts: ...

    @abstractmethod
    def estimate(self, request: Request, budget: Budget) -> Estimate:
        """What `count` is expected to need."""

    @abstractmethod
    def table(self, request: Request, budget: Budget) -> Table:
        """The table, from the cache if it is there."""
