"""Writing pictures to files: the extension picks the format, and a failure leaves no partial file."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from ..model.errors import InputError, LimitError, TileryError
from ..model.figure import Figure
from ..system.files import atomic_write
from .lettering import check_letters, font_path, load_font
from .scene import Scene
from .sheet import sheet_scene
from .style import Style

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
MAX_FIGURES = 20_000
MAX_CELLS = 2_000_000
PLAIN = Style()

FilePath = str | os.PathLike[str]


def is_picture(path: FilePath) -> bool:
    return _suffix(path) in PICTURE_SUFFIXES


def check_request(path: FilePath, style: Style, count: int | None = None) -> None:
    """Refuse what is bound to fail, before any work goes into the `count` figures."""
    if not is_picture(path):
        raise InputError(f"cannot draw a picture in {path}: its name must end in .png, .svg or .pdf")
    if not Path(path).parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {Path(path).parent}")
    if _wants_pages(style) and _suffix(path) != ".pdf":
        raise InputError(f"--paper and --per-page make a booklet, which must be a .pdf, not {path}")
    if count is not None and count > MAX_FIGURES:
        raise _too_many()
    if style.font:
        load_font(font_path(style), 10)
    if _suffix(path) != ".svg":
        check_letters(style.title, style)
        check_letters(style.caption or "", style)


def save_figures(figures: Iterable[Figure], path: FilePath, style: Style = PLAIN) -> None:
    """Draw one figure, a sheet of several, or a booklet."""
    check_request(path, style)
    chosen = gather(figures)
    puzzle_book = _suffix(path) == ".pdf" and style.paper is None and any(figure.puzzle for figure in chosen)
    if puzzle_book or _wants_pages(style):
        from .booklet import PAGE_DPI, booklet_pages
        from .pdf import write_pdf

        with atomic_write(path) as file:
            write_pdf(booklet_pages(chosen, style), file, style, PAGE_DPI)
    else:
        save_scene(sheet_scene(chosen, style), path, style)


def save_scene(scene: Scene, path: FilePath, style: Style) -> None:
    check_request(path, style)
    if _wants_pages(style):
        raise InputError("--paper and --per-page are for tilings and puzzles; this picture is one page")
    with atomic_write(path) as file:
        if _suffix(path) == ".png":
            from .png import write_png

            write_png(scene, file, style)
        elif _suffix(path) == ".svg":
            from .svg import write_svg

            write_svg(scene, file, style)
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
        if len(chosen) > MAX_FIGURES or cells > MAX_CELLS:
            raise _too_many()
    if not chosen:
        raise TileryError("there is nothing to draw")
    return chosen


def _too_many() -> LimitError:
    return LimitError(f"one file holds at most {MAX_FIGURES:,} figures and {MAX_CELLS:,} cells: draw fewer")


def _wants_pages(style: Style) -> bool:
    return style.paper in ("a4", "letter") or style.per_page is not None


def _suffix(path: FilePath) -> str:
    return Path(path).suffix.lower()
