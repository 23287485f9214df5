"""Reading a drawing of the places of clues, in which some clues may have their values."""

import os
import re
from typing import Any

import numpy as np

from tilery.formats.boards import parse_square_board
from tilery.formats.drawings import CELLS, HOLES, drawn_board
from tilery.formats.givens import drawn_grid
from tilery.formats.text import at, read_text
from tilery.model.errors import InputError
from tilery.model.figure import UNKNOWN
from tilery.puzzles.puzzle import Grid, as_grid
from tilery.puzzles.reader import read_numbers
from tilery.system.files import name_of

_MARKS = dict.fromkeys(CELLS - {"1"} | {"?"}, UNKNOWN) | dict.fromkeys(HOLES, 0)


def read_places(value: Any, name: str) -> Grid:
    """For each cell: the value of its clue, UNKNOWN for a clue of any value, or 0 for a blank."""
    try:
        return as_grid(_places(value), "places")
    except InputError as error:
        marks = "# for any clue, a number for that clue and . for a blank"
        raise InputError(f"{name} takes a drawing with {marks}: {error}") from None


def _places(value: Any) -> Any:
    if isinstance(value, os.PathLike) or isinstance(value, str) and (value == "-" or os.path.isfile(value)):  # noqa: PTH113
        return _drawn(read_text(value), name_of(value))
    if isinstance(value, str) and re.fullmatch(r"[#?.\d\s/]*[/\n][#?.\d\s/]*", value):
        return _drawn(value, "the drawing")
    if isinstance(value, list | tuple | np.ndarray) and (rows := np.asarray(value, object)).ndim == 2:
        are_numbers = all(isinstance(each, int | np.integer) and each >= UNKNOWN for each in rows.flat)
        if are_numbers and _has_values(rows):
            return value
    return UNKNOWN * parse_square_board(value).mask


def _has_values(places: Any) -> bool:
    """A grid of 0s and 1s only says where the clues are. With no clue left to choose, it would be no use."""
    return bool(((places != 0) & (places != 1)).any())


def _drawn(text: str, source: str) -> Any:
    """A drawing without values is read as a board is, since that takes more spellings."""
    fault = None
    try:
        with at(source):
            (grid := drawn_grid(text)).check_no_padding()
            places = read_numbers(grid.rows, _MARKS, "is no mark of a clue or a blank", grid.lines)
        if _has_values(places) and ((places > 0).any() or "?" in grid.marks):
            return places
    except InputError as error:
        fault = error if re.search("[2-9]", text) else None
    try:
        return UNKNOWN * drawn_board(text, source).mask
    except InputError as error:
        raise fault or error from None
