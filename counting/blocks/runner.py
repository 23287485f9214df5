"""Runs the phases of a schedule for counts, tables and wall counts, on this machine or on a cluster."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from tilery.counting.blocks.schedule import Bytes, Schedule
from tilery.system.resources import Reporter

Outcomes = list[Bytes]  # those of the tasks of one phase, in any order


class Workers(ABC):
    """Runs the tasks of one pass through a schedule, and holds their parcels."""

    @abstractmethod
    def run(self, phase: int) -> Iterator[int]:
        """Finish the phase's tasks, and now and then yield how many are done."""

    @abstractmethod
    def outcomes(self, phase: int) -> Outcomes:
        """The outcomes of a phase that has just been run."""


class Runner:
    """Makes passes through a schedule. `workers` takes a pass's modulus and its number."""

    def __init__(
        self,
        schedule: Schedule,
        workers: Callable[[int, int], AbstractContextManager[Workers]],
        reporter: Reporter,
        label: str,
    ) -> None:
        self._schedule, self._workers, self._reporter, self._label = schedule, workers, reporter, label
        self._passes = 0

    def run(self, modulus: int = 0) -> list[Outcomes]:
        """Run every phase, and return the outcomes of each. Counts are exact if `modulus` is 0.

        Raises OverflowError if the count of some state outgrows 64 bits.
        """
        phases, found = self._schedule.phases, []
        weights = [self._schedule.stages[phase.sources[0].stage].places + 1 for phase in phases]
        self._passes += 1
        with self._workers(modulus, self._passes - 1) as workers:
            for index, phase in enumerate(phases):
                for done in workers.run(index):
                    share = weights[index] * done // (len(phase.tasks) + 1)
                    self._reporter.progress(self._label, sum(weights[:index]) + share, sum(weights))
                found.append(workers.outcomes(index))
        self._reporter.progress(self._label, 1, 1)
        return found
