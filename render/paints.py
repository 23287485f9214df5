"""Reading the colours, fills and values that users give as options."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from tilery.model.board import Cell, Labels
from tilery.model.errors import InputError

Rgb = tuple[int, int, int]
Paint = TypeVar("Paint")


def read_colour(given: Any) -> Rgb:
    """A CSS colour, or red, green and blue from 0 to 1 or to 255. An alpha fades the colour towards white."""
    from PIL.ImageColor import getrgb

    parts: list[float] = []
    if isinstance(given, str):
        text = given.strip()
        with suppress(ValueError):  # A shell reads an unquoted # as a comment, so the # may be left out.
            parts = list(getrgb(f"#{text}" if re.fullmatch("[0-9a-fA-F]{6}", text) else text))
    elif _is_numbers(given):
        scale = 255 if max(given, default=0) <= 1 else 1
        parts = [float(part) * scale for part in given]
    if len(parts) not in (3, 4) or not all(0 <= part <= 255 for part in parts):
        raise InputError(f"unknown colour {given!r}: give a name such as gold, or a code such as #ffd700")
    alpha = parts[3] / 255 if len(parts) == 4 else 1
    red, green, blue = (round(255 + (part - 255) * alpha) for part in parts[:3])
    return red, green, blue


def read_palette(given: str | Iterable[Any]) -> tuple[Rgb, ...]:
    if isinstance(given, str):
        given = [name for name in re.split(r",(?![^(]*\))", given) if name.strip()]  # rgb(1,2,3) stays whole
    if not isinstance(given, Iterable) or not (colours := tuple(map(read_colour, given))):
        raise InputError("`palette` must be a list of colours, such as gold,tomato,#77aadd")
    return colours


def _is_row(given: Any) -> bool:
    return isinstance(given, list | tuple | range) or (isinstance(given, np.ndarray) and given.ndim > 0)


def _is_numbers(given: Any) -> bool:
    return _is_row(given) and all(isinstance(part, Real) for part in given)


class Painting(NamedTuple, Generic[Paint]):
    """A colour or a number for each of some regions or cells. The others stay blank."""

    option: str  # its name, for messages
    paints: dict[int | Cell, Paint]
    shape: tuple[int, ...] | None  # of the list or the grid, which must fit the figure; a mapping has none

    def spread(self, labels: Labels) -> tuple[Labels, list[Paint | None]]:
        """For each cell an index into the list of distinct paints, which begins with None; -1 in holes."""
        count, (rows, cols) = int(labels.max()) + 1, labels.shape
        wanted = f"the figure has {count} regions, numbered from 0, and {rows} rows of {cols} cells"
        if self.shape not in (None, (count,), (rows, cols)):
            given = " rows of ".join(map(str, self.shape))
            raise InputError(f"`{self.option}` has {given} entries, but {wanted}")
        indices: dict[Paint | None, int] = {None: 0}
        of_region, of_cell = np.zeros(count + 1, np.int32), np.zeros(labels.shape, np.int32)
        for place, paint in self.paints.items():
            index = indices.setdefault(paint, len(indices))
            if isinstance(place, tuple) and 0 <= place[0] < rows and 0 <= place[1] < cols:
                of_cell[place] = index
            elif isinstance(place, int) and 0 <= place < count:
                of_region[place] = index
            else:
                raise InputError(f"`{self.option}` names {place}, but {wanted}")
        return np.where(labels < 0, -1, np.where(of_cell > 0, of_cell, of_region[labels])), list(indices)


def read_fills(given: Any) -> Painting[Rgb]:
    return _painting("fills", given, read_colour, lambda entry: not _is_row(entry) or _is_numbers(entry))


def read_values(given: Any) -> Painting[float]:
    return _painting("values", given, _value, lambda entry: not _is_row(entry))


def _value(given: Any) -> float | None:
    try:
        value = float(given)
    except (TypeError, ValueError, OverflowError):
        value = math.inf
    if math.isinf(value):
        raise InputError(f"`values` must be finite numbers, not {given!r}")
    return None if math.isnan(value) else value


def _painting(
    option: str, given: Any, read: Callable[[Any], Paint | None], is_one: Callable[[Any], bool]
) -> Painting[Paint]:
    """`given` is a list by region, a grid by cell, or a mapping from regions and (row, column) pairs."""
    entries: dict[int | Cell, Any]
    shape: tuple[int, ...] | None
    if isinstance(given, Mapping):
        entries, shape = {_place(option, key): entry for key, entry in given.items()}, None
    elif _is_row(given) and all(map(is_one, given)):
        entries, shape = dict(enumerate(given)), (len(given),)
    elif _is_row(given) and all(_is_row(row) and len(row) == len(given[0]) for row in given):
        entries = {(r, c): entry for r, row in enumerate(given) for c, entry in enumerate(row)}
        shape = len(given), len(given[0])
    else:
        raise InputError(f"`{option}` must be a list by region, rows of equal length by cell, or a dict")
    paints = ((place, read(entry)) for place, entry in entries.items() if entry is not None)
    return Painting(option, {place: paint for place, paint in paints if paint is not None}, shape)


def _place(option: str, key: Any) -> int | Cell:
    if isinstance(key, Integral):
        return int(key)
    if isinstance(key, tuple) and len(key) == 2 and all(isinstance(part, Integral) for part in key):
        return int(key[0]), int(key[1])
    raise InputError(f"a key of `{option}` must be a region's number or a (row, column) pair, not {key!r}")
