"""Saving any tilings or puzzles in one file."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Unpack

from tilery.families.tiling import Batches, Tiling, TilingStream
from tilery.model.batch import Traits
from tilery.model.errors import InputError
from tilery.puzzles.puzzle import Puzzle
from tilery.puzzles.stream import PuzzleStream
from tilery.puzzles.writing import puzzle_formats
from tilery.render.style import StyleOptions
from tilery.saving.drawing import check_style
from tilery.saving.output import Content, Output
from tilery.saving.picture import Picture
from tilery.saving.stream import Stream
from tilery.system.callers import callers_items, public_call
from tilery.system.files import Destination
from tilery.system.resources import Progress


@public_call
def save(
    items: Picture | Content | Iterable[Tiling] | Iterable[Puzzle],
    path: Destination,
    *,
    format: str | None = None,
    progress: Progress = None,
    **options: Unpack[StyleOptions],
) -> None:
    """Write tilings, or puzzles, to one file, whose extension picks the format.

    Several in one picture make a sheet or a booklet; `options` are the picture options. A .txt file
    holds drawings unless `format` names another text format, such as "line". `path` may also be an open
    binary file, such as a BytesIO, and `format` then says what to write. A name with `{n}` in it, such as
    "p-{n}.svg", makes one file for each item, from 1. Puzzles in a .html file make a page that plays them.
    """
    output = Output(path, format=format, progress=progress, **options)
    if isinstance(items, Picture):
        output.write(items._content())
    elif isinstance(items, Content) and (not isinstance(items, Stream) or items._is_whole):
        output.write(items)
    else:
        output.write(_stream_of(items, output))


def _stream_of(items: Iterable[Any], output: Output) -> Content:
    # The first item may take long to come, so whatever is wrong for items of any kind is refused before it.
    output.choose_format(tuple(dict.fromkeys((*TilingStream.formats, *puzzle_formats()))))
    if output.is_picture:
        check_style(output.style, output.format)
    rest = callers_items(items if isinstance(items, Iterable) else [items])
    if (first := next(rest, None)) is None:
        raise InputError("there is nothing to save")
    everything, at_hand = chain([first], rest), isinstance(items, list | tuple)
    if isinstance(first, Puzzle):
        puzzles = _checked_puzzles(everything, output)
        return PuzzleStream.of(list(puzzles)) if at_hand else PuzzleStream(lambda: puzzles)
    batches = ((item if isinstance(item, Tiling) else Tiling(item))._batch() for item in everything)
    if at_hand:
        return TilingStream.of(list(batches))
    return TilingStream(lambda: Batches(batches, None), 0, Traits(numbered=True))


def _checked_puzzles(items: Iterable[Any], output: Output) -> Iterator[Puzzle]:
    """The items, which must all be puzzles. Only at their end is it known which options they can use."""
    one_of_each = {}
    for item in items:
        if not isinstance(item, Puzzle):
            raise InputError(f"one file holds puzzles or tilings, so {item!r:.40} cannot follow a puzzle")
        one_of_each[item.kind, item.clues.shape] = item
        yield item
    if not output.singly:  # The files of a pattern have been written by now.
        output.check_options(PuzzleStream.of(list(one_of_each.values()))._subject(output))
