"""The fast path as phases of independent tasks, which any thread, process or machine can run."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...system.budget import SURELY_FREE
from ...system.machine import free_memory
from ..storage.store import Arrays
from . import _blocks

Parcels = list[NDArray[np.uint8]]
Result = TypeVar("Result")

TOTAL = "total"  # the address of a count
READING_SECONDS = 0.2  # how long a reading of the free memory is trusted


@dataclass(frozen=True)
class Job:
    """Rows to scan, in regions of one size.

    With `lengths`, the rows are the top half of rectangles of those lengths, and the pass runs forward to
    their joins. Otherwise it runs backward from the last row, or from the seam below it (see plan.hpp).
    """

    rows: tuple[tuple[bool, ...], ...]
    size: int
    lengths: tuple[int, ...] = ()
    seam_image: tuple[int, ...] = ()
    seam_edges: tuple[tuple[tuple[int, int], ...], ...] = ()

    @property
    def edition(self) -> str:
        """A mark for the cache key, where the first release stored wrong counts under the key without it.

        That release took a board for its own mirror image if the scanned rows were, whatever the seam held.
        """
        width, holes = len(self.rows[0]), [cell < 0 for cell in self.seam_image]
        seam = [holes[start : start + width] for start in range(0, len(holes), width)]
        mistaken = all(row == row[::-1] for row in self.rows) and any(row != row[::-1] for row in seam)
        return " 2" if mistaken else ""


class Stage(NamedTuple):
    cells: int  # scanned before it
    turns: int
    tasks: int
    states: int  # places for counts, many of which stay zero
    piece: int  # the places of its largest piece


class Phase(NamedTuple):
    """The tasks of one stage, or of a join's two. Each takes a task's parcels for each stage."""

    stages: tuple[int, ...]
    tasks: list[tuple[int, ...]]
    sources: tuple[int, ...]  # the phases that send those parcels; none for the first
    receivers: list[int]  # the stages that it sends to; if none, its tasks' totals add up to a count
    length: int = 0  # of the board that a join counts

    def addresses(self, task: int) -> list[tuple[int, str]]:
        """Where the parcels of `task` are: for each source, a name among the results of all its tasks."""
        return [
            (source, address(stage, part))
            for source, stage, part in zip(self.sources, self.stages, self.tasks[task], strict=False)
        ]


def address(stage: int, task: int) -> str:
    return f"{stage}.{task}"


def from_bytes(total: NDArray[np.uint8]) -> int:
    return int.from_bytes(total.tobytes(), "little")


def as_result(total: int) -> Arrays:
    return {TOTAL: np.frombuffer(total.to_bytes(total.bit_length() // 8 + 1, "little"), np.uint8)}


class Route:
    """A job's plan and its phases in order. It depends on the job alone."""

    def __init__(self, job: Job) -> None:
        self.job = job
        seam = None if job.lengths else _blocks.Seam(job.seam_image, job.seam_edges)
        self.plan = _blocks.Plan(np.array(job.rows), job.size, seam)
        self.scanned = 2 * len(job.rows)  # stages
        self.stages = [Stage(*self.plan.describe(stage)) for stage in range(self.scanned)]
        self.phases: list[Phase] = []
        if job.lengths:
            self._add_forward_phases()
            return
        for stage in reversed(range(self.scanned)):
            self._add_phase(stage, [stage - 1] if stage else [], len(self.phases) - 1)

    def _add_phase(self, stage: int, receivers: list[int], source: int) -> None:
        tasks: list[tuple[int, ...]] = [(task,) for task in range(self.stages[stage].tasks)]
        self.phases.append(Phase((stage,), tasks, (source,) if self.phases else (), receivers))

    def _add_forward_phases(self) -> None:
        # The halves share the middle row, or on an even board the last row of the upper half.
        ends = {length: (2 * ((length + 1) // 2) - 1, 2 * (length // 2) + 1) for length in self.job.lengths}
        halves = {length: self.plan.add_join(*stages) for length, stages in ends.items()}
        added = range(self.scanned, max(map(max, halves.values())) + 1)
        self.stages += [Stage(*self.plan.describe(stage)) for stage in added]
        feeder = {
            half: end for length in ends for half, end in zip(halves[length], ends[length], strict=True)
        }
        phase_of = {-1: -1}
        for stage in range(self.scanned):
            receivers = [stage + 1] * (stage + 1 < self.scanned) + [h for h in feeder if feeder[h] == stage]
            phase_of[stage] = len(self.phases)
            self._add_phase(stage, receivers, phase_of[stage - 1])
            for length, (top, bottom) in ends.items():
                if bottom == stage:
                    tasks = self.plan.join_jobs(*halves[length])
                    self.phases.append(
                        Phase(halves[length], tasks, (phase_of[top], phase_of[bottom]), [], length)
                    )

    def run(
        self, stop: _blocks.Stop, index: int, task: int, parcels: Sequence[Parcels], modulus: int
    ) -> Arrays:
        """One task of a phase. Its result is parcels by address, or a total."""
        phase = self.phases[index]
        stage, part, inbox = phase.stages[0], phase.tasks[task][0], parcels[0] if parcels else []
        if phase.length:
            other = phase.stages[1], phase.tasks[task][1], parcels[1]
            return as_result(self.plan.join(stop, stage, part, inbox, *other))
        if self.job.lengths:
            sent = self.plan.forward(stop, stage, part, inbox, phase.receivers, modulus)
        else:
            back, count, *_ = self.plan.backward(stop, stage, part, inbox, modulus, None, None)
            if not phase.receivers:
                return as_result(count)
            sent = [back]
        return {
            address(receiver, to): parcel
            for receiver, some in zip(phase.receivers, sent, strict=True)
            for to, parcel in enumerate(some)
            if len(parcel)
        }


class Crew:
    """Threads for the tasks of a pass. Leaving the `with` block stops them promptly.

    Estimates can be low and other programs can grow, so no task starts unless `task_bytes` are still free.
    Asking the system is slow, so one reading serves as many tasks as could together take half of it.
    """

    def __init__(self, threads: int, task_bytes: int) -> None:
        self._task_bytes = task_bytes
        self._asking, self._tasks_left, self._read_at = threading.Lock(), 0, 0.0
        self._pool, self._stop = ThreadPoolExecutor(threads), _blocks.Stop()

    def __enter__(self) -> Crew:
        return self

    def __exit__(self, *error: object) -> None:
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)
        _blocks.drain_pool()

    def _check_memory(self) -> None:
        with self._asking:
            if self._tasks_left <= 0 or time.monotonic() - self._read_at > READING_SECONDS:
                if (free := free_memory()) < self._task_bytes:
                    raise MemoryError
                self._tasks_left, self._read_at = free // (2 * self._task_bytes), time.monotonic()
            self._tasks_left -= 1

    def map(
        self, work: Callable[[_blocks.Stop, int], Result], tasks: Iterable[int]
    ) -> Iterator[tuple[int, Result]]:
        """Each task with its result, as it finishes."""

        def run(task: int) -> tuple[int, Result]:
            if self._task_bytes > SURELY_FREE:
                self._check_memory()
            return task, work(self._stop, task)

        try:
            finishing = as_completed([self._pool.submit(run, task) for task in tasks])
        except RuntimeError as error:  # no thread could be started
            raise MemoryError from error
        return (future.result() for future in finishing)
