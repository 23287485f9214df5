"""Nearly uniform tilings from a Markov chain, for boards too large for exact tables."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...model.board import Board, Labels
from ...model.check import check_fit, violation
from ...model.empty import why_empty
from ...model.errors import InputError, LimitError, NoTilingError
from ...model.labels import disconnected, renumber
from ...model.numbers import whole_number
from ...model.ranges import Range
from ...model.rule import Rule
from ...model.symmetry import MAPS
from ...system.resources import Reporter
from . import _chain
from .plan import default_sweeps, schedule

# The fields of Rule that the chain honours.
CONDITIONS = frozenset({"sizes", "regions", "fillomino", "pieces", "symmetries"})
MAX_SWEEPS = 10**9
# Cells times sweeps, past which a run of the default length is refused: it would take many minutes.
MAX_DEFAULT_WORK = 10**9
LONG_WORK = 3 * 10**7
# Each search for a first tiling may look at this many cells without progress: a fraction of a second.
SEARCH_PATIENCE = 10_000_000
SEARCHES = 4
# The same for a single run, which has that first tiling to fall back on.
OWN_SEARCH_PATIENCE = 300_000
# The number of free polyominoes of each size (OEIS A000105).
SHAPES = {1: 1, 2: 1, 3: 2, 4: 5, 5: 12, 6: 35, 7: 108, 8: 369}


class Chain:
    """Runs of a chain whose stationary distribution is uniform on the tilings of `board` under `rule`.

    Every run sets out from `start`, or else from a tiling of its own found by search. It lasts
    `sweeps` sweeps.
    """

    def __init__(
        self, board: Board, rule: Rule, sweeps: int | None = None, *, start: Labels | None = None
    ) -> None:
        if sweeps is not None and whole_number(sweeps, "sweeps", least=1) > MAX_SWEEPS:
            raise InputError(f"sweeps must be at most {MAX_SWEEPS:,}")
        check_fit(board, rule)
        self.board = board
        if board.wrap:
            raise InputError("`approximate` does not serve a board that wraps: sample it exactly")
        if unserved := rule.conditions - CONDITIONS - {"copies", "orient"}:
            raise InputError(f"`approximate` does not serve a rule with {' or '.join(sorted(unserved))}")
        if len(rule.symmetries) > 1 or (rule.regions and not rule.regions.only):
            raise InputError("`approximate` serves one symmetry, and one number of regions")
        self.rule = _without_pieces(rule)
        if reason := why_empty(board, self.rule):
            raise NoTilingError(f"the board {board} has no tiling under this rule: {reason}")
        self.sweeps = _default_length(board, self.rule) if sweeps is None else int(sweeps)
        self.kernel = _kernel(board, self.rule)
        self.start = self._find_start() if start is None else self._checked(start)
        self._patience = OWN_SEARCH_PATIENCE if start is None else 0
        self.schedule = schedule(board, self.rule, self.sweeps)

    def announce(self, reporter: Reporter) -> None:
        """Warn of a run that takes long enough to look like a hang."""
        if self.sweeps * self.board.area > LONG_WORK:
            reporter.notice(
                f"each sample takes {self.sweeps:,} sweeps of {self.board.area:,} cells, which may be minutes"
            )

    def sample(self, seeds: NDArray[np.uint64], threads: int = 1) -> Labels:
        """The end of one independent run for each seed, as an (n, rows, cols) array."""
        seeds = np.ascontiguousarray(seeds, dtype=np.uint64)
        labels = np.empty((len(seeds), self.board.rows, self.board.cols), dtype=np.int32)
        self.kernel.run(self.start, self._patience, self.schedule, self.sweeps, seeds, threads, labels)
        return labels.astype(self.board.label_type, copy=False)

    def _find_start(self) -> NDArray[np.int32]:
        labels = np.empty((self.board.rows, self.board.cols), dtype=np.int32)
        if any(self.kernel.find_first(seed, SEARCH_PATIENCE, labels) for seed in range(SEARCHES)):
            return labels
        raise NoTilingError(
            f"found no tiling of the board {self.board} under this rule to start from; there may be none"
        )

    def _checked(self, start: Labels) -> NDArray[np.int32]:
        if not np.array_equal(start >= 0, self.board.mask) or disconnected(start):
            raise InputError(f"the start is not a tiling of the board {self.board}")
        start = renumber(start)
        if reason := violation(start, self.board, self.rule):
            raise InputError(f"the start is not in the family: {reason}")
        return np.ascontiguousarray(start, dtype=np.int32)


def _default_length(board: Board, rule: Rule) -> int:
    sweeps = default_sweeps(board, rule)
    if sweeps * board.area > MAX_DEFAULT_WORK:
        raise LimitError(
            f"a run on the board {board} needs {sweeps:,} sweeps under this rule, past the limit of "
            f"{MAX_DEFAULT_WORK // board.area:,}.\n"
            "Set `sweeps` to run it anyway; fewer sweeps give a less uniform sample."
        )
    return sweeps


def serves(rule: Rule) -> bool:
    """Whether the chain can sample `rule`, whose pieces, if any, must be all the shapes of their sizes."""
    shapes = Counter(len(piece) for piece in rule.pieces)
    return rule.conditions <= CONDITIONS and all(SHAPES.get(size) == count for size, count in shapes.items())


def _without_pieces(rule: Rule) -> Rule:
    """The same rule in terms of sizes."""
    if not rule.pieces:
        return rule
    if not serves(rule):
        what = "`once`" if rule.once else "`copies`" if rule.copies else "a choice of pieces"
        raise InputError(
            f"`approximate` cannot serve {what}: such tilings can be too rigid for the chain to mix them.\n"
            "Use `size` for all shapes of a size, or sample exactly."
        )
    spans: list[tuple[int, int | None]] = []
    for size in sorted({len(piece) for piece in rule.pieces if len(piece) in rule.sizes}):
        spans.append((spans.pop()[0] if spans and spans[-1][1] == size - 1 else size, size))
    return replace(rule, sizes=Range(tuple(spans)), pieces=())


def _kernel(board: Board, rule: Rule) -> _chain.Kernel:
    indices = np.arange(board.rows * board.cols, dtype=np.int32).reshape(board.rows, board.cols)
    images = np.where(board.mask, MAPS[(*rule.symmetries, "identity")[0]](indices), -1)
    area = board.area
    spans = [(low, min(high or area, area)) for low, high in rule.sizes.spans if low <= area]
    return _chain.Kernel(
        np.ascontiguousarray(images, np.int32),
        spans,
        rule.regions.least if rule.regions else 0,
        rule.fillomino,
    )
