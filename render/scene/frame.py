"""Where a grid stands in a picture, so that its marks can be placed by row and column."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilery.render.scene.colours import INK
from tilery.render.scene.marks import Colour, Lines, Point, Span, Text

SMALLEST_RULED_CELL = 8  # pixels; in smaller cells the lines between them would look like walls
DIGIT_HEIGHT = 0.73  # of the font size


class Frame(NamedTuple):
    """A grid's top left corner and the side of a cell, in pixels. Its methods take lengths in cells."""

    x: float
    y: float
    cell: float

    @property
    def wall_width(self) -> float:
        return max(self.cell * 0.085, 2 if self.cell >= SMALLEST_RULED_CELL else 1)

    @property
    def line_width(self) -> float:
        return max(self.cell * 0.016, 1)

    def at(self, row: float, col: float) -> Point:
        return self.x + col * self.cell, self.y + row * self.cell

    def moved(self, row: float, col: float) -> Frame:
        return Frame(*self.at(row, col), self.cell)

    def span(self, top: float, left: float, bottom: float, right: float) -> Span:
        x, y, cell = self
        return x + left * cell, y + top * cell, x + right * cell, y + bottom * cell

    def line(self, top: float, left: float, bottom: float, right: float, colour: Colour = INK) -> Lines:
        return Lines([self.span(top, left, bottom, right)], self.line_width, colour)

    def text(self, text: str, row: float, col: float, size: float, colour: Colour = INK) -> Text:
        """Text whose digits and capitals are centred on this place."""
        return Text(text, *self.at(row + size * DIGIT_HEIGHT / 2, col), size * self.cell, colour)

    def walls(self, above: NDArray[np.bool_], left: NDArray[np.bool_], colour: Colour = INK) -> Lines:
        """The walls above and to the left of cells, joined into the longest straight lines."""
        spans = [self.span(row, start, row, stop) for row, start, stop, _ in runs(above - 1)]
        spans += [self.span(start, col, stop, col) for col, start, stop, _ in runs(left.T - 1)]
        return Lines(spans, self.wall_width, colour)


def runs(values: NDArray[Any]) -> Iterator[tuple[int, int, int, int]]:
    """(row, start, stop, value) of each longest run of one value along a row, leaving out -1."""
    rows, cols = values.shape
    padded = np.full((rows, cols + 2), -1, np.int32)
    padded[:, 1:-1] = values
    changes = padded[:, 1:] != padded[:, :-1]
    filled = padded >= 0
    row, start = np.nonzero(changes & filled[:, 1:])
    stop = np.nonzero(changes & filled[:, :-1])[1]
    return zip(row.tolist(), start.tolist(), stop.tolist(), values[row, start].tolist(), strict=True)
