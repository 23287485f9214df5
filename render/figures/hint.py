"""The marks of a hint: one step of a solving path, on the grid as the earlier steps leave it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from tilery.model.board import Cell, Labels
from tilery.model.deduction import Deduction
from tilery.render.figures.givens import edge_arrays
from tilery.render.scene.colours import INK, WHITE, mix
from tilery.render.scene.frame import Frame, edge_spans
from tilery.render.scene.lettering import centred
from tilery.render.scene.marks import Colour, Curve, Lines, Mark
from tilery.render.style import Style

REASON_FILL, RESULT_FILL, RED_INK = (255, 238, 170), (190, 232, 190), (200, 30, 30)


def hint_fills(step: Deduction, labels: Labels, style: Style) -> tuple[Labels, list[Colour | None]]:
    """Each cell's shade and the fills: none, one for the reason, and one for cells that get a number."""
    shades = np.minimum(labels, 0)
    for cell in step.cells:
        shades[cell] = 1
    for row, col, _ in step.placed:
        shades[row, col] = 2
    if style.style == "colour":
        return shades, [None, REASON_FILL, RESULT_FILL]
    return shades, [None, mix(WHITE, INK, 0.12), mix(WHITE, INK, 0.3)]


def hint_marks(
    path: Sequence[Deduction], shape: tuple[int, int], frame: Frame, style: Style
) -> Iterator[Mark]:
    """The walls found so far, and the last step's numbers and pencil marks. What it removes is struck out."""
    step, accent = path[-1], RED_INK if style.style == "colour" else INK
    for edges, colour in (
        ([edge for earlier in path[:-1] for edge in earlier.walls], INK),
        (step.walls, accent),
    ):
        if edges:
            yield Lines(edge_spans(*edge_arrays(edges, shape), frame), frame.wall_width, colour)
    for row, col, number in step.placed:
        yield centred(str(number), *frame.at(row + 0.5, col + 0.5), frame.cell * 0.55, accent)
    placed = {(row, col) for row, col, _ in step.placed}
    pencilled: dict[Cell, list[int]] = defaultdict(list)
    for row, col, number in sorted({*step.candidates, *step.removed}):
        if (row, col) not in placed:
            pencilled[row, col].append(number)
    for (row, col), numbers in pencilled.items():
        across = max(3, math.ceil(math.sqrt(len(numbers))))
        pitch, lines = 0.84 / across, math.ceil(len(numbers) / across)
        size = frame.cell * pitch * (1 if numbers[-1] < 10 else 0.72)
        for index, number in enumerate(numbers):
            line, place = divmod(index, across)
            in_line = min(across, len(numbers) - line * across)
            x, y = frame.at(
                row + 0.5 + (line - (lines - 1) / 2) * pitch, col + 0.5 + (place - (in_line - 1) / 2) * pitch
            )
            struck = (row, col, number) in step.removed
            yield centred(str(number), x, y, size, accent if struck else INK)
            if struck:
                reach = frame.cell * pitch * 0.42
                yield Curve([(x - reach, y + reach), (x + reach, y - reach)], frame.line_width * 1.2, accent)
