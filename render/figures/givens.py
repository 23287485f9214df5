"""The marks of what was drawn beforehand: heavier walls, and a darker inlay in cells that were joined."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Edge, Labels
from tilery.model.givens import Givens
from tilery.render.scene.colours import INK, WHITE, mix
from tilery.render.scene.frame import Frame, edge_spans
from tilery.render.scene.marks import Boxes, Colour, Lines, Mark, Span

INSET = 0.21  # of a cell, between an inlay and the cell's sides


def edge_arrays(edges: Iterable[Edge], shape: tuple[int, int]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The edges, laid out as `figure.walls` lays out walls. One across the rim shows on both sides."""
    rows, cols = shape
    above, left = np.zeros((rows + 1, cols), bool), np.zeros((rows, cols + 1), bool)
    for (row, col), (other_row, other_col) in edges:
        if row == other_row:
            left[row, other_col if other_col == col + 1 else [0, cols]] = True
        else:
            above[other_row if other_row == row + 1 else [0, rows], col] = True
    return above, left


def inlay_marks(
    givens: Givens, board: Board, shades: Labels, fills: Sequence[Colour | None], frame: Frame
) -> Iterator[Mark]:
    """An inlay through each given region and begun part, in a darker tone of each cell's `fills[shade]`."""
    above, left = edge_arrays(givens.open, (board.rows, board.cols))
    cells = {cell for edge in givens.open for cell in edge}.union(*givens.regions(board))
    boxes: dict[int, list[Span]] = defaultdict(list)
    for row, col in sorted(cells):
        # How far the inlay stays from each side. It reaches a side that was given as open.
        up, down, back, on = (
            0 if is_open else INSET
            for is_open in (above[row, col], above[row + 1, col], left[row, col], left[row, col + 1])
        )
        spans = boxes[int(shades[row, col])]
        spans.append(frame.span(row + up, col + INSET, row + 1 - down, col + 1 - INSET))
        spans.append(frame.span(row + INSET, col + back, row + 1 - INSET, col + 1 - on))
        # Four cells that are joined in a ring leave no gap at the corner between them.
        for corner_row, corner_col in ((row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)):
            if _open_all_round(above, left, corner_row, corner_col):
                top, bottom = sorted((corner_row, row + 0.5))
                start, stop = sorted((corner_col, col + 0.5))
                spans.append(frame.span(top, start, bottom, stop))
    for shade, spans in boxes.items():
        yield Boxes(spans, mix(fills[shade] or WHITE, INK, 0.2))


def _open_all_round(above: NDArray[np.bool_], left: NDArray[np.bool_], row: int, col: int) -> bool:
    """Whether the four edges that meet at this corner of the grid are open."""
    rows, cols = len(left), above.shape[1]
    return bool(above[row, [col - 1, col % cols]].all() and left[[row - 1, row % rows], col].all())


def given_wall_marks(givens: Givens, board: Board, frame: Frame) -> Iterator[Mark]:
    """The given walls at twice the weight, and so the whole outline of a given region, rim and all."""
    above, left = edge_arrays(givens.walls, (board.rows, board.cols))
    for region in givens.regions(board):
        for row, col in region:
            for step in (0, 1):
                above[row + step, col] |= board.wrapped((row + 2 * step - 1, col)) not in board
                left[row, col + step] |= board.wrapped((row, col + 2 * step - 1)) not in board
    if spans := edge_spans(above, left, frame):
        yield Lines(spans, 2 * frame.wall_width, INK)
