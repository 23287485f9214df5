"""The fast path's work as phases of independent tasks, which any thread, process or machine can run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilery.counting.blocks import _blocks
from tilery.counting.blocks.job import Job
from tilery.counting.storage.store import Arrays

Bytes = NDArray[np.uint8]
Parcels = list[Bytes]
# What a task does with its inboxes. It returns its parcels for each task of each receiver, and its outcome.
Work = Callable[[_blocks.Task, Sequence["Inbox"]], tuple[list[Parcels], Bytes]]

OUTCOME = "total"  # the address of a task's outcome, such as a count; stored files use this name


class Inbox(NamedTuple):
    """The parcels that one phase sent to one task of a stage."""

    stage: int
    task: int
    parcels: Parcels


class Stage(NamedTuple):
    """Half a row of the scan. A stage with no turns is one half of a meeting."""

    turn: int  # the number of its first turn
    turns: int
    task_places: list[int]  # for each task, its places for counts, many of which stay zero
    portion_places: list[int]  # for each task, the places of its largest portion

    @property
    def places(self) -> int:
        return sum(self.task_places)


class CountSource(NamedTuple):
    """Where a phase gets the counts of a stage from."""

    stage: int
    phase: int | None  # None at the start or the end of the board, where the counts are known
    forward: bool  # whether they are ways to reach a state, or else its completions


class Phase(NamedTuple):
    """Tasks that can all run at once."""

    work: Work
    sources: tuple[CountSource, ...]  # each task has an inbox from each, and works in the stage of the first
    tasks: list[tuple[int, ...]]  # for each source, the task of its stage whose inbox is meant
    receivers: list[int]  # the stages that it sends parcels to

    def addresses(self, task: int) -> list[tuple[int | None, str]]:
        """For each inbox of `task`, the phase that fills it, and its name among the results of that phase."""
        return [
            (source.phase, address(source.stage, number))
            for source, number in zip(self.sources, self.tasks[task], strict=True)
        ]


def address(stage: int, task: int) -> str:
    return f"{stage}.{task}"


class Schedule:
    """A job's plan, and the phases to run on it in order. Neither depends on the machine."""

    def __init__(self, job: Job) -> None:
        self.job = job
        seam = None if job.lengths else _blocks.Seam(job.seam_image, job.seam_edges, job.seam_choices)
        givens = _blocks.GivenChoices(job.choices, job.given_ends)
        self.plan = _blocks.Plan(np.array(job.rows), givens, job.size, seam, job.squares, job.mirrored)
        self.scanned = 2 * len(job.rows)  # the stages that take turns
        self.stages = [Stage(*self.plan.describe(stage)) for stage in range(self.scanned)]
        self.phases: list[Phase] = []
        self.start, self.end = CountSource(0, None, True), CountSource(self.scanned - 1, None, False)

    def add(
        self,
        work: Work,
        *sources: CountSource,
        receivers: Sequence[int] = (),
        tasks: list[tuple[int, ...]] | None = None,
    ) -> int:
        """Add a phase, by default of the tasks of one stage, and return its number."""
        own = range(len(self.stages[sources[0].stage].task_places))
        tasks = tasks or [(task,) * len(sources) for task in own]
        self.phases.append(Phase(work, sources, tasks, list(receivers)))
        return len(self.phases) - 1

    def forward(self, ways: CountSource, also: Sequence[int] = ()) -> CountSource:
        """Add a phase that counts the ways through a stage, for the next stage and for the stages `also`."""
        following = ways.stage + 1
        receivers = [following] * (following < self.scanned) + list(also)
        phase = self.add(
            lambda task, inboxes: task.forward(inboxes[0].parcels, receivers), ways, receivers=receivers
        )
        return CountSource(following, phase, True)

    def backward(self, completions: CountSource, work: Work | None = None, *more: CountSource) -> CountSource:
        """Add a phase that counts the completions through a stage, for the stage before."""
        stage = completions.stage
        phase = self.add(work or _backward, completions, *more, receivers=[stage - 1] * (stage > 0))
        return CountSource(stage - 1, phase, False)

    def add_halves(self, top: int, bottom: int) -> tuple[int, int]:
        """Add the stages in which the last layers of these two meet."""
        halves = self.plan.add_meeting(top, bottom)
        self.stages += [Stage(*self.plan.describe(half)) for half in sorted(set(halves))]
        return halves

    def spent_after(self, index: int) -> list[int]:
        """The phases whose parcels no phase after this one reads."""
        read_later = {source.phase for phase in self.phases[index + 1 :] for source in phase.sources}
        used = {index, *(source.phase for source in self.phases[index].sources)}
        return [phase for phase in used - read_later if phase is not None]

    def run(
        self, stop: _blocks.Stop, index: int, task: int, parcels: Sequence[Parcels], modulus: int
    ) -> Arrays:
        """Run one task of a phase, given the parcels of each inbox. Counts are sent on modulo `modulus`.

        Its result holds its parcels by address, and its outcome.
        """
        phase = self.phases[index]
        inboxes = [
            Inbox(source.stage, number, some)
            for source, number, some in zip(phase.sources, phase.tasks[task], parcels, strict=True)
        ]
        sent, outcome = phase.work(_blocks.Task(self.plan, stop, *inboxes[0][:2], modulus), inboxes)
        result = {
            address(receiver, to): parcel
            for receiver, some in zip(phase.receivers, sent, strict=True)
            for to, parcel in enumerate(some)
        }
        return {name: data for name, data in {**result, OUTCOME: outcome}.items() if len(data)}


def _backward(task: _blocks.Task, inboxes: Sequence[Inbox]) -> tuple[list[Parcels], Bytes]:
    return task.backward(inboxes[0].parcels)
