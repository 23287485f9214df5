"""What lets an object save itself, give its picture in memory, and show itself in Jupyter."""

import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.render.style import Style, StyleOptions
from tilery.saving.drawing import check_picture, check_scene, sheet, write_scene
from tilery.saving.output import Content, Output
from tilery.saving.stream import Stream
from tilery.saving.subjects import ANY_PICTURE, PICTURE_FORMATS, Subject, figures_subject
from tilery.system.callers import public_calls
from tilery.system.files import Destination
from tilery.system.numbered import nth_file
from tilery.system.resources import Progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from PIL.Image import Image

    from tilery.render.scene.marks import Scene

Draw = Callable[[Style], "Scene"]


@public_calls
class Picture:
    """Whatever can be drawn as one scene. By default it is one figure."""

    __slots__ = ()

    def _figure(self) -> Figure:
        raise NotImplementedError

    def _content(self) -> Content:
        return Stream(lambda: [self._figure()])

    def _scene(self, output: Output) -> "Scene":
        figures = [self._figure()]
        check_picture(output, figures_subject(figures, output._style, output.format))
        return sheet(figures, output._style)

    def save(
        self,
        path: Destination,
        *,
        format: str | None = None,
        progress: Progress = None,
        **options: Unpack[StyleOptions],
    ) -> None:
        """Write a file, whose extension picks the format. See `tilery.save`."""
        Output(path, format=format, progress=progress, **options).write(self._content())

    def image(self, **options: Unpack[StyleOptions]) -> "Image":
        """The picture as a Pillow image."""
        from tilery.render.output.png import to_image

        output = Output(io.BytesIO(), format="png", **options)
        return to_image(self._scene(output), output._style)

    def svg(self, **options: Unpack[StyleOptions]) -> str:
        """The picture as the text of an SVG file."""
        self.save(file := io.BytesIO(), format="svg", **options)
        return file.getvalue().decode()

    def plot(self, ax: "Axes | None" = None, **options: Unpack[StyleOptions]) -> "Axes":
        """Draw the picture as vectors on matplotlib axes, by default the current ones, and return them.

        In a tiling or a puzzle, cell (row, col) spans x from col to col + 1 and y from row to row + 1.
        """
        output = Output(io.BytesIO(), format="svg", **options)
        for name in {"cell_size", "dpi", "transparent"}.intersection(output._style.chosen):
            raise InputError(f"`{name}` has no effect on matplotlib axes: their figure decides it")
        scene = self._scene(output)
        try:
            from tilery.render.output.axes import draw_scene
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                "plot needs matplotlib: install Tilery with its extra, as in '.[plot]'"
            ) from error
        if ax is None:
            from matplotlib.pyplot import gca

            ax = gca()
        draw_scene(scene, ax, output._style)
        return ax

    def _repr_png_(self) -> bytes:
        # A caption may have letters that the font lacks, which must not stop a notebook showing the grid.
        self.save(file := io.BytesIO(), format="png", dpi=120, caption="")
        return file.getvalue()


class Diagram(Picture, Content):
    """A chart, a heat map or a picture of the method. It is laid out when it is saved or shown."""

    formats: Sequence[str] = PICTURE_FORMATS
    _has = ANY_PICTURE

    def __init__(self, start: Callable[[], Any], subject: Subject, blank: Draw | None = None) -> None:
        """`start` does the long work and returns what draws the result. `blank` needs no more room."""
        self._subject, self._blank = subject, blank
        super().__init__(start)

    def _content(self) -> Content:
        return self

    def _check(self, output: Output) -> None:
        check_picture(output, self._subject)
        if self._blank:
            check_scene(self._blank(output._style), output._style, output.format)

    def _scene(self, output: Output) -> "Scene":
        check_picture(output, self._subject)
        return self._draw(output._style)

    def _draw(self, style: Style) -> "Scene":
        draw: Draw = self._started
        return draw(style)

    def _write(self, output: Output) -> None:
        write_scene(self._scene(output), nth_file(output.path, 1), output._style, output.format)
