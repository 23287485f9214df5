"""The marks of special edges: those that were given, and those across the rim of a cylinder or a torus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tilery.model.board import Board, Cell, Edge, Labels, edge_between
from tilery.model.givens import Givens
from tilery.render.scene.colours import INK, SOFT_INK, WHITE, mix
from tilery.render.scene.frame import SMALLEST_RULED_CELL, Frame
from tilery.render.scene.marks import Boxes, Colour, Curve, Lines, Mark, Point, Span

OVERHANG = 0.36  # how far a region sticks out across the rim, in cells
INSET = 0.21  # between an inlay and the sides of its cell
STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)  # to the neighbours above, below, left and right


class CellSide(NamedTuple):
    """One side of a cell. A place is measured from its middle: `along` the side, and `out` of the cell."""

    row: int
    col: int
    down: int  # the direction in which the side faces
    right: int

    def at(self, frame: Frame, along: float, out: float) -> Point:
        row = self.row + (1 + self.down) / 2 + self.down * out + abs(self.right) * along
        return frame.at(row, self.col + (1 + self.right) / 2 + self.right * out + abs(self.down) * along)

    def span(self, frame: Frame, start: float = -0.5, stop: float = 0.5, out: float = 0) -> Span:
        """A line along the side, or the box that reaches `out` from that line."""
        (x, y), (far_x, far_y) = self.at(frame, start, 0), self.at(frame, stop, out)
        return min(x, far_x), min(y, far_y), max(x, far_x), max(y, far_y)


def sides_of(edge: Edge) -> list[CellSide]:
    """Where an edge is drawn: in one place, or on both sides of the board if it lies across the rim."""
    (row, col), other = edge
    down, right = int(row != other[0]), int(col != other[1])
    if other == (row + down, col + right):
        return [CellSide(row, col, down, right)]
    return [CellSide(row, col, -down, -right), CellSide(*other, down, right)]


def edge_lines(edges: Iterable[Edge], frame: Frame) -> list[Span]:
    return [side.span(frame) for edge in sorted(edges) for side in sides_of(edge)]


def inlay_marks(
    givens: Givens, board: Board, shades: Labels, fills: Sequence[Colour | None], frame: Frame
) -> Iterator[Mark]:
    """An inlay through each given region and begun part, in a darker tone of each cell's `fills[shade]`."""

    def joined(one: Cell, other: Cell) -> bool:
        return edge_between(board.wrapped(one), board.wrapped(other)) in givens.open

    boxes: dict[int, list[Span]] = defaultdict(list)
    for row, col in sorted({cell for edge in givens.open for cell in edge}.union(*givens.regions(board))):
        # The inlay stays clear of each side of the cell, unless that side was given as open.
        up, down, back, on = (0 if joined((row, col), (row + r, col + c)) else INSET for r, c in STEPS)
        spans = boxes[int(shades[row, col])]
        spans.append(frame.span(row + up, col + INSET, row + 1 - down, col + 1 - INSET))
        spans.append(frame.span(row + INSET, col + back, row + 1 - INSET, col + 1 - on))
        # Four cells that are joined in a ring leave no gap at the corner between them.
        for r, c in product((-1, 1), repeat=2):
            ring = product([(row, col), (row + r, col + c)], [(row + r, col), (row, col + c)])
            if all(joined(*pair) for pair in ring):
                spans.append(CellSide(row, col, r, 0).span(frame, 0, c / 2, -0.5))
    yield from (Boxes(spans, mix(fills[shade] or WHITE, INK, 0.2)) for shade, spans in boxes.items())


def given_wall_marks(givens: Givens, board: Board, frame: Frame) -> Iterator[Mark]:
    """The given walls at twice the usual weight. The outline of a given region includes the board's rim."""
    spans = edge_lines(givens.walls, frame)
    for region in givens.regions(board):
        for (row, col), (down, right) in product(region, STEPS):
            if board.wrapped((row + down, col + right)) not in board:
                spans.append(CellSide(row, col, down, right).span(frame))
    if spans:
        yield Lines(spans, 2 * frame.wall_width, INK)


def overhang(wrap: str | None) -> tuple[float, float]:
    """The room that a board needs above and below it, and to its left and right, in cells."""
    return OVERHANG * (wrap == "torus"), OVERHANG * bool(wrap)


def _crossings(labels: Labels, wrap: str | None) -> dict[CellSide, int]:
    """Each side on the rim across which a region continues, with that region."""
    rows, cols = labels.shape
    edges = [((row, 0), (row, cols - 1)) for row in range(rows) if wrap]
    edges += [((0, col), (rows - 1, col)) for col in range(cols) if wrap == "torus"]
    return {side: labels[a] for a, b in edges if labels[a] == labels[b] >= 0 for side in sides_of((a, b))}


def stub_marks(
    labels: Labels, wrap: str | None, shades: Labels, fills: Sequence[Colour | None], frame: Frame
) -> Iterator[Mark]:
    """Where a region continues across the rim, an open-ended stub in `fills[shade]` behind a dashed line."""
    boxes: dict[int, list[Span]] = defaultdict(list)
    walls, dashes, crossings = set(), [], _crossings(labels, wrap)
    for side, region in crossings.items():
        row, col, down, right = side
        boxes[int(shades[row, col])].append(side.span(frame, out=OVERHANG))
        dashes += [side.span(frame, start, start + 0.1) for start in (-0.35, -0.05, 0.25)]
        for way in (-1, 1):
            if crossings.get(CellSide(row + way * abs(right), col + way * abs(down), down, right)) != region:
                walls.add(side.span(frame, way / 2, way / 2, OVERHANG))
    yield from (Boxes(spans, fill) for shade, spans in boxes.items() if (fill := fills[shade]))
    if walls:
        yield Lines(dashes, frame.line_width, SOFT_INK)
        yield Lines(sorted(walls), frame.wall_width, INK)
    yield from arrow_marks(labels, wrap, frame, start=0.12)


def arrow_marks(labels: Labels, wrap: str | None, frame: Frame, start: float) -> Iterator[Mark]:
    """An arrowhead that points out of the board at each open edge across the rim, from `start` cells out."""
    head = (-0.12, start), (0, start + 0.12), (0.12, start)
    for side in _crossings(labels, wrap) if frame.cell >= SMALLEST_RULED_CELL else ():
        yield Curve([side.at(frame, *place) for place in head], 2 * frame.line_width, INK)
