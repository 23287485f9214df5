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

from tilery.api.book_lessons import EXAMPLES, example_of, lessons_for
from tilery.api.book_sections import KEYWORDS, Order, Used, read_section
from tilery.api.files import format_of_file
from tilery.api.puzzle import Puzzle
from tilery.api.puzzle_files import SOLVE_SECONDS, puzzle_figure, save_puzzles, store_texts
from tilery.api.puzzle_pages import playable
from tilery.formats.book_file import at_keys, parse_book, parse_toml
from tilery.formats.text import at, read_text
from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.model.numbers import whole_number
from tilery.render.book.booklet import PAGE_DPI
from tilery.render.book.pages import Chapter, book_pages
from tilery.render.files import check_amount, check_font
from tilery.render.player.contents import check_page
from tilery.render.player.page import page_text
from tilery.render.scene.lettering import check_letters, font_path, load_font
from tilery.render.scene.marks import Scene
from tilery.render.style import Style
from tilery.system.files import Destination, PathLike, atomic_write, check_writable, name_of
from tilery.system.inputs import Source, note_input, protecting_inputs
from tilery.system.numbered import nth_file
from tilery.system.resources import Resources, make_resources

BOOK_FORMATS = ("pdf", "jsonl", "html")
PRINT_KEYS = ("paper", "large_print", "links", "style", "font")  # only a PDF has a use for these


class Book:
    """A book whose file has been checked. Its puzzles are made when they are first needed, and then kept."""

    # A stored book may lack these two.
    _inputs: Mapping[Source, str] = {}  # the files that it is made from
    _unopened: Sequence[Order] = ()  # the sections whose tables have not been opened yet

    def __init__(self, source: PathLike | Mapping[str, Any], seed: int | None, resources: Resources) -> None:
        with protecting_inputs() as inputs:
            self._read(source, seed, resources)
        self._inputs = dict(inputs)

    def _read(
        self, source: PathLike | Mapping[str, Any], given_seed: int | None, resources: Resources
    ) -> None:
        if isinstance(source, Mapping):
            self._name, text, folder = None, "", Path()
        else:
            self._name, text, folder = name_of(source), read_text(source), Path(source).parent
        self._resources, self._used = resources, Used()
        with at(self._name):
            table = source if isinstance(source, Mapping) else parse_toml(text)
            request = self._request = parse_book(table, folder, KEYWORDS)
            seed = request.seed if given_seed is None else whole_number(given_seed, "the seed", least=0)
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
            self._uses_seed = any("seed" not in order.section.options for order in self._orders)
            if given_seed is not None and not self._uses_seed:
                raise InputError("`seed` has no effect: each section has a 'file' or a 'seed' of its own")
            total = 0
            for order in self._orders:
                with at(order.section.name), at_keys("count"):
                    check_amount(total := total + order.section.count * len(order.grades))
            for order in self._orders:
                with at(order.section.name):
                    order.check()
        self._to_make, self._unopened = total, self._orders

    def _checked_style(self) -> Style:
        request = self._request
        with at_keys("paper"):
            style = Style(title=request.title, author=request.author, paper=request.paper, transparent=True)
            _ = style.page_size  # "fit" is a paper only for pictures
        with at_keys("style"):
            style = replace(style, style=request.style, font=request.font)
        with at_keys("font"):
            if request.font:
                note_input(request.font)
            load_font(font_path(style), 10)
        return style

    def _open_tables(self) -> None:
        """Find the mistakes that only a table shows, in every section, before any puzzle is made."""
        while self._unopened:
            with at(self._name), at(self._unopened[0].section.name):
                self._unopened[0].check_with_table()
            self._unopened = self._unopened[1:]

    @cached_property
    def _sections(self) -> list[list[Puzzle]]:
        self._open_tables()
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
        with protecting_inputs(self._inputs):
            check_writable(path)
        chosen = format_of_file(path, format, BOOK_FORMATS, "pdf")
        self._check(chosen)
        self._write(path, chosen)

    def _check(self, format: str) -> None:
        """Refuse a book that cannot be written in this format. The checks that need tables come last."""
        if format == "pdf":
            self._check_lettering()
            self._pages(self._stand_ins())  # blank grids show whether the book fits its paper
        elif format == "html":
            shapes = [figure.shape for figures in self._stand_ins() for figure in figures]
            check_page(len(shapes), sum(rows * cols for rows, cols in shapes))
        self._open_tables()

    def _unused_keys(self, format: str) -> list[str]:
        """The keys that have no effect on this format. One book file may serve several formats."""
        request = self._request
        keys = ["seed"] * (request.seed is not None and not self._uses_seed)
        if format == "pdf":
            return keys
        keys += [key for key in PRINT_KEYS if getattr(request, key) != getattr(type(request), key)]
        keys += ["per_page"] * any(section.per_page for section in request.sections)
        if format == "jsonl":
            keys += ["subtitle"] * bool(request.subtitle)
            keys += ["text"] * any(section.text for section in request.sections)
        return keys

    def _write(self, path: Destination, chosen: str) -> None:
        if chosen == "jsonl":
            save_puzzles(self.puzzles, path, "jsonl", {})
        elif chosen == "html":
            store_texts([self._web_page()], path, chosen)
        else:
            self._save_pdf(path)

    def _web_page(self) -> str:
        request = self._request
        style = Style(title=request.title, author=request.author, caption=request.subtitle)
        playables = [
            replace(playable(puzzle, SOLVE_SECONDS), section=section.title, section_text=section.text)
            for section, puzzles in zip(request.sections, self._sections, strict=True)
            for puzzle in puzzles
        ]
        return page_text(playables, style)

    def _save_pdf(self, path: Destination) -> None:
        from tilery.render.output.pdf import write_pdf

        pages = self._pages([self._figures(puzzles) for puzzles in self._sections])
        with atomic_write(nth_file(path, 1)) as file:
            write_pdf(pages, file, self._style, PAGE_DPI)

    def _check_lettering(self) -> None:
        with at(self._name):
            if self._request.font:
                with at_keys("font"):
                    check_font(self._style, "pdf")
                    check_letters("0123456789", self._style)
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
