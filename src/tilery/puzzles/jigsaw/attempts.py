"""The search behind the generator: layouts are drawn, filtered, filled and carved, a batch at a time.

The k-th attempt depends on the seed alone and attempts are read in order, so neither the size of a batch nor
the number of threads changes a result.
"""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import NoReturn

import numpy as np

from tilery.model.batch import Batch
from tilery.model.board import Labels
from tilery.model.errors import LimitError, TileryError
from tilery.puzzles.jigsaw import _jigsaw, sat
from tilery.puzzles.jigsaw.carving import Carving
from tilery.puzzles.jigsaw.houses import houses
from tilery.puzzles.jigsaw.shapes import Shapes
from tilery.puzzles.jigsaw.solver import GUESSES
from tilery.puzzles.making import Distinct
from tilery.sampler.draw import raw_words

MAX_EXACT = 9
NO_FILLING = "no filling"
REPEAT = "the shape of an earlier one"
LATE = "too little time"
# Past the exact sizes, a drawn layout that the SAT solver has not settled by now is passed over.
CONFLICTS = 20_000
BATCH_SECONDS = 0.2


@dataclass
class Attempt:
    layout: Labels
    rank: int | None
    seeds: list[int]  # for the filling and for the clues
    fault: str  # what the layout has, that it was passed over; empty if it was not
    houses: list[Sequence[int]] = field(default_factory=list)
    filling: list[int] = field(default_factory=list)
    clues: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class LayoutSource:
    """Where layouts come from."""

    take: Callable[[int], Batch]
    shapes: Shapes = Shapes()
    total: int | None = None  # how many different ones there are, if they come with ranks
    own: bool = False  # the setter's one layout, over and over


