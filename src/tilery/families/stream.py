"""Tilings that come in batches, and the files that they are written to."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from tilery.formats.tiling_writers import TILING_FORMATS, write_tilings
from tilery.model.batch import Batch, Traits
from tilery.model.board import Board
from tilery.model.errors import LimitError
from tilery.model.figure import Figure
from tilery.saving.drawing import Item
from tilery.saving.output import Output
from tilery.saving.stream import Stream
from tilery.saving.subjects import FILLED_FIGURES, PICTURE_FORMATS, Subject
from tilery.system.files import atomic_write, is_replaced


class Batches(NamedTuple):
    """What the long work behind a stream of tilings gives."""

    batches: Iterable[Batch]
    total: int | None  # the number of tilings in them, if it is known
    least: int = 0  # how many there are at least, if it is not
    find_total: Callable[[], int] | None = None  # which is further long work


class BatchStream(Stream[Item]):
    """The part of a `TilingStream` that checks and writes files, which needs only the batches."""

    formats: Sequence[str] = (*TILING_FORMATS, *PICTURE_FORMATS)
    features = FILLED_FIGURES | {"ranks"}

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
        return self._reading is None and self._started.total != 0

    def _batches(self) -> Iterator[Batch]:
        batches = iter(self._started.batches)
        return map(partial(replace, traits=self._traits), batches) if self._board else batches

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
        return list(Batch(labels, [0] if self._ranked() else None, traits=self._traits).figures())

    def _figures(self, output: Output) -> Iterable[Figure]:
        return (figure for batch in self._reported(output) for figure in batch.figures())

    def _check_data(self, output: Output) -> None:
        if self._board and isinstance(output.path, str | Path) and is_replaced(path := Path(output.path)):
            free = shutil.disk_usage(path.parent).free
            if self._copies * self._board.rows * self._board.cols > free:  # A cell takes a byte at least.
                raise LimitError(f"the tilings would not fit in the {free >> 20:,} MB free for {path}")

    def _write(self, output: Output) -> None:
        # Only the long work shows how long a listing is.
        if (least := self._started.total or self._started.least) > self._copies:
            self._copies = least
            self._check_size(output)
        super()._write(output)

    def _write_data(self, output: Output) -> None:
        batches, total = self._reported(output), self._started.total
        if output.singly:
            batches, total = (one for batch in batches for one in batch.singly()), 1
        elif output.format == "npy" and self._started.find_total:
            total = self._started.find_total()  # An array of a known length can be written as it comes.
        for some, path in output.files(batches):
            with atomic_write(path) as file:
                write_tilings(some, file, output.format, self._board, total, self._threads)

    def _reported(self, output: Output) -> Iterator[Batch]:
        """The batches, with reports of the progress if they go into a named file."""
        done, total = 0, self._started.total
        for batch in self._batches():
            yield batch
            if total and isinstance(output.path, str | Path):
                output.reporter.progress("Writing tilings", done := done + len(batch.labels), total)
