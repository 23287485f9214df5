"""Stars and crosses. They are shapes and not letters, so that any font will do."""

import math
from collections.abc import Iterator

from tilery.model.board import Cell
from tilery.render.scene.colours import INK
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Colour, Lines, Mark, Polygon

# All of these are shares of a cell.
STAR_RADIUS, CROSS_REACH = 0.36, 0.13
COUNT_HEIGHT = 0.7  # the room below a grid for its number of stars
COUNT_SIZE = 0.48  # the size of that type


def star(row: float, col: float, frame: Frame, colour: Colour, radius: float = STAR_RADIUS) -> Polygon:
    """A star with five points, which looks centred on this place."""
    corners = ((radius * (0.42 if step % 2 else 1), step * math.pi / 5) for step in range(10))
    row += 0.09 * radius
    return Polygon(
        [frame.at(row - far * math.cos(turn), col + far * math.sin(turn)) for far, turn in corners], colour
    )


def cross(cell: Cell, frame: Frame, colour: Colour) -> Lines:
    (top, left), (bottom, right) = (
        (cell[0] + 0.5 + by, cell[1] + 0.5 + by) for by in (-CROSS_REACH, CROSS_REACH)
    )
    strokes = [frame.span(top, left, bottom, right), frame.span(top, right, bottom, left)]
    return Lines(strokes, 2.5 * frame.line_width, colour)


def count_marks(count: int, shape: Cell, frame: Frame) -> Iterator[Mark]:
    """The number of stars in each region, below the right corner of the grid."""
    row, col = shape[0] + COUNT_HEIGHT - 0.25, shape[1] - 0.27
    yield frame.text(str(count), row, col - 0.3, COUNT_SIZE)._replace(align="right")
    yield star(row, col, frame, INK, 0.25)
