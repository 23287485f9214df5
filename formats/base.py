"""What the readers of puzzles share."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..model.errors import InputError, TileryError
from ..model.puzzle import PuzzleRecord

Found = tuple[int, PuzzleRecord]
BLANKS = frozenset(["", ".", "0", "-", "_", "*"])


def cell_name(row: int, col: int) -> str:
    return f"r{row + 1}c{col + 1}"


@contextmanager
def at_line(line: int, detail: str = "") -> Iterator[None]:
    """Say where in the input the errors of this block arise."""
    try:
        yield
    except TileryError as error:
        raise type(error)(f"line {line}{detail}: {error}") from None


def decode_json(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value at `start`, and where it ends."""
    # A number of a million digits would take minutes to convert, and is too large for any grid however cut.
    decoder = json.JSONDecoder(parse_int=lambda digits: int(digits[:18]))
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise InputError(f"the JSON is broken at line {error.lineno}: {error.msg.lower()}") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
