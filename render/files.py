"""Writing pictures to files: the extension picks the format, and a failure leaves no partial file.

Every command loads this file, so the code that lays out and writes a picture is imported only when needed.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.figure import Figure
from tilery.render.style import Style
from tilery.render.subjects import PICTURE_FORMATS as PICTURE_FORMATS
from tilery.render.subjects import Subject, Warn, check_options
from tilery.system.files import Destination, atomic_write, check_writable, suffix_of
from tilery.system.inputs import note_input, protecting_inputs
from tilery.system.numbered import each_file, is_pattern, nth_file

if TYPE_CHECKING:
    from tilery.render.scene.marks import Scene

MAX_FIGURES = 20_000
MAX_CELLS = 2_000_000
# In inches. Some PDF readers refuse a longer page, and TeX cannot measure much more.
LONGEST_SIDE = 200
PLAIN = Style()


def is_picture(path: Destination) -> bool:
    return suffix_of(path)[1:] in PICTURE_FORMATS


def check_request(
    path: Destination, style: Style, count: int = 0, cells: int = 0, *, format: str | None = None
) -> str:
    """The format of the picture. What is bound to fail is refused, before any work goes into it.

    The picture will have `count` figures, with `cells` cells in all.
    """
    from tilery.render.scene.lettering import check_letters

    chosen = _format(path, format)
    with protecting_inputs():
        if style.font:
            note_input(style.font)
        check_writable(path, count)
    if style.wants_pages and chosen != "pdf":
        raise InputError(f"`paper` and `per_page` make a booklet, which must be a .pdf, not a .{chosen}")
    if not is_pattern(path):
        check_amount(count, cells)
    if style.font:
        check_font(style, chosen)
    if chosen in ("png", "pdf"):
        check_letters(style.heading, style)
        check_letters(style.caption or "", style)
    return chosen


def check_picture(
    path: Destination, style: Style, subject: Subject, format: str | None = None, warn: Warn | None = None
) -> str:
    """The same for a picture of `subject`, on which every option in `style` must have an effect."""
    from tilery.render.scene.lettering import check_letters

    chosen = check_request(path, style, format=format)
    check_options(style, subject, chosen, singly=is_pattern(path), warn=warn)
    if chosen in ("png", "pdf") and (subject.lettered or style.labels):
        check_letters("0123456789", style)
    return chosen


def check_font(style: Style, format: str) -> None:
    """Refuse a font that cannot be read, or that a picture in this format cannot use."""
    from tilery.render.scene.lettering import font_path, load_font

    if format == "tex":
        raise InputError("TikZ takes the font of the document around it, so `font` does not go with it")
    load_font(font_path(style), 10)
    if format == "pdf":
        from tilery.render.output.pdf import embedded_font

        embedded_font(font_path(style))


def check_amount(count: int, cells: int = 0) -> None:
    """Refuse more figures, or more cells in all, than one file holds."""
    if count > MAX_FIGURES or cells > MAX_CELLS:
        raise LimitError(
            f"one file holds at most {MAX_FIGURES:,} figures and {MAX_CELLS:,} cells: draw fewer"
        )


def _format(path: Destination, format: str | None) -> str:
    implied = suffix_of(path)[1:] if is_picture(path) else None
    if format is None and implied is None:
        if isinstance(path, str | os.PathLike):
            raise InputError(
                f"cannot draw a picture in {path}: its name must end in .png, .svg, .pdf or .tex"
            )
        raise InputError("a picture in an open file needs a `format`: png, svg, pdf or tex")
    if format not in (None, *PICTURE_FORMATS):
        raise InputError(f"unknown format {format!r}: choose from {', '.join(PICTURE_FORMATS)}")
    if implied and format not in (None, implied):
        raise InputError(f"`format` {format} does not go with a .{implied} file")
    return str(format or implied)


def save_figures(
    figures: Iterable[Figure], path: Destination, style: Style = PLAIN, format: str | None = None
) -> None:
    """Draw one figure, a sheet, a poster or a booklet. A pattern as `path` gives each its own file."""
    from tilery.render.figures.fills import with_kinds

    format = check_request(path, style, format=format)
    if not is_pattern(path) or style.colour_by != "neighbours":
        figures = gather(figures)
        style = with_kinds(figures, style)
    if is_pattern(path):
        for number, (figure, target) in enumerate(each_file(figures, path), 1):
            _save_file([figure], target, replace(style, first_number=number), format)
    else:
        _save_file(list(figures), path, style, format)


def _save_file(chosen: list[Figure], path: Destination, style: Style, format: str) -> None:
    if pages := paged_scenes(chosen, style, format):
        from tilery.render.book.booklet import PAGE_DPI
        from tilery.render.output.pdf import write_pdf

        with atomic_write(path) as file:
            write_pdf(pages, file, style, PAGE_DPI)
    else:
        from tilery.render.figures.sheet import sheet_scene

        save_scene(sheet_scene(chosen, style), path, style, format)


def paged_scenes(figures: list[Figure], style: Style, format: str) -> Iterable[Scene] | None:
    """The pages of a poster or a booklet; None if these figures make a sheet."""
    puzzle_book = format == "pdf" and style.paper is None and any(figure.puzzle for figure in figures)
    if not (puzzle_book or style.wants_pages):
        return None
    from tilery.render.book.booklet import PAGE_DPI, booklet_pages
    from tilery.render.figures.poster import poster_scene

    if len(figures) == 1 and not figures[0].puzzle and style.per_page in (None, 1):
        return [poster_scene(figures[0], style, PAGE_DPI)]
    if style.cell_length:
        raise InputError("a booklet sizes its own cells: for a true `cell_size`, give `paper` fit")
    return booklet_pages(figures, style)


def check_scene(scene: Scene, style: Style, format: str) -> None:
    """Refuse a scene that is too large for its format."""
    if format == "png":
        from tilery.render.output.png import check_pixels

        check_pixels(scene)
    cannot_shrink = format == "tex" or (format == "pdf" and style.cell_length)
    if cannot_shrink and max(scene.width, scene.height) > LONGEST_SIDE * style.dpi:
        raise LimitError(f"a .{format} is at most {LONGEST_SIDE} inches long: use a smaller `cell_size`")


def save_scene(scene: Scene, path: Destination, style: Style, format: str | None = None) -> None:
    format = check_request(path, style, format=format)
    check_scene(scene, style, format)
    with atomic_write(nth_file(path, 1)) as file:
        if format == "png":
            from tilery.render.output.png import write_png

            write_png(scene, file, style)
        elif format == "svg":
            from tilery.render.output.svg import write_svg

            write_svg(scene, file, style)
        elif format == "tex":
            from tilery.render.output.tikz import write_tikz

            write_tikz(scene, file, style)
        else:
            from tilery.render.output.pdf import write_pdf

            write_pdf([scene], file, style, style.dpi)


def gather(figures: Iterable[Figure]) -> list[Figure]:
    """Read `figures` only as far as the limits, so that an endless stream is refused too."""
    chosen: list[Figure] = []
    cells = 0
    for figure in figures:
        chosen.append(figure)
        cells += figure.shape[0] * figure.shape[1]
        check_amount(len(chosen), cells)
    if not chosen:
        raise TileryError("there is nothing to draw")
    return chosen
