"""The search behind the generator: layouts are drawn, filtered, filled and carved, a batch at a time.

The k-th attempt depends on the seed alone and attempts are read in order, so neither the size of a batch nor
the number of threads changes a result.
"""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import repeat

import numpy as np

from ...model.batch import Batch
from ...model.board import Labels
from ...model.errors import LimitError, TileryError
from ...sampler.draw import raw_words
from . import _jigsaw, sat
from .grades import span
from .shapes import Shapes

MAX_EXACT = 9
NO_FILLING = "no filling"
# Past the exact sizes, a drawn layout that the SAT solver has not settled by now is passed over.
CONFLICTS = 20_000
BATCH_SECONDS = 0.2


@dataclass
class Attempt:
    layout: Labels
    rank: int | None
    seeds: list[int]  # for the filling and for the clues
    fault: str  # what the layout has, that it was passed over; empty if it was not
    filling: list[int] = field(default_factory=list)
    clues: list[int] = field(default_factory=list)
    techniques: int = 0


@dataclass(frozen=True)
class Source:
    """Where layouts come from."""

    take: Callable[[int], Batch]
    shapes: Shapes = Shapes()
    total: int | None = None  # how many different ones there are, if they come with ranks
    own: bool = False  # the setter's one layout, over and over


@dataclass(frozen=True)
class Carving:
    """Which clues to leave."""

    difficulty: str | None
    orbits: list[list[int]]


@dataclass(frozen=True)
class Search:
    source: Source
    carving: Carving | None
    bits: np.random.BitGenerator
    threads: int
    timeout: float

    def run(self, count: int) -> Iterator[Attempt]:
        """The first `count` attempts that succeed. One success shows that there are more, however rare, so
        the search is only ever given up before the first."""
        failures = _Failures(self.source, self.timeout)
        made = drawn = 0
        most = self.threads
        while made < count:
            start = time.monotonic()
            size = min(most, (count - made) * (drawn + 1) // (made + 1) + self.threads - 1)
            attempts = self._batch(size, math.inf if made else failures.deadline)
            seconds = time.monotonic() - start
            most = max(self.threads, min(2**14, 4 * size, int(size * BATCH_SECONDS / (seconds + 1e-6))))
            drawn += size
            for attempt in attempts:
                if not attempt.fault and made < count:
                    made += 1
                    yield attempt
                elif not made:
                    failures.add(attempt)
            if not made:
                failures.check()

    def _batch(self, size: int, deadline: float) -> list[Attempt]:
        batch = self.source.take(size)
        seeds = raw_words(self.bits, 2 * size).reshape(size, 2).tolist()
        faults = self.source.shapes.faults(batch.labels)
        ranks: Iterable[int | None] = batch.ranks or repeat(None)
        attempts = list(map(Attempt, batch.labels, ranks, seeds, faults))
        self._fill([attempt for attempt in attempts if not attempt.fault], deadline)
        if self.carving:
            self._carve([attempt for attempt in attempts if not attempt.fault], self.carving)
        return attempts

    def _fill(self, attempts: list[Attempt], deadline: float) -> None:
        if not attempts:
            return
        size = len(attempts[0].layout)
        runs = 4 if size <= MAX_EXACT else size * size  # about as long as the SAT solver would take
        fillings = _jigsaw.fill(_layouts(attempts), [a.seeds[0] for a in attempts], runs, self.threads)
        for attempt, filling in zip(attempts, fillings, strict=True):
            attempt.filling = filling
            if not filling:
                self._settle(attempt, deadline)

    def _settle(self, attempt: Attempt, deadline: float) -> None:
        size, seed, own = len(attempt.layout), attempt.seeds[0], self.source.own
        layout = attempt.layout.astype(np.int32)
        complete, found = sat.solutions(
            layout,
            np.zeros_like(layout),
            1,
            deadline=deadline if own else math.inf,
            conflicts=math.inf if own or size <= MAX_EXACT else CONFLICTS,
            seed=seed,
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

    def _carve(self, attempts: list[Attempt], carving: Carving) -> None:
        if not attempts:
            return
        size = len(attempts[0].layout)
        techniques = span(carving.difficulty) if carving.difficulty else range(span("medium").stop)
        # Singles alone can solve a very sparse grid, but finding them there is not easy.
        fewest_clues = size * size // 3 if carving.difficulty == "easy" else 0
        # Each layout that is passed over bends the uniformity of the rest, so exact sizes try far longer.
        tries = 1000 if size <= MAX_EXACT else 30
        results = _jigsaw.carve(
            _layouts(attempts),
            [attempt.filling for attempt in attempts],
            [attempt.seeds[1] for attempt in attempts],
            carving.orbits,
            techniques.start,
            techniques.stop,
            fewest_clues,
            tries,
            self.threads,
        )
        for attempt, result in zip(attempts, results, strict=True):
            attempt.clues, attempt.filling, attempt.techniques = result
            if not attempt.techniques:
                attempt.fault = f"no {carving.difficulty} puzzle in {tries:,} tries"


def _layouts(attempts: list[Attempt]) -> list[list[int]]:
    return [attempt.layout.ravel().tolist() for attempt in attempts]


class _Failures:
    """Why nothing has come of a search so far."""

    def __init__(self, source: Source, timeout: float) -> None:
        self.deadline = time.monotonic() + timeout
        self._source, self._timeout = source, timeout
        self._faults: Counter[str] = Counter()
        self._seen: dict[int, str] = {}

    def add(self, attempt: Attempt) -> None:
        self._faults[attempt.fault] += 1
        total = self._source.total
        if attempt.rank is not None and total is not None and total <= 10**5:
            self._seen[attempt.rank] = attempt.fault
            if len(self._seen) == total:
                tally = _tally(Counter(self._seen.values()))
                raise TileryError(f"no layout will do: of the {total:,} that there are, {tally}")

    def check(self) -> None:
        if time.monotonic() < self.deadline:
            return
        if self._source.own:
            found = f"this layout gave {next(iter(self._faults)).split(' in ')[0]}"
        else:
            found = f"of {self._faults.total():,} layouts drawn, {_tally(self._faults)}"
        raise LimitError(
            f"gave up after {self._timeout:g} s: {found}\nAsk for less, or search for longer with `timeout`."
        )


def _tally(faults: Counter[str]) -> str:
    return ", ".join(f"{number:,} had {fault}" for fault, number in faults.most_common())
