"""Every way in which a text can be read, for a program that lets its user choose."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import numpy as np

from tilery.families.family import tilings
from tilery.families.options import Wrap
from tilery.families.tiling import Tiling, tilings_of
from tilery.files.read import WRAP_WITH_PUZZLES, ItemKind, contents
from tilery.formats.drawings import drawn_board
from tilery.formats.givens import parse_partial_grid
from tilery.formats.pieces import drawn_pieces
from tilery.formats.text import decode
from tilery.formats.tiling_readers import NPY_MARK
from tilery.model.errors import InputError
from tilery.system.callers import public_call


class Reading(NamedTuple):
    """One way to read a text. The `value` depends on the `kind`.

    A "tiling" is a Tiling, and a "puzzle" is a Puzzle. A "board" is an array that is true in each cell. A
    "begun" drawing is an array of labels from 0, with -1 in an undecided cell. "pieces" is text for the
    option of that name.
    """

    kind: Literal["tiling", "puzzle", "board", "begun", "pieces"]
    value: Any


@public_call
def readings(data: str | bytes, *, kind: ItemKind = None, wrap: Wrap = None) -> list[Reading]:
    """Every way in which the contents of a file can be read.

    There is one reading for each tiling or puzzle. A single puzzle that shows regions is also offered as
    a tiling. With a `kind` or a `wrap`, the contents are read only as `read` reads them with that option.

    >>> [reading.kind for reading in readings("AA./A..")]
    ['tiling', 'begun']
    """
    is_array = isinstance(data, bytes) and data.startswith(NPY_MARK)
    text = "" if is_array else decode(data)
    if not is_array and not text.strip():
        raise InputError("there is nothing to read")
    try:
        batches, puzzles = contents(text or data, kind, wrap, allow_both=not wrap)
    except InputError:
        if kind or wrap or not (drawn := _drawings(text)):
            raise
        return drawn
    if puzzles and wrap:
        raise InputError(WRAP_WITH_PUZZLES)
    drawn = [] if kind or wrap else _drawings(text, may_be_begun=len(puzzles) < 2)
    # The marks of a drawing are not labels of regions.
    if drawn and (drawn[0].kind == "board" or set(text) <= set("#./ \n")):
        batches = []
    found = [Reading("tiling", tiling) for batch in batches for tiling in tilings_of(batch)]
    found += [Reading("puzzle", puzzle) for puzzle in puzzles]
    if not kind and len(found) == len(puzzles) == 1:
        regions = puzzles[0]._drawing(False).regions
        found += [] if regions is None else [Reading("tiling", Tiling(regions))]
    return found + drawn


def _drawings(text: str, may_be_begun: bool = True) -> list[Reading]:
    """The text as a board, or else as the start of a tiling and as pieces."""
    # Any word or number would pass for a drawing of one row, so such a row must end in a slash.
    if not set(text.strip()) & set("/\n") and not set(text) <= set("#. \n"):
        return []
    return list(_as_board(text)) or [*(_as_begun(text) if may_be_begun else ()), *_as_pieces(text)]


def _as_board(text: str) -> Iterator[Reading]:
    with suppress(InputError):
        yield Reading("board", drawn_board(text, "the text").mask)


def _as_begun(text: str) -> Iterator[Reading]:
    """A grid in which only some cells have a label, and the cells of each label are connected."""
    with suppress(InputError):
        grid = parse_partial_grid([text], "the text")  # In a list, it cannot be the name of a file.
        numbers: dict[str, int] = {}
        cells = np.full(grid.shape, -1)
        for cell, label in grid.labels.items():
            cells[cell] = numbers.setdefault(label, len(numbers))
        if 0 < len(grid.labels) < cells.size:
            tilings(*grid.shape, begun=cells)  # This refuses a label whose cells are not connected.
            yield Reading("begun", cells)


def _as_pieces(text: str) -> Iterator[Reading]:
    """Several shapes. A single shape is read as a board."""
    drawings = []
    with suppress(InputError):
        for piece, copies in drawn_pieces(text, "the text"):
            marks = np.full(np.max(piece, axis=0) + 1, ".")
            marks[tuple(np.transpose(piece))] = "#"
            drawings.append("/".join(map("".join, marks)) + ("" if copies is None else f"={copies}"))
    if len(drawings) > 1:
        yield Reading("pieces", ",".join(drawings))
