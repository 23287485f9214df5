"""What lets an object save itself as a picture and show itself in Jupyter."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from ..model.figure import Figure
from ..system.files import Destination
from .files import gather, save_figures, save_scene
from .style import Style, StyleOptions, make_style

if TYPE_CHECKING:
    from PIL.Image import Image

    from .scene import Scene

SCREEN = Style(dpi=120)


class Diagram:
    """A picture that is laid out when it is saved or shown."""

    def __init__(self, layout: Callable[[Style], Scene]) -> None:
        self._layout = layout

    def save(self, path: Destination, *, format: str | None = None, **options: Unpack[StyleOptions]) -> None:
        """Write a .png, .svg or .pdf, or an open file in `format`. docs/pictures.md has the options."""
        save_scene(self._layout(style := make_style(options)), path, style, format)

    def write(self, path: Destination, style: Style) -> None:
        """`save` for the commands, which have their options as a `Style` already."""
        save_scene(self._layout(style), path, style)

    def image(self, **options: Unpack[StyleOptions]) -> Image:
        """The picture as a Pillow image."""
        from .png import to_image

        style = make_style(options)
        return to_image(self._layout(style), style)

    def _repr_png_(self) -> bytes:
        from .png import write_png

        file = io.BytesIO()
        write_png(self._layout(SCREEN), file, SCREEN)
        return file.getvalue()


def sheet_diagram(figures: Iterable[Figure]) -> Diagram:
    from .sheet import sheet_scene

    chosen = gather(figures)
    return Diagram(lambda style: sheet_scene(chosen, style))


class Drawable:
    """A mixin for whatever is one figure."""

    __slots__ = ()

    def _figure(self) -> Figure:
        raise NotImplementedError

    def save(self, path: Destination, *, format: str | None = None, **options: Unpack[StyleOptions]) -> None:
        """Write a .png, .svg or .pdf, or an open file in `format`. docs/pictures.md has the options."""
        save_figures([self._figure()], path, make_style(options), format)

    def image(self, **options: Unpack[StyleOptions]) -> Image:
        """The picture as a Pillow image."""
        return sheet_diagram([self._figure()]).image(**options)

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
