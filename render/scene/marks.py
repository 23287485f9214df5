"""The one description of a picture, which the writers of PNG, SVG, PDF, TikZ and matplotlib each translate.

Lengths are pixels, x runs right and y runs down. Later marks cover earlier ones.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
Point = tuple[float, float]
Ring = Sequence[Point]  # the corners of a closed line
Span = tuple[float, float, float, float]  # x and y of one end or corner, then of the other
Align = Literal["left", "centre", "right"]
SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}  # how much of a text's width lies left of its x


class Boxes(NamedTuple):
    """Filled rectangles, each from its top left to its bottom right."""

    boxes: Sequence[Span]
    colour: Colour


class Lines(NamedTuple):
    """Straight lines with round ends."""

    lines: Sequence[Span]
    width: float
    colour: Colour


class Curve(NamedTuple):
    """A line through any points, with round ends. If it ends where it begins, it is closed."""

    points: Sequence[Point]
    width: float
    colour: Colour


class Polygon(NamedTuple):
    """A filled ring. If there are `more`, the rings of holes run the other way round."""

    points: Ring
    colour: Colour
    more: Sequence[Ring] = ()


def strokes_of(mark: Curve | Polygon) -> list[Sequence[Point]]:
    return [mark.points, *mark.more] if isinstance(mark, Polygon) else [mark.points]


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


PlainMark = Boxes | Lines | Curve | Polygon | Text | Link


class Regions(NamedTuple):
    """The regions of a figure, for a format in which each can be selected. Others draw the `plain` marks."""

    shapes: Iterable[tuple[Sequence[Ring], Colour | None]]  # the outline and the fill of each
    width: float  # of the black outlines, which are not drawn if it is 0
    plain: Iterable[PlainMark]


Mark = PlainMark | Regions


def plain_marks(marks: Iterable[Mark]) -> Iterator[PlainMark]:
    for mark in marks:
        yield from mark.plain if isinstance(mark, Regions) else [mark]


class Scene(NamedTuple):
    """Marks are made as a writer reads them, so a scene is refused by its size before any work is done."""

    width: int
    height: int
    marks: Iterable[Mark]
    origin: tuple[float, float, float] = 0, 0, 1  # x and y of the first grid's corner, and the side of a cell
    placement: tuple[float, float, float] = 0, 0, 1  # x, y and scale of all the marks, on a page of a PDF
