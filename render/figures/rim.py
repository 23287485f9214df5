"""The rim of a cylinder or a torus: where a region goes on across it, it sticks out on both sides."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tilery.model.board import Labels
from tilery.render.scene.colours import INK, SOFT_INK
from tilery.render.scene.frame import SMALLEST_RULED_CELL, Frame
from tilery.render.scene.marks import Boxes, Colour, Curve, Lines, Mark, Span

OVERHANG = 0.36  # of a cell


def overhang(wrap: str | None) -> tuple[float, float]:
    """The room that a board needs above and below it, and to its left and right, in cells."""
    return OVERHANG * (wrap == "torus"), OVERHANG * bool(wrap)


class _Side(NamedTuple):
    """One side of a board that wraps. A place is given by how far along the side and how far out it lies."""

    cells: tuple[slice | int, slice | int]  # as an index into the board's arrays
    going_on: Labels  # for each of its cells, the region if that goes on across the rim, and else -1
    upright: bool
    rim: int  # the column or row of grid lines
    outward: int

    def place(self, along: float, out: float) -> tuple[float, float]:
        across = self.rim + self.outward * out
        return (along, across) if self.upright else (across, along)

    def span(self, frame: Frame, along: tuple[float, float], out: tuple[float, float]) -> Span:
        rows, cols = map(sorted, zip(*map(self.place, along, out), strict=True))
        return frame.span(rows[0], cols[0], rows[1], cols[1])


def _sides(labels: Labels, wrap: str | None) -> Iterator[_Side]:
    rows, cols = labels.shape
    if wrap:
        going_on = np.where(labels[:, 0] == labels[:, -1], labels[:, 0], -1)
        yield from (_Side(np.s_[:, 0], going_on, True, *side) for side in ((0, -1), (cols, 1)))
    if wrap == "torus":
        going_on = np.where(labels[0] == labels[-1], labels[0], -1)
        yield from (_Side(np.s_[0, :], going_on, False, *side) for side in ((0, -1), (rows, 1)))


def stub_marks(
    labels: Labels, wrap: str | None, shades: Labels, fills: Sequence[Colour | None], frame: Frame
) -> Iterator[Mark]:
    """An open-ended stub in `fills[shade]` at each open edge across the rim, behind a dashed line."""
    boxes: dict[int, list[Span]] = defaultdict(list)
    walls, dashes = [], []
    for side in _sides(labels, wrap):
        for end in np.flatnonzero(np.diff(side.going_on, prepend=-1, append=-1)).tolist():
            walls.append(side.span(frame, (end, end), (0, OVERHANG)))
        for place in np.flatnonzero(side.going_on >= 0).tolist():
            boxes[int(shades[side.cells][place])].append(side.span(frame, (place, place + 1), (0, OVERHANG)))
            dashes += [side.span(frame, (place + at, place + at + 0.1), (0, 0)) for at in (0.15, 0.45, 0.75)]
    yield from (Boxes(spans, fill) for shade, spans in boxes.items() if (fill := fills[shade]))
    if walls:
        yield Lines(dashes, frame.line_width, SOFT_INK)
        yield Lines(walls, frame.wall_width, INK)
    yield from arrow_marks(labels, wrap, frame, start=0.12)


def arrow_marks(labels: Labels, wrap: str | None, frame: Frame, start: float) -> Iterator[Mark]:
    """An arrowhead that points out of the board at each open edge across the rim, from `start` cells out."""
    if frame.cell < SMALLEST_RULED_CELL:
        return
    head = ((0.38, start), (0.5, start + 0.12), (0.62, start))
    for side in _sides(labels, wrap):
        for place in np.flatnonzero(side.going_on >= 0).tolist():
            points = [frame.at(*side.place(place + along, out)) for along, out in head]
            yield Curve(points, 2 * frame.line_width, INK)
