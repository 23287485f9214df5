"""The heat map: each edge between two cells, shaded by its chance of being a wall."""

from collections.abc import Iterator
from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Edge
from tilery.model.figure import walls
from tilery.model.givens import Givens
from tilery.render.figures import edges, polygons
from tilery.render.figures.fills import KEY_STEPS
from tilery.render.figures.grid import hatch_marks
from tilery.render.figures.nodes import dot_marks
from tilery.render.figures.plane import Plane, Stretch
from tilery.render.figures.sheet import cell_size, mounted
from tilery.render.scene.colours import INK, RAMPS, SOFT_INK, WHITE, along
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Boxes, Lines, Mark, Polygon, Scene
from tilery.render.style import Style

BAND = 0.19  # half the thickness of an edge, in cells
LONGEST_NUMBERED_SIDE = 24  # cells; past this the percentages would be too small to read
WallCounts = tuple[NDArray[Any], int]  # the tilings that have a wall at each of the board's edges, and all
Band = edges.CellSide | Stretch


def heat_scene(counts: WallCounts | None, board: Board, givens: Givens, style: Style) -> Scene:
    """Without `counts`, the heat map is blank but has the same size."""
    chances: dict[Edge, float] = {}
    if counts:
        # A given edge is drawn as given. Its chance, 0 or 1, would only stretch the scale.
        walled = zip(board.edge_list(), counts[0], strict=True)
        chances = {
            edge: n / counts[1] for edge, n in walled if edge not in givens.walls and edge not in givens.open
        }
    plane = None if board.is_square else Plane(board)
    rows, cols = plane.extent if plane else (board.rows, board.cols)
    cell = cell_size(rows, cols, style, largest=150 if not plane or plane.scale > 1 else 220)
    unit = cell * max(1, max(rows, cols) / 25, min(rows, cols) / 9)  # of the key
    down, across = (round(room * cell) for room in edges.overhang(board.wrap))
    height, width = rows * cell + 2 * down, max(cols * cell + 2 * across, round(4 * unit))
    # The scale runs between the whole tens of per cent that enclose the data.
    low = min(int(min(chances.values(), default=0) * 10), 9)
    high = max(int(np.ceil(max(chances.values(), default=1) * 10)), low + 1)

    def draw(page: Frame) -> Iterator[Mark]:
        frame = Frame(page.x + (width - cols * cell) // 2, page.y + down, cell)
        labels = board.mask.astype(np.int32) - 1
        if not plane:
            yield from edges.arrow_marks(labels, board.wrap, frame, start=BAND + 0.06)
            yield from edges.inlay_marks(givens, board, labels, [None], frame)
        bands = (
            _bands(plane) if plane else ((edge, side) for edge in chances for side in edges.sides_of(edge))
        )
        for edge, band in bands:
            if (chance := chances.get(edge)) is not None:
                text = _percentage(chance) if max(rows, cols) <= LONGEST_NUMBERED_SIDE else ""
                yield from _edge_marks(band, (chance * 10 - low) / (high - low), text, frame, style)
        if plane:
            yield from _board_marks(plane, givens, frame)
        else:
            yield from hatch_marks(labels, frame, board.wrap)
            yield frame.walls(*walls(labels, board.wrap))
            yield from edges.given_wall_marks(givens, board, frame)
        key = Frame(page.x + width / 2, page.y + height + 0.35 * unit, unit)
        yield from _key_marks(low, high, key, min(3.0, width / unit / 2 - 0.4), style)

    return mounted(draw, height + 1.3 * unit, width, cell, style)


def _has_links(board: Board) -> bool:
    """Whether some neighbours share no side, so that edges are drawn from centre to centre."""
    return bool(board.graph) or board.lattice.corners_join


def _bands(plane: Plane) -> Iterator[tuple[Edge, Stretch]]:
    for edge, cell, place in plane.links():
        if not _has_links(plane.board) and (side := plane.shared_side(cell, place)):
            yield edge, side
        else:
            link = plane.link(cell, place)._replace(breadth=0.3 + min(plane.scale, 0.62) / 3)
            if place not in plane.board:  # It reaches only a little across the rim.
                link = link._replace(stop=link.at(Frame(0, 0, 1), 0.2, 0))
            yield edge, link


def _board_marks(plane: Plane, givens: Givens, frame: Frame) -> Iterator[Mark]:
    labels = plane.board.mask.astype(np.int32) - 1
    yield from polygons.given_marks(givens, plane, labels, [None], frame)
    if _has_links(plane.board):
        yield from dot_marks(plane, frame)
    if not plane.board.graph:
        yield from polygons.hatch_marks(plane, frame)
        yield from polygons.wall_marks(plane, labels, frame, seams=False)


def _pen(share: float) -> float:
    """Line art shows a chance by a line's width, in cells."""
    return 0.012 + 0.13 * share


def _edge_marks(side: Band, share: float, text: str, frame: Frame, style: Style) -> Iterator[Mark]:
    scale = side.breadth if isinstance(side, Stretch) else 1
    # Two long links may cross in their middles, so their numbers stand aside.
    aside = -0.2 if isinstance(side, Stretch) and dist(side.start, side.stop) > 1.4 else 0
    if style.style == "line":
        gap = 0.24 * min(scale, 1) * (0.7 if aside else 1)
        pieces = [(-0.42, aside - gap), (aside + gap, 0.42)] if text else [(-0.42, 0.42)]
        yield Lines([side.span(frame, *piece) for piece in pieces], _pen(share) * scale * frame.cell, INK)
    else:
        tip, flank = 0.48, 0.48 - BAND
        corners = [(-tip, 0), (-flank, -BAND), (flank, -BAND), (tip, 0), (flank, BAND), (-flank, BAND)]
        yield Polygon([side.at(frame, *corner) for corner in corners], along(RAMPS[style.style], share))
    if text:
        ink = WHITE if share > 0.55 and style.style != "line" else INK
        yield Frame(*side.at(frame, aside, 0), frame.cell * scale).text(
            text, 0, 0, 0.23 if len(text) < 3 else 0.17, ink
        )


def _percentage(chance: float) -> str:
    """The chance in whole per cent. 0 and 100 are kept for never and always."""
    if 0 < chance < 0.01:
        return "<1"
    return ">99" if 0.99 < chance < 1 else str(round(chance * 100))


def _key_marks(low: int, high: int, frame: Frame, half: float, style: Style) -> Iterator[Mark]:
    """A bar that reaches `half` units to either side of the frame's corner."""
    for step in range(KEY_STEPS):
        share = (step + 0.5) / KEY_STEPS
        left, right = (half * (2 * n / KEY_STEPS - 1) for n in (step, min(step + 2, KEY_STEPS)))
        if style.style == "line":
            yield Boxes([frame.span(0.1 - _pen(share) / 2, left, 0.1 + _pen(share) / 2, right)], INK)
        else:
            yield Boxes([frame.span(0, left, 0.2, right)], along(RAMPS[style.style], share))
    for tens in range(low, high + 1):
        col = half * (2 * (tens - low) / (high - low) - 1)
        yield frame.line(0.2, col, 0.27, col, SOFT_INK)
        yield frame.text(str(10 * tens), 0.43, col, min(0.22, half / (high - low)))
    yield frame.text("chance of a wall, in per cent", 0.78, 0, 0.24)
