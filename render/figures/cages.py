"""The marks of cages: a dashed outline just inside each, with its sum in a gap at the top left."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from tilery.model.board import Cell, Labels
from tilery.render.figures.outlines import outlines
from tilery.render.scene.colours import INK
from tilery.render.scene.frame import DIGIT_HEIGHT, Frame
from tilery.render.scene.marks import Colour, Lines, Span, Text

# All of these are shares of a cell.
INSET, DASH = 0.11, 0.075
SUM_SIZE, SUM_LEFT, SUM_TOP = 0.29, 0.07, 0.09
DIGIT_WIDTH = 0.64  # of the size of the type
# Numbers and pencil marks stand in this square of a cell, to keep clear of the outline and of the sum.
CONTENT = Frame(0.13, 0.18, 0.79)


def sum_cells(cages: Labels, sums: Sequence[int]) -> dict[Cell, int]:
    """Each sum that is shown, by the first cell of its cage."""
    numbers, firsts = np.unique(cages, return_index=True)
    found = zip(numbers.tolist(), firsts.tolist(), strict=True)
    return {
        divmod(first, cages.shape[1]): sums[cage]
        for cage, first in found
        if cage >= 0 and sums and sums[cage]
    }


def cage_sides(cages: Labels, sums: Sequence[int]) -> Iterator[Span]:
    """The straight sides of the outlines, in cells. They leave room for the sums."""
    widths = {
        cell: len(str(total)) * DIGIT_WIDTH * SUM_SIZE for cell, total in sum_cells(cages, sums).items()
    }
    for _, rings in outlines(cages, Frame(0, 0, 1)):
        for ring in rings:
            corners = np.array(ring)
            ahead = np.sign(np.roll(corners, -1, axis=0) - corners)
            # The cage is on the right of each side, so a corner moves to the right of both of its sides.
            inner = corners + INSET * (ahead + np.roll(ahead, 1, axis=0))[:, ::-1] * (-1, 1)
            starts, ends = inner, np.roll(inner, -1, axis=0)
            (x, y) = ring[0]
            if ring is rings[0] and (width := widths.get((int(y), int(x)))):
                starts[0, 0] = x + SUM_LEFT + width + DASH / 2
                ends[-1, 1] = y + SUM_TOP + DIGIT_HEIGHT * SUM_SIZE + DASH
            yield from map(tuple, np.hstack([starts, ends]).round(3).tolist())


def cage_lines(
    cages: Labels, sums: Sequence[int], frame: Frame, ink: Callable[[Cell], Colour]
) -> Iterator[Lines]:
    """The dashes of the outlines, each in the `ink` that shows on its cell."""
    dashes: dict[Colour, list[Span]] = defaultdict(list)
    for x, y, far_x, far_y in cage_sides(cages, sums):
        parts = 2 * round((abs(far_x - x) + abs(far_y - y)) / DASH / 2) + 1  # A dash ends each side.
        across, down = (far_x - x) / parts, (far_y - y) / parts
        for part in range(0, parts, 2):
            top, left = y + part * down, x + part * across
            dashes[ink((int(top), int(left)))].append(frame.span(top, left, top + down, left + across))
    return (Lines(spans, frame.line_width, colour) for colour, spans in dashes.items())


def sum_texts(cages: Labels, sums: Sequence[int], frame: Frame) -> Iterator[tuple[Cell, Text]]:
    for (row, col), total in sum_cells(cages, sums).items():
        place = frame.at(row + SUM_TOP + DIGIT_HEIGHT * SUM_SIZE, col + SUM_LEFT)
        yield (row, col), Text(str(total), *place, SUM_SIZE * frame.cell, INK, "left")


def content_frame(frame: Frame) -> Frame:
    """The part of a cell in which its number or its pencil marks stand, if there are cages."""
    return Frame(*frame.at(CONTENT.y, CONTENT.x), CONTENT.cell * frame.cell)
