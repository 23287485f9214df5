"""What the fast path is expected to need. A plan gives its places exactly; the bytes in a place are a guess.

The constants are fitted to the square boards from 8x8 to 10x10, and lean high.
"""

from __future__ import annotations

from math import ceil, isqrt, log2

from ...model.errors import LimitError
from ...system.budget import PROCESS_BYTES, Budget, Estimate, byte_size
from .route import Job, Route, Stage

STEP_SECONDS = 4e-10  # for one byte of places to take one turn
DISK_SECONDS = 2e-9  # to write a byte of parcels and read it back
CHECKPOINT_SECONDS = 30  # a count that takes one thread longer than this keeps a checkpoint
PLANNED_PLACES = 8 * 10**11  # with more in all the rows together, even the plan takes long
WORD_CELLS = 110  # the tilings of more cells are too many for one word
MODULUS_BITS = 40  # leaves a remainder room to grow through a stage


def rough_places(job: Job) -> int:
    """The places in a layer, without a plan: each cell starts a part or not, and arches add half again."""
    across = max(map(sum, job.rows))
    return 3 * int((job.size + 1) ** max(across - 1, 0)) // 2


def _plannable(job: Job) -> bool:
    return rough_places(job) * len(job.rows) <= PLANNED_PLACES


def bound_bits(job: Job) -> int:
    """No count of the job is above 2 to this power.

    A cell has four choices. Or, filling the first free cell each time, a region has one for each fixed
    polyomino, and up to 22 cells those of n cells are at most 4 ** (n - 1) (OEIS A001168).
    """
    if job.lengths:
        cells = max(job.lengths) * len(job.rows[0])
        return 2 * (cells - cells // job.size)
    return 2 * sum(map(sum, job.rows)) + len(job.seam_edges)


class Needs:
    """Bytes and seconds for a job: by its `route`, or more roughly without one."""

    def __init__(self, job: Job, route: Route | None = None) -> None:
        self._job = job
        width, cells = len(job.rows[0]), sum(map(sum, job.rows))
        self._cells = cells
        if route:
            stages = route.stages
        else:
            places, turns = rough_places(job), width // 2 + 1
            stages = [Stage(done, turns, 128, places, places // 16) for done in range(0, cells, turns)]
        self.states = max(stage.states for stage in stages)
        sent = [int(stage.states * self._word(stage) * self._fill(stage)) for stage in stages]
        scanned = [size for stage, size in zip(stages, sent, strict=True) if stage.turns]
        # An even board's upper half waits for the row that makes the lower one.
        waiting = max(scanned[:-2], default=0) * 2 // 3 * any(length % 2 == 0 for length in job.lengths)
        self._parcels = max(scanned) + waiting
        self.disk = (self._parcels + max(scanned)) * 7 // 5
        passes = 1 if cells <= WORD_CELLS else 1 + bound_bits(job) // MODULUS_BITS
        self._disk_seconds = passes * sum(scanned) * DISK_SECONDS
        self.task = max(
            (2 * stage.piece << ceil(log2(self._word(stage)))) + 4 * size // stage.tasks
            for stage, size in zip(stages, sent, strict=True)
        )
        self._seconds = (
            passes
            * STEP_SECONDS
            * sum(
                stage.states * self._word(stage) * (stage.turns or isqrt(stage.tasks) + 2) for stage in stages
            )
        )

    def _word(self, stage: Stage) -> float:
        """Bytes to a place. Counts grow with the cells that they cover."""
        covered = stage.cells + stage.turns if self._job.lengths else 1.6 * (self._cells - stage.cells)
        return min(max(covered / 20, 1), 8)

    def _fill(self, stage: Stage) -> float:
        """The share of places that are sent on. In the first rows most areas are out of reach."""
        steady = len(self._job.rows[0]) * self._job.size / 2
        return 0.7 * min((stage.cells + stage.turns) / steady, 1) ** 2

    def memory(self, threads: int, on_disk: bool = False) -> int:
        return PROCESS_BYTES + threads * self.task + (0 if on_disk else self._parcels)

    def table_memory(self, threads: int, kept_states: int) -> int:
        return self.memory(threads) + int(kept_states * self._cells / 70)

    def fit(self, budget: Budget, threads: int) -> tuple[int, bool]:
        """The threads that the budget allows, and whether parcels go to disk."""
        if self._seconds < CHECKPOINT_SECONDS and budget.allows(self.memory(threads)):
            return threads, False
        while threads > 1 and not budget.allows(self.memory(threads, on_disk=True)):
            threads -= 1
        return threads, True

    def estimate(self, budget: Budget, threads: int) -> Estimate:
        threads, on_disk = self.fit(budget, threads)
        seconds = self._seconds / threads + self._disk_seconds * on_disk
        return Estimate(self.states, self.memory(threads, on_disk), self.disk * on_disk, seconds)


def plan(job: Job, budget: Budget) -> tuple[Route, Needs]:
    """The job's route and needs, unless it is too large even to plan."""
    if not _plannable(job):
        need = Needs(job).memory(1, on_disk=True)
        budget.check(need)
        raise LimitError(
            f"{budget.task} is out of reach: it needs about {byte_size(Needs(job).disk)} of disk"
        )
    route = Route(job)
    return route, Needs(job, route)


def estimate(job: Job, budget: Budget, threads: int) -> Estimate:
    return Needs(job, Route(job) if _plannable(job) else None).estimate(budget, threads)
