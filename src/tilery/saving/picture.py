"""What lets an object save itself, give its picture in memory, and show itself in Jupyter."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Unpack

from tilery.model.errors import InputError, NoPositionsError
from tilery.render.style import Style, StyleOptions
from tilery.saving.drawing import checked_scene, write_scenes
from tilery.saving.output import Content, Output
from tilery.saving.stream import Stream
from tilery.saving.subjects import ANY_PICTURE, Subject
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
    """Whatever can be drawn as one scene."""

    __slots__ = ()

    def _content(self) -> "Stream[Any] | Diagram":
        raise NotImplementedError

    def _checked_scene(self, output: Output) -> "Scene":
        (content := self._content())._check(output)
        return content._scene(output)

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
        return to_image(self._checked_scene(output), output.style)

    def svg(self, **options: Unpack[StyleOptions]) -> str:
        """The picture as the text of an SVG file."""
        self.save(file := io.BytesIO(), format="svg", **options)
        return file.getvalue().decode()

    def plot(self, ax: "Axes | None" = None, **options: Unpack[StyleOptions]) -> "Axes":
        """Draw the picture as vectors on matplotlib axes, by default the current ones, and return them.

        In a tiling or a puzzle, square (row, col) spans x from col to col + 1 and y from row to row + 1.
        """
        output = Output(io.BytesIO(), format="svg", **options)
        for name in {"cell_size", "dpi", "transparent"}.intersection(output.style.chosen):
            raise InputError(f"`{name}` has no effect on matplotlib axes: their figure decides it")
        scene = self._checked_scene(output)
        try:
            from tilery.render.output.axes import draw_scene
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                "plot needs matplotlib: install Tilery with its extra, as in '.[plot]'"
            ) from error
        if ax is None:
            from matplotlib.pyplot import gca

            ax = gca()
        draw_scene(scene, ax, output.style)
        return ax

    def _repr_png_(self) -> bytes | None:
        # A caption may have letters that the font lacks, which must not stop a notebook showing the grid.
        try:
            self.save(file := io.BytesIO(), format="png", dpi=120, caption="")
        except NoPositionsError:  # The notebook then shows its text.
            return None
        return file.getvalue()


class Diagram(Picture, Content):
    """A chart, a heat map or a picture of the method. It is laid out when it is saved or shown."""

    features = ANY_PICTURE

    def __init__(self, start: Callable[[], Draw], subject: Subject, blank: Draw | None = None) -> None:
        """`start` does the long work and returns what draws the result. `blank` needs no more room."""
        self._subject, self._blank = subject, blank
        super().__init__(start)

    def _content(self) -> "Diagram":
        return self

    def _check(self, output: Output) -> None:
        output.check_options(self._subject)
        if self._blank:
            checked_scene(self._blank(output.style), output.style, output.format)

    def _scene(self, output: Output) -> "Scene":
        return checked_scene(self._started()(output.style), output.style, output.format)

    def _write(self, output: Output) -> None:
        style = output.style
        write_scenes([self._scene(output)], style.dpi, nth_file(output.path, 1), style, output.format)
