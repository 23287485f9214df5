"""The marks of a tiling on a lattice of any polygons. Those in grid.py keep squares sharp."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from tilery.model.board import Cell, Labels
from tilery.model.figure import Figure
from tilery.model.givens import Givens
from tilery.model.labels import components
from tilery.model.lattice import Vertex
from tilery.render.figures.plane import Plane, Stretch
from tilery.render.scene.colours import INK, SOFT_INK, WHITE, cell_line, mix
from tilery.render.scene.frame import SMALLEST_RULED_CELL, Frame
from tilery.render.scene.marks import Colour, Curve, Lines, Mark, Polygon, Regions, Ring, Span
from tilery.render.style import Style

Fills = Sequence[Colour | None]

INLAY = 0.6  # the breadth of an inlay, as a share of a cell's
NECKS = 0.12, 0.22, 0.075  # half the breadth of a neck: alone, under another, and over another


def pen_of(plane: Plane, frame: Frame) -> Frame:
    """The frame whose widths of line suit these cells."""
    return frame._replace(cell=frame.cell * plane.scale**0.6)


def polygon_outlines(plane: Plane, labels: Labels, frame: Frame) -> Iterator[tuple[int, list[Ring]]]:
    """Each label and its rings. A ring has the label on its right, so holes run the other way."""
    label_of = {cell: int(labels[cell]) for cell in plane.cells}
    sides: dict[int, dict[Vertex, list[Vertex]]] = defaultdict(lambda: defaultdict(list))
    for cell, label in label_of.items():
        for start, stop, other in plane.sides(cell):
            if label_of.get(other) != label:
                sides[label][start].append(stop)
    for label, onward in sides.items():
        rings = []
        for first in onward:
            while onward[first]:
                ring = [onward[first].pop()]
                while ring[-1] != first:
                    ring.append(onward[ring[-1]].pop())
                rings.append([frame.at(*plane.point(vertex)[::-1]) for vertex in _corners(ring)])
        yield label, list(rings)


def _corners(ring: list[Vertex]) -> Iterator[Vertex]:
    """The vertices at which a ring turns."""
    for (x0, y0), (x, y), (x1, y1) in zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False):
        if (x - x0) * (y1 - y) != (y - y0) * (x1 - x):
            yield x, y


def polygon_marks(
    figure: Figure, plane: Plane, shades: Labels, fills: Fills, frame: Frame, style: Style
) -> Iterator[Mark]:
    labels, pen = figure.labels, pen_of(plane, frame)
    shade_of = np.full(int(labels.max()) + 2, -1)
    shade_of[labels] = shades
    whole = np.array_equal(shade_of[labels], shades)  # whether each region has one fill
    regions = [
        (rings, fills[shade_of[n]] if whole else None) for n, rings in polygon_outlines(plane, labels, frame)
    ]
    blank = None if style.transparent else WHITE
    yield Regions(((rings, fill or blank) for rings, fill in regions), 0, _filled(regions))
    if not whole:
        yield from _filled([(rings, fills[shade]) for shade, rings in polygon_outlines(plane, shades, frame)])
    if not style.no_grid and pen.cell >= SMALLEST_RULED_CELL:
        lines: dict[int, list[Span]] = defaultdict(list)
        for cell, other, side in _sides(plane):
            if other in plane.board and cell < other and labels[cell] == labels[other]:
                lines[int(shades[cell])].append(side.span(frame))
        yield from (Lines(spans, pen.line_width, cell_line(fills[shade])) for shade, spans in lines.items())
    if style.style != "colour" or style.fills or style.values:
        yield from hatch_marks(plane, frame)
    yield from wall_marks(plane, labels, frame)
    yield from _neck_marks(plane, labels, shades, fills, frame)
    yield from given_marks(figure.givens, plane, shades, fills, frame)


def _filled(shapes: Sequence[tuple[Sequence[Ring], Colour | None]]) -> Iterator[Polygon]:
    return (Polygon(rings[0], fill, rings[1:]) for rings, fill in shapes if fill)


def _sides(plane: Plane) -> Iterator[tuple[Cell, Cell, Stretch]]:
    for cell in plane.cells:
        for start, stop, other in plane.sides(cell):
            yield cell, other, Stretch(plane.point(start), plane.point(stop), plane.scale)


def wall_marks(plane: Plane, labels: Labels, frame: Frame, seams: bool = True) -> Iterator[Mark]:
    """The walls and the rim. With `seams`, dashes and an arrowhead show where a region crosses the rim."""
    board, pen, walls, dashes, heads = plane.board, pen_of(plane, frame), [], [], []
    for cell, place, side in _sides(plane):
        if (other := board.wrapped(place)) not in board or labels[other] != labels[cell]:
            if place not in board or cell < place:
                walls.append(side.span(frame))
        elif other != place:
            dashes += [side.span(frame, start, start + 0.1) for start in (-0.35, -0.05, 0.25)]
            heads.append([side.at(frame, *point) for point in ((-0.12, -0.17), (0, -0.07), (0.12, -0.17))])
    if dashes and seams:
        yield Lines(dashes, pen.line_width, SOFT_INK)
        yield from (Curve(head, 2 * pen.line_width, INK) for head in heads)
    yield Lines(walls, pen.wall_width, INK)


def _neck_marks(plane: Plane, labels: Labels, shades: Labels, fills: Fills, frame: Frame) -> Iterator[Mark]:
    """A neck between two cells of a region that touch at a vertex, unless a third cell joins them there."""
    board, pen = plane.board, pen_of(plane, frame)

    def label(place: Cell) -> int:
        return int(labels[cell]) if (cell := board.wrapped(place)) in board else -1

    necks = defaultdict(list)  # by the vertex
    for _, cell, place in plane.links() if board.lattice.corners_join else ():
        if label(cell) == label(place) and not plane.shared_side(cell, place):
            between = {other for *_, other in plane.sides(cell)} & {other for *_, other in plane.sides(place)}
            if label(cell) not in map(label, between):
                vertex = min(set(board.lattice.outline(cell)) & set(board.lattice.outline(place)))
                necks[vertex].append((plane.link(cell, place), fills[shades[cell]] or WHITE))
    for crossing in necks.values():
        for half, (link, fill) in zip(NECKS[len(crossing) > 1 :], crossing, strict=False):
            flank = half / 2**0.5  # where the neck's sides meet the walls, as a share of the link
            corners = [(-flank - 0.1, -half), (flank + 0.1, -half), (flank + 0.1, half), (-flank - 0.1, half)]
            yield Polygon([link.at(frame, *corner) for corner in corners], fill)
            reach = flank if half != NECKS[2] else NECKS[1] / 2**0.5
            yield Lines(
                [link.span(frame, -reach, reach, out) for out in (-half, half)], pen.wall_width * 0.7, INK
            )


def given_marks(givens: Givens, plane: Plane, shades: Labels, fills: Fills, frame: Frame) -> Iterator[Mark]:
    """An inlay along the edges that are given as open, and the given walls at twice the usual weight."""
    if not givens:
        return
    board, pen, walls = plane.board, pen_of(plane, frame), []
    inlays: dict[int, list[Span]] = defaultdict(list)
    whole = {cell for region in givens.regions(board) for cell in region}
    for cell in sorted(whole):
        inlays[int(shades[cell])].append(plane.dot(cell, frame))
    for edge, cell, place in plane.links():
        link = plane.link(cell, place)
        if edge in givens.open:
            inlays[int(shades[cell])].append(link.span(frame, -0.5, 0.5 if place in board else -0.2))
        elif edge in givens.walls and (side := plane.shared_side(cell, place)):
            walls.append(side.span(frame))
        elif edge in givens.walls and (board.graph or whole.isdisjoint(edge)):
            walls.append((*link.at(frame, 0, -0.17), *link.at(frame, 0, 0.17)))
    if not board.graph:
        rim = (
            side for cell, place, side in _sides(plane) if cell in whole and board.wrapped(place) not in board
        )
        walls += [side.span(frame) for side in rim]
    breadth = INLAY * plane.scale * frame.cell * (0.5 if board.graph or board.lattice.corners_join else 1)
    yield from (
        Lines(spans, breadth, mix(fills[shade] or WHITE, INK, 0.2)) for shade, spans in inlays.items()
    )
    if walls:
        yield Lines(walls, 2 * pen.wall_width, INK)


def hatch_marks(plane: Plane, frame: Frame) -> Iterator[Lines]:
    """Hatch the holes that the board surrounds, which among pale cells would look like regions."""
    board, spans = plane.board, []
    areas = components(np.pad(~board.mask, 2, constant_values=True).astype(np.int8) - 1, None, board.lattice)
    for row, col in np.argwhere(areas[2:-2, 2:-2] > 0).tolist():
        corners = [plane.point(vertex) for vertex in board.lattice.outline((row, col))]
        sums = [4 * (x + y) / plane.scale for x, y in corners]
        for level in range(int(min(sums)) + 1, int(max(sums)) + 1):
            ends = [
                frame.at(y + (far_y - y) * (share := (level - low) / (high - low)), x + (far_x - x) * share)
                for ((x, y), low), ((far_x, far_y), high) in pairwise(zip(corners * 2, sums * 2, strict=True))
                if (low < level) != (high < level)
            ]
            spans += [(*ends[0], *ends[1])] if ends else []
    if spans:
        yield Lines(spans, pen_of(plane, frame).line_width, SOFT_INK)
