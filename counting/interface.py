"""The interface of an engine: the request that it gets, and the methods that it must provide."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

from tilery.counting.equivalent_rules import simplified
from tilery.counting.scan import Scan
from tilery.counting.walk.table import Table
from tilery.model.board import Board
from tilery.model.errors import LimitError
from tilery.model.rule import Rule, Statistic, Statistics, most_of
from tilery.system.budget import Budget, Estimate
from tilery.system.resources import Resources

# The tilings by length of board, or by a number whose digits are the values of some statistics. A plain count
# is thus under the key 0.
Counts = dict[int, int]


def place_values(board: Board, by: Statistics) -> dict[Statistic, int]:
    """The place value of each statistic in a key of `Counts`. The first statistic is the lowest digit."""
    places, place = {}, 1
    for statistic in by:
        places[statistic], place = place, place * (most_of(board, statistic) + 1)
    if place > 2**64:
        raise LimitError(
            f"{len(by)} statistics have more than 2^64 sets of values on {board}: count by fewer"
        )
    return places


@dataclass(frozen=True)
class EngineRequest:
    """One piece of exact work: a count, or a table."""

    scan: Scan
    rule: Rule
    resources: Resources
    table: bool = False
    lengths: tuple[int, ...] = ()  # count a plain rectangle at each of these numbers of rows, ascending
    by: Statistics = ()  # split the count by these, which all differ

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
    """Raised by an engine that finds midway that it cannot do the work. The next engine is then tried."""


class Engine(ABC):
    """A method of exact work. Every engine gives the same counts, and the same tilings in the same order."""

    name: str
    # The fields of Rule that it honours. A rule that sets any other never reaches it.
    conditions: frozenset[str]

    def serves(self, request: EngineRequest) -> bool:
        """Whether it would give the right answer, however slowly."""
        return request.simplest.conditions <= self.conditions and self._can(request)

    def _can(self, request: EngineRequest) -> bool:
        """Whether the request is within the engine's other limits, such as those on the board."""
        return True

    def suits(self, request: EngineRequest) -> bool:
        """Whether it is faster than the engines after it, for a request that it serves."""
        return True

    def has_table(self, request: EngineRequest) -> bool:
        """Whether its table is in the cache. If so, it is chosen even if an earlier engine suits."""
        return False

    @abstractmethod
    def count(self, request: EngineRequest, budget: Budget) -> Counts: ...

    @abstractmethod
    def estimate(self, request: EngineRequest, budget: Budget) -> Estimate:
        """The time, memory and disk that `count` is expected to need."""

    @abstractmethod
    def table(self, request: EngineRequest, budget: Budget) -> Table:
        """The table, from the cache if it is there."""
