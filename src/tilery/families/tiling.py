"""One tiling, a stream of them, and how one is made from what a caller gives."""

import json
import re
import shutil
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from tilery.families.options import LATTICE
from tilery.formats.boards import GraphLike
from tilery.formats.box_writers import text_drawing
from tilery.formats.graphs import parse_graph
from tilery.formats.tiling_writers import TILING_FORMATS, spell_json, spell_lines, spell_spaced, write_tilings
from tilery.model.batch import Batch, Traits
from tilery.model.board import WRAPS, Board, Geometry, Labels, lattice_of
from tilery.model.errors import InputError, LimitError
from tilery.model.figure import Figure
from tilery.model.givens import Givens
from tilery.model.graph import Graph
from tilery.model.labels import region_sizes
from tilery.model.lattices import SQUARE
from tilery.model.numbers import whole_number
from tilery.model.options import one_of
from tilery.model.pieces import check_named, piece_name
from tilery.model.weights import CellValues, region_totals
from tilery.saving.output import Output
from tilery.saving.picture import Diagram, Picture
from tilery.saving.stream import Stream
from tilery.saving.subjects import ANY_PICTURE, FILLED_FIGURES, PICTURE_FORMATS, Subject
from tilery.system.files import PathLike, atomic_write, is_replaced

if TYPE_CHECKING:
    from tilery.formats.tiling_readers import Asked


class Tiling(Picture):
    """A board cut into connected regions. Tilings are immutable, and equal when their regions are.

    `regions` is rows of integers (negative in holes), rows of letters, or text such as `"AAB/ACB"`. With a
    `wrap`, "cylinder" or "torus", a region may go on across the rim. A `lattice` says what the cells are.
    With a `graph`, `regions` has one label for each node, or is a dict from node to label.
    """

    __slots__ = ("_exact", "_labels", "_rank", "_traits")

    def __init__(
        self,
        regions: "ArrayLike | Mapping[Any, Any] | Tiling",
        *,
        rank: int | None = None,
        exact: bool = True,
        numbered: bool = False,
        wrap: str | None = None,
        lattice: str | None = None,
        graph: GraphLike | PathLike | None = None,
    ) -> None:
        rank = None if rank is None else whole_number(rank, "the rank", least=0)
        wrap = None if wrap is None else one_of(wrap, "wrap", WRAPS)
        batch = batch_of(regions, asked_for(wrap, LATTICE.read(lattice, "lattice"), graph))
        self._fill(batch.labels[0], rank, bool(exact), replace(batch.traits, numbered=bool(numbered)))

    def _fill(self, labels: Labels, rank: int | None, exact: bool, traits: Traits) -> Self:
        self._labels = labels.copy()  # A view would keep its whole batch alive.
        self._labels.flags.writeable = False
        self._rank, self._exact, self._traits = rank, exact, traits
        return self

    @property
    def regions(self) -> Labels:
        """A read-only (rows, cols) array: regions numbered from 0 in reading order, -1 in holes.

        On a graph it is flat, in the order of the nodes.
        """
        return self._labels[0] if isinstance(self._traits.geometry, Graph) else self._labels.view()

    @property
    def assignment(self) -> dict[Hashable, int]:
        """The region of each node of a graph, or of each (row, column)."""
        if isinstance(graph := self._traits.geometry, Graph):
            return dict(zip(graph.nodes, self.regions.tolist(), strict=True))
        return {cell: int(region) for cell, region in np.ndenumerate(self._labels) if region >= 0}

    @property
    def shape(self) -> tuple[int, ...]:
        return self.regions.shape

    @property
    def sizes(self) -> list[int]:
        """The number of cells in each region, or the sum of their weights if its family has weights."""
        return region_totals(self._labels, self._traits.weights)

    @property
    def numbers(self) -> NDArray[np.intp]:
        """For each cell the size of its region, as in a Fillomino solution; 0 in holes."""
        return region_sizes(self._labels).reshape(self.shape)

    @property
    def rank(self) -> int | None:
        """Its rank in the family that it came from, when known."""
        return self._rank

    @property
    def exact(self) -> bool:
        """False if it came from an approximate draw, or from `find`."""
        return self._exact

    @property
    def numbered(self) -> bool:
        """Whether drawings show `numbers` in the cells, as they do for Fillomino."""
        return self._traits.numbered

    @property
    def wrap(self) -> str | None:
        """`"cylinder"` or `"torus"` if opposite sides of its board meet, and otherwise None."""
        return self._traits.wrap

    @property
    def lattice(self) -> str:
        """The name of its lattice, or `"graph"`."""
        return self._traits.geometry.name

    @property
    def pieces(self) -> list[str] | None:
        """The name of the piece that each region is, if it came from a rule of pieces; otherwise None."""
        return self._traits.pieces(self._labels)

    @property
    def line(self) -> str:
        """The tiling on one line, such as `AAB/ACB`."""
        return spell_lines(self._labels[None]).decode()[:-1]

    def as_json(self) -> dict[str, object]:
        """The object that `--format jsonl` writes."""
        return dict(json.loads(spell_json(self._batch())))

    def cut(self, rows_done: int) -> Diagram:
        """A picture of the top `rows_done` rows, with the slice state that they leave."""
        from tilery.render.figures.states import draw_cut

        if self._traits.geometry is not SQUARE:
            raise InputError(
                "a cut shows the slice states of the square lattice, which this tiling is not on"
            )
        return Diagram(lambda: draw_cut(self._labels, rows_done, self.wrap), Subject("a cut", ANY_PICTURE))

    def _content(self) -> "TilingStream":
        return TilingStream.of([self._batch()])

    def _batch(self) -> Batch:
        ranks = None if self._rank is None else [self._rank]
        return Batch(self._labels[None], ranks, self._exact, self._traits)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.regions, dtype) if copy else np.asarray(self.regions, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tiling):
            return NotImplemented
        return np.array_equal(self._labels, other._labels) and self._traits.geometry == other._traits.geometry

    def __hash__(self) -> int:
        return hash((self.shape, self._labels.astype(np.int32).tobytes()))

    def __reduce__(self) -> tuple[object, ...]:
        more = self.wrap, self._traits.givens, self.pieces, self._traits.geometry, self._traits.weights
        return _trusted, (self._labels, self._rank, self._exact, self.numbered, *more)

    def __str__(self) -> str:
        if self._traits.geometry is not SQUARE:
            return spell_spaced(self._batch()).decode()[1:-1]
        return text_drawing(next(self._batch().figures()))

    def __repr__(self) -> str:
        if self._labels.size > 1000 or self.regions.ndim == 1:
            board = "x".join(map(str, self.shape)) + " nodes" * (self.regions.ndim == 1)
            return f"<Tiling of {board} in {len(self.sizes)} regions>"
        wrap, lattice = f", wrap={self.wrap!r}", f", lattice={self.lattice!r}"
        return f"Tiling({self.line!r}{wrap * bool(self.wrap)}{lattice * (self.lattice != 'square')})"


