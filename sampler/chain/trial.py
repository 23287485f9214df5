"""The trial of a chain on one family. It finds out how long a run must be, or that no length will do.

Several runs start from tilings that are as unlike as the search can make them. Each is looked at a fixed
number of times, with some sweeps between the looks. If a measure changes about as much between two looks at
one run as it differs among all the runs, then those sweeps are enough to forget it. If any measure does not,
the runs go on with twice as many sweeps between the looks.

The seeds are fixed and work is counted in the kernel's steps, so the result depends on the family alone.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Labels
from tilery.model.empty import islands
from tilery.model.errors import LimitError, NoStartError
from tilery.model.rule import Rule
from tilery.sampler.chain.coverage import Coverage
from tilery.sampler.chain.measures import Measures
from tilery.system.resources import Resources

Tilings = NDArray[np.int32]
Seeds = NDArray[np.uint64]

FEWEST_RUNS, MOST_RUNS, RUN_CELLS = 8, 16, 1600  # between the bounds, the runs have so many cells together
LOOKS = 24
# Every measure is at least half forgotten between two looks, so under 1% of it is left after this many.
LOOKS_IN_A_SAMPLE = 8
# A rare value of a measure may last for this many looks at one run, by chance.
RARE_LOOKS = 8
# A measure that hardly changes predicts that more steps are needed, by at most this factor.
FORESIGHT = 16
SEARCH_ROUNDS = 4
KEPT_TRIALS = 16


@dataclass(frozen=True)
class TrialResult:
    sweeps: int  # between two looks
    ends: Tilings  # the last tiling of each run


_passed: dict[tuple[Board, Rule], TrialResult] = {}


def refusal(reason: str) -> LimitError:
    return LimitError(
        f"`approximate` cannot be trusted on this family: {reason}.\n"
        "Sample exactly if a table fits, or set `sweeps` to run the chain with no claim that it is uniform."
    )


def no_start(board: Board) -> NoStartError:
    return NoStartError(
        f"found no tiling of the board {board} under this rule to start from; there may be none"
    )


class Mover(ABC):
    """What a trial needs of a chain. Its tilings are those of `board` under `rule`."""

    board: Board
    rule: Rule
    usual_sweeps: int
    most_steps: int  # in one round of looks

    @abstractmethod
    def search(self, seeds: Seeds, threads: int, most_steps: int, out: Tilings) -> list[int]:
        """Look for a tiling with each seed, each unlike the others. The result has a 1 for each one found."""

    @abstractmethod
    def run(self, sweeps: int, seeds: Seeds, threads: int, most_steps: int, tilings: Tilings) -> int:
        """Continue the runs, and return the steps that they took. A run may end after `most_steps`."""

    @abstractmethod
    def coverage(self, islands: Labels) -> Coverage: ...

    def own_measures(self, tilings: Tilings) -> dict[str, NDArray[np.int64]]:
        """Any groups of measures beyond those of measures.py."""
        return {}


def passed_trial(family: tuple[Board, Rule], mover: Mover, resources: Resources) -> TrialResult:
    """The result of the family's trial. The last few are kept, since a program may draw one at a time."""
    passed = _passed.get(family) or Trial(mover, resources).run()
    if len(_passed) >= KEPT_TRIALS:
        _passed.clear()
    _passed[family] = passed
    return passed


