"""The job that reads pasted text.

`AA./A..` may be a tiling with holes or the start of a drawing, and only its author knows which. So the answer
lists each reading, and the page asks.
"""

import numpy as np

import tilery
from tilery.studio.channel import Message
from tilery.studio.puzzle_jobs import described
from tilery.studio.requests import BLANK, HOLE, MAX_ITEMS, MAX_SIDE, ShortText


def read(contents: bytes, kind: ShortText = "", wrap: ShortText = "") -> Message:
    """The readings of pasted text or of a file, and the number of those that are left out."""
    try:
        readings = tilery.readings(contents, kind=kind or None, wrap=wrap or None)
    except tilery.InputError as error:  # On the page, one control stands for both of these options.
        raise tilery.InputError(str(error).replace("`wrap`", "`kind`")) from None
    items = [reading for reading in readings if reading.kind in ("tiling", "puzzle")]
    # An item that is too large is refused. A drawing is only another way to read the same text.
    drawings = [each for each in readings[len(items) :] if not items or max(_shape(each)) <= MAX_SIDE]
    answers = [{"kind": each.kind, **_details(each)} for each in items[:MAX_ITEMS] + drawings]
    return {"readings": answers, "leftOut": max(len(items) - MAX_ITEMS, 0)}


def _shape(reading: tilery.Reading) -> tuple[int, int]:
    kind, value = reading
    rows, cols = (0, 0) if kind == "pieces" else value.clues.shape if kind == "puzzle" else value.shape
    return rows, cols


def _details(reading: tilery.Reading) -> Message:
    """What the page needs to show one reading."""
    (kind, value), (rows, cols) = reading, _shape(reading)
    if max(rows, cols) > MAX_SIDE:
        raise tilery.LimitError(
            f"this holds a grid of {rows}x{cols}, but the studio's boards end at {MAX_SIDE}x{MAX_SIDE}"
        )
    if kind == "pieces":
        return {"pieces": value}
    if kind == "puzzle":
        return {"puzzle": described(value)}
    if kind == "board":
        return {"cells": np.where(value, BLANK, HOLE).tolist()}
    if kind == "begun":
        return {"cells": np.where(value < 0, BLANK, value).tolist()}
    sizes = ",".join(map(str, sorted(set(value.sizes))))
    lattice = {} if value.lattice == "square" else {"lattice": value.lattice}
    return {
        "cells": np.where(value.regions < 0, HOLE, value.regions).tolist(),
        "rule": {"size": sizes, "fillomino": value.numbered, "wrap": value.wrap or ""} | lattice,
    }
