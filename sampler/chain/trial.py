"""The trial of a chain on one family. It finds out how long a run must be, or that no length will do.

Several runs start from tilings that are as unlike as the search can make them. Each is looked at a fixed
number of times, with some sweeps between the looks. If a measure changes about as much between two looks at
one run as it differs among all the runs, then those sweeps are enough to forget it. If any measure does not,
the runs go on with twice as many sweeps between the looks.

The seeds are fixed and work is counted in the kernel's steps, so the result depends on the family alone.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board
from tilery.model.empty import islands
from tilery.model.errors import LimitError
from tilery.model.rule import Rule
from tilery.sampler.chain._chain import Bias, Kernel, MoveSchedule
from tilery.sampler.chain.coverage import Coverage
from tilery.sampler.chain.measures import Measures
from tilery.sampler.chain.plan import default_sweeps, schedule
from tilery.system.resources import Resources

Tilings = NDArray[np.int32]

FEWEST_RUNS, MOST_RUNS, RUN_CELLS = 8, 16, 1600  # between the bounds, the runs have so many cells together
LOOKS = 24
# Every measure is at least half forgotten between two looks, so under 1% of it is left after this many.
LOOKS_IN_A_SAMPLE = 8
# A rare value of a measure may last for this many looks at one run, by chance.
RARE_LOOKS = 8
# One round of looks may take this many steps, or on a large board so many for each cell and default sweep.
MOST_STEPS, MOST_STEPS_PER_SWEEP = 15 * 10**7, 600
# A measure that hardly changes predicts that more steps are needed, by at most this factor.
FORESIGHT = 16
SEARCH_PATIENCE = 1_000_000
SEARCH_ROUNDS = 4


@dataclass(frozen=True)
class TrialResult:
    sweeps: int  # between two looks
    ends: Tilings  # the last tiling of each run


def refusal(reason: str) -> LimitError:
    return LimitError(
        f"`approximate` cannot be trusted on this family: {reason}.\n"
        "Sample exactly if a table fits, or set `sweeps` to run the chain with no claim that it is uniform."
    )


class Trial:
    """The trial of `kernel`, whose searches anneal the walls by `annealing`."""

    def __init__(
        self, kernel: Kernel, board: Board, rule: Rule, annealing: MoveSchedule, resources: Resources
    ) -> None:
        self._kernel, self._board, self._rule, self._annealing = kernel, board, rule, annealing
        self._resources = resources
        self._runs = min(max(RUN_CELLS // board.area, FEWEST_RUNS), MOST_RUNS)
        self._usual = default_sweeps(board, rule)
        self._most_steps = max(MOST_STEPS, MOST_STEPS_PER_SWEEP * board.area * self._usual)
        island_labels = islands(board, rule)
        self._measures = Measures(board, rule, island_labels)
        self._coverage = Coverage(board, rule, island_labels)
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

    def _next_seeds(self) -> NDArray[np.uint64]:
        return np.fromiter(self._seeds, np.uint64, self._runs)

    def _unlike_starts(self) -> Tilings:
        """Find varied starts, by searches in all directions that prefer small regions or large ones."""
        sizes = self._rule.sizes.up_to(self._board.area)
        preferred = [sizes[0], sizes[-1], 0, sizes[len(sizes) // 2], 0]
        biases = (Bias(3 * number % 8, preferred[number % 5]) for number in count())
        tilings = np.empty((self._runs, *self._board.mask.shape), dtype=np.int32)
        starts: list[Tilings] = []
        for _ in range(SEARCH_ROUNDS):
            found = self._kernel.search(
                SEARCH_PATIENCE,
                self._annealing,
                [next(biases) for _ in tilings],
                self._next_seeds(),
                self._resources.threads,
                self._most_steps // (SEARCH_ROUNDS * self._runs),
                tilings,
            )
            starts += list(tilings[np.flatnonzero(found)])
            if len(starts) >= self._runs:
                break
        if len(starts) < FEWEST_RUNS:
            raise refusal("its tilings are so hard to find that the chain cannot be tried on them")
        return np.resize(starts, tilings.shape)

    def _watch(self, tilings: Tilings, sweeps: int) -> tuple[dict[str, Changes], int]:
        """Continue the runs for one round of looks. Return how the measures changed, and the steps taken."""
        moves, threads = schedule(self._board, self._rule, sweeps), self._resources.threads
        changes = {name: Changes(values) for name, values in self._measures.of(tilings).items()}
        # The steps of one look, at a pace at which a sample of the usual length takes a quarter of them all.
        pace = self._most_steps * self._runs * sweeps // (4 * self._usual)
        steps = 0
        for look in range(1, LOOKS + 1):
            steps += sum(self._kernel.run(0, moves, moves, self._next_seeds(), threads, pace // 4, tilings))
            if steps > pace * look:
                raise refusal("the moves of the chain almost always fail under this rule")
            for name, values in self._measures.of(tilings).items():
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
