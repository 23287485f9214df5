"""Reading JSON: objects that stand one to a line, are spread over lines, or are gathered in a list."""

import json
import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from tilery.formats.cells import whole
from tilery.formats.text import plain
from tilery.model.errors import InputError

JSON_START = re.compile(r'[ \t,]*((?:\[\s*)?\{\s*["}\']|\{\s*\Z)')
_END = re.compile(r"(?m)[ \t,;]*(?:$|#|//)")
# The keys that Tilery writes for a tiling, or for a puzzle of any kind.
_KEYS = {
    *("kind", "regions", "clues", "solution", "title", "author", "exact", "difficulty", "techniques"),
    *("chains", "status", "second_solution", "reason", "steps", "rank", "numbered", "wrap", "pieces"),
    *("lattice", "id", "score", "motif", "number", "section", "page"),
}
_WRITTEN_ROW = re.compile(r"[0-9A-Z.,/*?x_\s-]{2,}")


class JsonObject(NamedTuple):
    place: str  # where it stands, for messages
    value: dict[str, Any]

    @property
    def fields(self) -> dict[str, Any]:
        """The object with its keys in lower case."""
        return {key.strip().lower(): item for key, item in self.value.items()}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len({key.strip().lower() for key, _ in pairs}) < len(pairs):
        ((key, _),) = Counter(key.strip().lower() for key, _ in pairs).most_common(1)
        raise InputError(f"this JSON has the key {key[:40]!r} twice")
    return dict(pairs)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats,
    # A number of a million digits would take minutes to convert, so a long one stays text.
    parse_int=lambda digits: int(digits) if len(digits) < 1000 else digits,
)


def decode_json(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value at `start`, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: this is not valid JSON ({error.msg.lower()})") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


def take_objects(text: str, offset: int, line: int) -> tuple[list[JsonObject], int]:
    """The objects that start on the `line` at this `offset`, and the number of their last line."""
    objects, end = [], offset
    while start := JSON_START.match(text, end):
        value, end = decode_json(text, start.start(1))
        for number, item in enumerate(value if isinstance(value, list) else [value], 1):
            if not isinstance(item, dict):
                raise InputError(f"line {line}: a tiling or a puzzle in JSON is an object")
            objects.append(JsonObject(f"line {line}" + f", item {number}" * (item is not value), item))
    line += text.count("\n", offset, end)
    if not _END.match(text, end):
        raise InputError(f"line {line}: this is not valid JSON (it goes on after its end)")
    return objects, line


def refuse_unread_cells(fields: dict[str, Any], known: Collection[str] = ()) -> None:
    """Refuse cells under an unknown key, since they would be lost. Notes may stand under any key."""
    complete = fields.get("clues") is not None and (fields.get("regions") or fields.get("kind"))
    for key in sorted(fields.keys() - _KEYS.union(known)):
        if _holds_cells(fields[key], in_any_form=not complete):
            raise InputError(
                f"the key {key[:40]!r} is unknown, but seems to hold cells: "
                'put clues under "clues" and regions under "regions", or remove it'
            )


def _holds_cells(value: Any, in_any_form: bool) -> bool:
    """Whether `value` has nested lists. While a grid is missing, a flat list or text may be that grid too."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            if in_any_form and any(re.fullmatch(r"(?i)r?\d+[c,] ?\d+", key) for key in value):
                return True
            waiting += value.values()
        elif isinstance(value, list) and value:
            marks = all(
                not isinstance(item, str) or len(item) < 2 or _WRITTEN_ROW.fullmatch(item) for item in value
            )
            if any(isinstance(item, list) for item in value) or in_any_form and marks:
                return True
            waiting += value
        elif in_any_form and isinstance(value, str) and _WRITTEN_ROW.fullmatch(value):
            cells = len(re.sub(r"[,/\s]", "", value))
            if cells >= 9 and math.isqrt(cells) ** 2 == cells:
                return True
    return False


def with_other_keys(own: Mapping[str, Any], others: Mapping[str, Any]) -> dict[str, Any]:
    """An object with its `own` keys, and then with the `others` that do not repeat one of them."""
    return {**own, **{key: item for key, item in others.items() if key.strip().lower() not in own}}


def word(value: Any) -> str | None:
    """A name or a truth value, as text in lower case; None if it is missing."""
    return None if value is None else plain(str(value)).strip().lower() or None


def text_of(fields: dict[str, Any], key: str) -> Any:
    """A title or an author. Spreadsheets and SudokuPad store one such as 2024 as a number."""
    return str(value) if type(value := fields.get(key)) is int else value or None


def flag(fields: dict[str, Any], key: str) -> bool | None:
    if (value := word(fields.get(key))) not in (None, "true", "false"):
        raise InputError(f'"{key}" must be true or false')
    return None if value is None else value == "true"


def name_list(fields: dict[str, Any], key: str) -> tuple[str, ...]:
    value = fields.get(key) or []
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise InputError(f'"{key}" must be a list of names')
    return tuple(value)


def cell_rows(fields: dict[str, Any], key: str) -> list[list[str]]:
    """A grid as rows of text. Other programs write floats, nulls and strings in their grids."""
    rows = fields.get(key)
    if not isinstance(rows, list) or not rows or not all(row and isinstance(row, list | str) for row in rows):
        raise InputError(f'"{key}" must be rows of whole numbers')
    if len(set(map(len, rows))) > 1:
        raise InputError(f'the rows of "{key}" differ in length')
    return [["" if cell is None else whole(str(cell).strip()) for cell in row] for row in rows]
