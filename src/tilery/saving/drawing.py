"""Checking and writing pictures.

Every command loads this file, so the code that lays out and writes a picture is imported only when needed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.figure import Figure
from tilery.render.style import Style
from tilery.saving.output import Output
from tilery.saving.subjects import Subject, figures_subject
from tilery.system.files import Destination, atomic_write

if TYPE_CHECKING:
    from tilery.render.scene.marks import Scene

MAX_FIGURES = 20_000
MAX_CELLS = 2_000_000
LONGEST_SIDE = 200  # inches; some PDF readers refuse a longer page, and TeX cannot measure much more


def check_amount(count: int, cells: int = 0) -> None:
    """Refuse more figures, or more cells in all, than one file holds."""
    if count > MAX_FIGURES or cells > MAX_CELLS:
        raise LimitError(
            f"one file holds at most {MAX_FIGURES:,} figures and {MAX_CELLS:,} cells: draw fewer"
        )


def check_font(style: Style, format: str) -> None:
    """Refuse a font that cannot be read, or that a picture in this format cannot use."""
    from tilery.render.scene.lettering import font_path, load_font

    if format == "tex":
        raise InputError("TikZ takes the font of the document around it, so `font` does not go with it")
    load_font(font_path(style), 10)
    if format == "pdf":
        from tilery.render.output.pdf import embedded_font

        embedded_font(font_path(style))


def check_picture(output: Output, subject: Subject | None = None) -> None:
    """Refuse the options, the font and the text that fail for `subject`, or for any subject if it is None."""
    from tilery.render.scene.lettering import check_letters

    style, format = output._style, output.format
    if style.wants_pages and format != "pdf":
        raise InputError(f"`paper` and `per_page` make a booklet, which must be a .pdf, not a .{format}")
    if style.font:
        check_font(style, format)
    if subject:
        output._check_options(subject)
    if format in ("png", "pdf"):
        digits = "0123456789" if subject and (subject.lettered or style.labels) else ""
        for text in filter(None, (style.heading, style.caption, digits)):
            check_letters(text, style)


def check_scene(scene: Scene, style: Style, format: str) -> None:
    """Refuse a scene that is too large for its format."""
    if format == "png":
        from tilery.render.output.png import check_pixels

        check_pixels(scene)
    cannot_shrink = format == "tex" or (format == "pdf" and style.cell_length)
    if cannot_shrink and max(scene.width, scene.height) > LONGEST_SIDE * style.dpi:
        raise LimitError(f"a .{format} is at most {LONGEST_SIDE} inches long: use a smaller `cell_size`")


def check_blanks(blanks: Sequence[Figure], copies: int, output: Output) -> None:
    """Refuse a picture that is bound to fail, by laying it out with so many `copies` of each blank figure.

    A blank figure needs no more room than the real one, so nothing is refused that could have been drawn.
    """
    if not output._singly:
        check_amount(
            copies * len(blanks), copies * sum(rows * cols for rows, cols in (b.shape for b in blanks))
        )
    style = output._style.replace(colour_by="neighbours")  # Sorting the regions by type would be wasted work.
    one_of_each = {blank.shape: [blank] for blank in blanks}.values()
    for figures in () if not copies else one_of_each if output._singly else [[*blanks] * copies]:
        if pages := _pages(figures, style, output.format):
            for _ in pages:  # Each page is laid out as it is reached, but not drawn.
                pass
        else:
            check_scene(sheet(figures, style), style, output.format)


def gather(figures: Iterable[Figure]) -> list[Figure]:
    """Read `figures` only as far as the limits, so that an endless stream is refused too."""
    chosen, cells = [], 0
    for figure in figures:
        chosen.append(figure)
        check_amount(len(chosen), cells := cells + figure.shape[0] * figure.shape[1])
    if not chosen:
        raise TileryError("there is nothing to draw")
    return chosen


def sheet(figures: Sequence[Figure], style: Style) -> Scene:
    from tilery.render.figures.sheet import sheet_scene

    return sheet_scene(figures, style)


def _pages(figures: list[Figure], style: Style, format: str) -> Iterable[Scene] | None:
    """The pages of a poster or a booklet, or None if these figures make a sheet."""
    if not (style.wants_pages or format == "pdf" and not style.paper and any(f.puzzle for f in figures)):
        return None
    from tilery.render.book.booklet import booklet_pages
    from tilery.render.book.design import PAGE_DPI
    from tilery.render.book.poster import poster_scene

    if len(figures) == 1 and not figures[0].puzzle and style.per_page in (None, 1):
        return [poster_scene(figures[0], style, PAGE_DPI)]
    if style.cell_length:
        raise InputError("a booklet sizes its own cells: for a true `cell_size`, give `paper` fit")
    return booklet_pages(figures, style)


def write_figures(figures: Iterable[Figure], output: Output, checked: bool) -> None:
    """Draw a sheet, a poster or a booklet. Unless the options were `checked` on blanks, that is done here."""
    from tilery.render.figures.fills import with_region_types

    style, format = output._style, output.format
    if not output._singly or style.colour_by != "neighbours" or not checked and style.chosen:
        figures = gather(figures)
        style = with_region_types(figures, style)
        if not checked:
            check_picture(output, figures_subject(figures, style, format))
    for number, (some, path) in enumerate(output._files(figures), 1):
        in_file, own_style = list(some), style.replace(first_number=number)
        if pages := _pages(in_file, own_style, format):
            write_pages(pages, path, own_style)
        else:
            write_scene(sheet(in_file, own_style), path, own_style, format)


def write_pages(pages: Iterable[Scene], path: Destination, style: Style) -> None:
    from tilery.render.book.design import PAGE_DPI
    from tilery.render.output.pdf import write_pdf

    with atomic_write(path) as file:
        write_pdf(pages, file, style, PAGE_DPI)


def write_scene(scene: Scene, path: Destination, style: Style, format: str) -> None:
    check_scene(scene, style, format)
    name = "tikz" if format == "tex" else format
    write = getattr(import_module(f"tilery.render.output.{name}"), f"write_{name}")
    with atomic_write(path) as file:
        write([scene], file, style, style.dpi) if format == "pdf" else write(scene, file, style)
