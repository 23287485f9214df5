"""The marks of a tiling of a graph: a disc for each node, and a broad line for each open edge."""

from collections import defaultdict
from collections.abc import Iterator

from tilery.model.board import Labels
from tilery.model.figure import Figure
from tilery.render.figures.plane import Plane
from tilery.render.figures.polygons import Fills, given_marks
from tilery.render.scene.colours import INK, WHITE, mix
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Lines, Mark, Span
from tilery.render.style import Style

OPEN_EDGE = 0.42  # as a share of a disc's width


def node_marks(
    figure: Figure, plane: Plane, shades: Labels, fills: Fills, frame: Frame, style: Style
) -> Iterator[Mark]:
    labels, walls = figure.labels, []
    opened: dict[int, list[Span]] = defaultdict(list)
    for _, one, other in plane.links():
        link = plane.link(one, other)
        if labels[one] != labels[other]:
            walls.append(link.span(frame))
        elif shades[one] == shades[other]:
            opened[int(shades[one])].append(link.span(frame))
        else:
            opened[int(shades[one])].append(link.span(frame, -0.5, 0))
            opened[int(shades[other])].append(link.span(frame, 0, 0.5))
    if walls and not style.no_grid:
        yield Lines(walls, frame.line_width, mix(WHITE, INK, 0.4))
    # All the outlines lie under all the fills, so that a region has one outline.
    width, rim = plane.scale * frame.cell, max(0.06 * plane.scale * frame.cell, 1)
    discs = _discs(plane, shades, frame)
    layers = ((opened, OPEN_EDGE * width), (discs, width))
    for by_shade, breadth in layers:
        yield from (Lines(spans, breadth + 2 * rim, INK) for spans in by_shade.values())
    for by_shade, breadth in layers:
        yield from (Lines(spans, breadth, fills[shade] or WHITE) for shade, spans in by_shade.items())
    yield from given_marks(figure.givens, plane, shades, fills, frame)


def _discs(plane: Plane, shades: Labels, frame: Frame) -> dict[int, list[Span]]:
    discs = defaultdict(list)
    for cell in plane.cells:
        discs[int(shades[cell])].append(plane.dot(cell, frame))
    return discs


def dot_marks(plane: Plane, frame: Frame) -> Iterator[Lines]:
    """A small dot at each cell, for a picture that is about the edges."""
    yield Lines(
        [plane.dot(cell, frame) for cell in plane.cells], 0.3 * min(plane.scale, 0.62) * frame.cell, INK
    )
