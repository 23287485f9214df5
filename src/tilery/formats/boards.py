"""Boards as users give them: a size, a drawing, a file or a mask."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.formats.text import read_text
from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.model.numbers import whole_number
from tilery.system.files import PathLike, name_of

BoardLike = Board | int | PathLike | tuple[int, int] | NDArray[np.bool_] | Sequence[Sequence[bool]]
_RECTANGLE = re.compile(r"\s*(-?[0-9]{1,18})\s*[xX×*]\s*(-?[0-9]{1,18})\s*")


def parse_board(spec: BoardLike, cols: int | None = None) -> Board:
    """The board given as rows and `cols`, a side, `ROWSxCOLS`, a pair, a file, a drawing or a mask."""
    if isinstance(spec, str) and re.fullmatch(r"\s*[0-9]{1,18}\s*", spec) and not Path(spec).is_file():
        spec = int(spec)
    if cols is not None or isinstance(spec, int | np.integer):
        return Board(whole_number(spec, "rows"), whole_number(spec if cols is None else cols, "columns"))
    if isinstance(spec, Board):
        return spec
    if isinstance(spec, str):
        if rectangle := _RECTANGLE.fullmatch(spec):
            return Board(int(rectangle[1]), int(rectangle[2]))
        if diamond := re.fullmatch(r"(?i)\s*aztec\s*:\s*(-?[0-9]{1,18})\s*", spec):
            side = 2 * whole_number(int(diamond[1]), "the order of an Aztec diamond")
            offsets = abs(2 * np.arange(Board(side, side).rows) - side + 1)  # Board refuses a huge one.
            return Board.from_mask(offsets[:, None] + offsets <= side)
        if re.fullmatch(r"[#./\s]*#[#./\s]*", spec):
            return _drawn_board(spec, "the drawing")
        if spec != "-" and not (spec and len(spec) < 4000 and os.path.exists(spec)):  # noqa: PTH110
            raise InputError(
                f"the board {spec[:200]!r} is neither ROWSxCOLS, such as 9x9, nor aztec:N, nor a file"
            )
    if isinstance(spec, str | os.PathLike):
        return _drawn_board(read_text(spec), name_of(spec))
    if isinstance(spec, tuple | list) and len(spec) == 2 and not isinstance(spec[0], Iterable):
        return Board(whole_number(spec[0], "rows"), whole_number(spec[1], "columns"))
    return _masked_board(spec)


def _masked_board(spec: Any) -> Board:
    try:
        mask = np.asarray(spec)
    except ValueError:
        raise InputError("the rows of the board differ in length") from None
    if mask.ndim != 2 or mask.dtype.kind not in "biu" or not np.isin(mask, (0, 1)).all():
        raise InputError("a board is rows and columns, 'ROWSxCOLS', a file, or a 2-D array of booleans")
    return Board.from_mask(mask.astype(bool))


def _drawn_board(text: str, source: str) -> Board:
    from tilery.formats.drawings import drawn_board  # Most boards are a size, and need no reader.

    return drawn_board(text, source)
