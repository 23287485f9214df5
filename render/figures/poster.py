"""Layout of a poster: one figure in the middle of one page, with no text but the user's own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.render.figures.sheet import sheet_scene
from tilery.render.scene.marks import Boxes, Curve, Lines, Mark, Point, Polygon, Scene, Span, Text
from tilery.render.style import MILLIMETRES, Style

MARGIN = 0.05  # of the paper's shorter side


def poster_scene(figure: Figure, style: Style, dpi: int) -> Scene:
    """The figure is as large as the page allows, unless its cells are given a length."""
    width, height = (side * dpi / MILLIMETRES["in"] for side in style.page_size)
    if style.cell_length:
        picture, scale = sheet_scene([figure], style.replace(dpi=dpi)), 1.0
        if picture.width > width or picture.height > height:
            raise InputError(
                f"with cells of {style.cell_size} the figure does not fit on {style.paper} paper"
            )
    else:
        picture = sheet_scene([figure], style.replace(cell_size=100))
        margins = 2 * MARGIN * min(width, height)
        scale = min((width - margins) / picture.width, (height - margins) / picture.height)
    left, top = (width - picture.width * scale) / 2, (height - picture.height * scale) / 2
    return Scene(round(width), round(height), _moved(picture, scale, left, top))


def _moved(picture: Scene, scale: float, left: float, top: float) -> Iterator[Mark]:
    def at(x: float, y: float) -> Point:
        return left + x * scale, top + y * scale

    def placed(spans: Sequence[Span]) -> list[Span]:
        return [(*at(*span[:2]), *at(*span[2:])) for span in spans]

    for mark in picture.marks:
        match mark:
            case Boxes(boxes, colour):
                yield Boxes(placed(boxes), colour)
            case Lines(lines, width, colour):
                yield Lines(placed(lines), width * scale, colour)
            case Curve(points, width, colour):
                yield Curve([at(*point) for point in points], width * scale, colour)
            case Polygon(points, colour):
                yield Polygon([at(*point) for point in points], colour)
            case Text(text, x, y, size, colour, align):
                yield Text(text, *at(x, y), size * scale, colour, align)
