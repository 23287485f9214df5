"""What lets an object save itself as a picture and show itself in Jupyter."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from tilery.model.figure import Figure
from tilery.render.files import check_picture, check_scene, gather, save_figures, save_scene
from tilery.render.style import Style, StyleOptions, make_style
from tilery.render.subjects import (
    ANY_FIGURES,
    Subject,
    Warn,
    check_options,
    hints_subject,
    puzzles_subject,
    tilings_subject,
)
from tilery.system.files import Destination

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from PIL.Image import Image

    from tilery.render.scene.marks import Scene

SCREEN = Style(dpi=120)
ON_AXES = replace(
    ANY_FIGURES.without("cell_size", "dpi", "transparent"),
    name="matplotlib axes",
    advice="their figure decides the size and the background",
)


class Picture:
    """Whatever can be laid out as one scene."""

    __slots__ = ()

    def _scene(self, style: Style) -> Scene:
        raise NotImplementedError

    def _subject(self, style: Style) -> Subject:
        raise NotImplementedError

    def _style(self, options: StyleOptions, format: str) -> Style:
        """The style of these keywords, each of which must have an effect in this format."""
        style = make_style(options)
        check_options(style, self._subject(style), format)
        return style

    def image(self, **options: Unpack[StyleOptions]) -> Image:
        """The picture as a Pillow image."""
        from tilery.render.output.png import to_image

        style = self._style(options, "png")
        return to_image(self._scene(style), style)

    def svg(self, **options: Unpack[StyleOptions]) -> str:
        """The picture as the text of an SVG file."""
        style, file = self._style(options, "svg"), io.BytesIO()
        save_scene(self._scene(style), file, style, "svg")
        return file.getvalue().decode()

    def plot(self, ax: Axes | None = None, **options: Unpack[StyleOptions]) -> Axes:
        """Draw the picture as vectors on matplotlib axes, by default the current ones, and return them.

        In a tiling or a puzzle, cell (row, col) spans x from col to col + 1 and y from row to row + 1.
        """
        style = self._style(options, "svg")
        check_options(style, ON_AXES)
        try:
            from tilery.render.output.axes import draw_scene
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

    def __init__(self, layout: Callable[[Style], Scene], subject: Subject) -> None:
        self._layout, self._shown = layout, subject

    def _scene(self, style: Style) -> Scene:
        return self._layout(style)

    def _subject(self, style: Style) -> Subject:
        return self._shown

    def save(self, path: Destination, *, format: str | None = None, **options: Unpack[StyleOptions]) -> None:
        """Write a .png, .svg, .pdf or .tex, or an open file in `format`. See docs/pictures.md."""
        self.write(path, make_style(options), format)

    def write(
        self, path: Destination, style: Style, format: str | None = None, warn: Warn | None = None
    ) -> None:
        """`save` for the commands, which have their options as a `Style` already."""
        format = check_picture(path, style, self._shown, format, warn)
        save_scene(self._scene(style), path, style, format)

    def _check(self, path: Destination, style: Style) -> None:
        """Refuse what a command's `write` would. A command asks this of a blank diagram before its work."""
        format = check_picture(
            path, style, self._shown, warn=lambda _text: None
        )  # `write` gives the warnings
        check_scene(self._scene(style), style, format)

    def _repr_png_(self) -> bytes:
        from tilery.render.output.png import write_png

        file = io.BytesIO()
        write_png(self._layout(SCREEN), file, SCREEN)
        return file.getvalue()


def sheet_diagram(figures: Iterable[Figure]) -> Diagram:
    from tilery.render.figures.sheet import sheet_scene

    chosen = gather(figures)
    return Diagram(lambda style: sheet_scene(chosen, style), ANY_FIGURES)


class Drawable(Picture):
    """A mixin for whatever is one figure."""

    __slots__ = ()

    def _figure(self) -> Figure:
        raise NotImplementedError

    def _scene(self, style: Style) -> Scene:
        return sheet_diagram([self._figure()])._scene(style)

    def _subject(self, style: Style) -> Subject:
        figure = self._figure()
        kinds = ["fillomino" if figure.regions is None else "jigsaw"]
        if figure.path:
            return hints_subject(kinds)
        if figure.puzzle:
            return puzzles_subject(kinds, bool(style.solutions))
        return tilings_subject(figure.numbers is not None)

    def save(self, path: Destination, *, format: str | None = None, **options: Unpack[StyleOptions]) -> None:
        """Write a .png, .svg, .pdf or .tex, or an open file in `format`. See docs/pictures.md."""
        style = make_style(options)
        save_figures([self._figure()], path, style, check_picture(path, style, self._subject(style), format))

    def _repr_png_(self) -> bytes:
        # A caption may have letters that the font lacks, which must not stop a notebook showing the grid.
        return sheet_diagram([replace(self._figure(), caption="")])._repr_png_()


def preview_html(heading: str, figures: Iterable[Figure]) -> str:
    """A line of text over a small sheet, if there are any figures."""
    from base64 import b64encode
    from html import escape

    from tilery.render.figures.sheet import sheet_scene

    text = f"<p>{escape(heading)}</p>"
    if chosen := list(figures):
        picture = Diagram(lambda _: sheet_scene(chosen, Style(dpi=80)), ANY_FIGURES)._repr_png_()
        text += f'<img alt="{escape(heading)}" src="data:image/png;base64,{b64encode(picture).decode()}">'
    return text
