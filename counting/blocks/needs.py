"""The time, memory and disk that the fast path is expected to need.

A plan gives the places of each task exactly. The bytes in a place are a guess, since counts take only the
words that they need and runs of zeros are not sent. The constants are fitted to boards from 8x8 to 10x10.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tilery.counting.blocks.job import Job
from tilery.counting.blocks.schedule import CountSource, Phase, Schedule
from tilery.model.errors import LimitError
from tilery.system.budget import PROCESS_BYTES, Budget, Estimate

STEP_SECONDS = 4e-10  # for one byte of places to take one turn
DISK_SECONDS = 2e-9  # to write a byte and read it back
TALLY_FILL = 0.4  # of the places that would hold a count without a tally
NODE_BYTES = 130  # for a node of the plan, with its steps
ENTRY_BYTES = 80  # for a node of the plan in a table
CHECKPOINT_SECONDS = 30  # work that takes one thread longer than this keeps a checkpoint
PLANNED_PLACES = 8 * 10**11  # with more in all the rows together, even the plan takes long
WORD_CELLS = 110  # the tilings of more cells are too many for one word
MODULUS_BITS = 40  # leaves a remainder room to grow through a stage


def _rough_places(job: Job) -> int:
    """The places in a layer, without a plan.

    Each cell after the first continues the part on its left, or starts one with any of `size` areas. Patterns
    with arches add half as much again. About half of the tallies occur at any one layer.
    """
    across = max(map(sum, job.rows))
    return 3 * int((job.size + 1) ** max(across - 1, 0)) // 2 * (len(job.squares) // 2 + 1)


def plannable(job: Job) -> bool:
    return _rough_places(job) * len(job.rows) <= PLANNED_PLACES


def _reach(job: Job) -> str:
    narrower = (replace(job, rows=((True,) * width,) * len(job.rows)) for width in range(job.width, 0, -1))
    widest = next(other.width for other in narrower if plannable(other))
    return f"At this length, even a large machine takes this rule only to a width of about {widest}"


def check_plannable(job: Job, budget: Budget) -> None:
    if not plannable(job):
        raise LimitError(f"{budget.task} is out of reach. {_reach(job)}")


def rough_estimate(job: Job, threads: int) -> Estimate:
    """Estimate a count that is too large to plan, by scaling from the largest ones that have been run."""
    places = _rough_places(job)
    seconds = places * (3 * job.cells * STEP_SECONDS / threads + 4 * len(job.rows) * DISK_SECONDS)
    return Estimate(places, PROCESS_BYTES + threads * places // 2, 6 * places, seconds, remark=_reach(job))


def bound_bits(job: Job) -> int:
    """No count of the job is above 2 to this power.

    A cell has four choices, and a set of the seam's edges has two. A rectangle has a closer bound: fill the
    first free cell each time, and a region has one choice for each fixed polyomino. Up to 22 cells, those of
    n cells are at most 4 ** (n - 1) (OEIS A001168).
    """
    if job.lengths:
        cells = max(job.lengths) * job.width
        return 2 * (cells - cells // job.size)
    return 2 * job.cells + len(job.seam_edges)


class Fit(NamedTuple):
    """How work is run within a budget, and what it then needs."""

    threads: int
    on_disk: bool  # whether the parcels go to files, which are also a checkpoint
    task_bytes: int  # for the largest task
    memory: int
    disk: int
    seconds: float


class Needs:
    """Bytes and seconds for a schedule. For a table, `kept` has the places that each stage adds to it."""

    def __init__(self, schedule: Schedule, kept: Sequence[int] = ()) -> None:
        self._schedule, self._job = schedule, schedule.job
        phases, stages = schedule.phases, schedule.stages
        # The cells of a given region bring no choices, and so do not make counts grow.
        free = np.array(self._job.rows).ravel().astype(int)
        for end in self._job.given_ends:
            free[min(max(end - self._job.width, 0), len(free) - 1)] -= self._job.size
        self._cells_before = np.cumsum([0, *free]).clip(0).tolist()
        self._sent = [self._bytes_sent(phase) for phase in phases]
        sources = [phase.sources[0] for phase in phases]
        self._kept = [int(kept[source.stage] * self._packed(source)) if kept else 0 for source in sources]
        entries = ENTRY_BYTES * schedule.plan.nodes() if kept else 0
        self._plan, self.table = NODE_BYTES * schedule.plan.nodes() + entries, sum(self._kept) + entries
        passes = 1 if self._job.cells <= WORD_CELLS else 1 + bound_bits(self._job) // MODULUS_BITS
        self._disk_seconds = passes * sum(self._sent) * DISK_SECONDS
        self._seconds = self.table * DISK_SECONDS
        for phase in phases:
            for source in phase.sources:
                stage = stages[source.stage]
                # A meeting pairs each tally of one half with each of the other.
                turns = stage.turns or 3 + len(self._job.squares) // 2
                self._seconds += passes * STEP_SECONDS * stage.places * self._word(source) * turns

    def _cells_around(self, source: CountSource) -> tuple[int, int]:
        """The free cells before and after the layer that a stage's counts are sent from."""
        stage = self._schedule.stages[source.stage]
        before = self._cells_before[stage.turn + stage.turns * source.forward]
        return before, max(self._cells_before[-1] - before, 0)

    def _word(self, source: CountSource) -> float:
        """The bytes of a place in memory. Counts grow with the cells that they cover."""
        before, after = self._cells_around(source)
        if source.forward:
            return min(max(before / 18, 1), 8)
        # Completions also cover about a row and a half of cells in the frontier's parts, and any seam.
        return min(max((after + self._job.width * (1.5 + bool(self._job.seam_image))) / 12, 1), 8)

    def _filled(self, source: CountSource) -> float:
        """The share of places that hold a count.

        In the first rows most areas cannot be reached, and in the last rows most cannot be completed. A tally
        spreads the counts over more places, and leaves many of them empty.
        """
        job, (before, after) = self._job, self._cells_around(source)
        steady = job.width * job.size / 2  # the cells in the parts of a typical place
        share = min(before / steady, 1) ** 2 * (TALLY_FILL if len(job.squares) > 1 else 1)
        return share if source.forward or job.seam_image else share * min(after / steady, 1)

    def _allotted(self, source: CountSource) -> float:
        """The share of places that get memory. A block of zeros gets none, and near an end many are so."""
        before, after = self._cells_around(source)
        covered = before if source.forward else after + self._cells_before[-1] * bool(self._job.seam_image)
        return math.pow(min(2 * covered / (self._job.width * self._job.size), 1), 1.5)

    def _packed(self, source: CountSource) -> float:
        """The bytes of a place in a table, where each count takes only the bits that it needs."""
        return 0.45 * self._word(source) * math.sqrt(self._filled(source))

    def _bytes_sent(self, phase: Phase) -> int:
        source, stages = phase.sources[0], self._schedule.stages
        places = sum(min(stages[to].places, stages[source.stage].places) for to in phase.receivers)
        # The blocks of small regions have fewer runs of zeros.
        share = 0.6 * max(9 / self._job.size, 1) * self._filled(source)
        return int(places * self._word(source) * share)

    def _task_bytes(self, index: int) -> list[int]:
        """For each task, largest first: its layers, its inboxes, and two copies of what it makes."""
        phase = self._schedule.phases[index]
        stage = self._schedule.stages[phase.sources[0].stage]
        layers = 2 * self._word(phase.sources[0]) * self._allotted(phase.sources[0])
        if len(phase.sources) > 1 and phase.receivers:  # wall counts hold the ways at every layer
            layers += stage.turns * self._word(phase.sources[1])
        received = sum(self._sent[source.phase] for source in phase.sources if source.phase is not None)
        moved = (received + 2 * (self._sent[index] + self._kept[index])) / max(stage.places, 1)
        tasks = zip(stage.portion_places, stage.task_places, strict=True)
        return sorted((int(portion * layers + places * moved) for portion, places in tasks), reverse=True)

    def fit(self, budget: Budget, threads: int, resuming: bool = False) -> Fit:
        """Run in memory if the work is short and fits, and else on disk with as many threads as fit."""
        tasks = [self._task_bytes(index) for index in range(len(self._sent))]
        waiting: dict[int, int] = {}
        held = disk = 0
        for index, sent in enumerate(self._sent):
            before = sum(waiting.values())
            waiting[index] = sent
            # A parcel in memory is freed once it is read, but a file only when the phase is over.
            disk = max(disk, before + sent + sum(self._kept[: index + 1]))
            for phase in self._schedule.spent_after(index):
                del waiting[phase]
            # The gaps that freed parcels leave do not all suit the new ones.
            held = max(held, sum(waiting.values()) * 8 // 5)

        def fit(threads: int, on_disk: bool) -> Fit:
            working = max(sum(sizes[:threads]) for sizes in tasks)
            return Fit(
                threads,
                on_disk,
                max(sizes[0] for sizes in tasks),
                PROCESS_BYTES + self._plan + working + (0 if on_disk else held),
                max(disk * on_disk, self.table),
                self._seconds / threads + self._disk_seconds * on_disk,
            )

        chosen = fit(threads, on_disk=resuming or self._seconds >= CHECKPOINT_SECONDS)
        if not chosen.on_disk and not budget.allows(chosen.memory):
            chosen = fit(threads, on_disk=True)
        while chosen.threads > 1 and not budget.allows(chosen.memory):
            chosen = fit(min(chosen.threads, max(map(len, tasks)) + 1) - 1, on_disk=True)
        return chosen

    def estimate(self, budget: Budget, threads: int) -> Estimate:
        fit = self.fit(budget, threads)
        return Estimate(
            max(stage.places for stage in self._schedule.stages), fit.memory, fit.disk, fit.seconds
        )
