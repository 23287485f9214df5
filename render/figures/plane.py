"""Where the cells of a board lie in a picture, for every geometry but the square lattice."""

from collections.abc import Iterator
from functools import cached_property
from math import dist, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Cell, Edge, edge_between
from tilery.model.errors import NoPositionsError
from tilery.model.lattice import Lattice, Vertex
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Point, Span

NODE_ROOM, NECK_ROOM = 0.5, 0.2  # in cells: around the nodes of a graph, and for necks across the rim


class Stretch(NamedTuple):
    """A straight line in cells. A place is measured from its middle, `along` it and `out` to its left."""

    start: Point
    stop: Point
    breadth: float = 1  # what a length `out` is multiplied by

    def at(self, frame: Frame, along: float, out: float) -> Point:
        (x, y), (far_x, far_y) = self.start, self.stop
        across, down, out = far_x - x, far_y - y, out * self.breadth / (dist(self.start, self.stop) or 1)
        return frame.at(y + down * (along + 0.5) - across * out, x + across * (along + 0.5) + down * out)

    def span(self, frame: Frame, start: float = -0.5, stop: float = 0.5, out: float = 0) -> Span:
        return *self.at(frame, start, out), *self.at(frame, stop, out)


class Plane:
    """Lengths are in cells, from the top left corner of the board's `extent`."""

    def __init__(self, board: Board) -> None:
        self.board = board
        # The `scale` is the width of a node, or of the largest circle in a cell.
        self._nodes, self.scale = (
            _of_graph(board) if board.graph else (np.empty(0), _inner_width(board.lattice))
        )
        if board.graph:
            points, margin = self._nodes, NODE_ROOM
        else:
            points, margin = _outermost(board), NECK_ROOM * bool(board.wrap and board.lattice.corners_join)
        self._corner: list[float] = (points.min(axis=0) - margin).tolist()
        width, height = (np.ptp(points, axis=0) + 2 * margin).tolist()
        self.extent: tuple[float, float] = height, width

    @cached_property
    def cells(self) -> list[Cell]:
        return [(row, col) for row, col in np.argwhere(self.board.mask).tolist()]

    def point(self, vertex: Vertex) -> Point:
        across, down = self.board.lattice.unit
        return vertex[0] * across - self._corner[0], vertex[1] * down - self._corner[1]

    def centre(self, cell: Cell) -> Point:
        """A cell of a lattice may also lie off the board."""
        if self.board.graph:
            x, y = (self._nodes[cell[1]] - self._corner).tolist()
            return x, y
        xs, ys = zip(*map(self.point, self.board.lattice.outline(cell)), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def dot(self, cell: Cell, frame: Frame) -> Span:
        """A line at the centre of a cell, which is so short that only its round ends show."""
        x, y = frame.at(*self.centre(cell)[::-1])
        return x, y, x + 0.02, y + 0.02

    def cell_frame(self, cell: Cell, frame: Frame) -> Frame:
        """A square around the centre of a cell, in which text has about as much room as in the cell."""
        (x, y), side = self.centre(cell), self.scale if self.board.graph else self.scale**0.7
        return Frame(*frame.at(y - side / 2, x - side / 2), side * frame.cell)

    def sides(self, cell: Cell) -> Iterator[tuple[Vertex, Vertex, Cell]]:
        """Each side of a cell, clockwise, with the place across it. That may lie off the rectangle."""
        lattice, (row, col) = self.board.lattice, cell
        outline = lattice.outline(cell)
        for index, (down, right) in enumerate(lattice.across[lattice.phase(cell)]):
            yield outline[index], outline[(index + 1) % len(outline)], (row + down, col + right)

    def links(self) -> Iterator[tuple[Edge, Cell, Cell]]:
        """Each edge, with the places between which it is drawn. An edge across the rim comes twice."""
        board = self.board
        for cell in self.cells:
            for place in board.geometry.neighbours(cell):
                if (other := board.wrapped(place)) in board and (other != place or cell < other):
                    yield edge_between(cell, other), cell, place

    def shared_side(self, cell: Cell, place: Cell) -> Stretch | None:
        """The side between two neighbours, unless they are nodes or only share a vertex."""
        sides = () if self.board.graph else self.sides(cell)
        found = (
            Stretch(self.point(a), self.point(b), min(self.scale**0.9, 1.2))
            for a, b, other in sides
            if other == place
        )
        return next(found, None)

    def link(self, cell: Cell, place: Cell) -> Stretch:
        return Stretch(self.centre(cell), self.centre(place))


def _inner_width(lattice: Lattice) -> float:
    outline = np.array(lattice.outlines[0, 0]) * lattice.unit
    return 2 * dist(outline.mean(axis=0), outline[:2].mean(axis=0))


def _outermost(board: Board) -> NDArray[np.float64]:
    """The vertices of the cells that reach furthest. Squares keep their whole rectangle, holes and all."""
    lattice = board.lattice
    shown = board.mask | lattice.has_squares
    centres = lattice.centres(board.rows, board.cols)[shown]
    cells = np.argwhere(shown)[[*centres.argmin(axis=0), *centres.argmax(axis=0)]].tolist()
    return np.multiply([vertex for row, col in cells for vertex in lattice.outline((row, col))], lattice.unit)


def _of_graph(board: Board) -> tuple[NDArray[np.float64], float]:
    """The places of the nodes and their width. A usual edge is 1 long, unless the picture would be huge."""
    assert board.graph
    if board.graph.positions is None:
        raise NoPositionsError(
            "this graph cannot be drawn, since its nodes have no positions: give each an x and a y"
        )
    points = np.array(board.graph.positions)
    lengths = np.hypot(*(points[board.edges[:, 0]] - points[board.edges[:, 1]]).T)
    whole = float(np.ptp(points, axis=0).max()) or 1
    usual = float(np.median(lengths)) if lengths.any() else whole / sqrt(len(points))
    unit = max(usual, whole / (4 * sqrt(len(points))))
    short = float(np.quantile(lengths, 0.2)) / unit if lengths.any() else 1
    return points / unit, min(max(0.62 * short, 0.2), 0.62)
