"""Seeded streams of random tilings: exact ones by unranking or by coupling, approximate ones by a chain."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from tilery.model.batch import Batch, batch_size
from tilery.model.board import Board
from tilery.model.check import check_fit
from tilery.model.empty import no_tiling, why_empty
from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.numbers import whole_number
from tilery.model.rule import Rule
from tilery.sampler.seeds import Seed, bit_generator, draw_below, raw_words
from tilery.system.resources import Resources

if TYPE_CHECKING:
    from tilery.counting.walk.table import Table
    from tilery.sampler.chain.chain import Chain
    from tilery.sampler.chain.uncut import UncutChain
    from tilery.sampler.chain.windows import WindowChain
    from tilery.sampler.coupling.methods import CouplingMethod

    AnyChain = Chain | UncutChain | WindowChain

# A table within these bounds is built in a fraction of a second.
SMALL_TABLE_CELLS, SMALL_TABLE_STATES = 1000, 300_000
MAX_SWEEPS = 10**9


class Draws(ABC):
    """An endless stream of tilings. Its k-th tiling depends on the seed alone."""

    exact: bool
    first_batch = 4  # the size of the first batch, which is small unless each tiling comes quickly

    def __init__(self, board: Board, bits: np.random.BitGenerator) -> None:
        self.board = board
        self._bits = bits

    @abstractmethod
    def take(self, n: int) -> Batch:
        """The next `n` tilings."""

    def batches(self, n: int) -> Iterator[Batch]:
        """The next `n` tilings, in batches that grow, so that the first results come at once."""
        size, most = self.first_batch, batch_size(self.board)
        while n > 0:
            size = min(size, most, n)
            yield self.take(size)
            n -= size
            size *= 2


class ExactDraws(Draws):
    exact = True
    first_batch = 256

    def __init__(self, board: Board, table: Table, bits: np.random.BitGenerator) -> None:
        super().__init__(board, bits)
        if table.count == 0:
            raise no_tiling(board)
        self.table = table

    def take(self, n: int) -> Batch:
        ranks = draw_below(self.table.count, self._bits, n)
        return Batch(self.table.unrank(ranks), ranks if isinstance(ranks, list) else ranks.tolist())


class CoupledDraws(Draws):
    """Exact draws that need no table, and so have no rank. Each takes one raw word as its own seed."""

    exact = True

    def __init__(self, method: CouplingMethod, resources: Resources, bits: np.random.BitGenerator) -> None:
        super().__init__(method.board, bits)
        if reason := method.why_empty():
            raise no_tiling(self.board, reason)
        if method.takes_long:
            resources.reporter.notice(
                f"each exact sample of {self.board.area:,} cells may take minutes or more"
            )
        self._method, self._threads = method, resources.threads

    def take(self, n: int) -> Batch:
        labels = np.empty((n, self.board.rows, self.board.cols), dtype=np.int32)
        self._method.draw(raw_words(self._bits, n), self._threads, labels)
        return Batch(labels.astype(self.board.label_type, copy=False))


class ChainDraws(Draws):
    exact = False

    def __init__(self, chain: AnyChain, threads: int, bits: np.random.BitGenerator) -> None:
        super().__init__(chain.board, bits)
        self._chain, self._threads = chain, threads

    def take(self, n: int) -> Batch:
        return Batch(self._chain.sample(raw_words(self._bits, n), self._threads), exact=False)


class UnrankedDraws(Draws):
    """Exact draws that answer a request for approximate ones, and so claim neither exactness nor a rank."""

    exact = False
    first_batch = ExactDraws.first_batch

    def __init__(self, draws: ExactDraws) -> None:
        self.board, self._draws = draws.board, draws

    def take(self, n: int) -> Batch:
        return Batch(self._draws.take(n).labels, exact=False)


def coupling_method(board: Board, rule: Rule, no_table: bool) -> CouplingMethod | None:
    """The method that draws this family exactly with no table, if that is asked for or no table can exist.

    The request alone decides this, never the machine or its memory, so that a seed has one meaning.
    """
    from tilery.sampler.coupling.methods import SERVED, find_method

    method = find_method(board, rule)
    if not isinstance(method, str):
        return method if no_table or method.outgrows_tables() else None
    if no_table:
        raise InputError(f"`no_table` serves {SERVED}, but {method}")
    return None


def _approximate_draws(
    board: Board, rule: Rule, resources: Resources, bits: np.random.BitGenerator, sweeps: int | None
) -> Draws:
    """Draws from the chain, or from a table if building one is faster than the trial of the chain."""
    from tilery.sampler.chain.plan import is_ordinary
    from tilery.sampler.chain.served import rule_for_chain

    rule = rule_for_chain(board, rule)
    if sweeps is None and board.area <= SMALL_TABLE_CELLS and not is_ordinary(board, rule):
        from tilery.counting.engine import open_table, table_is_within

        if table_is_within(board, rule, SMALL_TABLE_STATES):
            table = open_table(board, rule, replace(resources, cache=False, scheduler=None))
            return UnrankedDraws(ExactDraws(board, table, bits))
    return ChainDraws(_chain_for(board, rule, resources, sweeps), resources.threads, bits)


def _chain_for(board: Board, rule: Rule, resources: Resources, sweeps: int | None) -> AnyChain:
    from tilery.sampler.chain.chain import Chain
    from tilery.sampler.chain.served import REGION_CONDITIONS
    from tilery.sampler.chain.uncut import UncutChain
    from tilery.sampler.chain.windows import WindowChain

    if rule.conditions <= REGION_CONDITIONS | {"no_cuts"}:
        chain = Chain(board, replace(rule, no_cuts=False), sweeps, resources=resources)
        if not rule.no_cuts:
            return chain
        kept = (uncut := UncutChain(chain)).share_kept(resources.threads)
        if kept >= 1 / 2 or kept and sweeps:
            return uncut
    return WindowChain(board, rule, sweeps, resources=resources)


def option_without_table(board: Board, rule: Rule) -> str | None:
    """The option that draws this family with no table, if there is one. An exact method is preferred."""
    from tilery.sampler.chain.served import is_promising, rule_for_chain
    from tilery.sampler.coupling.methods import CouplingMethod, find_method

    if not why_empty(board, rule) and isinstance(find_method(board, rule), CouplingMethod):
        return "no_table"
    try:
        return "approximate" if is_promising(board, rule_for_chain(board, rule)) else None
    except TileryError:
        return None


def _table_to_sample(board: Board, rule: Rule, resources: Resources) -> Table:
    """Open the family's table. If it is too large, the error names an option that needs no table."""
    from tilery.counting.engine import open_table

    try:
        return open_table(board, rule, resources)
    except LimitError as error:
        if not (option := option_without_table(board, rule)):
            raise
        sample = "an exact" if option == "no_table" else "a nearly uniform"
        raise LimitError(f"{error}\nFor {sample} sample that needs no table, add `{option}`.") from None


def draw_tilings(
    board: Board,
    rule: Rule,
    resources: Resources,
    seed: Seed,
    approximate: bool = False,
    sweeps: int | None = None,
    table: Table | None = None,
    no_table: bool = False,
) -> Draws:
    """The stream of uniform tilings for `seed`: exact, or from the chain if `approximate`.

    A caller that has the family's `table` open already passes it.
    """
    bits = bit_generator(seed)
    if sweeps is not None:
        if (sweeps := whole_number(sweeps, "sweeps")) > MAX_SWEEPS:
            raise InputError(f"sweeps must be at most {MAX_SWEEPS:,}")
        if not approximate:
            raise InputError("`sweeps` needs `approximate`: an exact draw runs no chain")
    if approximate and no_table:
        raise InputError("`no_table` asks for an exact draw and `approximate` does not: keep one of them")
    if table is None:
        check_fit(board, rule)
        if reason := why_empty(board, rule):
            raise no_tiling(board, reason)
    if approximate:
        return _approximate_draws(board, rule, resources, bits, sweeps)
    if (no_table or table is None) and (method := coupling_method(board, rule, no_table)):
        return CoupledDraws(method, resources, bits)
    return ExactDraws(board, _table_to_sample(board, rule, resources) if table is None else table, bits)