@dataclass(frozen=True)
class PuzzleSearch:
    source: LayoutSource
    diagonals: bool
    carving: Carving | None
    used: Distinct | None  # the layouts that may not come again
    bits: np.random.BitGenerator
    threads: int
    timeout: float
    report: Callable[[], None]  # is called after each batch, so that a caller can stop a long search
    _repeats: set[int] = field(default_factory=set)  # ranks that are known to be among the `used`

    def run(self, count: int) -> Iterator[Attempt]:
        """The first `count` attempts that succeed.

        One success shows that there are more, however rare, so the search is only given up before the first.
        But distinct layouts can run out, so a search for those may be given up at any time.
        """
        failures: _Failures | None = _Failures(self)
        made = drawn = 0
        most = self.threads
        while made < count:
            start = time.monotonic()
            size = min(most, (count - made) * (drawn + 1) // (made + 1) + self.threads - 1)
            attempts = self._batch(size, failures.deadline if failures else math.inf)
            seconds = time.monotonic() - start
            most = max(self.threads, min(2**14, 4 * size, int(size * BATCH_SECONDS / (seconds + 1e-6))))
            drawn += size
            self.report()
            for attempt in attempts:
                if made == count:
                    return
                self._finish(attempt, failures)
                if not attempt.fault:
                    made += 1
                    yield attempt
                    failures = None if self.used is None else _Failures(self)
                elif failures:
                    failures.add(attempt)
            if failures and made < count:
                failures.check()

    def _batch(self, size: int, deadline: float) -> list[Attempt]:
        batch = self.source.take(size)
        seeds = raw_words(self.bits, 2 * size).reshape(size, 2).tolist()
        faults = self.source.shapes.faults(batch.labels)
        ranks: Iterable[int | None] = batch.ranks or repeat(None)
        attempts = list(map(Attempt, batch.labels, ranks, seeds, faults))
        for attempt in _alive(attempts):
            if self._is_repeat(attempt):
                attempt.fault = REPEAT
            else:
                attempt.houses = [house.cells for house in houses(attempt.layout, self.diagonals)]
        self._fill(_alive(attempts), deadline)
        self._carve(_alive(attempts), deadline)
        return attempts

    def _is_repeat(self, attempt: Attempt) -> bool:
        if self.used is None or not (attempt.rank in self._repeats or attempt.layout in self.used):
            return False
        if attempt.rank is not None:
            self._repeats.add(attempt.rank)
        return True

    def _finish(self, attempt: Attempt, failures: _Failures | None) -> None:
        """Do what had to wait for the attempts before this one, since a success among them wins more time."""
        if attempt.fault == LATE:
            attempt.fault = ""
            self._carve([attempt], failures.deadline if failures else math.inf)
        if not attempt.fault and self.used is not None and not self.used.add(attempt.layout):
            attempt.fault = REPEAT

    def _fill(self, attempts: list[Attempt], deadline: float) -> None:
        if not attempts:
            return
        size = len(attempts[0].layout)
        runs = 4 if size <= MAX_EXACT else size * size  # about as long as the SAT solver would take
        layouts, seeds = [attempt.houses for attempt in attempts], [attempt.seeds[0] for attempt in attempts]
        for attempt, filling in zip(attempts, _jigsaw.fill(layouts, seeds, runs, self.threads), strict=True):
            attempt.filling = filling
            if not filling:
                self._settle(attempt, deadline)

    def _settle(self, attempt: Attempt, deadline: float) -> None:
        size, seed, own = len(attempt.layout), attempt.seeds[0], self.source.own
        # Naming the digits after the first row loses nothing, and a small layout is then soon refuted.
        first_row = [*range(1, size + 1), *[0] * (size * size - size)]
        refuted = size <= MAX_EXACT and _jigsaw.search(attempt.houses, first_row, 1, GUESSES) == (True, [])
        complete, found = (
            (True, [])
            if refuted
            else sat.solutions(
                attempt.houses,
                np.zeros((size, size), np.int32),
                1,
                deadline=deadline if own else math.inf,
                conflicts=math.inf if own or size <= MAX_EXACT else CONFLICTS,
                seed=seed,
            )
        )
        if found:  # with its first row in order, so the digits are yet to be shuffled
            digits = np.argsort(np.random.PCG64(seed).random_raw(size), kind="stable") + 1
            attempt.filling = digits[np.subtract(found[0], 1)].tolist()
        elif not own:
            attempt.fault = NO_FILLING if complete else "no filling found in time"
        elif complete:
            raise TileryError("no filling exists for this layout")
        else:
            raise LimitError(
                f"could neither fill this layout nor refute it in {self.timeout:g} s (`timeout`)"
            )

    def _carve(self, attempts: list[Attempt], deadline: float) -> None:
        if not attempts or not self.carving:
            return
        results = _jigsaw.carve(
            [attempt.houses for attempt in attempts],
            [attempt.filling for attempt in attempts],
            [attempt.seeds[1] for attempt in attempts],
            self.carving,
            # Only the hunt for a number of clues can be long in vain. A large grid may simply take its time.
            deadline - time.monotonic() if self.carving.counts else math.inf,
            self.threads,
        )
        for attempt, (clues, filling, late) in zip(attempts, results, strict=True):
            if clues:
                attempt.clues, attempt.filling = clues, filling
            else:
                attempt.fault = LATE if late else f"no {self.carving.wanted} in {self.carving.tries:,} tries"


def _alive(attempts: list[Attempt]) -> list[Attempt]:
    return [attempt for attempt in attempts if not attempt.fault]


class _Failures:
    """Why nothing has come of a search since it began, or since its last success."""

    def __init__(self, search: PuzzleSearch) -> None:
        self.deadline = time.monotonic() + search.timeout
        self._search = search
        self._faults: Counter[str] = Counter()
        self._seen: dict[int, str] = {}

    def add(self, attempt: Attempt) -> None:
        if attempt.fault == LATE:  # to go on to a later attempt would let the clock choose the puzzle
            self._give_up()
        self._faults[attempt.fault] += 1
        total = self._search.source.total
        if attempt.rank is not None and total is not None and total <= 10**5:
            self._seen[attempt.rank] = attempt.fault
            if len(self._seen) == total:
                tally = _tally(Counter(self._seen.values()))
                none = f"only {len(used):,} distinct layouts" if (used := self._search.used) else "no layout"
                raise TileryError(f"{none} will do: of the {total:,} that there are, {tally}")

    def check(self) -> None:
        if time.monotonic() >= self.deadline:
            self._give_up()

    def _give_up(self) -> NoReturn:
        search = self._search
        if search.carving and search.source.own:
            found = f"this layout gave no {search.carving.wanted}"
        elif search.carving and not self._faults:
            found = f"found no {search.carving.wanted}"
        else:
            drawn = self._faults.total()
            found = f"of {drawn:,} layout{'s' * (drawn != 1)} drawn, {_tally(self._faults)}"
        so_far = f" with {len(search.used):,} distinct layouts" if search.used else ""
        raise LimitError(
            f"gave up after {search.timeout:g} s{so_far}: {found}\n"
            "Ask for less, or search for longer with `timeout`."
        )


def _tally(faults: Counter[str]) -> str:
    return ", ".join(f"{number:,} had {fault}" for fault, number in faults.most_common())
