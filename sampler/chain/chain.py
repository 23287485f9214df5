"""Nearly uniform tilings from a Markov chain, for boards too large for exact tables."""

from __future__ import annotations

from math import ceil

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Labels
from tilery.model.check import first_violation
from tilery.model.empty import no_tiling, why_empty
from tilery.model.errors import InputError, LimitError
from tilery.model.labels import disconnected, region_sizes, renumber
from tilery.model.rule import Rule
from tilery.sampler.chain._chain import Bias, Kernel, MoveSchedule
from tilery.sampler.chain.coverage import Coverage, RegionCoverage
from tilery.sampler.chain.plan import default_sweeps, is_ordinary, schedule
from tilery.sampler.chain.served import gap_in
from tilery.sampler.chain.trial import (
    LOOKS_IN_A_SAMPLE,
    Mover,
    Seeds,
    Tilings,
    no_start,
    passed_trial,
    refusal,
)
from tilery.sampler.chain.undecided import given_regions, make_kernel, undecided, with_given_regions
from tilery.system.resources import Resources

# Cells times sweeps, past which a run of the default length is refused: it would take many minutes.
MAX_DEFAULT_WORK = 10**9
LONG_WORK = 3 * 10**7
# Each search for a first tiling may look at this many cells without progress: a fraction of a second.
SEARCH_PATIENCE = 10_000_000
# There is one search for each of these, which may anneal the walls for that share of a default run.
ANNEALING_SHARES = (1 / 8, 1 / 2, 1, 2)
MAX_ANNEALING_WORK = 2 * 10**7  # cells times sweeps
ANNEALING_STEPS = 10**9  # the most that one annealing may take
NO_LIMIT = 2**63 - 1  # on the steps of a sample, which would be biased if it were cut short
# The limit for a single run's own search, which can fall back on that first tiling.
OWN_SEARCH_PATIENCE = 300_000
TRIAL_PATIENCE = 1_000_000
# One round of a trial may take this many steps, or on a large board so many for each cell and default sweep.
MOST_STEPS, MOST_STEPS_PER_SWEEP = 15 * 10**7, 600


