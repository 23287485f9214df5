"""Saving many tilings or puzzles in one file."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import Any, Unpack

from ..model.errors import InputError
from ..render.style import StyleOptions
from ..system.files import Destination
from .files import save_tilings
from .puzzle import Puzzle
from .puzzle_files import save_puzzles
from .tiling import Tiling


def save(
    items: Tiling | Puzzle | Iterable[Tiling] | Iterable[Puzzle],
    path: Destination,
    *,
    format: str | None = None,
    **options: Unpack[StyleOptions],
) -> None:
    """Write tilings, or puzzles, to one file, whose extension picks the format.

    Several in one picture make a sheet or a booklet; `options` are the picture options. A .txt file
    holds drawings unless `format` names another text format, such as "line". `path` may also be an open
    binary file, such as a BytesIO, and `format` then says what to write. A name with `{n}` in it, such as
    "p-{n}.svg", makes one file for each item, from 1. Puzzles in a .html file make a page that plays them.
    """
    rest = iter(items) if isinstance(items, Iterable) else iter([items])
    first = next(rest, None)
    if first is None:
        raise InputError("there is nothing to save")
    everything: Iterable[Any] = items if isinstance(items, list) else chain([first], rest)
    if isinstance(first, Puzzle):
        save_puzzles(everything, path, format, options)
    else:
        tilings = (item if isinstance(item, Tiling) else Tiling(item) for item in everything)
        save_tilings((tiling._batch() for tiling in tilings), path, format, options)