class Trial:
    def __init__(self, mover: Mover, resources: Resources) -> None:
        self._mover, self._resources = mover, resources
        self._runs = min(max(RUN_CELLS // mover.board.area, FEWEST_RUNS), MOST_RUNS)
        self._usual, self._most_steps = mover.usual_sweeps, mover.most_steps
        island_labels = islands(mover.board, mover.rule)
        self._coverage = mover.coverage(island_labels)
        self._measures = Measures(mover.board, mover.rule, island_labels)
        self._seeds = count()

    def run(self) -> TrialResult:
        tilings = self._unlike_starts()
        self._coverage.add(tilings)
        sweeps = max(self._usual // (16 * LOOKS_IN_A_SAMPLE), 1)
        while True:
            changes, steps = self._watch(tilings, sweeps)
            slow = {name: change.slowness() for name, change in changes.items() if not change.is_quick()}
            if not slow:
                if reason := self._coverage.why_incomplete():
                    raise refusal(reason)
                return TrialResult(sweeps, tilings)
            factors = {name: min(max(slowness, 2), FORESIGHT) for name, slowness in slow.items()}
            slowest = max(factors, key=factors.__getitem__)
            if steps * factors[slowest] > self._most_steps:
                raise refusal(f"runs of the chain hardly ever change {slowest}")
            sweeps *= 2

    def _measured(self, tilings: Tilings) -> dict[str, NDArray[np.int64]]:
        return self._mover.own_measures(tilings) | self._measures.of(tilings)

    def _next_seeds(self) -> Seeds:
        return np.fromiter(self._seeds, np.uint64, self._runs)

    def _unlike_starts(self) -> Tilings:
        tilings = np.empty((self._runs, *self._mover.board.mask.shape), dtype=np.int32)
        starts: list[Tilings] = []
        most_steps = self._most_steps // (SEARCH_ROUNDS * self._runs)
        for _ in range(SEARCH_ROUNDS):
            found = self._mover.search(self._next_seeds(), self._resources.threads, most_steps, tilings)
            starts += list(tilings[np.flatnonzero(found)])
            if len(starts) >= self._runs:
                break
        if len(starts) < FEWEST_RUNS:
            raise refusal("its tilings are so hard to find that the chain cannot be tried on them")
        return np.resize(starts, tilings.shape)

    def _watch(self, tilings: Tilings, sweeps: int) -> tuple[dict[str, Changes], int]:
        """Continue the runs for one round of looks. Return how the measures changed, and the steps taken."""
        changes = {name: Changes(values) for name, values in self._measured(tilings).items()}
        # The steps of one look, at a pace at which a sample of the usual length takes a quarter of them all.
        pace = self._most_steps * self._runs * sweeps // (4 * self._usual)
        steps = 0
        for look in range(1, LOOKS + 1):
            steps += self._mover.run(sweeps, self._next_seeds(), self._resources.threads, pace // 4, tilings)
            if steps > pace * look:
                raise refusal("the moves of the chain almost always fail under this rule")
            for name, values in self._measured(tilings).items():
                changes[name].add(values)
            self._coverage.add(tilings)
            self._resources.reporter.progress("Trying the chain", look, LOOKS)
        return changes, steps


class Changes:
    """How some measures differ among all looks, and how they change from one look at a run to the next."""

    def __init__(self, values: NDArray[np.int64]) -> None:
        self._origin, self._last = values[0], values
        self._looks = 0
        self._sum, self._squares, self._jumps, self._largest_jump = np.zeros((4, values.shape[1]), np.int64)

    def add(self, values: NDArray[np.int64]) -> None:
        jumps, offsets = (values - self._last) ** 2, values - self._origin
        self._sum += offsets.sum(0)
        self._squares += (offsets**2).sum(0)
        self._jumps += jumps.sum(0)
        self._largest_jump = np.maximum(self._largest_jump, jumps.max(0))
        self._looks, self._last = self._looks + len(values), values

    def _spread_over_jumps(self, allowance: int) -> float:
        """The largest ratio of spread to jumps: 1/2 if looks are independent, 1 if they correlate by 1/2."""
        spread = self._squares - self._sum * (self._sum / self._looks)
        return float((spread / (self._jumps + allowance * np.maximum(self._largest_jump, 1))).max())

    def is_quick(self) -> bool:
        return self._spread_over_jumps(RARE_LOOKS) <= 1

    def slowness(self) -> float:
        """About how many times more sweeps the slowest measure needs, at the least."""
        return self._spread_over_jumps(2)
