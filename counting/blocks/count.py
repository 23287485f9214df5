"""Counting on the fast path: its passes on this machine."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple
from functools import partial
from math import gcd, prod

from ...model.errors import LimitError
from ...system.budget import Budget
from ...system.resources import Resources
from ..scan import Edge, Scan
from ..storage.store import DamagedError
from . import _blocks
from . import needs as block_needs
from .mail import Mail, MemoryMail, disk_mail
from .route import TOTAL, Crew, Job, Route, from_bytes

# Runs the route under a modulus (0 for none) as the pass of that number, and returns each phase's total.
Pass = Callable[[int, int], list[int]]


def seam_edges(scan: Scan) -> list[list[Edge]]:
    """The sets of edges that are left to decide below the scanned half of a symmetric board."""
    start = scan.rows // 2 * scan.cols
    return [edges for cell, *sets in scan.edge_sets() if cell >= start for edges in sets if edges]


def backward_job(scan: Scan, size: int) -> Job:
    rows = tuple(map(tuple, scan.mask.tolist()))
    if not scan.symmetries:
        return Job(rows, size)
    half, inside = scan.rows // 2, scan.mask.ravel()
    first = (half - 1) * scan.cols
    image = [
        scan.images[0][cell] - first if inside[cell] else -1 for cell in range(first, len(inside) - first)
    ]
    edges = tuple(tuple((a - first, b - first) for a, b in tied) for tied in seam_edges(scan))
    return Job(rows[:half], size, (), tuple(image), edges)


def count_job(scan: Scan, size: int, lengths: Sequence[int] = ()) -> Job:
    if not scan.plain:
        return backward_job(scan, size)
    return Job(((True,) * scan.cols,) * (scan.rows // 2 + 1), size, tuple(lengths or [scan.rows]))


def count(job: Job, description: str, resources: Resources, budget: Budget) -> list[int]:
    """The count for each of the job's lengths, or its one count."""
    route, needs = block_needs.plan(job, budget)
    if resources.scheduler:
        from .cluster import cluster_pass

        with cluster_pass(route, resources, budget.task) as remote:
            return _counts(route, remote)
    threads, on_disk = needs.fit(budget, resources.threads)
    run_with = partial(_run_pass, route, threads, needs.task, resources, budget)
    if not on_disk:
        return _counts(route, partial(run_with, MemoryMail))
    budget.check(needs.memory(threads, on_disk))
    key = json.dumps(["count" + job.edition, astuple(job)], separators=(",", ":"))
    with disk_mail(key, description, budget.task, needs.disk, resources) as mail:
        run = partial(run_with, lambda: mail)
        try:
            return _counts(route, run)
        except DamagedError as error:
            resources.reporter.notice(f"The checkpoint is damaged ({error}); starting again.")
            mail.clear()
        try:
            return _counts(route, run)
        except DamagedError as error:
            raise OSError(0, f"a file just written is damaged ({error})") from None


def _counts(route: Route, run: Pass) -> list[int]:
    """In one pass if every state's count fits in a word, and otherwise from remainders."""
    results = [index for index, phase in enumerate(route.phases) if not phase.receivers]
    try:
        totals = run(0, 0)
        return [totals[index] for index in results]
    except OverflowError:
        pass
    moduli = list(_moduli(1 << block_needs.bound_bits(route.job)))
    whole, counts = prod(moduli), [0] * len(results)
    for number, modulus in enumerate(moduli, 1):
        try:
            totals = run(modulus, number)
        except OverflowError:
            raise LimitError("the counts of this board grow too fast within a row to be kept exact") from None
        unit = whole // modulus * pow(whole // modulus, -1, modulus)  # 1 by this modulus, 0 by the others
        counts = [
            (count + unit * totals[index]) % whole for count, index in zip(counts, results, strict=True)
        ]
    return counts


def _moduli(bound: int) -> Iterator[int]:
    """Coprime numbers whose product is past `bound`."""
    product, modulus = 1, 1 << block_needs.MODULUS_BITS
    while product <= bound:
        if gcd(modulus := modulus - 1, product) == 1:
            product *= modulus
            yield modulus


def _run_pass(
    route: Route,
    threads: int,
    task_bytes: int,
    resources: Resources,
    budget: Budget,
    open_mail: Callable[[], Mail],
    modulus: int,
    number: int,
) -> list[int]:
    mail, phases = open_mail(), route.phases
    first = number * len(phases)
    last_use = {index: index for index in range(len(phases))}
    last_use |= {source: index for index, phase in enumerate(phases) for source in phase.sources}
    weights = [route.stages[phase.stages[-1]].states + 1 for phase in phases]

    def work(index: int, readers: Counter[tuple[int, str]], stop: _blocks.Stop, task: int) -> None:
        places = phases[index].addresses(task)
        found = {
            place: mail.collect(first + place[0], place[1], last=readers[place] == places.count(place))
            for place in set(places)
        }
        mail.put(
            first + index, task, route.run(stop, index, task, [found[place] for place in places], modulus)
        )

    totals: list[int] = []
    with Crew(threads, task_bytes) as crew:
        for index, phase in enumerate(phases):
            if (total := mail.total(first + index)) is None:
                tasks = [task for task in range(len(phase.tasks)) if not mail.has(first + index, task)]
                readers = Counter(place for task in tasks for place in phase.addresses(task))
                for done, _ in enumerate(crew.map(partial(work, index, readers), tasks)):
                    share = weights[index] * done // len(tasks)
                    resources.reporter.progress(budget.task, sum(weights[:index]) + share, sum(weights))
                total = sum(map(from_bytes, mail.collect(first + index, TOTAL, last=True)))
                mail.close(first + index, total, [first + at for at in last_use if last_use[at] == index])
            totals.append(total)
    resources.reporter.progress(budget.task, 1, 1)
    return totals
