"""A book as it is printed: the checks that need no puzzle, the PDF, and the page of each puzzle."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

from tilery.books.keys import at_keys
from tilery.books.lessons import english_words, key_of, lessons_for
from tilery.formats.text import at
from tilery.model.figure import Figure
from tilery.model.options import Settings
from tilery.puzzles.puzzle import Puzzle
from tilery.render.book.design import PAGE_DPI
from tilery.render.book.pages import BookLayout, Chapter, lay_out_book
from tilery.render.book.words import PAGE_WORDS, PLACEHOLDER, Words
from tilery.render.scene.lettering import check_letters
from tilery.render.style import Style
from tilery.saving.drawing import check_font, write_scenes
from tilery.saving.output import Output
from tilery.system.numbered import nth_file

Sections = Sequence[Sequence[Puzzle]]  # the puzzles of each section
_SIGNS = "0123456789.()·…"  # Pages have these beside their words.


def style_of(keys: Settings) -> Style:
    chosen = {name: getattr(keys, name) for name in ("title", "author", "paper", "style", "font")}
    return Style(**chosen, transparent=True)


def check_pdf(keys: Settings) -> None:
    """Refuse a book that does not fit its paper, or whose font lacks a letter that it may need."""
    blanks = [section.puzzles for section in keys.sections]
    layout = _lay_out(
        keys, blanks, lambda each: each._blank_figure() if each.solution is None else each._figure()
    )
    style = style_of(keys)
    if style.font:
        with at_keys("font"):
            check_font(style, "pdf")
            check_letters(_SIGNS, style)
        for key in sorted((layout.design.words.used | PAGE_WORDS.keys()) - keys.words.keys()):
            with at(f"key 'font', for the English {key!r} that 'words' can replace"), at_keys():
                check_letters(PLACEHOLDER.sub("", english_words()[key]), style)
    texts: list[tuple[str | None, str, str]] = []  # each after its place and its key
    texts += [(None, key, getattr(keys, key)) for key in ("title", "subtitle", "author", "copyright")]
    texts += [("key 'words'", key, PLACEHOLDER.sub("", text)) for key, text in keys.words.items()]
    for section in keys.sections:
        texts += [(section.name, "title", section.title), (section.name, "text", section.text)]
        texts += [(section.name, "file", puzzle.title) for puzzle in section.puzzles if puzzle.title]
    for place, key, text in texts:
        with at(place), at_keys(key):
            check_letters(text, style)


def write_pdf(keys: Settings, sections: Sections, output: Output) -> None:
    layout = _lay_out(keys, sections, lambda puzzle: puzzle._figure(keys.title))
    write_scenes(layout.scenes(), PAGE_DPI, nth_file(output.path, 1), style_of(keys), "pdf")
    for warning in layout.warnings():
        output.reporter.alert(f"warning: {warning}")
    if keys.words and (left := layout.design.words.used - keys.words.keys()):
        named = ", ".join(key for key in english_words() if key in left)
        output.reporter.alert(f"warning: these keys of 'words' are still in English: {named}")


def puzzle_pages(keys: Settings, sections: Sections) -> dict[int, int]:
    """The page of each puzzle, by its number."""
    page_of = _lay_out(keys, sections, lambda puzzle: puzzle._figure()).page_of
    return {number: page for (what, number), page in page_of.items() if what == "puzzle"}


def _lay_out(keys: Settings, sections: Sections, figure_of: Callable[[Puzzle], Figure]) -> BookLayout:
    words, numbers = Words(english_words() | keys.words), itertools.count(1)

    def named(figure: Figure) -> Figure:
        return replace(figure, kind_name=words(key_of(figure.kind_name)))

    chapters = [
        Chapter(section, [(next(numbers), named(figure_of(puzzle))) for puzzle in puzzles])
        for section, puzzles in zip(keys.sections, sections, strict=True)
    ]
    lessons = lessons_for(itertools.chain.from_iterable(sections), words)
    with at_keys():
        return lay_out_book(keys, chapters, lessons, style_of(keys), words)
