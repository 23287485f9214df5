"""Files of tilings: choosing a format, writing batches in it, and reading them back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, BinaryIO, Unpack, cast

import numpy as np

from ..formats.box_writers import text_drawings
from ..formats.tiling_writers import to_json, to_lines, write_npy
from ..model.batch import Batch
from ..model.board import Board, Labels
from ..model.errors import InputError
from ..model.labels import region_sizes
from ..render.files import save_figures
from ..render.style import StyleOptions, make_style
from ..system.files import Destination, PathLike, atomic_write, name_of, read_bytes, suffix_of
from .tiling import Tiling, parse_tilings

if TYPE_CHECKING:
    from ..puzzles.base import Puzzle

PICTURE_FORMATS = ("png", "svg", "pdf")
TILING_FORMATS = ("text", "line", "jsonl", "npy")
# Extensions that promise one format. Any text format may go into a .txt file.
_EXTENSIONS = {f".{name}": name for name in (*PICTURE_FORMATS, "npy", "jsonl", "json", "csv")}


def format_of_file(
    path: Destination, format: str | None, allowed: Sequence[str], default: str = "text"
) -> str:
    """The format that a file of this name gets, given the one asked for, if any."""
    if format is not None and format not in allowed:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(allowed)}")
    extension = suffix_of(path)
    implied = _EXTENSIONS.get(extension)
    if implied == "json" and "json" not in allowed:
        implied = "jsonl"
    if implied in allowed:
        if format not in (None, implied):
            raise InputError(f"`format` {format} does not go with a {extension} file")
        return str(implied)
    if implied is None and (format or extension in ("", ".txt")):
        return format or default
    known = [".txt", *(suffix for suffix, name in _EXTENSIONS.items() if name in allowed)]
    raise InputError(f"cannot write a {extension} file here: use {', '.join(known)}")


def write_text(batches: Iterable[tuple[Batch, bool]], file: BinaryIO, format: str) -> None:
    """Write batches, each with whether its tilings are numbered, as text, line or jsonl."""
    gap = "\n\n" if format == "text" else "\n"
    lead = ""
    for batch, numbered in batches:
        if len(batch.labels):
            file.write((lead + gap.join(_texts(batch, numbered, format)) + "\n").encode())
            lead = gap[1:]


def _texts(batch: Batch, numbered: bool, format: str) -> list[str]:
    if format == "text":
        return text_drawings(batch.labels, region_sizes(batch.labels) if numbered else None)
    if format == "line":
        return to_lines(batch.labels)
    ranks = [None] * len(batch.labels) if batch.ranks is None else batch.ranks
    return [
        to_json(labels, rank, batch.exact, numbered) for labels, rank in zip(batch.labels, ranks, strict=True)
    ]


def write_tilings(tilings: Iterable[Tiling], file: BinaryIO, format: str) -> None:
    """Write at least one tiling in one of TILING_FORMATS."""
    if format != "npy":
        write_text(((tiling._batch(), tiling.numbered) for tiling in tilings), file, format)
        return
    rest = iter(tilings)
    first = next(rest)
    board = Board.from_mask(np.asarray(first.regions >= 0))

    def arrays() -> Iterator[Labels]:
        for tiling in chain([first], rest):
            if tiling.shape != first.shape:
                raise InputError(
                    f"a .npy file holds tilings of one shape, not {first.shape} and {tiling.shape}"
                )
            yield tiling.regions[None]

    write_npy(arrays(), board, file)


def save(
    items: Tiling | Puzzle | Iterable[Tiling] | Iterable[Puzzle],
    path: Destination,
    *,
    format: str | None = None,
    **options: Unpack[StyleOptions],
) -> None:
    """Write tilings, or puzzles, to one file, whose extension picks the format.

    Several in a .png, .svg or .pdf make a sheet or a booklet; `options` are the picture options. A .txt file
    holds drawings unless `format` names another text format, such as "line". `path` may also be an open
    binary file, such as a BytesIO, and `format` then says what to write.
    """
    rest = iter(items) if isinstance(items, Iterable) else iter([items])
    first = next(rest, None)
    if first is None:
        raise InputError("there is nothing to save")
    everything = chain([first], rest)
    if hasattr(first, "clues"):
        from ..puzzles.files import save_puzzles

        save_puzzles(cast("Iterable[Puzzle]", everything), path, format=format, **options)
        return
    tilings = (
        item if isinstance(item, Tiling) else Tiling(item) for item in cast("Iterable[Tiling]", everything)
    )
    chosen = format_of_file(path, format, TILING_FORMATS + PICTURE_FORMATS)
    if chosen in PICTURE_FORMATS:
        save_figures((tiling._figure() for tiling in tilings), path, make_style(options), chosen)
    elif options:
        raise InputError(f"{', '.join(options)}: picture options need a .png, .svg or .pdf file")
    else:
        with atomic_write(path) as file:
            write_tilings(tilings, file, chosen)


def read_tilings(path: PathLike) -> list[Tiling]:
    """The tilings in a file of any format that Tilery writes, or of plain grids. `-` is standard input."""
    data = read_bytes(path)
    try:
        return parse_tilings(data)
    except InputError as error:
        raise InputError(f"{name_of(path)}: {error}") from None
