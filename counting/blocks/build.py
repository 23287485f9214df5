"""Building a table: a backward pass whose tasks add the blocks that are kept to the end of one file."""

from __future__ import annotations

import io
import os
import tempfile
import threading
from collections.abc import Sequence
from typing import BinaryIO

import numpy as np

from tilery.counting.blocks import _blocks
from tilery.counting.blocks._blocks import PAGE_BYTES
from tilery.counting.blocks.job import Job
from tilery.counting.blocks.local import run_here
from tilery.counting.blocks.needs import Needs, check_plannable
from tilery.counting.blocks.runner import Outcomes, Runner
from tilery.counting.blocks.schedule import Bytes, Inbox, Parcels, Schedule
from tilery.counting.interface import EngineRequest
from tilery.counting.storage import cache, store
from tilery.counting.storage.checkpoint import Workspace
from tilery.counting.storage.store import Arrays, DamagedError
from tilery.system.budget import Budget

NOTICE_SECONDS = 1  # a build that is expected to take one thread longer than this is announced
LARGEST_KEPT = 2 * 10**7  # states in a block


def kept_limits(job: Job) -> list[int]:
    """For each layer, the number of states below which a block is stored in the table.

    Between rows, the block with a part in every column is left out, since a walk leaves it at its first open
    edge. In the top third so are the next largest, of whose states few can be reached. Within a row, the
    small blocks of every third layer spare a walk most of its trials.
    """
    rows, width, size, limits = len(job.rows), job.width, job.size, []
    for row in range(rows + 1):
        between = min(size ** (width - (3 if 3 * row <= rows else 2)), LARGEST_KEPT) + 1
        limits += [between] + [size ** max(width - 4, 0) * (col % 3 == 0) for col in range(1, width)]
    return limits


class TableSchedule(Schedule):
    """The phases of a table. A task's outcome is its first page, its number of pages, and their index."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.packer = _blocks.Packer(self.plan, kept_limits(job))
        self._file: BinaryIO = io.BytesIO()
        self._pages, self._writing = 0, threading.Lock()
        completions = self.end
        while completions.stage >= 0:
            completions = self.backward(completions, self._pack)

    def _pack(self, task: _blocks.Task, inboxes: Sequence[Inbox]) -> tuple[list[Parcels], Bytes]:
        sent, index, pages = task.pack(inboxes[0].parcels, self.packer)
        with self._writing:
            first, self._pages = self._pages, self._pages + len(pages) // PAGE_BYTES
            self._file.seek(store.START + first * PAGE_BYTES)
            self._file.write(pages.data)
            self._file.flush()  # before the checkpoint says that this task is done
        place = np.array([first, len(pages) // PAGE_BYTES], np.uint64)
        return sent, np.concatenate([place.view(np.uint8), index])

    def write(self, file: BinaryIO, runner: Runner, about: dict[str, str]) -> None:
        """Run the tasks that are left, and finish `file`, which holds the pages of any that ran before."""
        # No pack begins on page 0, so that the place 0 can stand for a pack of zeros.
        written = -((store.START - file.seek(0, os.SEEK_END)) // PAGE_BYTES)
        self._file, self._pages = file, max(written, 1)
        index = self._index([outcome for outcomes in runner.run() for outcome in outcomes])
        store.finish(file, about, self.packer.arrays() | index, ("packs", self._pages * PAGE_BYTES))

    def _index(self, outcomes: Outcomes) -> Arrays:
        """The checksum of each page, and the word where each pack begins."""
        checksums, starts = np.zeros(self._pages, np.uint64), np.zeros(self.packer.packs(), np.uint64)
        taken = np.zeros(self._pages, bool)
        for outcome in outcomes:
            words = outcome.view(np.uint64)
            first, pages = words[:2].tolist()
            # If the file lost its end between two runs, later tasks were given the places of earlier ones.
            if first + pages > self._pages or taken[first : first + pages].any():
                raise DamagedError("the table is cut short")
            taken[first : first + pages] = True
            checksums[first : first + pages] = words[2 : 2 + pages]
            numbers, offsets = words[2 + pages :].reshape(-1, 2).T
            starts[numbers] = offsets + np.uint64(first * PAGE_BYTES // 8)
        return {"checksums": checksums.view(np.uint8), "places": starts.view(np.uint8)}


def build(request: EngineRequest, job: Job, workspace: Workspace, budget: Budget) -> Arrays:
    """The arrays of a BlockTable, which are kept in the cache if they can be.

    Raises OverflowError if a count outgrows 64 bits.
    """
    resources = request.resources
    check_plannable(job, budget)
    schedule = TableSchedule(job)
    needs = Needs(schedule, schedule.packer.places())
    fit = needs.fit(budget, resources.threads, workspace.has_checkpoint())
    budget.check(fit.memory)
    # A table that the cache cannot take stays in memory if it fits there, and else in a temporary file.
    may_keep = workspace.in_cache and cache.can_store(workspace.key, resources)
    kept = may_keep and workspace.room() >= fit.disk
    in_memory = not kept and not fit.on_disk and budget.allows(fit.memory + needs.table)
    if in_memory:
        fit = fit._replace(disk=0)
        if may_keep:
            resources.reporter.notice(f"The table is not kept: there is no room for it in {cache.folder()}.")
    else:
        workspace.require(fit.disk)
    if fit.seconds * fit.threads > NOTICE_SECONDS:
        resources.reporter.notice(cache.build_notice(resources, fit.seconds, needs.table, fit.disk))
    if kept and not fit.on_disk:
        workspace.clear()  # a killed build may have left pages that no checkpoint records

    def open_file() -> BinaryIO:
        if not kept:
            return io.BytesIO() if in_memory else tempfile.TemporaryFile(dir=workspace.folder.parent)
        draft = workspace.folder / "table.partial"
        return draft.open("r+b" if draft.exists() else "w+b")

    def write(runner: Runner) -> Arrays | None:
        with open_file() as file:
            schedule.write(file, runner, {"key": workspace.key, "description": request.description})
            if not kept or file.seek(0, os.SEEK_END) < cache.SMALLEST:
                return store.just_written(file, copy=kept)
        return None

    arrays = run_here(write, schedule, fit, workspace, resources, budget)
    return arrays or cache.adopt(workspace.key, workspace.folder / "table.partial", resources)
