"""Scenes as SVG. Text stays text, so that it can be searched and edited."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from typing import IO

from tilery.render.scene.lettering import clean, font_path, load_font
from tilery.render.scene.marks import Boxes, Colour, Curve, Lines, Mark, Point, Polygon, Scene, Text
from tilery.render.style import MILLIMETRES, Style

ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
FAMILIES = "'DejaVu Sans', Verdana, sans-serif"  # Verdana has much the same widths


def write_svg(scene: Scene, file: IO[bytes], style: Style) -> None:
    file.writelines(f"{line}\n".encode() for line in _document(scene, style))


def _document(scene: Scene, style: Style) -> Iterator[str]:
    families = FAMILIES
    if style.font:
        name = clean(load_font(font_path(style), 10).getname()[0] or "").replace("'", "")
        families = f"'{escape(name)}', {families}"
    # Cutters' programs agree on what a millimetre is, but not on a point or a pixel.
    unit, inch = ("mm", MILLIMETRES["in"]) if style.cell_length else ("pt", 72)
    width, height = (_number(side * inch / style.dpi) + unit for side in (scene.width, scene.height))
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {scene.width} {scene.height}" font-family="{families}" '
        'stroke-linecap="round" stroke-linejoin="round">'
    )
    if style.title:
        yield f"<title>{escape(clean(style.title))}</title>"
    if not style.transparent:
        yield f'<rect width="{scene.width}" height="{scene.height}" fill="#ffffff"/>'
    yield from filter(None, map(_element, scene.marks))
    yield "</svg>"


def _element(mark: Mark) -> str | None:
    match mark:
        case Boxes(boxes, colour):
            # One path, because separate rectangles show hairline seams where they meet.
            outline = "".join("M{0} {1}H{2}V{3}H{0}z".format(*map(_number, box)) for box in boxes)
            return f'<path fill="{_hex(colour)}" d="{outline}"/>'
        case Lines(lines, width, colour):
            return _stroke(
                "".join("M{} {}L{} {}".format(*map(_number, line)) for line in lines), width, colour
            )
        case Curve(points, width, colour):
            return _stroke(_through(points), width, colour)
        case Polygon(points, colour):
            return f'<path fill="{_hex(colour)}" d="{_through(points)}z"/>'
        case Text(text, x, y, size, colour, align):
            return (
                f'<text x="{_number(x)}" y="{_number(y)}" font-size="{_number(size)}" '
                f'fill="{_hex(colour)}" text-anchor="{ANCHORS[align]}">{escape(text)}</text>'
            )
    return None


def _stroke(outline: str, width: float, colour: Colour) -> str:
    return f'<path fill="none" stroke="{_hex(colour)}" stroke-width="{_number(width)}" d="{outline}"/>'


def _through(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{_number(x)} {_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _hex(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