class Batches(NamedTuple):
    """What the long work behind a stream of tilings gives."""

    batches: Iterable[Batch]
    total: int | None  # the number of tilings in them, if it is known
    least: int = 0  # how many there are at least, if it is not
    find_total: Callable[[], int] | None = None  # which is further long work


class TilingStream(Stream[Tiling]):
    """An iterator of tilings. It is saved batch by batch, which is much faster than saving a list of them."""

    formats: Sequence[str] = (*TILING_FORMATS, *PICTURE_FORMATS)
    features = FILLED_FIGURES | {"ranks", "pieces", "cut"}

    def __init__(
        self,
        start: Callable[[], Batches],
        least: int,
        traits: Traits,
        board: Board | None = None,
        ranked: Callable[[], bool] = lambda: True,
        threads: int = 1,
    ) -> None:
        """Tilings of one `board` get these `traits`. For others, they say whether any may be numbered."""
        self._board, self._traits, self._ranked, self._threads = board, traits, ranked, threads
        super().__init__(start, least)

    @classmethod
    def of(cls, batches: Sequence[Batch]) -> Self:
        """The stream of tilings that are at hand."""
        total = sum(len(batch.labels) for batch in batches)
        return cls(lambda: Batches(batches, total), total, Traits(any(b.traits.numbered for b in batches)))

    @property
    def _is_whole(self) -> bool:
        return self._reading is None and self._started().total != 0

    def _batches(self) -> Iterator[Batch]:
        batches = iter(self._started().batches)
        return map(partial(replace, traits=self._traits), batches) if self._board else batches

    def _items(self) -> Iterator[Tiling]:
        return chain.from_iterable(map(tilings_of, self._batches()))

    def _subject(self, output: Output) -> Subject:
        if output.is_picture:
            tolerates = frozenset({"grades", "solutions"})
            return Subject("tilings", self.features, tolerates, lettered=self._traits.numbered)
        from_file = self._board is None and output.format == "text"
        return Subject(f"the {output.format} format", tolerates=frozenset(["solutions"] * from_file))

    def _blank_figures(self) -> Sequence[Figure]:
        if self._board is None:
            return ()
        labels = np.zeros((1, self._board.rows, self._board.cols), np.int32)
        if not self._board.is_square:  # There, the holes decide how much room a figure takes.
            labels -= ~self._board.mask
        return list(Batch(labels, [0] if self._ranked() else None, traits=self._traits).figures())

    def _figures(self, output: Output) -> Iterable[Figure]:
        named = "pieces" in output.style.labels
        return (figure for batch in self._reported(output) for figure in batch.figures(named))

    def _check(self, output: Output) -> None:
        super()._check(output)
        if output.format == "letters" or "pieces" in output.style.labels:
            lattice = lattice_of(self._traits.geometry)
            if self._traits.family:
                rule = self._traits.family[1]
                check_named(piece_name(piece, rule.orient, lattice) for piece in rule.pieces)

    def _check_data(self, output: Output) -> None:
        if self._board and isinstance(output.path, str | Path) and is_replaced(path := Path(output.path)):
            free = shutil.disk_usage(path.parent).free
            if self._copies * self._board.rows * self._board.cols > free:  # A cell takes a byte at least.
                raise LimitError(f"the tilings would not fit in the {free >> 20:,} MB free for {path}")

    def _write(self, output: Output) -> None:
        # Only the long work shows how long a listing is.
        if (least := self._started().total or self._started().least) > self._copies:
            self._copies = least
            self._check_size(output)
        super()._write(output)

    def _write_data(self, output: Output) -> None:
        batches, (_, total, _, find_total) = self._reported(output), self._started()
        if output.singly:
            batches, total = (one for batch in batches for one in batch.singly()), 1
        elif output.format == "npy" and find_total:
            total = find_total()  # An array of a known length can be written as it comes.
        for some, path in output.files(batches):
            with atomic_write(path) as file:
                write_tilings(some, file, output.format, self._board, total, self._threads)

    def _reported(self, output: Output) -> Iterator[Batch]:
        """The batches, with reports of the progress if they go into a named file."""
        done, total = 0, self._started().total
        for batch in self._batches():
            yield batch
            if total and isinstance(output.path, str | Path):
                output.reporter.progress("Writing tilings", done := done + len(batch.labels), total)


