"""Writing pictures to files: the extension picks the format, and a failure leaves no partial file.

Every command loads this file, so the code that lays out and writes a picture is imported only when needed.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..model.errors import InputError, LimitError, TileryError
from ..model.figure import Figure
from ..system.files import Destination, atomic_write, check_writable, suffix_of
from ..system.numbered import check_file_count, each_file, is_pattern, nth_file
from .style import Style

if TYPE_CHECKING:
    from .scene import Scene

PICTURE_FORMATS = ("png", "svg", "pdf", "tex")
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
    from .lettering import check_letters, font_path, load_font

    chosen = _format(path, format)
    check_writable(path)
    if _wants_pages(style) and chosen != "pdf":
        raise InputError(f"`paper` and `per_page` make a booklet, which must be a .pdf, not a .{chosen}")
    if is_pattern(path):
        check_file_count(count)
    else:
        check_amount(count, cells)
    if style.font and chosen == "tex":
        raise InputError("TikZ takes the font of the document around it, so `font` does not go with it")
    if style.font:
        load_font(font_path(style), 10)
    if chosen in ("png", "pdf"):
        check_letters(style.heading, style)
        check_letters(style.caption or "", style)
    return chosen


def check_sheet(path: Destination, style: Style, count: int, shape: tuple[int, int]) -> None:
    """The same for `count` figures of one shape, whose pixels are then known too, but for their lettering."""
    if check_request(path, style, count, count * shape[0] * shape[1]) == "png" and count:
        from .png import check_pixels
        from .sheet import sheet_scene

        blank = Figure(holes=np.zeros(shape, bool))
        check_pixels(
            sheet_scene(
                [blank] * (1 if is_pattern(path) else count),
                replace(style, labels=(), colour_by="neighbours"),
            )
        )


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
    from .fills import with_kinds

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
    puzzle_book = format == "pdf" and style.paper is None and any(figure.puzzle for figure in chosen)
    if puzzle_book or _wants_pages(style):
        from .booklet import PAGE_DPI, booklet_pages
        from .pdf import write_pdf
        from .poster import poster_scene

        pages: Iterable[Scene]
        if len(chosen) == 1 and not chosen[0].puzzle and style.per_page in (None, 1):
            pages = [poster_scene(chosen[0], style, PAGE_DPI)]
        elif style.cell_length:
            raise InputError("a booklet sizes its own cells: for a true `cell_size`, give `paper` fit")
        else:
            pages = booklet_pages(chosen, style)
        with atomic_write(path) as file:
            write_pdf(pages, file, style, PAGE_DPI)
    else:
        from .sheet import sheet_scene

        save_scene(sheet_scene(chosen, style), path, style, format)


def check_one_page(style: Style) -> None:
    if _wants_pages(style):
        raise InputError("`paper` and `per_page` are for tilings and puzzles; this picture is one page")


def save_scene(scene: Scene, path: Destination, style: Style, format: str | None = None) -> None:
    format = check_request(path, style, format=format)
    check_one_page(style)
    cannot_shrink = format == "tex" or (format == "pdf" and style.cell_length)
    if cannot_shrink and max(scene.width, scene.height) > LONGEST_SIDE * style.dpi:
        raise LimitError(f"a .{format} is at most {LONGEST_SIDE} inches long: use a smaller `cell_size`")
    with atomic_write(nth_file(path, 1)) as file:
        if format == "png":
            from .png import write_png

            write_png(scene, file, style)
        elif format == "svg":
            from .svg import write_svg

            write_svg(scene, file, style)
        elif format == "tex":
            from .tikz import write_tikz

            write_tikz(scene, file, style)
        else:
            from .pdf import write_pdf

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


def _wants_pages(style: Style) -> bool:
    return style.paper not in (None, "fit") or style.per_page is not None
