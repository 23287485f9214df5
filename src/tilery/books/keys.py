"""The keys of a book file, which is TOML. Every mistake is named by its section and its key."""

import difflib
import os
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypedDict

from tilery.books.lessons import english_words, key_of
from tilery.formats.text import at, plain
from tilery.model.errors import InputError, TileryError
from tilery.model.options import SWITCH, Option, Settings, ValueType, choice, declared, number, text
from tilery.model.words import listed, plural
from tilery.puzzles.kind import puzzle_kind, puzzle_kinds
from tilery.render.book.words import PLACEHOLDER
from tilery.render.style import STYLES, StyleOptions, paper_size
from tilery.system.callers import options_of
from tilery.system.inputs import note_input


def _read_paper(value: str, _name: str) -> str:
    paper_size(value)
    return value.strip().lower()


def _read_words(value: object, name: str) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise InputError(f"{name} must be a table: write [words] on a line of its own, and its keys below")
    if words := _plain_keys(value):
        _refuse_unknown(words, english_words())
    for key, words_of_key in words.items():
        if not text(2000).read(words_of_key, repr(key)).strip():
            raise InputError(f"{key!r} is empty")
        english = english_words()[key]
        if set(PLACEHOLDER.findall(words_of_key)) != set(wanted := PLACEHOLDER.findall(english)):
            places = f"just {listed(f'{{{each}}}' for each in wanted)}" if wanted else "no word in braces"
            raise InputError(f"{key!r} must have {places}, as in {english[:60]!r}")
    return words


def _read_count(value: Any, name: str) -> int | tuple[int, ...]:
    several = isinstance(value, list | tuple)
    counts = tuple(number().read(each, name) for each in (value if several else [value]))
    return counts if several else counts[0]


_key = partial(Option, "Book", flags=())
_print_key, _layout_key = partial(_key, needs="print"), partial(_key, needs="layout")
_PAPER = ValueType("PAPER", _read_paper)
_WORDS, _COUNT = ValueType("TABLE", _read_words, dict), ValueType("N|[N, ...]", _read_count, int)
_PICTURE = declared(StyleOptions)


class BookKeys(TypedDict, total=False):
    """The keys above the first section.

    `needs` says what an output must have for a key to matter: "print", a "heading", or the "layout" of pages.
    """

    title: Annotated[str, _key(text(200), "The title.", required=True)]
    subtitle: Annotated[str, _key(text(200), "The words below the title.", "", needs="heading")]
    author: Annotated[str, _key(text(200), "Who made the book.", "")]
    copyright: Annotated[str, _print_key(text(5000), "The page after the title. Its lines are kept.", "")]
    seed: Annotated[int, _key(number(0), "Decides which puzzles are made.", usual="a new one")]
    paper: Annotated[str, _layout_key(_PAPER, "The page size, such as a5 or 6x9in.", "a4")]
    large_print: Annotated[bool, _layout_key(SWITCH, "Sets everything in 16 pt or more.")]
    links: Annotated[bool, _print_key(SWITCH, "Adds links to pages, and to a site that plays a puzzle.")]
    style: Annotated[str, _print_key(choice("style", STYLES), "Fills in colour, in grey, or none.", "line")]
    font: Annotated[str, _PICTURE["font"].but(needs="layout")]
    words: Annotated[
        dict[str, str], _layout_key(_WORDS, "Replaces the fixed words and texts.", {}, "English")
    ]


class SectionKeys(TypedDict, total=False):
    """The keys of a section. One with a `kind` also takes the options of that kind's maker.

    One with only a `title` and a `text` is prose.
    """

    title: Annotated[str, _key(text(200), "The heading.", required=True)]
    text: Annotated[
        str, _key(text(50_000), "The introduction, or the prose. An empty line ends a paragraph.", "")
    ]
    file: Annotated[str, _key(ValueType("FILE"), "A file of puzzles, each of which must have one solution.")]
    kind: Annotated[str, _key(choice("kind of puzzle", puzzle_kinds()), "The kind of the puzzles to make.")]
    count: Annotated[
        int | list[int], _key(_COUNT, "How many to make of each difficulty, or a number for each.")
    ]
    per_page: Annotated[int, _PICTURE["per_page"].but(needs="layout")]
    distinct: Annotated[bool, _key(SWITCH, "No layout of the section is used elsewhere in the book.", True)]


@contextmanager
def at_keys(*keys: str) -> Iterator[None]:
    """Blame these keys for the errors of this block. Options lose their backquotes, as they are not flags."""
    try:
        yield
    except TileryError as error:
        place = f"{plural(len(keys), 'key')} {' and '.join(map(repr, keys))}: " if keys else ""
        message = re.sub(r"`([a-z_]+)`", r"'\1'", str(error))
        named = len(keys) == 1 and message.startswith(repr(keys[0]))
        raise type(error)(("key " if named else place) + message) from None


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


