"""Where a grid stands in a picture, and the lines along its edges."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilery.render.scene.marks import Span

SMALLEST_RULED_CELL = 8  # pixels; in smaller cells the lines between them would pass for walls


class Frame(NamedTuple):
    """Where a grid stands: its top left corner and the side of a cell."""

    x: float
    y: float
    cell: float

    @property
    def wall_width(self) -> float:
        return max(self.cell * 0.085, 2 if self.cell >= SMALLEST_RULED_CELL else 1)

    @property
    def line_width(self) -> float:
        return max(self.cell * 0.016, 1)

    def at(self, row: float, col: float) -> tuple[float, float]:
        return self.x + col * self.cell, self.y + row * self.cell

    def span(self, top: float, left: float, bottom: float, right: float) -> Span:
        x, y, cell = self
        return x + left * cell, y + top * cell, x + right * cell, y + bottom * cell


def edge_spans(above: NDArray[np.bool_], left: NDArray[np.bool_], frame: Frame) -> list[Span]:
    """The chosen edges, laid out as `walls` gives them, joined into the longest straight lines."""
    spans = [frame.span(row, start, row, stop) for row, start, stop, _ in runs(above - 1)]
    return spans + [frame.span(start, col, stop, col) for col, start, stop, _ in runs(left.T - 1)]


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
