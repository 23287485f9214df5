"""A whole book of puzzles, from a book file."""

import copy
import itertools
import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Unpack

from tilery.books.keys import BookKeys, SectionKeys, at_keys, parse_book, parse_toml
from tilery.books.lessons import examples
from tilery.books.printing import check_pdf, puzzle_pages, style_of, write_pdf
from tilery.books.sections import Used, blanks_of, make_section, open_table, read_section
from tilery.formats.json_values import with_other_keys
from tilery.formats.text import at, read_text
from tilery.model.errors import InputError, TileryError
from tilery.model.options import Option, Settings, declared, number, read_options
from tilery.puzzles.page import check_page, page_data, page_text, solved_for_page
from tilery.puzzles.puzzle import Puzzle
from tilery.puzzles.stream import SOLVE_SECONDS, PuzzleStream
from tilery.render.style import Style
from tilery.saving.drawing import check_amount, check_font
from tilery.saving.output import Content, Output, deferring
from tilery.saving.subjects import Subject
from tilery.system.callers import public_call, public_calls
from tilery.system.files import Destination, PathLike, check_writable, name_of
from tilery.system.inputs import protecting_inputs
from tilery.system.resources import Progress, Reporter, WorkOptions, current_reporter, reporting

BookSeed = Annotated[int | None, Option("Book", number(0), "Replaces the seed in the book file.")]
# For each format, the `needs` of the keys that it has no use for.
_UNUSED = {"pdf": (), "html": ("print", "layout"), **dict.fromkeys(("jsonl", "json"), ("print", "heading"))}


@public_call
def book(
    source: PathLike | Mapping[str, Any], *, seed: BookSeed = None, **options: Unpack[WorkOptions]
) -> "Book":
    """The book that a TOML file describes, or a dictionary with the same keys. `seed` replaces its seed.

    >>> section = {"title": "Small", "kind": "jigsaw", "size": 5, "count": 3}
    >>> len(book({"title": "Jigsaws", "seed": 1, "section": [section]}).puzzles)
    3
    """
    return Book(source, seed, read_options(WorkOptions, options))