def _trusted(
    labels: Labels,
    rank: int | None,
    exact: bool,
    numbered: bool,
    wrap: str | None = None,
    givens: Givens | None = None,
    pieces: list[str] | None = None,
    geometry: Geometry = SQUARE,
    weights: CellValues = (),
) -> Tiling:
    """The tiling in a pickle, whose labels are known to be connected and in order."""
    names = None if pieces is None else tuple(pieces)
    traits = Traits(numbered, wrap, givens or Givens(), names, None, geometry, weights)
    return object.__new__(Tiling)._fill(labels, rank, exact, traits)


def asked_for(wrap: str | None, lattice: Any, graph: Any) -> "Asked":
    """What the options of a reader say of the board. The `lattice` has been read."""
    from tilery.formats.tiling_readers import Asked

    if lattice and graph is not None:
        raise InputError("a graph has its own edges, so it takes no `lattice`")
    return Asked(wrap, lattice if graph is None else parse_graph(graph))


def batch_of(regions: Any, asked: "Asked") -> Batch:
    from tilery.formats import tiling_readers as readers

    if isinstance(regions, Tiling):
        own = regions._traits
        if asked.wrap in (None, own.wrap) and asked.geometry in (None, own.geometry):
            return regions._batch()
        asked = readers.Asked(asked.wrap or own.wrap, asked.geometry or own.geometry)
    if isinstance(graph := asked.geometry, Graph) and isinstance(regions, Mapping):
        for node in (
            node for node in (*graph.nodes, *regions) if node not in regions or node not in graph.indices
        ):
            fault = "has no region" if node in graph.indices else "is not one of the nodes"
            raise InputError(f"{node!r:.60} {fault}")
        numbers: dict[Hashable, int] = {}
        regions = [numbers.setdefault(regions[node], len(numbers)) for node in graph.nodes]
    if isinstance(regions, list | tuple) and regions:
        if all(isinstance(row, str) for row in regions):
            regions = ("," if asked.is_graph else "/").join(map(str, regions)) + "/"
        elif all(isinstance(row, list | tuple) and all(isinstance(x, str) for x in row) for row in regions):
            regions = "/".join(",".join(row) for row in regions) + "/"
    if not isinstance(regions, str):
        return Batch(readers.checked_labels(regions, asked), traits=asked.traits)
    one_row = re.fullmatch(r"[^\n\r/{\[]+", regions)  # Only in a file does one row need a closing slash.
    batches = readers.parse_tilings(regions + "/" * bool(one_row), asked)
    if (count := sum(len(batch.labels) for batch in batches)) > 1:
        raise InputError(f"the text holds {count} tilings, not one: use parse_tilings")
    return batches[0]


def tilings_of(batch: Batch) -> Iterator[Tiling]:
    for labels, rank in batch.ranked():
        yield object.__new__(Tiling)._fill(labels, rank, batch.exact, batch.traits)
