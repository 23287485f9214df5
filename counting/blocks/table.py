"""Tables on the fast path: a backward pass that keeps some blocks, and wall counts from both passes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...system.budget import Budget
from ...system.resources import Resources
from ..scan import Scan
from ..storage.cache import once_notice
from ..storage.store import Arrays
from ..walk.table import Table, WalkedTable
from ..walk.walls import WallNotation
from . import _blocks
from . import needs as block_needs
from .count import backward_job, seam_edges
from .route import Crew, Parcels, Route

Backward = tuple[Parcels, int, NDArray[np.uint8], NDArray[np.uint8], list[dict[int, int]]]

LARGEST_PLANNED = 10**10  # places; a larger table is first held to a rough estimate, which is quicker
NOTICE_PLACES = 2 * 10**7


def _shelf_limits(rows: int, width: int, size: int) -> list[int]:
    """For each layer, the states below which a block is kept.

    Between rows, only the block with a part in every column is left out: a walk leaves it at its first join.
    In the top third so are the next largest, of whose states few can be reached. Within a row, the small
    blocks of every third layer spare a walk most of its trials.
    """
    limits = []
    for row in range(rows + 1):
        between = size ** (width - (3 if 3 * row <= rows else 2)) + 1
        limits += [between] + [size ** max(width - 4, 0) * (col % 3 == 0) for col in range(1, width)]
    return limits


def _sweep(
    route: Route, crew: Crew, shelving: _blocks.Shelving | None, ways: list[list[Parcels]]
) -> Iterator[tuple[int, Backward]]:
    """The backward pass: each task's stage and result. Stages that have `ways` in are tallied."""
    inboxes: list[Parcels] = [[] for _ in range(route.stages[-1].tasks)]

    def work(stage: int, inboxes: list[Parcels], stop: _blocks.Stop, task: int) -> Backward:
        parcels, inboxes[task] = inboxes[task], []
        arriving = ways[stage][task] if stage < len(ways) else None
        return route.plan.backward(stop, stage, task, parcels, 0, shelving, arriving)

    for stage in reversed(range(route.scanned)):
        results = crew.map(partial(work, stage, inboxes), range(len(inboxes)))
        inboxes = [[] for _ in range(route.stages[stage - 1].tasks if stage else 0)]
        for _, result in results:
            for inbox, parcel in zip(inboxes, result[0], strict=True):
                inbox.append(parcel)
            yield stage, result
        del ways[stage:]


def build(scan: Scan, size: int, resources: Resources, budget: Budget) -> Arrays:
    """The arrays of a BlockTable. Raises OverflowError if a count outgrows 64 bits."""
    job = backward_job(scan, size)
    if (places := block_needs.rough_places(job)) > LARGEST_PLANNED:
        budget.check(block_needs.Needs(job).table_memory(1, places * len(job.rows) // 2))
    route, needs = block_needs.plan(job, budget)
    shelving = _blocks.Shelving(route.plan, _shelf_limits(len(job.rows), scan.cols, size))
    threads = resources.threads
    while threads > 1 and not budget.allows(needs.table_memory(threads, shelving.states())):
        threads -= 1
    budget.check(needs.table_memory(threads, shelving.states()))
    if needs.states > NOTICE_PLACES:
        resources.reporter.notice(once_notice(resources))
    packs, starts = bytearray(8), np.zeros(shelving.packs(), dtype=np.uint64)  # place 0 is a pack of zeros
    tasks = sum(stage.tasks for stage in route.stages)
    with Crew(threads, needs.task) as crew:
        for done, (_, (_, _, words, found, _)) in enumerate(_sweep(route, crew, shelving, []), 1):
            numbers, offsets = found.view(np.uint64).reshape(-1, 2).T
            starts[numbers] = offsets + np.uint64(len(packs) // 8)
            packs += words.data
            resources.reporter.progress(budget.task, done, tasks)
    return {**shelving.arrays(), "places": starts.view(np.uint8), "packs": np.frombuffer(packs, np.uint8)}


def table(scan: Scan, size: int, arrays: Arrays, resources: Resources) -> Table:
    kernel = _blocks.BlockTable(arrays)
    seam = kernel.turns() - 1
    decided = []
    if scan.symmetries:
        sets = [
            (cell, bit, edges)
            for cell, *both in scan.edge_sets()
            for bit, edges in zip((1, 0), both, strict=True)
        ]
        decided = [entry for entry in sets if entry[0] < seam]
        decided += [(seam, bit, edges) for bit, edges in enumerate(reversed(seam_edges(scan)))]
    notation = WallNotation(scan, seam + 1, decided, seam)
    joins = partial(_joins, scan, size, notation, resources)
    return WalkedTable(scan.board, kernel, notation, joins, resources.threads)


def _joins(scan: Scan, size: int, notation: WallNotation, resources: Resources) -> NDArray[np.object_]:
    task = f"counting the walls of {scan.board}"
    route, needs = block_needs.plan(backward_job(scan, size), budget := Budget(task, resources))
    # The lower half of a rectangle is its upper half flipped.
    stages = min(2 * (scan.rows // 2 + 1), route.scanned) if scan.plain else route.scanned
    budget.check(needs.memory(resources.threads) * max(stages // 4, 2))
    tallies: list[Counter[int]] = [Counter() for _ in range(len(route.job.rows) * scan.cols + 1)]
    ways: list[list[Parcels]] = [[[]]]

    def work(stop: _blocks.Stop, task: int) -> Parcels:
        return route.plan.forward(stop, len(ways) - 1, task, ways[-1][task], [len(ways)], 0)[0]

    with Crew(resources.threads, needs.task) as crew:
        while len(ways) < stages:
            sent = [parcels for _, parcels in crew.map(work, range(len(ways[-1])))]
            ways.append([list(parcels) for parcels in zip(*sent, strict=True)])
            resources.reporter.progress(task, len(ways), stages + route.scanned)
        for stage, (*_, counts) in _sweep(route, crew, None, ways):
            turn = sum(earlier.turns for earlier in route.stages[:stage])
            for tally, more in zip(tallies[turn:], counts, strict=False):
                tally.update(more)
            resources.reporter.progress(task, stages + route.scanned - stage, stages + route.scanned)
    joins = notation.joins(tallies)
    if scan.plain:
        above, left = (scan.orient(joins[..., edge ^ scan.transposed]) for edge in (0, 1))
        for row in range(stages // 2, scan.rows):
            above[row], left[row] = above[scan.rows - row], left[scan.rows - 1 - row]
    return joins
