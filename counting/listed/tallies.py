"""The tallies of a request: the numbers that its states carry, and what each step adds to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tilery.counting.interface import place_values
from tilery.counting.listed import _listed
from tilery.counting.scan import Scan
from tilery.model.board import MAX_CELLS
from tilery.model.pieces import Piece
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule, Statistic, Statistics, most_of

Gains = tuple[tuple[Statistic, int], ...]  # what a step adds to some tallies

TALLIED = frozenset({"regions", "walls", "copies", "seats"})  # the fields of a rule that `_bounds` serves


class Tally(NamedTuple):
    """The fields of `Tallies::Terms`, in its order."""

    allowed: list[int]  # for each value that states tell apart, whether the tally may end on it
    saturates: bool
    place: int

    @property
    def bits(self) -> int:
        return (len(self.allowed) - 1).bit_length()


IDLE = Tally([1], True, 0)  # All its values are alike.


def _bounds(scan: Scan, rule: Rule, by: Statistics) -> Iterator[tuple[Statistic, Range, int]]:
    """Each statistic that may need a tally, with the values allowed and the most that a tiling can have."""
    yield "regions", rule.regions or ANY_NUMBER, most_of(scan.board, "regions")
    if rule.walls or "walls" in by:
        yield "walls", rule.walls or ANY_NUMBER, most_of(scan.board, "walls")
    if rule.seats or "seats" in by:
        most_regions = (rule.regions and rule.regions.most) or MAX_CELLS
        yield "seats", rule.seats or ANY_NUMBER, min(most_of(scan.board, "seats"), most_regions)
    for piece, copies in rule.box.items():
        if copies != ANY_NUMBER or piece in by:
            yield piece, copies, most_of(scan.board, piece)


def _tally(allowed: Range, most: int, place: int) -> Tally:
    reachable = allowed.between(0, most)
    if not reachable.spans:
        return Tally([0], False, place)
    low, high = reachable.spans[-1]
    saturates = high == most and not place
    top = low if saturates else high or 0
    return Tally([int(value in reachable) for value in range(top + 1)], saturates, place)


class TallySet:
    def __init__(self, scan: Scan, rule: Rule, by: Statistics) -> None:
        places, board = place_values(scan.board, by), scan.board
        self._tallies = {
            name: _tally(allowed, most, places.get(name, 0))
            for name, allowed, most in _bounds(scan, rule, by)
        }
        most = rule.regions.most if rule.regions else None
        # The bound on regions, if the board could have more.
        self.most_regions = most if most is not None and most < most_of(board, "regions") else None
        self._spare_edges = most_of(board, "walls") - (rule.walls.least if rule.walls else 0)

    def __contains__(self, name: Statistic) -> bool:
        return name in self._tallies

    @property
    def counts_regions(self) -> bool:
        return self._tallies["regions"] != IDLE

    @property
    def counts_pieces(self) -> bool:
        return any(isinstance(name, tuple) for name in self._tallies)

    def kernel(self, names: Iterable[Statistic]) -> _listed.Tallies:
        return _listed.Tallies([self._tallies[name] for name in names if name in self])

    def gains(self, walls: int = 0, pieces: Sequence[Piece] = (), seats: int = 0) -> Gains:
        """What so many walls and seats add, and these whole regions."""
        gains: Counter[Statistic] = Counter(pieces)
        gains["regions"], gains["walls"], gains["seats"] = len(pieces), walls, seats
        return tuple(item for item in gains.items() if item[1] and self._tallies.get(item[0], IDLE) != IDLE)

    def added_to(
        self,
        kernel: _listed.StepRule,
        moves: Sequence[tuple[int, Gains]],
        turns: Iterable[tuple[Sequence[int], int]],
        without: Sequence[Statistic] = (),
    ) -> _listed.StepRule:
        """`kernel` with the tallies, `without` those that it keeps itself.

        A move is a choice and its gains. A turn has the numbers of its moves, and of the edges decided by its
        end. The last tallies to be added are as many as fit in the lists of native/tally_lists.hpp.
        """
        keyed: list[Statistic] = []
        listed: list[Statistic] = []
        room = _listed.LISTED_TALLY_BITS
        for name, tally in self._tallies.items():
            if name not in without and tally != IDLE:
                fits = tally.bits <= room
                (listed if fits else keyed).append(name)
                room -= tally.bits * fits
        turns = list(turns) if keyed or listed else []
        for names in filter(None, (keyed, listed)):
            index = {name: number for number, name in enumerate(names)}
            own_moves = [
                (choice, [(index[name], amount) for name, amount in gains if name in index])
                for choice, gains in moves
            ]
            own_turns = [(numbers, self._floors(index.get("walls"), decided)) for numbers, decided in turns]
            kernel = _listed.tallied_rule(kernel, self.kernel(names), own_moves, own_turns)
        return kernel

    def _floors(self, walls: int | None, decided: int) -> list[tuple[int, int]]:
        """The least that the tally with the index `walls` must be, once so many edges are `decided`."""
        floor = decided - self._spare_edges
        return [(walls, floor)] if walls is not None and floor > 0 else []
