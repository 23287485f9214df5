"""What a book file asks for, as plain values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Section:
    """Either a `file` of puzzles, or `count` puzzles of a `kind`."""

    name: str  # what a message calls it
    title: str
    text: str = ""  # stands under the title
    per_page: int | None = None
    distinct: bool = True  # no layout of the section is used elsewhere in the book
    file: Path | None = None
    kind: str | None = None
    count: int = 0
    options: Mapping[str, Any] = field(default_factory=dict)  # the keywords of that kind's maker


@dataclass(frozen=True, kw_only=True)
class BookRequest:
    title: str
    sections: tuple[Section, ...]
    folder: Path  # the files that the book names are found from here
    subtitle: str = ""
    author: str = ""
    paper: str = "a4"
    seed: int | None = None
    large_print: bool = False
    links: bool = False
    style: str = "line"
    font: Path | None = None
