"""Scenes as vectors on matplotlib axes. Lines and letters are sized in the data's units, like the cells."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from tilery.render.scene.lettering import check_letters, font_path, text_width
from tilery.render.scene.marks import (
    SHARE_BEFORE,
    Boxes,
    Curve,
    Lines,
    Link,
    Point,
    Polygon,
    Scene,
    Text,
    plain_marks,
    strokes_of,
)
from tilery.render.style import Style


class _ScaledPatch(PathPatch):
    """A patch whose line width grows and shrinks with the axes, instead of being fixed in points."""

    scene_width = 0.0

    def draw(self, renderer: RendererBase) -> None:
        (start, _), (stop, _) = self.get_transform().transform([(0, 0), (self.scene_width, 0)])
        self.set_linewidth(abs(stop - start) / float(np.asarray(renderer.points_to_pixels(1.0))))
        super().draw(renderer)


def draw_scene(scene: Scene, axes: Axes, style: Style) -> None:
    """The grid's top left corner goes to (0, 0), a cell is one unit, and y runs down."""
    x, y, cell = scene.origin
    to_data = Affine2D().translate(-x, -y).scale(1 / cell)
    for mark in plain_marks(scene.marks):
        assert not isinstance(mark, Link)
        match mark:
            case Boxes(boxes):
                path = _path([[(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)] for x0, y0, x1, y1 in boxes])
            case Lines(lines):
                path = _path([[line[:2], line[2:]] for line in lines])
            case Curve() | Polygon():
                path = _path(strokes_of(mark))
            case Text():
                path = _letters(mark, style)
        colour = "#{:02x}{:02x}{:02x}".format(*mark.colour)
        if isinstance(mark, Lines | Curve):
            patch = _ScaledPatch(path, fill=False, edgecolor=colour, capstyle="round", joinstyle="round")
            patch.scene_width = mark.width
        else:
            patch = _ScaledPatch(path, facecolor=colour, edgecolor="none")
        patch.set_transform(to_data + axes.transData)
        axes.add_artist(patch)  # add_patch would visit every point to widen the limits
    (left, top), (right, bottom) = to_data.transform([(0, 0), (scene.width, scene.height)])
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    axes.set_axis_off()


def _path(strokes: Sequence[Sequence[Point]]) -> Path:
    codes = [Path.LINETO if index else Path.MOVETO for stroke in strokes for index in range(len(stroke))]
    return Path(np.reshape([point for stroke in strokes for point in stroke], (-1, 2)), codes)


def _letters(mark: Text, style: Style) -> Path:
    """The outlines of the text, in which a dollar sign starts no formula."""
    check_letters(mark.text, style)
    font = FontProperties(fname=font_path(style))
    points, codes = text_to_path.get_text_path(font, mark.text, ismath=False)
    left = mark.x - SHARE_BEFORE[mark.align] * text_width(mark.text, mark.size, style)
    scale = mark.size / text_to_path.FONT_SCALE
    return Path(np.reshape(points, (-1, 2)) * (scale, -scale) + (left, mark.y), codes)
