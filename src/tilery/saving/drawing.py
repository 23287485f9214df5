"""Checking, laying out and writing pictures.

Every command loads this file, so the code that lays out and writes a picture is imported only when needed.
"""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from tilery.model.errors import InputError, LimitError, TileryError
from tilery.model.figure import Figure
from tilery.render.style import Style
from tilery.system.files import Destination, atomic_write

if TYPE_CHECKING:
    from tilery.render.scene.marks import Scene

Item = TypeVar("Item")

MAX_FIGURES = 20_000
MAX_CELLS = 2_000_000
LONGEST_SIDE = 200  # inches; some PDF readers refuse a longer page, and TeX cannot measure much more


def check_amount(count: int, cells: int = 0) -> None:
    """Refuse more figures, or more cells in all, than one file holds."""
    if count > MAX_FIGURES or cells > MAX_CELLS:
        raise LimitError(
            f"one file holds at most {MAX_FIGURES:,} figures and {MAX_CELLS:,} cells: draw fewer"
        )


def gather(
    items: Iterable[Item], cells_of: Callable[[Item], int], check: Callable[[int, int], None] = check_amount
) -> list[Item]:
    """Read the items of one file only as far as `check` allows, so that an endless stream is refused too."""
    chosen, cells = [], 0
    for item in items:
        chosen.append(item)
        check(len(chosen), cells := cells + cells_of(item))
    if not chosen:
        raise TileryError("there is no puzzle or tiling, so there is nothing to draw")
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


def check_style(style: Style, format: str, has_digits: bool = False) -> None:
    """Refuse the paper, the font and the text that no picture in this format can have."""
    from tilery.render.scene.lettering import check_letters

    if style.wants_pages and format != "pdf":
        raise InputError(f"`paper` and `per_page` make a booklet, which must be a .pdf, not a .{format}")
    if style.font:
        check_font(style, format)
    if format in ("png", "pdf"):
        for text in filter(None, (style.heading, style.caption, "0123456789" * has_digits)):
            check_letters(text, style)


def checked_scene(scene: "Scene", style: Style, format: str) -> "Scene":
    """Refuse a scene that is too large for its format."""
    if format == "png":
        from tilery.render.output.png import check_pixels

        check_pixels(scene)
    cannot_shrink = format == "tex" or (format == "pdf" and style.cell_length)
    if cannot_shrink and max(scene.width, scene.height) > LONGEST_SIDE * style.dpi:
        raise LimitError(f"a .{format} is at most {LONGEST_SIDE} inches long: use a smaller `cell_size`")
    return scene


def lay_out(figures: Sequence[Figure], style: Style, format: str) -> tuple[Iterable["Scene"], int]:
    """A sheet, a poster or the pages of a booklet, and the number of their pixels to the inch."""
    if not (style.wants_pages or format == "pdf" and not style.paper and any(f.puzzle for f in figures)):
        from tilery.render.figures.sheet import sheet_scene

        return [checked_scene(sheet_scene(figures, style), style, format)], style.dpi
    from tilery.render.book.booklet import booklet_pages
    from tilery.render.book.design import PAGE_DPI
    from tilery.render.book.poster import poster_scene

    if len(figures) == 1 and not figures[0].puzzle and style.per_page in (None, 1):
        return [poster_scene(figures[0], style, PAGE_DPI)], PAGE_DPI
    if style.cell_length:
        raise InputError("a booklet sizes its own cells: for a true `cell_size`, give `paper` fit")
    return booklet_pages(figures, style), PAGE_DPI


def write_scenes(scenes: Iterable["Scene"], dpi: int, path: Destination, style: Style, format: str) -> None:
    """Write one file. Only a PDF can have several scenes, or another `dpi` than that of the style."""
    name = "tikz" if format == "tex" else format
    write = getattr(import_module(f"tilery.render.output.{name}"), f"write_{name}")
    with atomic_write(path) as file:
        if format == "pdf":
            write(scenes, file, style, dpi)
        else:
            write(*scenes, file, style)
