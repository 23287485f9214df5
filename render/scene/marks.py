"""The one description of a picture, which the writers of PNG, SVG, PDF, TikZ and matplotlib each translate.

Lengths are pixels, x runs right and y runs down. Later marks cover earlier ones.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
Point = tuple[float, float]
Span = tuple[float, float, float, float]  # x and y of one end or corner, then of the other
Align = Literal["left", "centre", "right"]
SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}  # how much of a text's width lies left of its x


class Boxes(NamedTuple):
    """Filled rectangles, each from its top left to its bottom right."""

    boxes: Sequence[Span]
    colour: Colour


class Lines(NamedTuple):
    """Lines that run right or down, with round ends."""

    lines: Sequence[Span]
    width: float
    colour: Colour


class Curve(NamedTuple):
    """A line through any points, with round ends."""

    points: Sequence[Point]
    width: float
    colour: Colour


class Polygon(NamedTuple):
    points: Sequence[Point]
    colour: Colour


class Text(NamedTuple):
    """One line of text; `y` is its baseline."""

    text: str
    x: float
    y: float
    size: float
    colour: Colour
    align: Align = "centre"


class Link(NamedTuple):
    """A place to click. Only a PDF has links."""

    box: Span
    url: str


Mark = Boxes | Lines | Curve | Polygon | Text | Link


class Scene(NamedTuple):
    """Marks are made as a writer reads them, so a scene is refused by its size before any work is done."""

    width: int
    height: int
    marks: Iterable[Mark]
    origin: tuple[float, float, float] = 0, 0, 1  # x and y of the first grid's corner, and the side of a cell
    placement: tuple[float, float, float] = 0, 0, 1  # x, y and scale of all the marks, on a page of a PDF
