"""Running a schedule on this machine: on threads, with its parcels in memory or in a checkpoint."""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tilery.counting.blocks import _blocks
from tilery.counting.blocks.needs import Fit
from tilery.counting.blocks.parcels import InMemory, OnDisk, ParcelStore
from tilery.counting.blocks.runner import Outcomes, Runner, Workers
from tilery.counting.blocks.schedule import OUTCOME, Schedule
from tilery.counting.storage.checkpoint import Workspace
from tilery.counting.storage.store import DamagedError
from tilery.system.budget import SURELY_FREE, Budget
from tilery.system.machine import free_memory
from tilery.system.platforms import as_finished
from tilery.system.resources import Resources

Result = TypeVar("Result")

READING_SECONDS = 0.2  # how long a reading of the free memory is trusted


def run_here(
    work: Callable[[Runner], Result],
    schedule: Schedule,
    fit: Fit,
    workspace: Workspace,
    resources: Resources,
    budget: Budget,
) -> Result:
    """Give `work` a runner for the schedule. If a checkpoint proves damaged, `work` starts again."""

    def attempt() -> Result:
        files = OnDisk(workspace.folder, workspace.key, workspace.description) if fit.on_disk else None

        def threads(modulus: int, number: int) -> Threads:
            return Threads(schedule, fit, files or InMemory(), modulus, number * len(schedule.phases))

        return work(Runner(schedule, threads, resources.reporter, budget.task))

    if fit.disk:
        workspace.require(fit.disk)
    if fit.on_disk and workspace.has_checkpoint():
        resources.reporter.notice("Resuming from a checkpoint.")
    try:
        return attempt()
    except DamagedError as error:
        resources.reporter.notice(f"The checkpoint is damaged ({error}); starting again.")
        workspace.clear()
    try:
        return attempt()
    except DamagedError as error:
        raise OSError(0, f"a file just written is damaged ({error})") from None


class Threads(Workers):
    """Threads for one pass, whose phases `store` numbers from `first`. Leaving the block stops them."""

    def __init__(self, schedule: Schedule, fit: Fit, store: ParcelStore, modulus: int, first: int) -> None:
        self._schedule, self._store, self._modulus, self._first = schedule, store, modulus, first
        self._executor, self._stop = ThreadPoolExecutor(fit.threads), _blocks.Stop()
        self._memory = _MemoryWatch(fit.task_bytes)
        self._outcomes: Outcomes | None = None

    def __enter__(self) -> Threads:
        return self

    def __exit__(self, *error: object) -> None:
        self._stop.set()
        self._executor.shutdown(cancel_futures=True)
        del self._store  # parcels in memory are leased from the memory that is released next
        _blocks.release_memory()

    def run(self, phase: int) -> Iterator[int]:
        store, number = self._store, self._first + phase
        self._outcomes = store.outcomes(number)
        if self._outcomes is None:
            yield from self._run_tasks(phase)
            self._outcomes = store.collect(number, OUTCOME, last=True)
            spent = [self._first + other for other in self._schedule.spent_after(phase)]
            store.close(number, self._outcomes, spent)

    def outcomes(self, phase: int) -> Outcomes:
        return self._outcomes or []

    def _run_tasks(self, index: int) -> Iterator[int]:
        phase, store, first = self._schedule.phases[index], self._store, self._first
        tasks = [task for task in range(len(phase.tasks)) if not store.has(first + index, task)]
        readers = Counter(inbox for task in tasks for inbox in set(phase.addresses(task)))
        spent = self._schedule.spent_after(index)

        def run(task: int) -> None:
            self._memory.check()
            inboxes = phase.addresses(task)
            found = {
                (source, name): store.collect(
                    first + source, name, source in spent and readers[source, name] == 1
                )
                for source, name in set(inboxes)
                if source is not None
            }
            parcels = [found.get(inbox, []) for inbox in inboxes]  # type: ignore[arg-type]
            store.put(
                first + index, task, self._schedule.run(self._stop, index, task, parcels, self._modulus)
            )

        try:
            futures = [self._executor.submit(run, task) for task in tasks]
        except RuntimeError as error:  # no thread could be started
            raise MemoryError from error
        for done, _ in enumerate(as_finished(futures), len(phase.tasks) - len(tasks) + 1):
            yield done


class _MemoryWatch:
    """Lets a task start only if `task_bytes` are free. Estimates can be low, and other programs can grow.

    Asking the system is slow, so one reading serves as many tasks as could together take half of it.
    """

    def __init__(self, task_bytes: int) -> None:
        self._task_bytes = task_bytes
        self._asking, self._tasks_left, self._read_at = threading.Lock(), 0, 0.0

    def check(self) -> None:
        if self._task_bytes <= SURELY_FREE:
            return
        with self._asking:
            if self._tasks_left <= 0 or time.monotonic() - self._read_at > READING_SECONDS:
                # Memory that earlier tasks returned to the arena is free, though the system counts it.
                if (free := free_memory() + _blocks.spare_memory()) < self._task_bytes:
                    raise MemoryError
                self._tasks_left, self._read_at = free // (2 * self._task_bytes), time.monotonic()
            self._tasks_left -= 1
