"""Reading a book file, which is TOML. Every mistake is named by its section and its key."""

from __future__ import annotations

import difflib
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from inspect import Parameter
from pathlib import Path
from typing import Any

from tilery.formats.text import at, plain
from tilery.model.book import BookRequest, Section
from tilery.model.errors import InputError, TileryError
from tilery.model.numbers import whole_number

Keywords = Mapping[str, Parameter]  # those of one kind's maker

MAX_TEXT = {"title": 200, "subtitle": 200, "author": 200, "text": 5000}  # characters
BOOK_KEYS = {
    **dict.fromkeys(("title", "subtitle", "author", "paper", "style", "font"), str),
    **dict.fromkeys(("large_print", "links"), bool),
    "seed": int,
}
SECTION_KEYS = {
    **dict.fromkeys(("title", "text", "file", "kind"), str),
    **dict.fromkeys(("count", "per_page"), int),
    "distinct": bool,
}


@contextmanager
def at_keys(*keys: str) -> Iterator[None]:
    """Blame these keys for the errors of this block. Options lose their backquotes, as they are no flags."""
    try:
        yield
    except TileryError as error:
        place = f"key{'s' * (len(keys) > 1)} {' and '.join(map(repr, keys))}: " if keys else ""
        raise type(error)(place + re.sub(r"`([a-z_]+)`", r"'\1'", str(error))) from None


def parse_toml(text: str) -> dict[str, Any]:
    # Spaces that were copied from a web page are not white space to TOML. Text in quotes is left as it is.
    text = re.sub(r"(?m)^[\w\t \xa0-]+=[\t \xa0]*", lambda key: plain(key[0]), text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("this is not a book file: its brackets are nested too deeply") from None
    except ValueError as error:
        number = re.search(r"at line (\d+)", str(error))
        lines = text.rstrip().split("\n")[: int(number[1]) if number else None]
        sections = sum(line.lstrip().startswith("[[") for line in lines)
        raise InputError(
            f"section {sections}: " * bool(sections)
            + f"cannot read {lines[-1].strip()[:80]!r}: {error}.\n"
            + 'A book file is TOML: write key = "text" in straight quotes, or in single ones if the text has '
            + "a backslash, and open each section with [[section]]."
        ) from None


def parse_book(table: Mapping[str, Any], folder: Path, makers: Mapping[str, Keywords]) -> BookRequest:
    """The book that `table` describes. The makers check the values of their own keywords later."""
    values = _plain_keys(table)
    _refuse_unknown(values, [*BOOK_KEYS, "section"])
    tables = values.pop("section", None)
    _check_values(values, BOOK_KEYS)
    if not isinstance(tables, list | tuple) or not tables or not all(isinstance(t, Mapping) for t in tables):
        raise InputError("key 'section': a book needs at least one [[section]], in double brackets")
    _require(values, "title")
    if "font" in values:
        values["font"] = folder / values["font"]
    sections = tuple(_section(each, number, folder, makers) for number, each in enumerate(tables, 1))
    return BookRequest(**values, sections=sections, folder=folder)


def _section(table: Mapping[str, Any], number: int, folder: Path, makers: Mapping[str, Keywords]) -> Section:
    name = f"section {number}" + (f" ({str(table['title'])[:40]!r})" if table.get("title") else "")
    with at(name):
        values = _plain_keys(table)
        own = {key: value for key, value in values.items() if key in SECTION_KEYS}
        options = {key: value for key, value in values.items() if key not in own}
        _check_values(own, SECTION_KEYS)
        if "file" in own:
            for key in sorted(own.keys() & {"kind", "count"}):
                raise InputError(f"key {key!r} does not go with 'file': all the puzzles of a file are used")
            _refuse_unknown(options, SECTION_KEYS.keys() - {"kind", "count"})
            own["file"] = folder / own["file"]
        elif "kind" in own:
            own["kind"] = plain(own["kind"]).strip().lower()
            if own["kind"] not in makers:
                raise InputError(f"key 'kind' must be {' or '.join(makers)}, not {values['kind'][:40]!r}")
            _check_options(options, makers[own["kind"]])
            _require(own, "count")
            own.setdefault("distinct", "layout" not in options)
        else:
            _refuse_unknown(options, {*SECTION_KEYS, *(key for keys in makers.values() for key in keys)})
            raise InputError("key 'kind' is missing: give a 'kind' and a 'count', or a 'file' of puzzles")
        _require(own, "title")
    return Section(name=name, **own, options=options)


def _plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """Keys may be typed as the command's flags are: clue-symmetry is clue_symmetry."""
    values: dict[str, Any] = {}
    for key, value in table.items():
        plain = str(key).lower().replace("-", "_")
        if plain in values:
            raise InputError(f"key {plain!r} is given twice")
        values[plain] = value
    return values


def _refuse_unknown(values: Mapping[str, Any], known: Collection[str]) -> None:
    for key in values:
        if key in known:
            continue
        if key in BOOK_KEYS and key != "seed":
            raise InputError(f"key {key!r} is for the whole book: move it above the first [[section]]")
        close = difflib.get_close_matches(key, known, 1, cutoff=0.7)
        advice = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(sorted(known))}"
        raise InputError(f"unknown key {key[:40]!r}: {advice}")


def _require(values: Mapping[str, Any], key: str) -> None:
    if not str(values.get(key, "")).strip():
        raise InputError(f"key {key!r} is missing or empty")


def _check_values(values: Mapping[str, Any], types: Mapping[str, type]) -> None:
    for key, value in values.items():
        if types[key] is int:
            whole_number(value, f"key {key!r}", least=0 if key == "seed" else 1)
        elif not isinstance(value, types[key]):
            wanted = "true or false, without quotes" if types[key] is bool else "text in quotes"
            raise InputError(f"key {key!r} must be {wanted}, not {value!r:.40}")
        elif key in MAX_TEXT and len(str(value)) > MAX_TEXT[key]:
            raise InputError(f"key {key!r} must have at most {MAX_TEXT[key]:,} characters")


def _check_options(options: Mapping[str, Any], keywords: Keywords) -> None:
    _refuse_unknown(options, {*keywords, *SECTION_KEYS})
    for key, parameter in keywords.items():
        if parameter.default is Parameter.empty:
            _require(options, key)
        if key not in options:
            continue
        # Python would take "false" for true, and true for 1.
        if isinstance(parameter.default, bool):
            _check_values({key: options[key]}, {key: bool})
        elif isinstance(options[key], bool) and "bool" not in str(parameter.annotation):
            raise InputError(f"key {key!r} takes a value, not true or false")
    if "seed" in options:
        _check_values({"seed": options["seed"]}, BOOK_KEYS)
