"""The job that reads pasted text, with the readers that the commands use.

`AA./A..` may be a tiling with holes or the start of a drawing, and only its author knows which. So the answer
lists each reading, and the page asks.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

import tilery
from tilery.families.tiling import tilings_of
from tilery.formats.detect import parse
from tilery.formats.drawings import drawn_board
from tilery.formats.givens import parse_partial_grid
from tilery.formats.pieces import drawn_pieces
from tilery.formats.text import decode
from tilery.formats.tiling_readers import NPY_MARK
from tilery.puzzles.reading import readings
from tilery.studio.channel import Answer
from tilery.studio.drawings import grid_text, mask_text
from tilery.studio.puzzle_jobs import described
from tilery.studio.requests import BLANK, HOLE, MAX_SIDE, MAX_TILINGS, Read

Item = tilery.Tiling | tilery.Puzzle


def read(request: Read) -> Answer:
    """The readings, and the number of further tilings or puzzles that are left out."""
    if request.contents.startswith(NPY_MARK):
        return _answer([], [*tilery.parse_tilings(request.contents)])
    text = decode(request.contents or request.text)
    if not text.strip():
        raise tilery.InputError("there is nothing to read")
    board = list(_boards(text))
    drawn = board or [*_begun(text), *_pieces(text)]
    try:
        items = _items(text)
    except tilery.InputError:
        if not drawn:
            raise
        items = []
    if board or drawn and set(text) <= set("#./ \n"):  # the marks of its cells would pass for labels
        items = [item for item in items if isinstance(item, tilery.Puzzle)]
    if len(items) == 1 and isinstance(items[0], tilery.Jigsaw):  # a setter may be after its layout
        items.append(tilery.Tiling(items[0].regions))
    return _answer(drawn, items)


def _answer(drawn: list[Answer], items: list[Item]) -> Answer:
    found = [*map(_reading, islice(items, MAX_TILINGS)), *drawn]
    return {"readings": found, "leftOut": max(len(items) - MAX_TILINGS, 0)}


def _items(text: str) -> list[Item]:
    batches, records = readings(list(parse(text)))
    return [*(tiling for batch in batches for tiling in tilings_of(batch)), *records]


def _reading(item: Item) -> Answer:
    if isinstance(item, tilery.Puzzle):
        _check_shape(*item.clues.shape)
        return {"kind": "puzzle", "puzzle": described(item)}
    _check_shape(*item.shape)
    sizes = ",".join(map(str, sorted(set(item.sizes))))
    return {
        "kind": "tiling",
        "cells": np.where(item.regions < 0, HOLE, item.regions).tolist(),
        "rule": {"size": sizes, "fillomino": item.numbered, "wrap": item.wrap or ""},
    }


def _boards(text: str) -> Iterator[Answer]:
    with suppress(tilery.InputError):
        mask = drawn_board(text, "the text").mask
        _check_shape(*mask.shape)
        yield {"kind": "board", "cells": np.where(mask, BLANK, HOLE).tolist()}


def _begun(text: str) -> Iterator[Answer]:
    """A grid in which only some cells have a label, and the cells of each label are connected."""
    with suppress(tilery.InputError):
        grid = parse_partial_grid([text], "the text")  # in a list, it cannot be the name of a file
        _check_shape(*grid.shape)
        numbers = {label: number for number, label in enumerate(dict.fromkeys(grid.labels.values()))}
        cells = np.full(grid.shape, BLANK)
        for cell, label in grid.labels.items():
            cells[cell] = numbers[label]
        if 0 < len(grid.labels) < cells.size:
            tilery.tilings(*grid.shape, begun=[grid_text(cells)])
            yield {"kind": "begun", "cells": cells.tolist()}


def _pieces(text: str) -> Iterator[Answer]:
    """Several shapes, as they would be typed for `pieces`. One alone is a board."""
    drawings = []
    with suppress(tilery.InputError):
        for piece, copies in drawn_pieces(text, "the text"):
            mask = np.zeros(np.max(piece, axis=0) + 1, bool)
            mask[tuple(np.transpose(piece))] = True
            drawings.append(mask_text(mask) + ("" if copies is None else f"={copies}"))
    if len(drawings) > 1:
        yield {"kind": "pieces", "pieces": ",".join(drawings)}


def _check_shape(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_SIDE:
        raise tilery.LimitError(
            f"this is {rows}x{cols}, but the studio's boards end at {MAX_SIDE}x{MAX_SIDE}"
        )