class RegionMover(Mover):
    """The moves of `kernel` for a trial. Its searches anneal the walls by `annealing`."""

    def __init__(self, kernel: Kernel, board: Board, rule: Rule, annealing: MoveSchedule) -> None:
        self._kernel, self.board, self.rule, self._annealing = kernel, board, rule, annealing
        self.usual_sweeps = default_sweeps(board, rule)
        self.most_steps = max(MOST_STEPS, MOST_STEPS_PER_SWEEP * board.area * self.usual_sweeps)

    def search(self, seeds: Seeds, threads: int, most_steps: int, out: Tilings) -> list[int]:
        """Search in all directions, preferring small regions or large ones."""
        sizes = self.rule.sizes.up_to(self.board.area)
        preferred = [sizes[0], sizes[-1], 0, sizes[len(sizes) // 2], 0]
        biases = [Bias(3 * seed % 8, preferred[seed % 5]) for seed in seeds.tolist()]
        return self._kernel.search(TRIAL_PATIENCE, self._annealing, biases, seeds, threads, most_steps, out)

    def run(self, sweeps: int, seeds: Seeds, threads: int, most_steps: int, tilings: Tilings) -> int:
        moves = schedule(self.board, self.rule, sweeps)
        return sum(self._kernel.run(0, moves, moves, seeds, threads, most_steps, tilings))

    def coverage(self, islands: Labels) -> Coverage:
        return RegionCoverage(self.board, self.rule, islands)


class Chain:
    """Runs of a chain whose stationary distribution is uniform on the tilings of `board` under `rule`.

    The rule must come from `rule_for_chain`.

    Without `sweeps`, runs are long enough to be nearly uniform, or the family is refused. Unless the family
    is an ordinary one, a trial settles that, and the runs start where those of the trial ended. Other runs
    start from a tiling of their own, which a search finds. A given `start` takes the place of both.
    """

    def __init__(
        self,
        board: Board,
        rule: Rule,
        sweeps: int | None = None,
        *,
        start: Labels | None = None,
        resources: Resources | None = None,
    ) -> None:
        self.board, self.rule = board, rule
        self._given = given_regions(board, rule)
        self._all_given = (self._given >= 0).sum() == board.area
        self._check_given_regions()
        if self._all_given:
            return
        # The kernel sees whole given regions as holes, so they cost nothing.
        self._rest = rest = undecided(board, rule, self._given)
        if why_empty(*rest):
            raise no_tiling(board, "none fits around the given regions")
        self.schedule = schedule(*rest, _default_length(*rest) if sweeps is None else int(sweeps))
        self.kernel = make_kernel(*rest, region_sizes(self._given))
        if sweeps is None and (reason := gap_in(*rest)):
            raise refusal(reason)
        self._starts, self._annealing = self._find_start()
        self._patience = OWN_SEARCH_PATIENCE
        resources = resources or Resources()
        tried = sweeps is None and not is_ordinary(board, rule)
        if self.sweeps * rest[0].area > LONG_WORK:
            resources.reporter.notice(
                f"each sample takes {self.sweeps:,} sweeps of {board.area:,} cells, which may be minutes"
                + ". A trial of the chain comes first, and takes as long as several samples" * tried
            )
        if tried:
            passed = passed_trial((board, rule), RegionMover(self.kernel, *rest, self._annealing), resources)
            looks = max(LOOKS_IN_A_SAMPLE, ceil(self.sweeps / passed.sweeps))
            self.schedule = schedule(*rest, passed.sweeps, looks)
            self._starts, self._patience = passed.ends, 0
        if start is not None:
            self._starts, self._patience = self._checked(start), 0

    @property
    def sweeps(self) -> int:
        return self.schedule.sweeps

    def sample(self, seeds: NDArray[np.uint64], threads: int = 1) -> Labels:
        """The end of one independent run for each seed, as an (n, rows, cols) array."""
        seeds = np.ascontiguousarray(seeds, dtype=np.uint64)
        if self._all_given:
            labels = np.full((len(seeds), self.board.rows, self.board.cols), -1, dtype=np.int32)
        else:
            labels = self._starts[seeds % np.uint64(len(self._starts))]
            self.kernel.run(self._patience, self._annealing, self.schedule, seeds, threads, NO_LIMIT, labels)
        return with_given_regions(labels, self._given).astype(self.board.label_type, copy=False)

    def _check_given_regions(self) -> None:
        """Check the given regions against the rule, since the kernel never looks at them."""
        rule = self.rule if self._all_given else Rule(fillomino=self.rule.fillomino)
        if self._given.max() >= 0 and (found := first_violation(self._given[None], self.board, rule)):
            raise no_tiling(self.board, f"as given, {found[1]}")

    def _find_start(self) -> tuple[NDArray[np.int32], MoveSchedule]:
        """Find a first tiling, annealing more slowly at each try. Also return the schedule that succeeded."""
        labels = np.empty((1, self.board.rows, self.board.cols), dtype=np.int32)
        board, rule = self._rest
        usual = min(default_sweeps(board, rule), MAX_ANNEALING_WORK // board.area)
        for seed, share in enumerate(ANNEALING_SHARES):
            annealing = schedule(board, rule, ceil(usual * share))
            seeds = np.array([seed], np.uint64)
            found = self.kernel.search(
                SEARCH_PATIENCE, annealing, [Bias()], seeds, 1, ANNEALING_STEPS, labels
            )
            if found[0]:
                return labels, annealing
        raise no_start(self.board)

    def _checked(self, start: Labels) -> NDArray[np.int32]:
        if not np.array_equal(start >= 0, self.board.mask) or disconnected(start):
            raise InputError(f"the start is not a tiling of the board {self.board}")
        if found := first_violation(renumber(start)[None], self.board, self.rule):
            raise InputError(f"the start is not in the family: {found[1]}")
        return np.ascontiguousarray(renumber(np.where(self._given < 0, start, -1))[None], dtype=np.int32)


def _default_length(board: Board, rule: Rule) -> int:
    sweeps = default_sweeps(board, rule)
    if sweeps * board.area > MAX_DEFAULT_WORK:
        raise LimitError(
            f"a run on the board {board} needs {sweeps:,} sweeps under this rule, past the limit of "
            f"{MAX_DEFAULT_WORK // board.area:,}.\n"
            "Set `sweeps` to run it anyway; fewer sweeps give a less uniform sample."
        )
    return sweeps
