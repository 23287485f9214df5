"""The marks of a hint: one step of a solving path, on the grid as the earlier steps leave it."""

import math
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from tilery.model.board import Labels
from tilery.model.deduction import Deduction
from tilery.model.figure import Figure
from tilery.render.figures.cages import content_frame
from tilery.render.figures.edges import edge_lines
from tilery.render.figures.stars import cross, star
from tilery.render.scene.colours import INK, WHITE, mix
from tilery.render.scene.frame import Frame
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


def hint_marks(figure: Figure, frame: Frame, style: Style) -> Iterator[Mark]:
    """The walls found so far, and the last step's numbers and pencil marks. What it removes is struck out."""
    (*before, step), accent = figure.path, RED_INK if style.style == "colour" else INK
    earlier = {edge for each in before for edge in each.walls}
    for edges, colour in ((earlier, INK), (step.walls, accent)):
        if edges:
            yield Lines(edge_lines(edges, frame), frame.wall_width, colour)
    if figure.stars:
        pale = mix(WHITE, INK, 0.45)
        yield from (cross(entry[:2], frame, pale) for each in before for entry in each.removed)
        yield from (cross(entry[:2], frame, accent) for entry in step.removed)
        yield from (star(row + 0.5, col + 0.5, frame, accent) for row, col, _ in step.placed)
        return

    def inside(row: int, col: int) -> Frame:
        return frame.moved(row, col) if figure.cages is None else content_frame(frame.moved(row, col))

    yield from (inside(row, col).text(str(n), 0.5, 0.5, 0.55, accent) for row, col, n in step.placed)
    placed = {(row, col) for row, col, _ in step.placed}
    for (row, col), entries in groupby(sorted({*step.candidates, *step.removed}), key=lambda each: each[:2]):
        if (row, col) in placed:
            continue
        cell, numbers = inside(row, col), [number for *_, number in entries]
        across = max(2, math.ceil(math.sqrt(len(numbers))))
        pitch, lines = min(0.84 / across, 0.36), math.ceil(len(numbers) / across)
        size, reach = pitch * (1 if numbers[-1] < 10 else 0.72), pitch * 0.42
        for index, number in enumerate(numbers):
            line, place = divmod(index, across)
            in_line = min(across, len(numbers) - line * across)
            y, x = 0.5 + (line - (lines - 1) / 2) * pitch, 0.5 + (place - (in_line - 1) / 2) * pitch
            struck = (row, col, number) in step.removed
            yield cell.text(str(number), y, x, size, accent if struck else INK)
            if struck:
                yield Curve(
                    [cell.at(y + reach, x - reach), cell.at(y - reach, x + reach)],
                    frame.line_width * 1.2,
                    accent,
                )