@public_calls
class Book(Content):
    """A book whose file has been checked. Its puzzles are made when they are first needed, and then kept."""

    formats = tuple(_UNUSED)

    def __init__(self, source: PathLike | Mapping[str, Any], seed: int | None, work: Settings) -> None:
        self._name = None if isinstance(source, Mapping) else name_of(source)
        self._progress, self._work = vars(work).pop("progress"), vars(work)
        self._used = Used()
        with protecting_inputs() as inputs:
            text = "" if isinstance(source, Mapping) else read_text(source)
            with at(self._name):
                if isinstance(source, Mapping):
                    self._keys = parse_book(source, Path())
                else:
                    self._keys = parse_book(parse_toml(text), Path(source).parent)
                self._read_sections()
                if seed is not None and not self._uses_seed:
                    raise InputError("`seed` has no effect: each section has a 'file' or a 'seed' of its own")
        self._inputs = dict(inputs)
        chosen = self._keys.seed if seed is None else seed
        self.seed: int = secrets.randbits(32) if chosen is None else chosen
        self._seed_is_new = chosen is None
        with deferring():
            super().__init__(self._open_tables)

    def _read_sections(self) -> None:
        """Give each section its `puzzles`. They are blank where they are still to be made."""
        with at_keys("font"):
            if self._keys.font:
                check_font(style_of(self._keys), "png")
        total = 0
        for section in self._keys.sections:
            with at(section.name):
                given = read_section(section, self._used) if section.file else []
                section.puzzles = blanks_of(section) if section.kind else given
                with at_keys("count"):
                    check_amount(total := total + len(section.puzzles) * (not section.file))

    @property
    def _to_make(self) -> list[Settings]:
        return [section for section in self._keys.sections if section.kind]

    @property
    def _uses_seed(self) -> bool:
        return any("seed" not in section.options for section in self._to_make)

    def _open_tables(self) -> None:
        """Find the mistakes that only a table shows, in every section, before any puzzle is made."""
        for section in self._to_make:
            with at(self._name), at(section.name), reporting(current_reporter(self._progress)):
                open_table(section, self._work)

    @cached_property
    def _sections(self) -> list[list[Puzzle]]:
        self._started()
        used, reporter = copy.deepcopy(self._used), current_reporter(self._progress)
        author = self._keys.author or None
        for example in examples().values():
            used.add(example.puzzle, "the rules", distinct=False)
        sections, done, total = [], itertools.count(1), sum(len(each.puzzles) for each in self._to_make)

        def report() -> None:
            reporter.progress("Making puzzles", next(done), total)

        place = 0
        for section in self._keys.sections:
            puzzles, place = section.puzzles, place + bool(section.puzzles)  # A preface changes no puzzle.
            if section.kind:
                # The makers have given their notices already, and the progress is that of the whole book.
                with at(self._name), at(section.name), reporting(Reporter()):
                    puzzles = list(make_section(section, self._work, self.seed, place, used, report))
            sections.append([replace(each, author=each.author or author) for each in puzzles])
        return sections

    @property
    def puzzles(self) -> list[Puzzle]:
        """All the puzzles, with their solutions, in the order of their numbers."""
        return [puzzle for puzzles in self._sections for puzzle in puzzles]

    def save(self, path: Destination, *, format: str | None = None, progress: Progress = None) -> None:
        """Write the book as a .pdf, its puzzles as a .jsonl or .json, or a .html page that plays them."""
        with reporting(current_reporter(progress)):
            Output(path, format=format).write(self)

    def _check(self, output: Output) -> None:
        sections = self._keys.sections
        sizes = [puzzle.clues.size for section in sections for puzzle in section.puzzles]
        with protecting_inputs(self._inputs):
            check_writable(output.path, len(sizes) if output.format in ("json", "jsonl") else 1)
        output.check_options(Subject("a book", advice="its file says how it looks"))
        if output.format == "pdf":
            with at(self._name):
                check_pdf(self._keys)
        elif output.format == "html":
            check_page(len(sizes), sum(sizes))

    def _unused_keys(self, format: str) -> list[str]:
        """The keys that have no effect on this format. One book file may serve several formats."""
        unused = ["seed"] * (self._keys.seed is not None and not self._uses_seed)
        for keys, tables in ((BookKeys, [self._keys]), (SectionKeys, self._keys.sections)):
            for key, option in declared(keys).items():
                if option.needs in _UNUSED[format]:
                    unused += [key] * any(getattr(table, key) != option.read(None, key) for table in tables)
        return unused

    def _write(self, output: Output) -> None:
        keys = self._keys
        if unused := ", ".join(self._unused_keys(output.format)):
            output.reporter.notice(f"These keys have no effect on this .{output.format} file: {unused}.")
        if self._seed_is_new and self._uses_seed:
            output.reporter.alert(f"seed: {self.seed}")
        if output.format == "pdf":
            sections = self._sections
            with at(self._name):
                write_pdf(keys, sections, output)
        elif output.format == "html":
            for section in (section for section in keys.sections if not section.puzzles):
                output.reporter.notice(f"A .html file leaves out the prose of {section.name}.")
            data = [
                page_data(solved_for_page(puzzle, SOLVE_SECONDS), False, section.title, section.text)
                for section, puzzles in zip(keys.sections, self._sections, strict=True)
                for puzzle in puzzles
            ]
            style = Style(title=keys.title, author=keys.author, caption=keys.subtitle)
            output.write_texts([page_text(data, style)])
        else:
            PuzzleStream.of(self._placed_puzzles(output.reporter))._write(output)

    def _placed_puzzles(self, reporter: Reporter) -> list[Puzzle]:
        """The puzzles, with the JSON keys that say where each stands in the printed book."""
        sections, pages = self._sections, {}
        try:
            pages = puzzle_pages(self._keys, sections)
        except TileryError as error:
            reporter.alert(f"warning: the puzzles get no page, because the book cannot be printed: {error}")
        placed: list[Puzzle] = []
        for section, puzzles in zip(self._keys.sections, sections, strict=True):
            for nth, puzzle in enumerate(puzzles, len(placed) + 1):
                place = {"number": nth, "section": section.title, "page": pages.get(nth)}
                keys = with_other_keys(place, puzzle.other_keys or {})
                if not pages:
                    del keys["page"]
                placed.append(replace(puzzle, other_keys=keys))
        return placed

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_progress": None}  # A caller's function stays behind.

    def __repr__(self) -> str:
        return f"<book {self._keys.title!r}>"
