"""The tallies of a request: the numbers that its states carry, and what each step adds to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tilery.counting.interface import place_values
from tilery.counting.listed import _listed
from tilery.counting.scan import Scan, ScanEdge
from tilery.model.board import MAX_CELLS
from tilery.model.pieces import Piece
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule, Statistic, Statistics, most_of

Amounts = tuple[tuple[int, int], ...]  # pairs of a tally's index and a number

TALLIED = frozenset({"regions", "walls", "copies", "seats"})  # the fields of a rule that `_tallies` serves


class Tally(NamedTuple):
    """A number that grows by `weight` for each wall, or else by one for each region that it names."""

    name: Statistic
    allowed: Range
    most: int  # no tiling of the board has more
    weight: Callable[[ScanEdge], int] | None = None


def _tallies(scan: Scan, rule: Rule, by: Statistics) -> Iterator[Tally]:
    """Yield the tally of regions first, as the kernels expect, and then each that is bounded or asked for."""
    yield Tally("regions", rule.regions or ANY_NUMBER, most_of(scan.board, "regions"))
    if rule.walls or "walls" in by:
        yield Tally("walls", rule.walls or ANY_NUMBER, most_of(scan.board, "walls"), lambda edge: 1)
    if rule.seats or "seats" in by:
        yield Tally("seats", rule.seats or ANY_NUMBER, min(most_of(scan.board, "seats"), _most_regions(rule)))
    for piece, copies in rule.box.items():
        if copies != ANY_NUMBER or piece in by:
            yield Tally(piece, copies, most_of(scan.board, piece))


def _most_regions(rule: Rule) -> int:
    return (rule.regions and rule.regions.most) or MAX_CELLS


class TallySet:
    def __init__(self, scan: Scan, rule: Rule, by: Statistics) -> None:
        self._tallies, self._places = list(_tallies(scan, rule, by)), place_values(scan.board, by)
        self._index = {tally.name: index for index, tally in enumerate(self._tallies)}
        self._weights = {index: tally.weight for index, tally in enumerate(self._tallies) if tally.weight}
        self._undecided = {index: self._tallies[index].most for index in self._weights}
        self._terms = [self._values(tally) for tally in self._tallies]

    def _values(self, tally: Tally) -> tuple[list[int], bool]:
        """Whether the tally may end on each value that states tell apart, and whether it saturates."""
        reachable = tally.allowed.between(0, tally.most)
        if not reachable.spans:
            return [0], False
        low, high = reachable.spans[-1]
        saturates = high == tally.most and tally.name not in self._places
        return [int(value in reachable) for value in range((low if saturates else high or 0) + 1)], saturates

    @property
    def kernel(self) -> _listed.Tallies:
        return _listed.Tallies(
            [(*self._terms[at], self._places.get(name, 0)) for name, at in self._index.items()]
        )

    @property
    def bounds_regions(self) -> bool:
        regions = self._tallies[0]
        return regions.allowed.most is not None and regions.allowed.most < regions.most

    @property
    def seats(self) -> int | None:
        """The index of the tally of seats, if there is one."""
        return self._index.get("seats")

    @property
    def counts_pieces(self) -> bool:
        return any(isinstance(name, tuple) for name in self._index)

    @property
    def weighs_walls(self) -> bool:
        """Whether a tally counts walls. Steps then depend on the rim, so rows cannot share turns."""
        return bool(self._weights)

    def gains(self, walls: Iterable[ScanEdge] = (), pieces: Iterable[Piece] = (), seats: int = 0) -> Amounts:
        """What these walls, and these whole regions, add. The kernel of free regions counts those itself."""
        gains = Counter(
            self._index[name] for piece in pieces for name in ("regions", piece) if name in self._index
        )
        if seats and self.seats:
            gains[self.seats] = seats
        for edge in walls if self._weights else ():
            for index, weight in self._weights.items():
                gains[index] += weight(edge)
        return tuple((index, amount) for index, amount in gains.items() if self._terms[index] != ([1], True))

    def floors_after(self, decided: Iterable[ScanEdge]) -> Amounts:
        """Record that these edges are `decided`, and return the least that each tally must now be."""
        edges = list(decided) if self._weights else []
        floors = []
        for index, weight in self._weights.items():
            self._undecided[index] -= sum(map(weight, edges))
            if (floor := self._tallies[index].allowed.least - self._undecided[index]) > 0:
                floors.append((index, floor))
        return tuple(floors)
