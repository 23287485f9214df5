"""A family: all the tilings of one board under one rule."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilery.api.box import parse_piece
from tilery.api.options import Options, narrowed, question_and_resources, split_options
from tilery.api.tiling import Tiling, batches_of, tilings_of
from tilery.counting import engine
from tilery.counting.walk.table import Table
from tilery.formats.boards import BoardLike, parse_board
from tilery.model.batch import Batch, Traits, slices, stacked
from tilery.model.board import Board, Labels
from tilery.model.check import check_fit, violation
from tilery.model.empty import why_empty
from tilery.model.errors import InputError, TileryError
from tilery.model.labels import components, disconnected
from tilery.model.numbers import decimal, whole_number
from tilery.model.pieces import canonical
from tilery.model.rule import Rule, Statistic
from tilery.model.screen import breaking
from tilery.sampler import draw, listing
from tilery.sampler.draw import Seed
from tilery.system.budget import Estimate
from tilery.system.callers import public_calls
from tilery.system.resources import Reporter, Resources, make_resources

if TYPE_CHECKING:
    from tilery.render.display import Diagram

PREVIEW_TILINGS = 12
PREVIEW_CELLS = 30  # any rule on a board this small opens at once


def tilings(board: int | BoardLike, cols: int | None = None, /, **options: Unpack[Options]) -> Family:
    """The family of all tilings of a board under a rule. No work is done until a result is asked for.

    The board is rows and columns, `"9x9"`, a file or drawing in `#` and `.`, or a boolean mask.

    The rule is any mix of these; the manual's page on rules has the details.

    - `size`, `regions` and `walls` each take a range: `9`, `"2..3"`, `"3.."` or `{1, 4}`. `fillomino`.
    - `pieces` (`"I2,L3=2"`, `"pentominoes"`, a file, or lists of cells), with `copies`, `once` and `orient`.
    - `symmetry` (`"half-turn"`, `"quarter-turn"`, `"mirror"`, `"diagonal"`, or several) and `wrap`.
    - The givens: `given` and `begun` are grids of labels, and `wall` and `no_wall` are pairs of cells.

    `threads`, `memory` (`"8G"`), `cache` and `scheduler` (a Dask address, for counting) say what the work may
    use, and never change a result. Long work calls `progress(stage, done, total)`, which may raise an error
    to stop it.

    >>> tilings(6, 10, pieces="pentominoes", once=True).count
    9356
    """
    if cols is not None:
        shape = Board(whole_number(board, "rows"), whole_number(cols, "columns"))
    elif isinstance(board, int):
        raise InputError(f"give both rows and columns, as in tilings({board}, {board})")
    else:
        shape = parse_board(board)
    question, resources = question_and_resources(options)
    return Family(*question.on(shape), resources)


@public_calls
class Family:
    """All the tilings of a board under a rule, in a fixed order. Make one with `tilings`.

    There is no `len`, because counts outgrow it: use `count`.
    """

    def __init__(self, board: Board, rule: Rule, resources: Resources) -> None:
        check_fit(board, rule)
        self._board, self._rule, self._resources = board, rule, resources
        self._why_empty = why_empty(board, rule)
        self._opened: Table | None = None

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the board."""
        return self._board.rows, self._board.cols

    @property
    def mask(self) -> NDArray[np.bool_]:
        """True on the board's cells, false in its holes."""
        return self._board.mask

    def where(self, **options: Unpack[Options]) -> Family:
        """The narrower family of the tilings that also keep these options, which are those of `tilings`.

        >>> tilings(5, 5, size=5).where(wall=((1, 2), (1, 3)), no_wall=((1, 2), (2, 2))).count
        1106
        """
        conditions, work = split_options(options)
        changed = make_resources(**work)
        resources = replace(self._resources, **{name: getattr(changed, name) for name in work})
        return Family(self._board, narrowed(self._board, self._rule, conditions), resources)

    # Counting

    @property
    def count(self) -> int:
        """The exact number of tilings."""
        return self._count if self._opened is None else self._opened.count

    @cached_property
    def _count(self) -> int:
        return 0 if self._why_empty else engine.count(self._board, self._rule, self._resources)

    @property
    def why_empty(self) -> str | None:
        """Why there is no tiling, where that is plain without counting. None proves nothing.

        >>> tilings(5, 5, size=4).why_empty
        '25 is no multiple of 4'
        """
        return self._why_empty

    def count_up_to_symmetry(self) -> int:
        """The number of tilings when turned and flipped copies count as one."""
        return engine.count_classes(self._board, self._rule, self._resources).get(0, 0)

    def count_by(self, by: str, *, up_to_symmetry: bool = False) -> dict[int, int]:
        """The number of tilings for each number of `"walls"`, of `"regions"`, or of copies of a named piece.

        Only the values that occur are listed, and they rise.

        >>> tilings(5, 5, size=5).count_by("walls")
        {16: 170, 17: 296, 18: 1164, 19: 1432, 20: 944}
        """
        count = engine.count_classes if up_to_symmetry else engine.count_by
        return count(self._board, self._rule, self._resources, self._statistic(by))

    def chart(self, by: str, *, up_to_symmetry: bool = False) -> Diagram:
        """A bar chart of `count_by`."""
        from tilery.render.figures.chart import chart_diagram

        statistic = self._statistic(by)
        name = statistic if isinstance(statistic, str) else f"copies of {by.strip()}"
        counts = self.count_by(by, up_to_symmetry=up_to_symmetry)
        return chart_diagram(counts, name, "tilings up to symmetry" if up_to_symmetry else "tilings")

    def _statistic(self, name: str) -> Statistic:
        if (key := str(name).strip().lower()) in ("walls", "regions"):
            return key
        if piece := parse_piece(key):
            return canonical(piece, self._rule.orient)
        raise InputError(f"cannot count by {name!r}: choose walls, regions, or the name of one piece")

    def estimate(self, by: str | None = None) -> Estimate:
        """The `states`, `memory`, `disk` (bytes) and `seconds` that `count`, or `count_by`, should need."""
        statistic = None if by is None else self._statistic(by)
        return engine.estimate(self._board, self._rule, self._resources, statistic)

    @property
    def _table(self) -> Table:
        """The table, for work that needs at least one tiling."""
        if not self._open():
            raise draw.no_tiling(self._board, self._why_empty)
        assert self._opened is not None
        return self._opened

    def _open(self) -> int:
        """The count, by way of the table that ranking needs."""
        if self._why_empty:
            return 0
        if self._opened is None:
            self._opened = engine.open_table(self._board, self._rule, self._resources)
        return self._opened.count

    # Sampling

    def sample(
        self,
        seed: Seed = None,
        *,
        approximate: bool = False,
        sweeps: int | None = None,
        no_table: bool = False,
    ) -> Tiling:
        """One uniform random tiling. `seed` is an int or a NumPy Generator; by default it is fresh.

        `approximate` draws from a Markov chain run for `sweeps` sweeps, which needs no table. `no_table`
        draws dominoes or T-tetrominoes exactly without one, and so with no rank.
        """
        return next(self.samples(1, seed, approximate=approximate, sweeps=sweeps, no_table=no_table))

    def samples(
        self,
        n: int,
        seed: Seed = None,
        *,
        approximate: bool = False,
        sweeps: int | None = None,
        no_table: bool = False,
    ) -> Iterator[Tiling]:
        """`n` independent samples. The k-th one of a seed is the same for every `n`."""
        return self._tilings(self._sample_batches(n, seed, approximate, sweeps, no_table))

    def sample_array(
        self,
        n: int,
        seed: Seed = None,
        *,
        approximate: bool = False,
        sweeps: int | None = None,
        no_table: bool = False,
    ) -> Labels:
        """The same samples as one (n, rows, cols) array of region numbers."""
        n = whole_number(n, "the number of samples", least=0)
        return self._array(self._sample_batches(n, seed, approximate, sweeps, no_table), n)

    def _sample_batches(
        self, n: int, seed: Seed, approximate: bool, sweeps: int | None, no_table: bool = False
    ) -> Iterator[Batch]:
        n = whole_number(n, "the number of samples", least=0)
        draws = draw.draw_tilings(
            self._board, self._rule, self._resources, seed, approximate, sweeps, self._opened, no_table
        )
        if isinstance(draws, draw.ExactDraws):
            self._opened = draws.table
        return draws.batches(n)

    # Listing

    def enumerate(
        self, start: int = 0, *, limit: int | None = None, up_to_symmetry: bool = False
    ) -> Iterator[Tiling]:
        """At most `limit` tilings in rank order, from rank `start`.

        `up_to_symmetry` keeps only the first of each class of turned and flipped copies.
        """
        return self._tilings(self._listed_batches(start, limit, up_to_symmetry))

    def enumerate_array(
        self, start: int = 0, *, limit: int | None = None, up_to_symmetry: bool = False
    ) -> Labels:
        """The same tilings as one (n, rows, cols) array."""
        if up_to_symmetry:
            parts = [batch.labels for batch in self._listed_batches(start, limit, True)]
            return np.concatenate([self._new_array(0), *parts])
        start, stop = self._span(start, limit)
        self._check_room(stop - start)
        return self._table.run(start, stop - start) if stop > start else self._new_array(0)

    def _span(self, start: int, limit: int | None) -> tuple[int, int]:
        start = whole_number(start, "the first rank", least=0)
        limit = None if limit is None else whole_number(limit, "the limit", least=0)
        count = self._open()
        if start > count:
            raise self._no_rank(start)
        return start, count if limit is None else min(count, start + limit)

    def _listed_batches(self, start: int, limit: int | None, up_to_symmetry: bool) -> Iterator[Batch]:
        start, stop = self._span(start, limit)
        if start == stop:
            return iter(())
        if up_to_symmetry:
            return listing.representatives(self._table, self._board, self._rule, start, limit)
        return listing.runs(self._table, self._board, start, stop)

    def __iter__(self) -> Iterator[Tiling]:
        return self.enumerate()

    # Ranking

    def unrank(self, rank: int) -> Tiling:
        """The tiling at `rank`, counted from 0."""
        return next(self._tilings([self._unranked([rank])]))

    def unrank_array(self, ranks: Iterable[int]) -> Labels:
        """The tilings at `ranks` as one (n, rows, cols) array."""
        return self._unranked(ranks).labels

    def _unranked(self, given: Iterable[int]) -> Batch:
        ranks = [whole_number(rank, "a rank", least=0) for rank in given]
        if not ranks:
            return Batch(self._new_array(0), ranks)
        if max(ranks) >= self._table.count:
            raise self._no_rank(max(ranks))
        return Batch(self._table.unrank(ranks), ranks)

    def __getitem__(self, rank: SupportsIndex) -> Tiling:
        """The tiling at `rank`; negative ranks count from the end."""
        if not isinstance(rank, SupportsIndex):
            raise TypeError(
                "a family is indexed by one rank; for a run of ranks use enumerate(start, limit=n)"
            )
        index, count = rank.__index__(), self._open()
        if not -count <= index < count:
            raise self._no_rank(index)
        return self.unrank(index % count)

    def _no_rank(self, rank: int) -> TileryError:
        count = self._open()
        ranks = f"the ranks run from 0 to {_brief(count - 1)}" if count else "the family has no tilings"
        return RankError(f"there is no rank {_brief(rank)}: {ranks}")

    def rank(self, tiling: Tiling | ArrayLike) -> int:
        """The place of `tiling` in the order. For one outside the family, the error says what is wrong."""
        return self.ranks([tiling])[0]

    def ranks(self, tilings: Iterable[Tiling | ArrayLike]) -> list[int]:
        """The rank of each of several tilings, or of each grid of an (n, rows, cols) array."""
        batches = list(stacked(batches_of(tilings, self._board.wrap)))
        total, checked = sum(len(batch.labels) for batch in batches), 0
        for batch in batches:
            self._check_members(batch, None if total == 1 else checked + 1)
            checked += len(batch.labels)
        return [rank for batch in batches for rank in self._table.rank(batch.labels)]

    def _check_members(self, batch: Batch, first: int | None) -> None:
        """Refuse the first tiling that is outside the family. They are numbered from `first`, if at all."""
        labels, wrap = batch.labels, self._board.wrap
        for part in slices(labels):
            some = labels[part]
            outside = np.ones(len(some), dtype=bool)
            if some.shape[1:] == self.shape:
                outside = ((some >= 0) != self.mask).any(axis=(1, 2)) | breaking(
                    some, self._board, self._rule
                )
                if batch.traits.wrap not in (None, wrap):
                    outside |= (components(some, wrap) != some).any(axis=(1, 2))
            for index in (part.start + np.flatnonzero(outside)[:1]).tolist():
                tiling = next(tilings_of(Batch(labels[index : index + 1], traits=batch.traits)))
                name = "the tiling" if first is None else f"tiling {first + index}"
                raise OutsideError(f"{name} is not in the family: {self._violation(tiling)}")

    def _violation(self, tiling: Tiling) -> str | None:
        if tiling.shape != self.shape:
            return f"it is {tiling.shape[0]}x{tiling.shape[1]}, but the board is {self._board}"
        if not np.array_equal(tiling.regions >= 0, self.mask):
            return "its holes are not those of the board"
        if tiling.wrap not in (None, self._board.wrap) and disconnected(tiling.regions, self._board.wrap):
            return f"a region goes on across the rim of a {tiling.wrap}, but the board is {self._board}"
        return violation(tiling.regions, self._board, self._rule)

    def __contains__(self, tiling: object) -> bool:
        """Whether `tiling` keeps the rule. This needs no table."""
        try:
            return self._violation(Tiling(tiling, wrap=self._board.wrap)) is None  # type: ignore[arg-type]
        except InputError:
            return False

    # Walls

    def wall_counts(self) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
        """How many tilings have a wall to the right of each cell, and how many below it.

        The arrays hold Python ints and have shapes (rows, cols - 1) and (rows - 1, cols).
        """
        return self._table.wall_counts()

    def wall_chances(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The same as shares of all tilings, each rounded once from the exact fraction."""
        right, below = self.wall_counts()
        return (right / self.count).astype(float), (below / self.count).astype(float)

    def heat_map(self) -> Diagram:
        """A picture of `wall_chances`."""
        from tilery.render.figures.heat import heat_diagram

        right, below = self.wall_counts()
        return heat_diagram(right, below, self.count, self._board, self._rule.givens)

    # Plumbing

    def _tilings(self, batches: Iterable[Batch]) -> Iterator[Tiling]:
        return (tiling for batch in self._with_traits(batches) for tiling in tilings_of(batch))

    def _with_traits(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        traits = Traits.of(self._board, self._rule)
        return (replace(batch, traits=traits) for batch in batches)

    def _check_room(self, n: int) -> None:
        listing.check_room(n, self._board, self._resources)

    def _new_array(self, n: int) -> Labels:
        self._check_room(n)
        return np.empty((n, *self.shape), self._board.label_type)

    def _array(self, batches: Iterable[Batch], n: int) -> Labels:
        array, filled = self._new_array(n), 0
        for batch in batches:
            array[filled : filled + len(batch.labels)] = batch.labels
            filled += len(batch.labels)
        return array

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Family):
            return NotImplemented
        return (self._board, self._rule) == (other._board, other._rule)

    def __hash__(self) -> int:
        return hash((self._board, self._rule))

    def __reduce__(self) -> tuple[object, ...]:
        # The table is opened again where it is needed, and a caller's `progress` function stays behind.
        return Family, (self._board, self._rule, replace(self._resources, reporter=Reporter()))

    def __repr__(self) -> str:
        return f"<Family of {self._description}>"

    @property
    def _description(self) -> str:
        return self._rule.describe(self._board)

    def _repr_html_(self) -> str:
        """The first few tilings, unless showing them would start a long build."""
        from tilery.render.display import preview_html

        if self._opened is None and self._board.area > PREVIEW_CELLS or self._board.area > 2500:
            return preview_html(f"The {self._description}", [])
        figures = [tiling._figure() for tiling in self.enumerate(limit=PREVIEW_TILINGS)]
        return preview_html(f"{_brief(self.count)} {self._description}", figures)


class RankError(TileryError, IndexError):
    """A rank past the end of a family."""


class OutsideError(TileryError, ValueError):
    """A well-formed tiling that is not in the family."""


def _brief(number: int) -> str:
    text = decimal(number)
    return text if len(text) <= 60 else f"{text[:20]}...{text[-20:]} ({len(text):,} digits)"
