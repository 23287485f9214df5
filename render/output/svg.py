"""Scenes as SVG. Text stays text, so that it can be searched and edited."""

from collections.abc import Iterator
from html import escape
from itertools import chain, pairwise
from typing import IO

from tilery.render.scene.lettering import clean, font_path, load_font
from tilery.render.scene.marks import (
    Boxes,
    Colour,
    Curve,
    Lines,
    Link,
    Mark,
    Polygon,
    Regions,
    Ring,
    Scene,
    Text,
    strokes_of,
)
from tilery.render.style import MILLIMETRES, Style

ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
FAMILIES = "'DejaVu Sans', Verdana, sans-serif"  # Verdana has much the same widths


def write_svg(scene: Scene, file: IO[bytes], style: Style) -> None:
    families = FAMILIES
    if style.font:
        name = clean(load_font(font_path(style), 10).getname()[0] or "").replace("'", "")
        families = f"'{escape(name)}', {families}"
    # Programs for cutting machines agree on what a millimetre is, but not on a point or a pixel.
    unit, inch = ("mm", MILLIMETRES["in"]) if style.cell_length else ("pt", 72)
    width, height = (_number(side * inch / style.dpi) + unit for side in (scene.width, scene.height))
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {scene.width} {scene.height}" font-family="{families}" '
        'stroke-linecap="round" stroke-linejoin="round">',
    ]
    if style.title:
        lines.append(f"<title>{escape(clean(style.title))}</title>")
    if style.has_backdrop:
        lines.append(f'<rect width="{scene.width}" height="{scene.height}" fill="#ffffff"/>')
    elements = chain.from_iterable(
        _regions(mark) if isinstance(mark, Regions) else [_element(mark)] for mark in scene.marks
    )
    file.writelines(f"{line}\n".encode() for line in chain(lines, elements, ["</svg>"]))


def _regions(mark: Regions) -> Iterator[str]:
    stroke = f' stroke="#000000" stroke-width="{mark.width:.3g}"' * bool(mark.width)
    for rings, fill in mark.shapes:
        yield f'<path fill="{_colour(fill) if fill else "none"}"{stroke} d="{"".join(map(_ring, rings))}"/>'


def _ring(corners: Ring) -> str:
    """The last side is left to the closing command."""
    sides = (
        f"V{_number(y)}"
        if x == last_x
        else f"H{_number(x)}"
        if y == last_y
        else f"L{_number(x)} {_number(y)}"
        for (last_x, last_y), (x, y) in pairwise(corners)
    )
    return f"M{_number(corners[0][0])} {_number(corners[0][1])}{''.join(sides)}z"


def _colour(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def _element(mark: Mark) -> str:
    assert not isinstance(mark, Link | Regions)
    colour = _colour(mark.colour)
    match mark:
        case Text(text, x, y, size, _, align):
            place = f'x="{_number(x)}" y="{_number(y)}" font-size="{_number(size)}"'
            return f'<text {place} fill="{colour}" text-anchor="{ANCHORS[align]}">{escape(text)}</text>'
        case Boxes(boxes):  # one path, because separate rectangles show hairline seams where they meet
            outline = "".join("M{0} {1}H{2}V{3}H{0}z".format(*map(_number, box)) for box in boxes)
        case Lines(lines):
            outline = "".join("M{} {}L{} {}".format(*map(_number, line)) for line in lines)
        case Curve() | Polygon():
            strokes = (
                "L".join(f"{_number(x)} {_number(y)}" for x, y in points) for points in strokes_of(mark)
            )
            outline = "M" + "zM".join(strokes)
    if isinstance(mark, Lines | Curve):
        return f'<path fill="none" stroke="{colour}" stroke-width="{_number(mark.width)}" d="{outline}"/>'
    return f'<path fill="{colour}" d="{outline}{"z" * isinstance(mark, Polygon)}"/>'


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
