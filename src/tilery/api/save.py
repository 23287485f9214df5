"""Saving many tilings or puzzles in one file."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import Any, Unpack

from tilery.api.files import PICTURE_FORMATS, TILING_FORMATS, format_of_file, save_tilings
from tilery.api.puzzle import Puzzle
from tilery.api.puzzle_files import PUZZLE_FORMATS, save_puzzles
from tilery.api.tiling import Tiling
from tilery.model.errors import InputError
from tilery.render.files import check_request
from tilery.render.style import StyleOptions, make_style
from tilery.system.callers import callers_items, public_call
from tilery.system.files import Destination, check_writable


@public_call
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
    # The first item may take long to come, so whatever is wrong for items of any kind is refused before it.
    style = make_style(options)
    if style.palette:
        options["palette"] = style.palette  # the one that was given may be an iterator, which is now spent
    check_writable(path)
    known = tuple(dict.fromkeys((*TILING_FORMATS, *PUZZLE_FORMATS, *PICTURE_FORMATS)))
    if (chosen := format_of_file(path, format, known)) in PICTURE_FORMATS:
        check_request(path, style, format=chosen)
    rest = callers_items(items) if isinstance(items, Iterable) else iter([items])
    first = next(rest, None)
    if first is None:
        raise InputError("there is nothing to save")
    everything: Iterable[Any] = chain([first], rest)
    if not isinstance(items, Iterable) or isinstance(items, list | tuple):
        everything = list(everything)  # with all of them at hand, more can be checked before the work
    if isinstance(first, Puzzle):
        save_puzzles(everything, path, format, options)
    else:
        tilings = (item if isinstance(item, Tiling) else Tiling(item) for item in everything)
        batches = (tiling._batch() for tiling in tilings)
        at_hand = isinstance(everything, list) and chosen in PICTURE_FORMATS
        save_tilings(list(batches) if at_hand else batches, path, format, options)
