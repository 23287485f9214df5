"""The one reader of JSON: objects one to a line, spread over lines, or gathered in a list."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any

from ..model.errors import InputError
from .cells import whole

START = re.compile(r'[ \t,]*((?:\[\s*)?\{\s*["}\']|\{\s*\Z)')
# A number of a million digits would take minutes to convert, so a long one stays text.
_DECODER = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) < 19 else digits)


@dataclass(frozen=True)
class JsonObject:
    line: int
    place: str  # for messages
    value: dict[str, Any]

    @property
    def fields(self) -> dict[str, Any]:
        """The object with its keys in small letters."""
        return {key.strip().lower(): item for key, item in self.value.items()}


def decode_json(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value at `start`, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: this is not valid JSON ({error.msg.lower()})") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


def objects_of(value: Any, line: int) -> list[JsonObject]:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, dict) for item in items):
        raise InputError(f"line {line}: a tiling or a puzzle in JSON is an object")
    return [
        JsonObject(line, f"line {line}" + f", item {n}" * (items is value), item)
        for n, item in enumerate(items, 1)
    ]


def word(value: Any) -> str | None:
    """A name or a truth value, as text in small letters; None if it is missing."""
    return None if value is None else str(value).strip().lower() or None


def flag(fields: dict[str, Any], key: str) -> bool | None:
    if (value := word(fields.get(key))) not in (None, "true", "false"):
        raise InputError(f'"{key}" must be true or false')
    return None if value is None else value == "true"


def names(fields: dict[str, Any], key: str) -> tuple[str, ...]:
    value = fields.get(key) or []
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise InputError(f'"{key}" must be a list of names')
    return tuple(value)


def cell_rows(fields: dict[str, Any], key: str) -> list[list[str]]:
    """A grid as the grid reader would give it. Other programs leave floats, nulls and text in theirs."""
    rows = fields.get(key)
    if not isinstance(rows, list) or not rows or not all(row and isinstance(row, list | str) for row in rows):
        raise InputError(f'"{key}" must be rows of whole numbers')
    if len(set(map(len, rows))) > 1:
        raise InputError(f'the rows of "{key}" differ in length')
    return [["" if cell is None else whole(str(cell).strip()) for cell in row] for row in rows]
