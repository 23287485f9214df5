"""A family: all the tilings of one board under one rule."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilery.counting import engine
from tilery.counting.walk.table import Table
from tilery.families.heat_map import HeatMap, named_edges, walls_by_side
from tilery.families.options import (
    Count,
    DrawOptions,
    DrawSeed,
    FamilyOptions,
    UpToSymmetry,
    UpToTurns,
    approximate_notice,
    class_maps,
    narrowed,
    on_board,
    rule_of,
)
from tilery.families.reading import batches_of
from tilery.families.statistics import By, parse_statistics
from tilery.families.tiling import Batches, Tiling, TilingStream, tilings_of
from tilery.formats.boards import BoardLike, parse_board
from tilery.model.batch import Batch, Traits, slices, stacked
from tilery.model.board import Board, Labels
from tilery.model.check import Violation, broken_givens, check_fit, first_violation
from tilery.model.empty import no_tiling, why_empty
from tilery.model.errors import InputError, LimitError, NoStartError, TileryError
from tilery.model.labels import components
from tilery.model.numbers import decimal, whole_number
from tilery.model.options import SECONDS, Option, number, read_options
from tilery.model.rule import Rule, Statistic
from tilery.sampler import draw, listing
from tilery.saving.output import Output
from tilery.saving.picture import Diagram, Draw
from tilery.saving.subjects import ANY_PICTURE, Subject
from tilery.system.budget import Estimate
from tilery.system.callers import public_call, public_calls
from tilery.system.resources import Reporter, Resources, make_resources

Start = Annotated[int, Option("Listing", replace(number(0), placeholder="RANK"), "Begin at this rank.", 0)]
Limit = Annotated[int | None, Option("Listing", number(0), "Stop after this many tilings.")]
FIND_SECONDS = 60
FindTimeout = Annotated[
    float, Option("Work", SECONDS, "Give up after searching for so long; inf for never.", FIND_SECONDS)
]

PREVIEW_TILINGS = 12
PREVIEW_CELLS, PREVIEW_STATES = 2500, 1_000_000  # A table within these is built in about half a second.


@public_call
def tilings(board: BoardLike, cols: int | None = None, /, **options: Unpack[FamilyOptions]) -> "Family":
    """The family of all tilings of a board under a rule. No work is done until a result is asked for.

    The board is rows and columns, the side of a square, `"9x9"`, a name such as `"aztec:4"`, a file or
    a drawing in `#` and `.`, a boolean mask, or a NetworkX graph. The manual describes each option.

    >>> tilings(6, 10, pieces="pentominoes", once=True).count
    9356
    """
    settings = read_options(FamilyOptions, options)
    shape = parse_board(board, cols, settings.lattice)
    shape = replace(shape, wrap=settings.wrap or shape.wrap)
    rule = rule_of(settings, shape.geometry, by_weight=settings.weights is not None)
    return Family(shape, on_board(rule, shape, settings), make_resources(settings))


def ranks_in(runs: list[tuple["Family", Batch]], numbered: bool) -> list[int]:
    """The ranks of each batch in its family. Every tiling is checked before any table is built."""
    checked = 0
    for family, batch in runs:
        for part in slices(batch.labels):
            if found := family._first_outside(batch.labels[part], batch.traits):
                name = f"tiling {checked + part.start + found[0] + 1}" if numbered else "the tiling"
                raise OutsideError(f"{name} is not in the family: {found[1]}")
        checked += len(batch.labels)
    return [rank for family, batch in runs for rank in family._table.rank(batch.labels)]


@public_calls
class Family:
    """All the tilings of a board under a rule, in a fixed order. Make one with `tilings`.

    There is no `len`, because counts outgrow it: use `count`.
    """

    def __init__(self, board: Board, rule: Rule, resources: Resources) -> None:
        check_fit(board, rule)
        self._board, self._rule, self._resources = board, rule, resources
        self._why_empty = why_empty(board, rule)
        self._count: int | None = 0 if self._why_empty else None
        self._opened: Table | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        """The rows and columns of the board. For a graph, it holds only the number of nodes."""
        return self._board.shape

    @property
    def mask(self) -> NDArray[np.bool_]:
        """True on the board's cells, false in its holes."""
        return self._board.mask.reshape(self.shape)

    @property
    def edges(self) -> list[tuple[Any, Any]]:
        """Each two neighbours, as a pair of (row, column) or of nodes."""
        return named_edges(self._board)

    def where(self, **options: Unpack[FamilyOptions]) -> "Family":
        """The narrower family of the tilings that also keep these options, which are those of `tilings`.

        >>> tilings(5, 5, size=5).where(wall=((1, 2), (1, 3)), no_wall=((1, 2), (2, 2))).count
        1106
        """
        settings = read_options(FamilyOptions, options)
        work = vars(make_resources(settings))
        changed = {name: work[name] for name in work if {"reporter": "progress"}.get(name, name) in options}
        rule = narrowed(self._board, self._rule, settings)
        return Family(self._board, rule, replace(self._resources, **changed))

    # Counting

    @property
    def count(self) -> int:
        """The exact number of tilings."""
        if self._opened is not None:
            return self._opened.count
        if self._count is None:
            with self._advising_find(bool(self._rule.pieces)):
                self._count = engine.count(self._board, self._rule, self._resources)
        return self._count

    @property
    def why_empty(self) -> str | None:
        """Why there is no tiling, where that is plain without counting. None proves nothing.

        >>> tilings(5, 5, size=4).why_empty
        '25 is no multiple of 4'
        """
        return self._why_empty

    def count_up_to_symmetry(self) -> int:
        """The number of tilings when turned and flipped copies count as one."""
        return self.count_by((), up_to_symmetry=True).get((), 0)

    def count_up_to_turns(self) -> int:
        """The number of tilings when turned copies count as one, and flipped ones do not."""
        return self.count_by((), up_to_turns=True).get((), 0)

    def count_by(
        self, by: By, *, up_to_symmetry: UpToSymmetry = False, up_to_turns: UpToTurns = False
    ) -> dict[Any, int]:
        """The number of tilings for each number of `"walls"`, `"regions"`, `"seats"` or copies of a piece.

        Only the values that occur are listed, in rising order. For several statistics, in a list or separated
        by commas, each key is a tuple of their values.

        >>> tilings(5, 5, size=5).count_by("walls")
        {16: 170, 17: 296, 18: 1164, 19: 1432, 20: 944}
        >>> tilings(2, 2).count_by("walls,regions")
        {(0, 1): 1, (2, 2): 6, (3, 3): 4, (4, 4): 1}
        """
        statistics = self._statistics(by)
        up_to = class_maps(up_to_symmetry, up_to_turns, self._board.geometry)
        with self._advising_find(bool(self._rule.pieces) and not statistics):
            counts = engine.count_by(self._board, self._rule, self._resources, tuple(statistics), up_to)
        bare = isinstance(by, str) and len(statistics) == 1
        return {values[0] if bare else values: count for values, count in counts.items()}

    def chart(
        self, by: By, *, up_to_symmetry: UpToSymmetry = False, up_to_turns: UpToTurns = False
    ) -> Diagram:
        """A bar chart of `count_by`, for one statistic."""
        from tilery.render.figures.chart import draw_chart

        if len(statistics := self._statistics(by)) != 1:
            raise InputError("a chart shows one statistic: for several, write a .txt, .csv or .json file")
        [(statistic, name)] = statistics.items()
        things = "tilings" + " up to symmetry" * up_to_symmetry + " up to turns" * up_to_turns

        def start() -> Draw:
            counts = self.count_by(name, up_to_symmetry=up_to_symmetry, up_to_turns=up_to_turns)
            return draw_chart(
                counts, statistic if isinstance(statistic, str) else f"copies of {name}", things
            )

        return Diagram(start, Subject("a chart", ANY_PICTURE), draw_chart({0: 1}, ""))

    def estimate(self, by: str | Iterable[str] | None = None) -> Estimate:
        """The `states`, `memory`, `disk` (bytes) and `seconds` that `count`, or `count_by`, should need."""
        statistics = () if by is None else tuple(self._statistics(by))
        return engine.estimate(self._board, self._rule, self._resources, statistics)

    def _statistics(self, by: object) -> dict[Statistic, str]:
        return parse_statistics(by, self._rule.orient, self._board.geometry)

    @property
    def _table(self) -> Table:
        """The table, for work that needs at least one tiling."""
        if not self._open() or self._opened is None:
            raise no_tiling(self._board, self._why_empty)
        return self._opened

    def _open(self) -> int:
        """Open the table, unless the family is plainly empty, and return the count."""
        if self._opened is None and not self._why_empty:
            self._opened = engine.open_table(self._board, self._rule, self._resources)
        return self.count

    # Sampling

    def sample(self, seed: DrawSeed = None, **options: Unpack[DrawOptions]) -> Tiling:
        """One uniform random tiling. `seed` is an int or a NumPy Generator; by default it is fresh."""
        return next(self.samples(1, seed, **options))

    def samples(self, n: Count, seed: DrawSeed = None, **options: Unpack[DrawOptions]) -> TilingStream:
        """`n` independent samples. The k-th one of a seed is the same for every `n`."""
        how, board, rule = read_options(DrawOptions, options), self._board, self._rule

        def start() -> Batches:
            with self._advising_find():
                draws = draw.draw_tilings(
                    board,
                    rule,
                    self._resources,
                    seed,
                    how.approximate,
                    how.sweeps,
                    self._opened,
                    how.no_table,
                )
            if isinstance(draws, draw.ExactDraws):
                self._opened = draws.table
            if how.approximate:
                self._resources.reporter.notice(approximate_notice("the samples", how.sweeps))
            return Batches(draws.batches(n), n)

        def ranked() -> bool:
            has_table = self._opened is not None and not how.no_table
            return not how.approximate and (has_table or not draw.coupling_method(board, rule, how.no_table))

        return self._stream(start, n, ranked)

    def sample_array(self, n: Count, seed: DrawSeed = None, **options: Unpack[DrawOptions]) -> Labels:
        """The tilings of `samples` as one (n, rows, cols) array of region numbers."""
        batches = self.samples(n, seed, **options)._started().batches
        array, filled = self._new_array(n), 0
        for batch in batches:
            array[filled : filled + len(batch.labels)] = batch.labels
            filled += len(batch.labels)
        return self._shown(array)

    @property
    def option_without_table(self) -> str | None:
        """Which of `"no_table"` and `"approximate"` should draw this family, or None if neither is likely to.

        The chain's trial has the last word either way.

        >>> tilings(30, 30, size=2).option_without_table
        'no_table'
        """
        return draw.option_without_table(self._board, self._rule)

    def keeps_givens(self, grids: ArrayLike) -> NDArray[np.bool_]:
        """Which tilings of an (n, rows, cols) array keep the givens. The rest of the rule is not checked.

        Of uniform samples of the family without givens, those that keep them are uniform samples of this one.

        >>> every = tilings(2, 2, size=2).enumerate_array()
        >>> int(tilings(2, 2, size=2, wall="r1c1-r1c2").keeps_givens(every).sum())
        1
        """
        labels, givens = np.asarray(grids), self._rule.givens
        if labels.shape[1:] != self.shape:
            raise InputError(f"the array has shape {labels.shape}, but the board is {self._board}")
        labels = labels.reshape(len(labels), self._board.rows, self._board.cols)
        broken = [broken_givens(labels, [*givens.walls], True), broken_givens(labels, [*givens.open], False)]
        return np.logical_not(np.hstack(broken).any(axis=1))

    # Finding

    def find(self, seed: DrawSeed = None, *, timeout: FindTimeout = FIND_SECONDS) -> Tiling:
        """Some tiling, from a search that needs no table and makes no claim to be uniform.

        It raises `NoTilingError` if it proves that there is none, and `LimitError` if the time runs out.

        >>> len(tilings(15, 15, pieces="Y5").find(seed=1).sizes)
        45
        """
        return next(self.find_many(1, seed, timeout=timeout))

    def find_many(
        self, n: Count, seed: DrawSeed = None, *, timeout: FindTimeout = FIND_SECONDS
    ) -> TilingStream:
        """`n` different tilings, or all if there are fewer. The k-th of a seed is the same for any `n`."""
        from tilery.sampler.search.finder import Finder

        def start() -> Batches:
            finder = Finder(self._board, self._rule, self._resources, seed, timeout)
            return Batches(finder.batches(n), n if n <= 1 else None)

        return self._stream(start, min(n, 1), lambda: False)

    @contextmanager
    def _advising_find(self, helps: bool = True) -> Iterator[None]:
        """Add to a refusal that a search can still give tilings, if that `helps` the one who asked."""
        try:
            yield
        except (LimitError, NoStartError) as error:
            if not helps:
                raise
            gap = " " if "\n" in str(error) else "\n"
            raise type(error)(f"{error}{gap}For just some tiling, use `find`.") from None

    # Listing

    def enumerate(
        self,
        start: Start = 0,
        *,
        limit: Limit = None,
        up_to_symmetry: UpToSymmetry = False,
        up_to_turns: UpToTurns = False,
    ) -> TilingStream:
        """At most `limit` tilings in rank order, from rank `start`.

        `up_to_symmetry` and `up_to_turns` keep only the first tiling of each class.
        """
        up_to = class_maps(up_to_symmetry, up_to_turns, self._board.geometry)
        return self._stream(partial(self._listed, start, limit, up_to), int(limit != 0))

    def enumerate_array(
        self,
        start: Start = 0,
        *,
        limit: Limit = None,
        up_to_symmetry: UpToSymmetry = False,
        up_to_turns: UpToTurns = False,
    ) -> Labels:
        """The tilings of `enumerate` as one (n, rows, cols) array."""
        listed = self._listed(start, limit, class_maps(up_to_symmetry, up_to_turns, self._board.geometry))
        if not listed.total:
            return self._shown(
                np.concatenate([self._new_array(0), *(batch.labels for batch in listed.batches)])
            )
        listing.check_room(listed.total, self._board, self._resources)
        return self._shown(self._table.run(start, listed.total))

    def _listed(self, start: int, limit: int | None, up_to: tuple[str, ...]) -> Batches:
        with self._advising_find():
            count = self._open()
        if start > count:
            raise self._no_rank(start)
        stop = count if limit is None else min(count, start + limit)
        if start == stop:
            return Batches((), 0)
        if not up_to:
            return Batches(listing.runs(self._table, self._board, start, stop), stop - start)
        batches = listing.representatives(self._table, self._board, self._rule, up_to, start, limit)
        if start > 0:
            return Batches(batches, None)
        classes = partial(engine.count, self._board, self._rule, self._resources, up_to)
        # A class has at most one tiling for each map.
        return Batches(batches, None, stop // len(up_to), classes if limit is None else None)

    def __iter__(self) -> Iterator[Tiling]:
        return iter(self.enumerate())

    # Ranking

    def unrank(self, rank: int) -> Tiling:
        """The tiling at `rank`, counted from 0."""
        return next(tilings_of(replace(self._unranked([rank]), traits=Traits.of(self._board, self._rule))))

    def unrank_many(self, ranks: Iterable[int]) -> TilingStream:
        """The tilings at `ranks`."""
        some = list(ranks)
        return self._stream(lambda: Batches([self._unranked(some)] if some else [], len(some)), len(some))

    def unrank_array(self, ranks: Iterable[int]) -> Labels:
        """The tilings at `ranks` as one (n, rows, cols) array."""
        return self._shown(self._unranked(ranks).labels)

    def _unranked(self, given: Iterable[int]) -> Batch:
        ranks = [whole_number(rank, "a rank", least=0) for rank in given]
        if not ranks:
            return Batch(self._new_array(0), ranks)
        if max(ranks) >= self._table.count:
            raise self._no_rank(max(ranks))
        return Batch(self._table.unrank(ranks), ranks)

    def __getitem__(self, rank: SupportsIndex) -> Tiling:
        """The tiling at `rank`; negative ranks count from the end."""
        if not hasattr(rank, "__index__"):
            raise TypeError("a family is indexed by one rank; for several, use enumerate(start, limit=n)")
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
        batches = list(stacked(batches_of(tilings, self._board)))
        return ranks_in([(self, batch) for batch in batches], sum(len(batch.labels) for batch in batches) > 1)

    def _first_outside(self, labels: Labels, traits: Traits) -> Violation | None:
        """The first of a batch of tilings with these `traits` that is not in the family, and why."""
        board, wrap = self._board, traits.wrap
        if labels.shape[1:] != (board.rows, board.cols):
            return 0, f"it is {labels.shape[1]}x{labels.shape[2]}, but the board is {board}"
        misfits = {"its holes are not those of the board": (labels >= 0) != board.mask}
        if traits.geometry != board.geometry:
            misfits[f"a region is not connected on {board}"] = (
                components(labels, board.wrap, board.geometry) != labels
            )
        elif wrap not in (None, board.wrap):
            reason = f"a region goes on across the rim of a {wrap}, but the board is {board}"
            misfits[reason] = components(labels, board.wrap, board.geometry) != labels
        found = [(int(wrong.argmax()) // wrong[0].size, why) for why, wrong in misfits.items() if wrong.any()]
        if violation := first_violation(labels, board, self._rule):
            found.append(violation)
        return min(found, key=lambda violation: violation[0], default=None)

    def __contains__(self, tiling: object) -> bool:
        """Whether `tiling` keeps the rule. This needs no table."""
        try:
            [batch] = batches_of([tiling], self._board)
            return self._first_outside(batch.labels, batch.traits) is None
        except InputError:
            return False

    # Walls

    def walls_by_edge(self) -> dict[tuple[Any, Any], int]:
        """How many tilings have a wall at each of the `edges`.

        >>> tilings(2, 2, size=2, lattice="hex").walls_by_edge()[(0, 1), (1, 0)]
        2
        """
        return dict(zip(self.edges, self._table.wall_counts(), strict=True))

    def wall_counts(self) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
        """How many tilings have a wall to the right of each cell, and how many below it.

        The arrays hold Python ints and have shapes (rows, cols - 1) and (rows - 1, cols).
        """
        if not self._board.is_square:
            raise InputError(f"the edges of {self._board} do not run right and down: use walls_by_edge()")
        return walls_by_side(self._board, self._table.wall_counts(), self.count)

    def wall_chances(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The `wall_counts` as shares of all tilings, each rounded once from the exact fraction."""
        right, below = self.wall_counts()
        return (right / self.count).astype(float), (below / self.count).astype(float)

    def heat_map(self) -> HeatMap:
        """The chance of a wall at each edge, to save as a picture or as numbers."""
        return HeatMap(lambda: (self._table.wall_counts(), self.count), self._board, self._rule.givens)

    # Helpers

    def _stream(
        self, start: Callable[[], Batches], least: int, ranked: Callable[[], bool] = lambda: True
    ) -> TilingStream:
        traits = Traits.of(self._board, self._rule)
        return TilingStream(start, least, traits, self._board, ranked, self._resources.threads)

    def _new_array(self, n: int) -> Labels:
        listing.check_room(n, self._board, self._resources)
        return np.empty((n, self._board.rows, self._board.cols), self._board.label_type)

    def _shown(self, labels: Labels) -> Labels:
        """A batch in the shape that users see."""
        return labels[:, 0] if self._board.graph else labels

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
        return f"<Family of {self._rule.describe(self._board)}>"

    def _repr_html_(self) -> str:
        """The count and a few tilings from all through the order, unless they would need a long build."""
        from base64 import b64encode
        from html import escape

        description = escape(self._rule.describe(self._board))
        quick = self._opened is not None or self._why_empty
        if self._board.area > PREVIEW_CELLS or not (
            quick or engine.table_is_within(self._board, self._rule, PREVIEW_STATES)
        ):
            return f"<p>The {description}</p>"
        heading = f"{_brief(self._open())} {description}"
        if not self.count or self._board.graph and not self._board.graph.positions:
            return f"<p>{heading}</p>"
        ranks = sorted({place * self.count // PREVIEW_TILINGS for place in range(PREVIEW_TILINGS)})
        Output(file := io.BytesIO(), format="png", dpi=80).write(self.unrank_many(ranks))
        source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
        return f'<p>{heading}</p><img alt="{heading}" src="{source}">'


class RankError(TileryError, IndexError):
    """A rank past the end of a family."""


class OutsideError(TileryError, ValueError):
    """A well-formed tiling that is not in the family."""


def _brief(number: int) -> str:
    text = decimal(number)
    return text if len(text) <= 60 else f"{text[:20]}...{text[-20:]} ({len(text):,} digits)"
