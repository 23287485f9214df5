"""Scenes as pixels, through Pillow.

Straight edges are moved to whole pixels, which keeps them sharp and all of one weight. Corners, curves
and letters are anti-aliased, by painting through masks.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import IO

from PIL import Image, ImageDraw

from tilery.model.errors import LimitError
from tilery.render.scene.colours import WHITE
from tilery.render.scene.lettering import check_letters, font_path, load_font
from tilery.render.scene.marks import (
    Boxes,
    Curve,
    Lines,
    Point,
    Polygon,
    Scene,
    Text,
    plain_marks,
    strokes_of,
)
from tilery.render.style import Style

MAX_PIXELS = 150_000_000  # A0 at 300 dpi
ANCHORS = {"left": "ls", "centre": "ms", "right": "rs"}


def write_png(scene: Scene, file: IO[bytes], style: Style) -> None:
    # Flat colours gain little from the slower levels of compression.
    to_image(scene, style).save(file, "PNG", dpi=(style.dpi, style.dpi), compress_level=3)


def check_pixels(scene: Scene) -> None:
    if scene.width * scene.height > MAX_PIXELS:
        raise LimitError(
            f"a picture of {scene.width:,} by {scene.height:,} pixels is past the limit of {MAX_PIXELS:,}: "
            "use a smaller `cell_size` or `dpi`, or write an SVG or PDF"
        )


def to_image(scene: Scene, style: Style) -> Image.Image:
    check_pixels(scene)
    size = (scene.width, scene.height)
    image = Image.new("RGBA", size, (*WHITE, 0)) if style.transparent else Image.new("RGB", size, WHITE)
    draw = ImageDraw.Draw(image)
    for mark in plain_marks(scene.marks):
        match mark:
            case Boxes(boxes, colour):
                for x0, y0, x1, y1 in boxes:
                    left, top = _snap(x0), _snap(y0)
                    draw.rectangle((left, top, max(left, _snap(x1) - 1), max(top, _snap(y1) - 1)), colour)
            case Lines(lines) if all(
                x0 == x1 and y0 <= y1 or y0 == y1 and x0 <= x1 for x0, y0, x1, y1 in lines
            ):
                _draw_lines(draw, mark)
            case Lines(lines, width, colour):
                for line in lines:
                    draw.bitmap(*_shape([[line[:2], line[2:]]], max(width, 1)), colour)
            case Curve() | Polygon():
                width = max(mark.width, 1) if isinstance(mark, Curve) else 0
                draw.bitmap(*_shape(strokes_of(mark), width), mark.colour)
            case Text(text, x, y, height, colour, align):
                check_letters(text, style)
                left, top, mask = _letters(text, font_path(style), max(height, 1), ANCHORS[align])
                draw.bitmap((_snap(x) + left, _snap(y) + top), mask, colour)
    return image


def _snap(position: float) -> int:
    return math.floor(position + 0.5)  # round() goes to even, which would space lines unevenly


def _draw_lines(draw: ImageDraw.ImageDraw, mark: Lines) -> None:
    width = max(1, _snap(mark.width))
    half = width // 2
    for x0, y0, x1, y1 in mark.lines:
        left, top, right, bottom = _snap(x0) - half, _snap(y0) - half, _snap(x1) - half, _snap(y1) - half
        if width <= 2:  # too thin to have round ends
            draw.rectangle((left, top, right + width - 1, bottom + width - 1), mark.colour)
            continue
        if top == bottom:
            draw.rectangle((left + half, top, right + half, top + width - 1), mark.colour)
        else:
            draw.rectangle((left, top + half, left + width - 1, bottom + half), mark.colour)
        draw.bitmap((left, top), _disc(width), mark.colour)
        draw.bitmap((right, bottom), _disc(width), mark.colour)


@lru_cache(maxsize=32)
def _disc(width: int) -> Image.Image:
    mask = Image.new("L", (8 * width, 8 * width))
    ImageDraw.Draw(mask).ellipse((0, 0, 8 * width - 1, 8 * width - 1), 255)
    return mask.reduce(8)


def _shape(strokes: Sequence[Sequence[Point]], width: float) -> tuple[tuple[int, int], Image.Image]:
    """The place and mask of lines of this width through some points, or of their polygon if it is 0."""
    xs, ys = zip(*chain(*strokes), strict=True)
    left, top = math.floor(min(xs) - width) - 1, math.floor(min(ys) - width) - 1
    wide, high = math.ceil(max(xs) + width) + 1 - left, math.ceil(max(ys) + width) + 1 - top
    zoom = 4 if wide * high < 4_000_000 else 1
    mask = Image.new("L", (wide * zoom, high * zoom))
    draw = ImageDraw.Draw(mask)
    ordered = sorted(strokes, key=lambda ring: -abs(_area(ring))) if len(strokes) > 1 else strokes
    for points in ordered:
        zoomed = [((x - left) * zoom, (y - top) * zoom) for x, y in points]
        if width:
            draw.line(zoomed, 255, max(1, round(width * zoom)))
            radius = width * zoom / 2 - 0.5
            for x, y in zoomed if radius > 0 else ():
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
        else:  # A hole runs the other way round than the largest ring.
            draw.polygon(zoomed, 255 * (points is ordered[0] or _area(points) * _area(ordered[0]) > 0))
    return (left, top), mask.reduce(zoom)


def _area(ring: Sequence[Point]) -> float:
    """Twice the area, with a sign for the way round."""
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*ring, ring[0]]))


@lru_cache(maxsize=128)
def _letters(text: str, path: str, size: float, anchor: str) -> tuple[int, int, Image.Image]:
    """The mask of `text` and its offset from the anchor. A grid's few digits are each drawn once."""
    font = load_font(path, size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return left, top, mask
