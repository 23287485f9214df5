"""Nearly uniform tilings from a Markov chain, for boards too large for exact tables."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...model.board import Board, Labels
from ...model.check import check_fit, violation
from ...model.empty import why_empty
from ...model.errors import InputError, LimitError, NoTilingError
from ...model.labels import disconnected, region_sizes, renumber
from ...model.numbers import whole_number
from ...model.ranges import Range
from ...model.rule import Rule
from ...system.resources import Reporter
from .plan import default_sweeps, schedule
from .undecided import given_regions, make_kernel, undecided, with_given_regions

# The fields of Rule that the chain honours.
CONDITIONS = frozenset({"sizes", "regions", "fillomino", "pieces", "symmetries", "walls", "givens"})
MAX_SWEEPS = 10**9
# Cells times sweeps, past which a run of the default length is refused: it would take many minutes.
MAX_DEFAULT_WORK = 10**9
LONG_WORK = 3 * 10**7
# Each search for a first tiling may look at this many cells without progress: a fraction of a second.
SEARCH_PATIENCE = 10_000_000
# There is one search for each of these, which may anneal the walls for that share of a default run.
ANNEALING_SHARES = (1 / 8, 1 / 2, 1, 2)
MAX_ANNEALING_WORK = 2 * 10**7  # cells times sweeps
# The patience of a single run, which has that first tiling to fall back on.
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
        self.rule = _without_pieces(rule)
        if reason := why_empty(board, self.rule):
            raise NoTilingError(f"the board {board} has no tiling under this rule: {reason}")
        self._given = given_regions(board, self.rule)
        self._check_given_regions()
        self._work = 0  # cells times sweeps
        if (self._given >= 0).sum() == board.area:
            return
        # The kernel sees whole given regions as holes, so they cost nothing.
        self._rest = rest = undecided(board, self.rule, self._given)
        if why_empty(*rest):
            raise NoTilingError(
                f"the board {board} has no tiling under this rule: none fits around the given regions"
            )
        self.sweeps = _default_length(*rest) if sweeps is None else int(sweeps)
        self._work = self.sweeps * rest[0].area
        self.kernel = make_kernel(*rest, region_sizes(self._given))
        self.schedule = schedule(*rest, self.sweeps)
        self._annealing = self.schedule  # used only by a search, which sets it
        self._start = self._find_start() if start is None else self._checked(start)
        self._patience = OWN_SEARCH_PATIENCE if start is None else 0

    def announce(self, reporter: Reporter) -> None:
        """Warn of a run that takes long enough to look like a hang."""
        if self._work > LONG_WORK:
            reporter.notice(
                f"each sample takes {self.sweeps:,} sweeps of {self.board.area:,} cells, which may be minutes"
            )

    def sample(self, seeds: NDArray[np.uint64], threads: int = 1) -> Labels:
        """The end of one independent run for each seed, as an (n, rows, cols) array."""
        seeds = np.ascontiguousarray(seeds, dtype=np.uint64)
        labels = np.full((len(seeds), self.board.rows, self.board.cols), -1, dtype=np.int32)
        if self._work:
            self.kernel.run(
                self._start, self._patience, self._annealing, self.schedule, seeds, threads, labels
            )
        return with_given_regions(labels, self._given).astype(self.board.label_type, copy=False)

    def _check_given_regions(self) -> None:
        """The kernel never looks at the given regions, so what they break among themselves is found here."""
        everything = (self._given >= 0).sum() == self.board.area
        rule = self.rule if everything else Rule(fillomino=self.rule.fillomino)
        if self._given.max() >= 0 and (reason := violation(self._given, self.board, rule)):
            raise NoTilingError(f"the board {self.board} has no tiling under this rule: as given, {reason}")

    def _find_start(self) -> NDArray[np.int32]:
        """Each search anneals more slowly than the last. The runs then take the pace that succeeded."""
        labels = np.empty((self.board.rows, self.board.cols), dtype=np.int32)
        board, rule = self._rest
        usual = min(default_sweeps(board, rule), MAX_ANNEALING_WORK // board.area)
        for seed, share in enumerate(ANNEALING_SHARES):
            self._annealing = schedule(board, rule, ceil(usual * share))
            if self.kernel.find_first(seed, SEARCH_PATIENCE, self._annealing, labels):
                return labels
        raise NoTilingError(
            f"found no tiling of the board {self.board} under this rule to start from; there may be none"
        )

    def _checked(self, start: Labels) -> NDArray[np.int32]:
        if not np.array_equal(start >= 0, self.board.mask) or disconnected(start):
            raise InputError(f"the start is not a tiling of the board {self.board}")
        if reason := violation(renumber(start), self.board, self.rule):
            raise InputError(f"the start is not in the family: {reason}")
        return np.ascontiguousarray(renumber(np.where(self._given < 0, start, -1)), dtype=np.int32)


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
