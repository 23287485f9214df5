"""How many tilings have each wall: at every step, the ways to reach it times the completions after it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilery.counting.blocks import _blocks
from tilery.counting.blocks.job import whole_job
from tilery.counting.blocks.local import run_here
from tilery.counting.blocks.needs import Needs, check_plannable
from tilery.counting.blocks.runner import Runner
from tilery.counting.blocks.schedule import Bytes, Inbox, Parcels, Schedule
from tilery.counting.interface import EngineRequest
from tilery.counting.storage.checkpoint import Workspace
from tilery.counting.walk.walls import WallNotation
from tilery.system.budget import Budget


def joins(request: EngineRequest, notation: WallNotation) -> NDArray[np.object_]:
    """How many of the family's tilings leave each of the board's edges open."""
    scan, resources, job = request.scan, request.resources, whole_job(request)
    budget = Budget(f"counting the walls of {scan.board}", resources)
    check_plannable(job, budget)
    # The lower half of a bare rectangle is its upper half flipped, so its walls need no count of their own.
    rows = scan.rows // 2 + 1 if scan.plain else len(job.rows)
    schedule = Schedule(job)
    ways, completions = [schedule.start], schedule.end
    while len(ways) < 2 * rows:
        ways.append(schedule.forward(ways[-1]))
    while completions.stage >= len(ways):
        completions = schedule.backward(completions)
    while ways:
        completions = schedule.backward(completions, _count_choices, ways.pop())

    description = f"the wall counts of {request.description}"
    with Workspace(job.key("walls"), description, budget.task, resources) as workspace:
        fit = Needs(schedule).fit(budget, resources.threads, workspace.has_checkpoint())
        budget.check(fit.memory)
        phases = run_here(Runner.run, schedule, fit, workspace, resources, budget)
    choice_counts: list[Counter[int]] = [Counter() for _ in range(len(job.rows) * scan.cols + 1)]
    for outcome in (outcome for outcomes in phases for outcome in outcomes):
        for turn, choice, tilings in outcome.view(np.uint64).reshape(-1, 3).tolist():
            choice_counts[turn][choice] += tilings

    found = notation.joins(choice_counts)
    if scan.plain:
        above, left = found.reshape(scan.rows, scan.cols, 2).transpose(2, 0, 1)
        for row in range(rows, scan.rows):
            above[row], left[row] = above[scan.rows - row], left[scan.rows - 1 - row]
    return scan.by_edge(found)


def _count_choices(task: _blocks.Task, inboxes: Sequence[Inbox]) -> tuple[list[Parcels], Bytes]:
    return task.count_choices(inboxes[0].parcels, inboxes[1].parcels)
