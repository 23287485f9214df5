"""Finding tilings by a search, which needs no table and makes no claim to be uniform."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np

from tilery.counting import engine
from tilery.model.batch import Batch
from tilery.model.board import Board, Labels
from tilery.model.empty import no_tiling, why_empty
from tilery.model.errors import LimitError
from tilery.model.rule import Rule
from tilery.model.words import counted
from tilery.sampler.coupling.methods import CouplingMethod, find_method
from tilery.sampler.search._search import Outcome, Searcher
from tilery.sampler.search.problem import problem_of
from tilery.sampler.seeds import Seed, bit_generator, raw_words
from tilery.system.resources import Resources

FIRST_ATTEMPTS = 8  # If these fail, a count may show that there is nothing to find.
ALL_ATTEMPTS = 1_000_000  # They grow longer, so no search gets this far.
QUICK_COUNT_CELLS, QUICK_COUNT_STATES = 1000, 2_000_000


class Finder:
    """Different tilings of one family. The k-th depends on the seed alone. The timeout is for them all."""

    def __init__(self, board: Board, rule: Rule, resources: Resources, seed: Seed, timeout: float) -> None:
        self._board, self._rule, self._resources = board, rule, resources
        self._bits, self._timeout, self._seconds_left = bit_generator(seed), timeout, timeout
        self._found = 0
        if reason := why_empty(board, rule) or _why_no_coupling(board, rule):
            raise no_tiling(board, reason)
        if not (problem := problem_of(board, rule)):
            raise no_tiling(board, "its conditions exclude each other on a board of this size")
        self._searcher = Searcher(problem)

    def batches(self, n: int) -> Iterator[Batch]:
        """`n` tilings, or all if there are fewer. The first is found now, so that a failure is early."""
        if n == 0:
            return iter(())
        if (first := self._next()) is None:
            raise no_tiling(self._board, "a search has ruled out every way")
        return (Batch(labels[None], exact=False) for labels in chain([first], self._further(n)))

    def _further(self, n: int) -> Iterator[Labels]:
        reporter = self._resources.reporter
        while self._found < n:
            if (labels := self._next()) is None:
                reporter.alert(f"the family has only {counted(self._found, 'tiling')}, not {n:,}")
                return
            reporter.progress("Finding tilings", self._found, n)
            yield labels

    def _next(self) -> Labels | None:
        """A tiling that was not found before, or None if it is proven that there is none."""
        labels = np.empty((self._board.rows, self._board.cols), np.int32)
        seed, end = int(raw_words(self._bits, 1)[0]), time.monotonic() + self._seconds_left

        def attempt(first: int, count: int) -> Outcome:
            seconds = end - time.monotonic()
            return self._searcher.attempt(seed, first, count, seconds, self._resources.threads, labels)

        outcome = attempt(0, FIRST_ATTEMPTS)
        if outcome == Outcome.UNKNOWN and time.monotonic() < end:
            outcome = Outcome.NONE if self._count == self._found else attempt(FIRST_ATTEMPTS, ALL_ATTEMPTS)
        if outcome == Outcome.UNKNOWN:
            raise self._out_of_time()
        if outcome == Outcome.NONE:
            return None
        self._searcher.exclude(labels)
        self._found, self._seconds_left = self._found + 1, end - time.monotonic()
        return labels.astype(self._board.label_type, copy=False)

    @cached_property
    def _count(self) -> int | None:
        """The number of tilings, if counting them is quick."""
        board, rule = self._board, self._rule
        if board.area <= QUICK_COUNT_CELLS and engine.table_is_within(board, rule, QUICK_COUNT_STATES):
            with suppress(LimitError):
                return engine.count(board, rule, replace(self._resources, cache=False, scheduler=None))
        return None

    def _out_of_time(self) -> LimitError:
        if self._found:
            result = f"{counted(self._found, 'tiling')} found.\nThe same `seed` and a smaller `n` give those."
        else:
            result = "no tiling found, but there may be one.\nGive a longer `timeout` or another `seed`."
        return LimitError(f"time ran out after {self._timeout:g} s with {result}")


def _why_no_coupling(board: Board, rule: Rule) -> str | None:
    """The exact methods for dominoes and T-tetrominoes know which boards those pieces cannot tile."""
    method = find_method(board, rule)
    return method.why_empty() if isinstance(method, CouplingMethod) else None
