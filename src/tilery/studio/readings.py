"""The job that reads pasted text.

`AA./A..` may be a tiling with holes or the start of a drawing, and only its author knows which. So the answer
lists each reading, and the page asks.
"""

from typing import Any

import numpy as np

import tilery
from tilery.studio.channel import Message
from tilery.studio.puzzle_jobs import described
from tilery.studio.requests import BLANK, HOLE, MAX_SIDE, MAX_TILINGS


def read(text: str = "", contents: bytes = b"") -> Message:
    """The readings of pasted text or of a file's contents, and the number of those that are left out."""
    readings = tilery.readings(contents or text)
    items = sum(reading.kind in ("tiling", "puzzle") for reading in readings)  # These come first.
    del readings[MAX_TILINGS:items]
    answers = [{"kind": kind, **_details(kind, value)} for kind, value in readings]
    return {"readings": answers, "leftOut": max(items - MAX_TILINGS, 0)}


def _details(kind: str, value: Any) -> Message:
    """What the page needs to show one reading."""
    if kind == "pieces":
        return {"pieces": value}
    rows, cols = value.clues.shape if kind == "puzzle" else value.shape
    if max(rows, cols) > MAX_SIDE:
        raise tilery.LimitError(
            f"this is {rows}x{cols}, but the studio's boards end at {MAX_SIDE}x{MAX_SIDE}"
        )
    if kind == "puzzle":
        return {"puzzle": described(value)}
    if kind == "board":
        return {"cells": np.where(value, BLANK, HOLE).tolist()}
    if kind == "begun":
        return {"cells": np.where(value < 0, BLANK, value).tolist()}
    sizes = ",".join(map(str, sorted(set(value.sizes))))
    return {
        "cells": np.where(value.regions < 0, HOLE, value.regions).tolist(),
        "rule": {"size": sizes, "fillomino": value.numbered, "wrap": value.wrap or ""},
    }
