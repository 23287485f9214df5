"""The chain for chosen pieces and the rules of corners and cuts. Its move is in search/native/windows.hpp.

Small windows mix small pieces fastest, and rigid ones change only in large windows. So each size of window
is tried first, and then those that are of use get the same share of the work.
"""

from __future__ import annotations

from math import ceil, log2

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Labels
from tilery.model.empty import no_tiling
from tilery.model.forms import usable_forms
from tilery.model.rule import Rule
from tilery.sampler.chain.coverage import Coverage, PieceCoverage
from tilery.sampler.chain.served import as_box, gap_in
from tilery.sampler.chain.trial import (
    FEWEST_RUNS,
    LOOKS_IN_A_SAMPLE,
    Mover,
    Seeds,
    Tilings,
    no_start,
    passed_trial,
    refusal,
)
from tilery.sampler.search.problem import problem_of
from tilery.system.resources import Resources

SIDES = (0, 2, 3, 4, 5, 6, 8, 10, 13)  # of windows; 0 stands for one in the shape of a piece
TRIED_PLACES = 2000  # in all the windows of one side that are tried on each of the first tilings
SWEEP_STEPS = 16  # for each cell, shared among the sides
# The sides end before one that needs this many times more steps for a change than the best one does.
LEAST_USE = 64
SEARCH_STEPS, SEARCH_STEPS_PER_CELL = 500_000, 100  # for each first tiling
LONG_CELLS = 100_000
MOST_STEPS, MOST_SAMPLES = 2 * 10**7, 100  # a round of a trial may cost the more of these


class PieceMover(Mover):
    """The moves for one rule of pieces, planned from a few of its tilings."""

    def __init__(self, board: Board, rule: Rule, threads: int) -> None:
        self.board, self.rule = board, rule
        if not (problem := problem_of(board, rule)):
            raise no_tiling(board)
        self._problem = problem
        seeds = np.arange(FEWEST_RUNS, dtype=np.uint64)
        tilings = np.empty((len(seeds), board.rows, board.cols), np.int32)
        found = problem.starts(seeds, threads, SEARCH_STEPS + SEARCH_STEPS_PER_CELL * board.area, tilings)
        if not any(found):
            raise no_start(board)
        self.starts = tilings[np.flatnonzero(found)]
        self._attempts = self._planned(threads)
        self.usual_sweeps = ceil(4 * log2(board.area + 1))
        self.most_steps = max(MOST_STEPS, MOST_SAMPLES * self.usual_sweeps * SWEEP_STEPS * board.area)

    def _planned(self, threads: int) -> list[tuple[int, int]]:
        """Each useful side, with the number of its windows in 1,000 sweeps."""
        seeds = np.arange(len(self.starts), dtype=np.uint64)
        costs, best = {}, 0.0
        for side in SIDES:
            windows = min(TRIED_PLACES // max(side, 4) ** 2, self.board.area)
            work = self._problem.redraw([(side, 1000 * windows)], 1, seeds, threads, self.starts)
            steps, changes = map(sum, zip(*work, strict=True))
            if side > 3 and changes / steps * LEAST_USE < best:
                break
            costs[side], best = steps / windows / len(seeds), max(best, changes / steps * bool(side))
            if side >= max(self.board.rows, self.board.cols):
                break
        share = 1000 * SWEEP_STEPS * self.board.area / len(costs)
        return [(side, ceil(share / cost)) for side, cost in costs.items()]

    def search(self, seeds: Seeds, threads: int, most_steps: int, out: Tilings) -> list[int]:
        """A found tiling is far from typical, so each is first run for the usual length."""
        found = self._problem.starts(seeds, threads, most_steps, out)
        kept = np.flatnonzero(found)
        self.run(self.usual_sweeps, ~seeds[kept], threads, most_steps, settled := out[kept])
        out[kept] = settled
        return found

    def run(self, sweeps: int, seeds: Seeds, threads: int, most_steps: int, tilings: Tilings) -> int:
        return sum(
            steps for steps, _ in self._problem.redraw(self._attempts, sweeps, seeds, threads, tilings)
        )

    def coverage(self, islands: Labels) -> Coverage:
        rule = self.rule
        fitting = set(usable_forms(self.board, rule).values())
        varying = sum(copies.least != copies.most for piece, copies in rule.box.items() if piece in fitting)
        # The area fixes one sum of the copies, and so does one number of regions or of walls.
        sums = 1 + sum(numbers.least == numbers.most for numbers in (rule.regions, rule.walls) if numbers)
        return PieceCoverage(lambda tilings: self._cells_by_piece(tilings)[0].sum(2), varying - sums)

    def own_measures(self, tilings: Tilings) -> dict[str, NDArray[np.int64]]:
        by_row, by_column = self._cells_by_piece(tilings)
        places = np.concatenate([by_row.cumsum(2), by_column.cumsum(2)], axis=2).reshape(len(tilings), -1)
        return {"the numbers of their pieces": by_row.sum(2), "where each piece lies": places}

    def _cells_by_piece(self, tilings: Tilings) -> list[NDArray[np.int64]]:
        """For each tiling and each piece, the cells that its copies cover in each row, and in each column."""
        self._problem.name_pieces(pieces := tilings.copy())
        number, *places = np.nonzero(pieces >= 0)
        totals = [
            np.zeros((len(tilings), len(self.rule.pieces), side), np.int64) for side in tilings.shape[1:]
        ]
        for total, place in zip(totals, places, strict=True):
            np.add.at(total, (number, pieces[pieces >= 0], place), 1)
        return totals


class WindowChain:
    """Runs of the chain. Without `sweeps`, a trial finds their length or refuses the family."""

    def __init__(self, board: Board, rule: Rule, sweeps: int | None = None, *, resources: Resources) -> None:
        if sweeps is None and (reason := gap_in(board, rule)):
            raise refusal(reason)
        box = as_box(rule)
        if sweeps is None and board.area > LONG_CELLS:
            resources.reporter.notice(
                f"each sample of {board.area:,} cells may take minutes. "
                "A trial of the chain comes first, and takes as long as several samples"
            )
        self.board, self._mover = board, PieceMover(board, box, resources.threads)
        self._starts = self._mover.starts
        if sweeps is None:
            passed = passed_trial((board, rule), self._mover, resources)
            self._starts = passed.ends
            sweeps = max(LOOKS_IN_A_SAMPLE * passed.sweeps, self._mover.usual_sweeps)
        self.sweeps = sweeps

    def sample(self, seeds: Seeds, threads: int = 1) -> Labels:
        """The end of one independent run for each seed, as an (n, rows, cols) array."""
        labels: Tilings = self._starts[seeds % np.uint64(len(self._starts))]
        self._mover.run(self.sweeps, np.ascontiguousarray(seeds), threads, 0, labels)
        return labels.astype(self.board.label_type, copy=False)
