"""What lets an object save itself as a picture and show itself in Jupyter."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from ..model.errors import InputError
from ..model.figure import Figure
from ..system.files import Destination
from .files import check_one_page, gather, save_figures, save_scene
from .style import Style, StyleOptions, make_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from PIL.Image import Image

    from .scene import Scene

SCREEN = Style(dpi=120)


class Picture:
    """Whatever can be laid out as one scene."""

    __slots__ = ()

    def _scene(self, style: Style) -> Scene:
        raise NotImplementedError

    def image(self, **options: Unpack[StyleOptions]) -> Image:
        """The picture as a Pillow image."""
        from .png import to_image

        style = make_style(options)
        return to_image(self._scene(style), style)

    def svg(self, **options: Unpack[StyleOptions]) -> str:
        """The picture as the text of an SVG file."""
        style, file = make_style(options), io.BytesIO()
        save_scene(self._scene(style), file, style, "svg")
        return file.getvalue().decode()

    def plot(self, ax: Axes | None = None, **options: Unpack[StyleOptions]) -> Axes:
        """Draw the picture as vectors on matplotlib axes, by default the current ones, and return them.

        In a tiling or a puzzle, cell (row, col) spans x from col to col + 1 and y from row to row + 1.
        """
        style = make_style(options)
        check_one_page(style)
        try:
            from .axes import draw_scene
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                "plot needs matplotlib: install Tilery with its extra, as in '.[plot]'"
            ) from error
        if ax is None:
            from matplotlib.pyplot import gca

            ax = gca()
        draw_scene(self._scene(style), ax, style)
        return ax


class Diagram(Picture):
    """A picture that is laid out when it is saved or shown."""

    def __init__(self, layout: Callable[[Style], Scene], *, of_figures: bool = False) -> None:
        self._layout, self._of_figures = layout, of_figures

    def _scene(self, style: Style) -> Scene:
        if not self._of_figures:
            check_own_fills(style)
        return self._layout(style)

    def save(self, path: Destination, *, format: str | None = None, **options: Unpack[StyleOptions]) -> None:
        """Write a .png, .svg, .pdf or .tex, or an open file in `format`. See docs/pictures.md."""
        save_scene(self._scene(style := make_style(options)), path, style, format)

    def write(self, path: Destination, style: Style) -> None:
        """`save` for the commands, which have their options as a `Style` already."""
        save_scene(self._scene(style), path, style)

    def _repr_png_(self) -> bytes:
        from .png import write_png

        file = io.BytesIO()
        write_png(self._layout(SCREEN), file, SCREEN)
        return file.getvalue()


def check_own_fills(style: Style) -> None:
    """Refuse the options that a heat map, a chart or a picture of the method would pass over."""
    if given := style.fill_options + ["no_grid"] * bool(style.no_grid):
        raise InputError(f"`{given[0]}` is for tilings and puzzles, not for this picture")


def sheet_diagram(figures: Iterable[Figure]) -> Diagram:
    from .sheet import sheet_scene

    chosen = gather(figures)
    return Diagram(lambda style: sheet_scene(chosen, style), of_figures=True)


class Drawable(Picture):
    """A mixin for whatever is one figure."""

    __slots__ = ()

    def _figure(self) -> Figure:
        raise NotImplementedError

    def _scene(self, style: Style) -> Scene:
        return sheet_diagram([self._figure()])._scene(style)

    def save(self, path: Destination, *, format: str | None = None, **options: Unpack[StyleOptions]) -> None:
        """Write a .png, .svg, .pdf or .tex, or an open file in `format`. See docs/pictures.md."""
        save_figures([self._figure()], path, make_style(options), format)

    def _repr_png_(self) -> bytes:
        # A caption may have letters that the font lacks, which must not stop a notebook showing the grid.
        return sheet_diagram([replace(self._figure(), caption="")])._repr_png_()


def preview_html(heading: str, figures: Iterable[Figure]) -> str:
    """A line of text over a small sheet, if there are any figures."""
    from base64 import b64encode
    from html import escape

    from .sheet import sheet_scene

    text = f"<p>{escape(heading)}</p>"
    if chosen := list(figures):
        picture = Diagram(lambda _: sheet_scene(chosen, Style(dpi=80)))._repr_png_()
        text += f'<img alt="{escape(heading)}" src="data:image/png;base64,{b64encode(picture).decode()}">'
    return text
