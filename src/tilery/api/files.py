"""Files of tilings: choosing a format, and writing batches in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

from tilery.formats.documents import write_csv, write_json
from tilery.formats.tiling_writers import write_npy, write_text
from tilery.model.batch import Batch
from tilery.model.board import Board, Labels
from tilery.model.errors import InputError
from tilery.render.files import PICTURE_FORMATS as PICTURE_FORMATS
from tilery.render.files import check_picture, save_figures
from tilery.render.style import StyleOptions, make_style
from tilery.render.subjects import NEEDS_PICTURE, Subject, check_options, tilings_subject
from tilery.system.files import Destination, atomic_write, suffix_of
from tilery.system.numbered import each_file, is_pattern

TILING_FORMATS = ("text", "line", "jsonl", "json", "csv", "npy")
# Extensions that promise one format. Any text format may go into a .txt file.
_EXTENSIONS = {f".{name}": name for name in (*PICTURE_FORMATS, "npy", "jsonl", "json", "csv", "html")}


def format_of_file(
    path: Destination, format: str | None, allowed: Sequence[str], default: str = "text"
) -> str:
    """The format that a file of this name gets, given the one asked for, if any."""
    if format is not None and format not in allowed:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(allowed)}")
    extension = suffix_of(path)
    implied = _EXTENSIONS.get(extension)
    if implied == "json" and (format == "jsonl" or "json" not in allowed):
        implied = "jsonl"
    if implied == "html" and format not in (None, "html"):
        implied = None  # such a name has always taken any text format that is asked for
    if implied in allowed:
        if format not in (None, implied):
            raise InputError(f"`format` {format} does not go with a {extension} file")
        return str(implied)
    if implied is None and (format or extension in ("", ".txt")):
        return format or default
    known = [".txt", *(suffix for suffix, name in _EXTENSIONS.items() if name in allowed)]
    why = ", since it is a page that plays puzzles" * (implied == "html")
    raise InputError(f"cannot write a {extension} file here{why}: use {', '.join(known)}")


def data_subject(format: str) -> Subject:
    """Tilings or numbers in a format that is no picture, and so takes no options."""
    return Subject(f"the {format} format", advice=NEEDS_PICTURE)


def write_tilings(batches: Iterable[Batch], file: BinaryIO, format: str) -> None:
    """Write at least one tiling in one of TILING_FORMATS."""
    if format == "json":
        write_json(batches, file)
    elif format == "csv":
        write_csv(batches, file)
    elif format == "npy":
        _write_one_array(batches, file)
    else:
        write_text(batches, file, format)


def _write_one_array(batches: Iterable[Batch], file: BinaryIO) -> None:
    rest = iter(batches)
    first = next(rest)
    shape = first.labels.shape[1:]

    def arrays() -> Iterator[Labels]:
        for batch in chain([first], rest):
            if (other := batch.labels.shape[1:]) != shape:
                raise InputError(f"a .npy file holds tilings of one shape, not {shape} and {other}")
            yield batch.labels

    write_npy(arrays(), Board.from_mask(first.labels[0] >= 0), file)


def save_tilings(
    batches: Iterable[Batch], path: Destination, format: str | None, options: StyleOptions
) -> None:
    chosen = format_of_file(path, format, TILING_FORMATS + PICTURE_FORMATS)
    style = make_style(options)
    if chosen in PICTURE_FORMATS:
        # Of tilings that are still to come, any may be numbered.
        numbered = not isinstance(batches, list) or any(batch.traits.numbered for batch in batches)
        check_picture(path, style, tilings_subject(numbered), chosen)
        save_figures((figure for batch in batches for figure in batch.figures()), path, style, chosen)
    else:
        check_options(style, data_subject(chosen))
        store_tilings(batches, path, chosen)


def store_tilings(batches: Iterable[Batch], path: Destination, format: str) -> None:
    """Write one file in one of TILING_FORMATS, or a file for each tiling if `path` is a pattern."""
    singles = (
        [replace(batch, labels=labels[None], ranks=None if rank is None else [rank])]
        for batch in batches
        for labels, rank in batch.ranked()
    )
    for part, target in each_file(singles, path) if is_pattern(path) else [(batches, path)]:
        with atomic_write(target) as file:
            write_tilings(part, file, format)
