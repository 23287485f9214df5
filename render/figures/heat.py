"""The heat map: each edge between two cells, shaded by its chance of being a wall."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, edge_between
from tilery.model.figure import walls
from tilery.model.givens import Givens
from tilery.render.figures import edges
from tilery.render.figures.fills import KEY_STEPS
from tilery.render.figures.grid import hatch_marks
from tilery.render.figures.sheet import cell_size, mounted
from tilery.render.scene.colours import INK, RAMPS, SOFT_INK, WHITE, along
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Boxes, Lines, Mark, Polygon, Scene
from tilery.render.style import Style

BAND = 0.19  # half the thickness of an edge, in cells
LONGEST_NUMBERED_SIDE = 24  # cells; past this the percentages would be too small to read
# How many tilings have a wall to the right of each cell, how many have one below it, and how many there are.
WallCounts = tuple[NDArray[Any], NDArray[Any], int]


def heat_scene(counts: WallCounts | None, board: Board, givens: Givens, style: Style) -> Scene:
    """Without `counts`, the heat map is blank but has the same size."""
    chances: dict[edges.CellSide, float] = {}
    if counts:
        for (row, col), (down, right) in product(np.argwhere(board.mask).tolist(), ((0, 1), (1, 0))):
            edge = edge_between((row, col), other := board.wrapped((row + down, col + right)))
            # A given edge is drawn as given. Its chance, 0 or 1, would only stretch the scale.
            if other in board and edge not in givens.walls and edge not in givens.open:
                walled = counts[1] if down else counts[0]
                chances |= dict.fromkeys(edges.sides_of(edge), int(walled[row, col]) / counts[2])
    cell = cell_size(board.rows, board.cols, style, largest=150)
    unit = cell * max(1, max(board.rows, board.cols) / 25, min(board.rows, board.cols) / 9)  # of the key
    down, across = (round(room * cell) for room in edges.overhang(board.wrap))
    height, width = board.rows * cell + 2 * down, max(board.cols * cell + 2 * across, round(4 * unit))
    # The scale runs between the whole tens of per cent that enclose the data.
    low = min(int(min(chances.values(), default=0) * 10), 9)
    high = max(int(np.ceil(max(chances.values(), default=1) * 10)), low + 1)

    def draw(page: Frame) -> Iterator[Mark]:
        frame = Frame(page.x + (width - board.cols * cell) // 2, page.y + down, cell)
        labels = board.mask.astype(np.int32) - 1
        yield from edges.arrow_marks(labels, board.wrap, frame, start=BAND + 0.06)
        yield from edges.inlay_marks(givens, board, labels, [None], frame)
        for side, chance in chances.items():
            text = _percentage(chance) if max(labels.shape) <= LONGEST_NUMBERED_SIDE else ""
            yield from _edge_marks(side, (chance * 10 - low) / (high - low), text, frame, style)
        yield from hatch_marks(labels, frame, board.wrap)
        yield frame.walls(*walls(labels, board.wrap))
        yield from edges.given_wall_marks(givens, board, frame)
        key = Frame(page.x + width / 2, page.y + height + 0.35 * unit, unit)
        yield from _key_marks(low, high, key, min(3.0, width / unit / 2 - 0.4), style)

    return mounted(draw, height + 1.3 * unit, width, cell, style)


def _pen(share: float) -> float:
    """Line art shows a chance by a line's width, in cells."""
    return 0.012 + 0.13 * share


def _edge_marks(side: edges.CellSide, share: float, text: str, frame: Frame, style: Style) -> Iterator[Mark]:
    if style.style == "line":
        pieces = [(-0.42, -0.24), (0.24, 0.42)] if text else [(-0.42, 0.42)]
        yield Lines([side.span(frame, *piece) for piece in pieces], _pen(share) * frame.cell, INK)
    else:
        tip, flank = 0.48, 0.48 - BAND
        corners = [(-tip, 0), (-flank, -BAND), (flank, -BAND), (tip, 0), (flank, BAND), (-flank, BAND)]
        yield Polygon([side.at(frame, *corner) for corner in corners], along(RAMPS[style.style], share))
    if text:
        ink = WHITE if share > 0.55 and style.style != "line" else INK
        yield Frame(*side.at(frame, 0, 0), frame.cell).text(text, 0, 0, 0.23 if len(text) < 3 else 0.17, ink)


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
