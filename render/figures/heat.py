"""The heat map: each edge between two cells, shaded by its chance of being a wall."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, edge_between, neighbour_pairs
from tilery.model.givens import Givens
from tilery.render.figures.givens import given_wall_marks, inlay_marks
from tilery.render.figures.grid import hatch_marks, wall_marks
from tilery.render.figures.rim import arrow_marks, overhang
from tilery.render.figures.sheet import Mount, cell_size
from tilery.render.scene.colours import INK, RAMPS, SOFT_INK, WHITE, along
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import centred
from tilery.render.scene.marks import Boxes, Colour, Lines, Mark, Polygon, Scene
from tilery.render.style import Style

BAND = 0.19  # half the thickness of an edge, in cells
KEY_STEPS = 64
LONGEST_NUMBERED_SIDE = 24  # cells; past this the percentages would be too small to read


class _Edge(NamedTuple):
    row: float  # of its middle
    col: float
    upright: bool
    chance: float


def _edges(right: NDArray[Any], below: NDArray[Any], count: int, board: Board, givens: Givens) -> list[_Edge]:
    edges = []
    across, down = (one & other for one, other in neighbour_pairs(board.mask, board.wrap))
    for counts, between_cells, (rows_on, cols_on) in ((right, across, (0, 1)), (below, down, (1, 0))):
        for row, col in np.argwhere(between_cells).tolist():
            other = board.wrapped((row + rows_on, col + cols_on))
            # A given edge is drawn as given. Its chance, 0 or 1, would only stretch the scale.
            if (edge := edge_between((row, col), other)) not in givens.walls and edge not in givens.open:
                # The edge as each of its cells sees it: in one place, or in two if it lies across the rim.
                middles = [
                    (row + (1 + rows_on) / 2, col + (1 + cols_on) / 2),
                    (other[0] + (1 - rows_on) / 2, other[1] + (1 - cols_on) / 2),
                ]
                chance = int(counts[row, col]) / count
                edges += [_Edge(*middle, bool(cols_on), chance) for middle in dict.fromkeys(middles)]
    return edges


def heat_scene(
    counts: tuple[NDArray[Any], NDArray[Any], int] | None, board: Board, givens: Givens, style: Style
) -> Scene:
    """`counts` says how many tilings have a wall to the right of each cell, below it, and how many there are.

    Without them, the scene is blank but has the same size.
    """
    edges = _edges(*counts, board, givens) if counts else []
    cell = cell_size(board.rows, board.cols, style, largest=150)
    unit = cell * max(1, max(board.rows, board.cols) / 25, min(board.rows, board.cols) / 9)  # of the key
    down, across = (round(room * cell) for room in overhang(board.wrap))
    height, width = board.rows * cell + 2 * down, max(board.cols * cell + 2 * across, round(4 * unit))
    mount = Mount(width, height + 1.3 * unit, cell, style)
    frame = Frame(mount.x + (width - board.cols * cell) // 2, mount.y + down, cell)
    # The scale runs between the whole tens of per cent that enclose the data.
    low = min(int(min((edge.chance for edge in edges), default=0) * 10), 9)
    high = max(int(np.ceil(max((edge.chance for edge in edges), default=1) * 10)), low + 1)
    labels = board.mask.astype(np.int32) - 1

    def marks() -> Iterator[Mark]:
        yield from arrow_marks(labels, board.wrap, frame, start=BAND + 0.06)
        yield from inlay_marks(givens, board, labels, [None], frame)
        for edge in edges:
            share = (edge.chance * 10 - low) / (high - low)
            yield from _edge_marks(edge, share, frame, style, max(labels.shape) <= LONGEST_NUMBERED_SIDE)
        yield from hatch_marks(labels, frame, board.wrap)
        yield wall_marks(labels, frame, wrap=board.wrap)
        yield from given_wall_marks(givens, board, frame)
        key = Frame(mount.x + width / 2, mount.y + height + 0.35 * unit, unit)
        yield from _key_marks(low, high, key, min(3.0, width / unit / 2 - 0.4), style)

    return mount.scene(marks())


def _shade(share: float, style: Style) -> Colour:
    return along(RAMPS[style.style], share)


def _pen(share: float) -> float:
    """Line art shows a chance by a line's width, in cells."""
    return 0.012 + 0.13 * share


def _edge_marks(edge: _Edge, share: float, frame: Frame, style: Style, numbered: bool) -> Iterator[Mark]:
    def at(along: float, across: float) -> tuple[float, float]:
        down, right = (along, across) if edge.upright else (across, along)
        return frame.at(edge.row + down, edge.col + right)

    ink = INK
    if style.style == "line":
        pieces = [(-0.42, -0.24), (0.24, 0.42)] if numbered else [(-0.42, 0.42)]
        yield Lines([(*at(a, 0), *at(b, 0)) for a, b in pieces], _pen(share) * frame.cell, INK)
    else:
        tip, side = 0.48, 0.48 - BAND
        corners = [(-tip, 0), (-side, -BAND), (side, -BAND), (tip, 0), (side, BAND), (-side, BAND)]
        yield Polygon([at(*corner) for corner in corners], _shade(share, style))
        ink = WHITE if share > 0.55 else INK
    if numbered:
        text = _percentage(edge.chance)
        yield centred(text, *at(0, 0), frame.cell * (0.23 if len(text) < 3 else 0.17), ink)


def _percentage(chance: float) -> str:
    """Rounded, but 0 and 100 are kept for never and always."""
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
            yield Boxes([frame.span(0, left, 0.2, right)], _shade(share, style))
    for tens in range(low, high + 1):
        col = half * (2 * (tens - low) / (high - low) - 1)
        yield Lines([frame.span(0.2, col, 0.27, col)], frame.line_width, SOFT_INK)
        yield centred(str(10 * tens), *frame.at(0.43, col), frame.cell * min(0.22, half / (high - low)), INK)
    yield centred("chance of a wall, in per cent", *frame.at(0.78, 0), frame.cell * 0.24, INK)
