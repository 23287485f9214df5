"""Counting on the fast path: the phases that lead to a count, and the passes that keep it exact."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from math import gcd, prod

from tilery.counting.blocks import _blocks
from tilery.counting.blocks.job import ANY_SQUARES, Job
from tilery.counting.blocks.local import run_here
from tilery.counting.blocks.needs import MODULUS_BITS, Needs, bound_bits, check_plannable
from tilery.counting.blocks.runner import Outcomes, Runner
from tilery.counting.blocks.schedule import Bytes, CountSource, Inbox, Parcels, Schedule
from tilery.counting.storage.checkpoint import Workspace
from tilery.model.errors import LimitError
from tilery.system.budget import Budget
from tilery.system.resources import Resources

Totals = Counter[int]  # tilings by their tally

# Over the same number of rows, completions need wider words than ways, so the ways go past the middle.
FORWARD_SHARE = 0.55


class CountSchedule(Schedule):
    """A count's phases. `results` has for each length the phase whose outcomes add up to its count."""

    def __init__(self, job: Job, by_tally: bool = False) -> None:
        super().__init__(job)
        self.results: list[int] = []
        if job.lengths:
            self._meet_flipped_tops()
        elif by_tally:
            self.results = [self.add(_finish, self._ways_into(self.scanned - 1))]
        else:
            # Jobs that the first release could run go backward all the way, so its checkpoints stay valid.
            released = not job.choices and job.squares == ANY_SQUARES
            ways = self._ways_into(
                0 if released else 2 * min(round(FORWARD_SHARE * len(job.rows)), len(job.rows) - 1)
            )
            completions = self.end
            while completions.stage > ways.stage:
                completions = self.backward(completions)
            self.results = [self.add(_combine, completions, ways)]

    def _ways_into(self, stage: int) -> CountSource:
        ways = self.start
        while ways.stage < stage:
            ways = self.forward(ways)
        return ways

    def _meet_flipped_tops(self) -> None:
        # The halves share the middle row, or on an even board the last row of the upper half.
        ends = [(2 * ((length + 1) // 2) - 1, 2 * (length // 2) + 1) for length in self.job.lengths]
        meetings = [(stages, self.add_halves(*stages)) for stages in ends]
        last_stage = {half: stage for pair in meetings for stage, half in zip(*pair, strict=True)}
        ways, phase_of = self.start, {}
        for stage in range(self.scanned):
            ways = self.forward(ways, [half for half in last_stage if last_stage[half] == stage])
            phase_of[stage] = ways.phase
            for (_, bottom), halves in meetings:
                if bottom == stage:
                    sources = [CountSource(half, phase_of[last_stage[half]], True) for half in halves]
                    self.results.append(self.add(_meet, *sources, tasks=self.plan.meeting_pairs(*halves)))


def _finish(task: _blocks.Task, inboxes: Sequence[Inbox]) -> tuple[list[Parcels], Bytes]:
    return task.finish(inboxes[0].parcels)


def _combine(task: _blocks.Task, inboxes: Sequence[Inbox]) -> tuple[list[Parcels], Bytes]:
    return task.combine(inboxes[0].parcels, inboxes[1].parcels)


def _meet(task: _blocks.Task, inboxes: Sequence[Inbox]) -> tuple[list[Parcels], Bytes]:
    return task.meet(inboxes[0].parcels, *inboxes[1])


def count(job: Job, by_tally: bool, description: str, resources: Resources, budget: Budget) -> list[Totals]:
    """The totals for each of the job's lengths, or for its one board.

    Without `by_tally`, tilings with different tallies may share a key, and only the sum is meaningful.
    """
    check_plannable(job, budget)
    schedule = CountSchedule(job, by_tally)
    work = partial(_exact_totals, schedule)
    if resources.scheduler:
        from tilery.counting.blocks.cluster import run_on_cluster

        return run_on_cluster(work, schedule, (CountSchedule, job, by_tally), resources, budget.task)
    key = job.key("count by tally" if by_tally else "count")
    with Workspace(key, f"the count of {description}", budget.task, resources) as workspace:
        fit = Needs(schedule).fit(budget, resources.threads, workspace.has_checkpoint())
        budget.check(fit.memory)
        return run_here(work, schedule, fit, workspace, resources, budget)


def _exact_totals(schedule: CountSchedule, runner: Runner) -> list[Totals]:
    """Count in one pass if every state's count fits in a word, and else by the Chinese remainder theorem."""

    def run(modulus: int) -> list[Totals]:
        outcomes = runner.run(modulus)
        return [_add_up(outcomes[phase]) for phase in schedule.results]

    try:
        return run(0)
    except OverflowError:
        pass
    moduli = list(_moduli(1 << bound_bits(schedule.job)))
    whole = prod(moduli)
    results: list[Totals] = [Counter() for _ in schedule.results]
    for modulus in moduli:
        try:
            remainders = run(modulus)
        except OverflowError:
            raise LimitError("the counts of this board grow too fast within a row to be kept exact") from None
        unit = whole // modulus * pow(whole // modulus, -1, modulus)  # 1 by this modulus, 0 by the others
        for totals, found in zip(results, remainders, strict=True):
            for tally, remainder in found.items():
                totals[tally] = (totals[tally] + unit * remainder) % whole
    return results


def _add_up(outcomes: Outcomes) -> Totals:
    totals: Totals = Counter()
    for outcome in outcomes:
        for tally, start in enumerate(range(0, len(outcome), _blocks.TOTAL_BYTES)):
            totals[tally] += int.from_bytes(outcome[start : start + _blocks.TOTAL_BYTES].tobytes(), "little")
    return totals


def _moduli(bound: int) -> Iterator[int]:
    """Coprime numbers whose product exceeds `bound`."""
    product, modulus = 1, 1 << MODULUS_BITS
    while product <= bound:
        if gcd(modulus := modulus - 1, product) == 1:
            product *= modulus
            yield modulus
