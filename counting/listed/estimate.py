"""What the listed engine is expected to need."""

from __future__ import annotations

import time
from contextlib import suppress

from ...model.board import Board
from ...model.rule import Rule
from ...system.budget import LARGEST, Estimate
from ..scan import Scan
from . import _listed
from .rules import spacing, state
from .statement import FrontierError

PROBE_STATES = 20_000  # where a trial on a narrower board stops
STATE_BYTES, STATE_SECONDS = 50, 2e-7  # to number a state and find its steps
LIMB_SECONDS = 1e-8  # to carry one limb of a state's count through a turn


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
        found = _probe(
            len(peaks),
            min(rows, 12),
            Rule(rule.sizes, rule.regions, rule.fillomino, rule.pieces, orient=rule.orient),
        )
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
        memory += states * (turns // (spacing(scan) or 1) + 1) * 4 * (limbs + 1)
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
        counts = [sum(by.values()) for by in _listed.count_forward(steps.kernel, True, list(ends), 1, watch)]
        return peak, max((count.bit_length() - 1) / cells for count, cells in zip(counts, ends, strict=True))
    return None
