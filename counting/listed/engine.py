"""The scan that lists slice states one by one. It serves every rule."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...model.board import Board
from ...model.errors import LimitError
from ...model.rule import Rule
from ...system.budget import LARGEST, Budget, Estimate, byte_size
from ...system.resources import Resources
from ..scan import Scan
from ..storage.cache import once_notice
from ..storage.store import Arrays
from ..walk.table import Table, WalkedTable, limbs_for
from . import _listed
from .pieces import state_pieces
from .regions import state_regions
from .statement import FrontierError, Statement

PROBE_STATES = 20_000  # where a trial on a narrower board stops
DOUBT_STATES = 200_000  # a scan that grows past this is checked against its estimate
# Work is refused if its estimate is this many times the limit. The estimate comes from periodic scans, and
# is closer for those: with regions of free shape it was at most 3.2 times the measured need.
HOPELESS, HOPELESS_PERIODIC = 8, 4
MAX_HOURS = 3  # this scan keeps no checkpoint
STATE_BYTES, STATE_SECONDS = 50, 2e-7  # to number a state and find its steps
LIMB_SECONDS = 1e-8  # to carry one limb of a state's count through a turn
LONG_BOARD = 16  # rows; from here on, counts are kept for few layers of each row


def state(scan: Scan, rule: Rule, every_length: bool = False) -> Statement:
    """The steps of `rule` on the scanned board."""
    return (state_pieces if rule.pieces else state_regions)(scan, rule, every_length)


class _Guard:
    """Follows a pass: shows its progress, and stops it once it is seen not to fit."""

    def __init__(self, scan: Scan, rule: Rule, resources: Resources, budget: Budget, table: bool) -> None:
        self._scan, self._rule, self._resources, self._budget, self._table = (
            scan,
            rule,
            resources,
            budget,
            table,
        )
        self._doubted = rule.once  # narrower boards say nothing of a set used once
        self._total, self._margin = 1, HOPELESS

    def state(self, every_length: bool = False) -> Statement:
        try:
            statement = state(self._scan, self._rule, every_length)
        except FrontierError as error:
            self._doubt()
            raise LimitError(f"{self._budget.task} is out of reach: {error}") from None
        self._total = statement.turns * (2 if self._table else 1)
        if statement.periodic and not every_length and not self._rule.pieces:
            self._margin = HOPELESS_PERIODIC
        if statement.turns > 20_000:
            self._doubt()
        return statement

    def __call__(self, done: int, states: int, held: int) -> None:
        if states > DOUBT_STATES and not self._doubted:
            self._doubt()
            if self._table:
                self._resources.reporter.notice(once_notice(self._resources))
        if not self._budget.allows(need := held + held // 4):  # a growing array is briefly held twice
            raise self._budget.refusal(need, "at least")
        self._resources.reporter.progress(self._budget.task, done, self._total + 1)

    def _doubt(self) -> None:
        self._doubted = True
        need = estimate(self._scan, self._rule, self._table)
        if not self._budget.allows(need.memory // self._margin):
            raise self._budget.refusal(need.memory)
        if (hours := need.seconds / 3600) > MAX_HOURS:
            raise LimitError(
                f"{self._budget.task} would take about {hours:.3g} hours; the limit is {MAX_HOURS}"
            )
        if not self._budget.allows(need.memory):
            hint = " For samples, --approximate needs no table." if self._table else ""
            self._resources.reporter.notice(
                f"This may not fit: a rough estimate is {byte_size(need.memory)} of memory, "
                f"and the limit is {byte_size(self._budget.limit)}. Trying anyway.{hint}"
            )

    def finish(self) -> None:
        self._resources.reporter.progress(self._budget.task, 1, 1)


def count(
    scan: Scan, rule: Rule, resources: Resources, budget: Budget, lengths: Sequence[int] = ()
) -> list[int]:
    """The count of the whole board, or of its first rows for each of `lengths`, which rise."""
    guard = _Guard(scan, rule, resources, budget, table=False)
    steps = guard.state(every_length=bool(lengths))
    ends = [length * scan.cols for length in lengths] or [steps.turns]
    counts = _listed.count_forward(steps.kernel, steps.periodic, ends, resources.threads, guard)
    guard.finish()
    return counts


def build(scan: Scan, rule: Rule, resources: Resources, budget: Budget) -> Arrays:
    guard = _Guard(scan, rule, resources, budget, table=True)
    steps = guard.state()
    parts = _listed.build_table(
        steps.kernel, steps.periodic, steps.turns, _spacing(scan), resources.threads, guard
    )
    guard.finish()
    arrays = {}
    for name, pieces in parts.items():
        whole = arrays[name] = np.empty(sum(map(len, pieces)), dtype=np.uint8)
        end = len(whole)
        while pieces:  # each is freed once it is copied
            piece = pieces.pop()
            whole[end - len(piece) : end] = piece
            end -= len(piece)
    return arrays


def _spacing(scan: Scan) -> int:
    """The turns between layers that keep their counts. A walk tries every path across such a gap.

    A short board has none: every layer keeps its counts, and steps of its own for its live states.
    """
    return min(scan.cols, 5) if scan.rows >= LONG_BOARD else 0


def table(scan: Scan, rule: Rule, arrays: Arrays, resources: Resources) -> Table:
    kernel = _listed.StateTable(arrays)
    notation = state(scan, rule).notation
    return WalkedTable(
        scan.board,
        kernel,
        notation,
        lambda: notation.joins(kernel.tally(limbs_for(kernel.count()))),
        resources.threads,
    )


def estimate(scan: Scan, rule: Rule, table: bool = False) -> Estimate:
    """A rough guess, from how the states grow with the width on narrow boards under the same rule."""
    across = int((scan.mask[1:] & scan.mask[:-1]).sum(axis=1).max(initial=1))
    rows, turns = scan.rows, scan.board.area
    if "mirror" in scan.maps:
        across = (across + 1) // 2
    elif scan.maps - {"half-turn", "flip"}:  # the frontier shortens as the scan goes on
        across = (2 * across + 2) // 3
    turns = -(-turns // len(scan.orbit(frozenset([1 % scan.mask.size]))))
    peaks, bits = [1], 0.0
    started = time.monotonic()
    while len(peaks) <= min(across, 20) and time.monotonic() - started < 1:
        found = _probe(len(peaks), min(rows, 12), replace(rule, once=False))
        if found is None:
            break
        peaks.append(found[0])
        bits = max(bits, found[1])
    span = min(2, len(peaks) - 1)
    growth = max(1.0, (peaks[-1] / peaks[-1 - span]) ** (1 / span)) if span else PROBE_STATES
    missing = across + 1 - len(peaks)
    states = min(LARGEST // 10**20, peaks[-1] * int(16 * growth) ** missing // 16**missing)
    limbs = 1 + int(bits * turns) // 64
    stated = min(turns, 2 * scan.cols) if scan.plain else turns  # layers with steps of their own
    memory = states * (STATE_BYTES * (stated if scan.plain or table else 2) + 16 * limbs)
    if table:
        memory += states * (turns // (_spacing(scan) or 1) + 1) * 4 * (limbs + 1)
    seconds = states * (stated * STATE_SECONDS + turns * (limbs + 1) / 2 * LIMB_SECONDS)
    return Estimate(states, memory, 0, seconds)


class _TooManyStates(Exception):
    pass


def _probe(width: int, rows: int, rule: Rule) -> tuple[int, float] | None:
    """The most states in a layer of a narrow board, and the bits that a cell adds to its counts."""
    peak = 1

    def watch(done: int, states: int, held: int) -> None:
        nonlocal peak
        if (peak := max(peak, states)) > PROBE_STATES:
            raise _TooManyStates

    with suppress(_TooManyStates, FrontierError):
        steps = state(Scan(Board(rows, width)), rule, every_length=True)
        ends = range(width, rows * width + 1, width)
        counts = _listed.count_forward(steps.kernel, True, list(ends), 1, watch)
        return peak, max((count.bit_length() - 1) / cells for count, cells in zip(counts, ends, strict=True))
    return None
