"""A whole book of puzzles, from a book file."""

from __future__ import annotations

import itertools
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..formats.book_file import at_keys, parse_book, parse_toml
from ..formats.text import at, read_text
from ..model.figure import Figure
from ..model.numbers import whole_number
from ..render.book.pages import Chapter, book_pages
from ..render.booklet import PAGE_DPI
from ..render.files import check_amount
from ..render.lettering import check_letters, font_path, load_font
from ..render.player.contents import check_page
from ..render.player.page import page_text
from ..render.scene import Scene
from ..render.style import Style
from ..system.files import Destination, PathLike, atomic_write, check_writable, name_of
from ..system.resources import Resources, make_resources
from .book_lessons import EXAMPLES, example_of, lessons_for
from .book_sections import KEYWORDS, Order, Used, read_section
from .files import format_of_file
from .puzzle import Puzzle
from .puzzle_files import SOLVE_SECONDS, puzzle_figure, save_puzzles, store_texts
from .puzzle_pages import playable

BOOK_FORMATS = ("pdf", "jsonl", "html")


class Book:
    """A book whose file has been checked. Its puzzles are made when they are first needed, and then kept."""

    def __init__(self, source: PathLike | Mapping[str, Any], seed: int | None, resources: Resources) -> None:
        if isinstance(source, Mapping):
            self._name, text, folder = None, "", Path()
        else:
            self._name, text, folder = name_of(source), read_text(source), Path(source).parent
        self._resources, self._used = resources, Used()
        with at(self._name):
            table = source if isinstance(source, Mapping) else parse_toml(text)
            request = self._request = parse_book(table, folder, KEYWORDS)
            seed = request.seed if seed is None else whole_number(seed, "the seed", least=0)
            self.seed: int = secrets.randbits(32) if seed is None else seed
            self._style = self._checked_style()
            # Files come first, so that the puzzles to be made can avoid theirs.
            self._sources: list[list[Puzzle] | Order] = []
            for number, section in enumerate(request.sections, 1):
                with at(section.name):
                    if section.file:
                        self._sources.append(read_section(section, self._used, resources))
                    else:
                        self._sources.append(Order(section, folder, (self.seed, number), resources))
            self._orders = [source for source in self._sources if isinstance(source, Order)]
            total = 0
            for order in self._orders:
                with at(order.section.name), at_keys("count"):
                    check_amount(total := total + order.section.count * len(order.grades))
            for order in self._orders:
                with at(order.section.name):
                    order.check()
        self._to_make = total

    def _checked_style(self) -> Style:
        request = self._request
        with at_keys("paper"):
            style = Style(title=request.title, author=request.author, paper=request.paper, transparent=True)
            _ = style.page_size  # "fit" is a paper only for pictures
        with at_keys("style"):
            style = replace(style, style=request.style, font=request.font)
        with at_keys("font"):
            load_font(font_path(style), 10)
        return style

    @cached_property
    def _sections(self) -> list[list[Puzzle]]:
        used, done = self._used.copy(), itertools.count(1)
        for kind in EXAMPLES:
            used.add(example_of(kind), "the rules", distinct=False)
        sections = []
        for source in self._sources:
            if isinstance(source, list):
                sections.append(source)
                continue
            sections.append([])
            with at(self._name), at(source.section.name):
                for puzzle in source.make(used):
                    sections[-1].append(puzzle)
                    self._resources.reporter.progress("Making puzzles", next(done), self._to_make)
        author = self._request.author or None
        return [[replace(each, author=each.author or author) for each in puzzles] for puzzles in sections]

    @property
    def puzzles(self) -> list[Puzzle]:
        """All the puzzles, with their solutions, in the order of their numbers."""
        return [puzzle for puzzles in self._sections for puzzle in puzzles]

    def save(self, path: Destination, *, format: str | None = None) -> None:
        """Write the book as a .pdf, its puzzles as a .jsonl, or a page that plays them as a .html."""
        check_writable(path)
        chosen = format_of_file(path, format, BOOK_FORMATS, "pdf")
        if chosen == "jsonl":
            save_puzzles(self.puzzles, path, "jsonl", {})
        elif chosen == "html":
            store_texts([self._web_page()], path, chosen)
        else:
            self._save_pdf(path)

    def _web_page(self) -> str:
        request = self._request
        style = Style(title=request.title, author=request.author, caption=request.subtitle)
        shapes = [figure.shape for figures in self._stand_ins() for figure in figures]
        check_page(style, len(shapes), sum(rows * cols for rows, cols in shapes))
        playables = [
            replace(playable(puzzle, SOLVE_SECONDS), section=section.title, section_text=section.text)
            for section, puzzles in zip(request.sections, self._sections, strict=True)
            for puzzle in puzzles
        ]
        return page_text(playables, style)

    def _save_pdf(self, path: Destination) -> None:
        from ..render.pdf import write_pdf

        self._check_lettering()
        # Blank grids show whether the book fits its paper, before any time goes into puzzles.
        self._pages(self._stand_ins())
        pages = self._pages([self._figures(puzzles) for puzzles in self._sections])
        with atomic_write(path) as file:
            write_pdf(pages, file, self._style, PAGE_DPI)

    def _check_lettering(self) -> None:
        with at(self._name):
            for key in ("title", "subtitle", "author"):
                with at_keys(key):
                    check_letters(getattr(self._request, key), self._style)
            for section, source in zip(self._request.sections, self._sources, strict=True):
                titles = "" if isinstance(source, Order) else [puzzle.title or "" for puzzle in source]
                for key, texts in (("title", [section.title]), ("text", [section.text]), ("file", titles)):
                    with at(section.name), at_keys(key):
                        for text in texts:
                            check_letters(text, self._style)

    def _stand_ins(self) -> list[list[Figure]]:
        """The grids of each section, with blank ones for the puzzles that are still to be made."""
        return [_blanks(each) if isinstance(each, Order) else self._figures(each) for each in self._sources]

    def _figures(self, puzzles: Iterable[Puzzle]) -> list[Figure]:
        return [puzzle_figure(puzzle, self._request.title) for puzzle in puzzles]

    def _pages(self, sections: Iterable[Sequence[Figure]]) -> Iterator[Scene]:
        numbers = itertools.count(1)
        chapters = [
            Chapter(section, [(next(numbers), figure) for figure in figures])
            for section, figures in zip(self._request.sections, sections, strict=True)
        ]
        lessons = lessons_for(figure for chapter in chapters for _, figure in chapter.puzzles)
        with at(self._name), at_keys():
            return book_pages(self._request, chapters, lessons, self._style)

    def __repr__(self) -> str:
        return f"<book {self._request.title!r}>"


def _blanks(order: Order) -> list[Figure]:
    """Stand-ins for the puzzles of `order`, which need no more room than those will."""
    shape, jigsaw = order.shape(), order.section.kind == "jigsaw"
    numbers = np.full(shape, shape[0] if jigsaw else 1)
    blank = Figure(
        regions=numbers if jigsaw else None, clues=np.ones(shape, int), solution=Figure(answers=numbers)
    )
    return [blank] * (order.section.count * len(order.grades))


def book(
    source: PathLike | Mapping[str, Any],
    *,
    seed: int | None = None,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
) -> Book:
    """The book that a TOML file describes, or a dictionary with the same keys. `seed` replaces its seed.

    >>> section = {"title": "Small", "kind": "jigsaw", "size": 5, "count": 3}
    >>> len(book({"title": "Jigsaws", "seed": 1, "section": [section]}).puzzles)
    3
    """
    return Book(source, seed, make_resources(threads=threads, memory=memory, cache=cache))