def parse_book(table: Mapping[str, Any], folder: Path) -> Settings:
    """The settings of `BookKeys`, with those of each of the `sections`. Files are looked for in `folder`."""
    values = _plain_keys(table)
    _refuse_unknown(values, [*declared(BookKeys), "section"])
    tables = values.pop("section", None)
    book = _read(BookKeys, values, folder)
    if not isinstance(tables, list | tuple) or not tables or not all(isinstance(t, Mapping) for t in tables):
        raise InputError("key 'section': a book needs at least one [[section]], in double brackets")
    sections = [_section(each, number, folder) for number, each in enumerate(tables, 1)]
    if not any(section.kind or section.file for section in sections):
        raise InputError("key 'section': a book needs puzzles, from a section with a 'kind' or a 'file'")
    return book.replace(sections=sections)


def maker_keys(kind: str) -> dict[str, Option]:
    return {name: each for name, each in options_of(puzzle_kind(kind).make).items() if name != "progress"}


def _section(table: Mapping[str, Any], number: int, folder: Path) -> Settings:
    """The settings of `SectionKeys`, with the section's `name` in messages and the `options` of its maker."""
    name = f"section {number}" + (f" ({str(table['title'])[:40]!r})" if table.get("title") else "")
    with at(name):
        values, own = _plain_keys(table), declared(SectionKeys).keys()
        options = {key: value for key, value in values.items() if key not in own}
        section = _read(SectionKeys, {"distinct": "layout" not in options} | values, folder)
        if section.file:
            for key in sorted(values.keys() & {"kind", "count"}):
                raise InputError(f"key {key!r} does not go with 'file': all the puzzles of a file are used")
            _refuse_unknown(options, own - {"kind", "count"})
            return section.replace(name=name, options={})
        kinds = [section.kind] if section.kind else puzzle_kinds()
        _refuse_unknown(options, {*own, *(key for kind in kinds for key in maker_keys(kind))})
        if not section.kind:
            if values.keys() == {"title", "text"}:
                return section.replace(name=name, options={})
            raise InputError(
                "key 'kind' is missing: give a 'kind' and a 'count', or a 'file' of puzzles, "
                "or only a 'title' and a 'text'"
            )
        checked = {key: _checked(key, values, each, folder) for key, each in maker_keys(section.kind).items()}
        return section.replace(name=name, options={key: checked[key] for key in options})


def _read(keys: type, values: Mapping[str, Any], folder: Path) -> Settings:
    settings = Settings()
    for key, option in declared(keys).items():
        value = _checked(key, values, option, folder)
        if option.type.typed is str and not isinstance(values.get(key, ""), str):
            raise InputError(f"key {key!r} must be text in quotes, not {value!r:.40}")
        if option.type.may_be_file and isinstance(value, str):  # A missing file is named with its folder.
            value = folder / value
        with at_keys(key):
            setattr(settings, key, option.read(value, key))
    return settings


def _checked(key: str, values: Mapping[str, Any], option: Option, folder: Path) -> Any:
    """The value of a key as its option takes it, or None. A file is looked for beside the book file."""
    value = values.get(key)
    if option.required and (value is None or not str(value).strip()):
        raise InputError(f"key {key!r} is missing or empty")
    # Python would take "false" for true, and true for 1.
    if value is not None and isinstance(value, bool) != (option.type is SWITCH):
        if option.type is SWITCH:
            raise InputError(f"key {key!r} must be true or false, without quotes")
        raise InputError(f"key {key!r} takes a value, not true or false")
    if not option.type.may_be_file:
        return value
    if option.repeats and isinstance(value, list | tuple):
        return [_beside(each, folder) for each in value]
    return _beside(value, folder)


def _beside(value: Any, folder: Path) -> Any:
    if isinstance(value, str) and os.path.isfile(folder / value):  # noqa: PTH113
        note_input(value := folder / value)
    return value


def _plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """Keys may be typed as the command's flags are: clue-symmetry is clue_symmetry."""
    values: dict[str, Any] = {}
    for key, value in table.items():
        if (name := key_of(str(key))) in values:
            raise InputError(f"key {name!r} is given twice")
        values[name] = value
    return values


def _refuse_unknown(values: Mapping[str, Any], known: Collection[str]) -> None:
    for key in values:
        if key in known:
            continue
        if key in declared(BookKeys) and key != "seed":
            raise InputError(f"key {key!r} is for the whole book: move it above the first [[section]]")
        close = difflib.get_close_matches(key, known, 1, cutoff=0.7)
        advice = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(sorted(known))}"
        raise InputError(f"unknown key {key[:40]!r}: {advice}")
