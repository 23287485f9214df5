"""The marks of one slice state, which is drawn as its last row.

An open part is filled, shows its area so far and has no wall below; an arc joins cells that are
connected higher up. Cells of finished regions are white, with a wall below. Under a rule of pieces,
the cells that are already covered hang below that row.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from tilery.counting.reference.slice_states import SliceState, letter
from tilery.model.figure import walls
from tilery.render.figures.fills import palette
from tilery.render.figures.grid import cell_text, fill_marks
from tilery.render.scene.colours import INK, SOFT_INK
from tilery.render.scene.frame import Frame, edge_spans
from tilery.render.scene.lettering import centred, text_width
from tilery.render.scene.marks import Colour, Curve, Lines, Mark
from tilery.render.style import Style

NAME_SIZE = 0.4  # of a cell
NAME_GAP = 0.45  # from the foot of a state to the middle of its name, in cells


def part_fills(count: int, style: Style) -> list[Colour | None]:
    """The fill of finished cells, then those of `count` open parts."""
    colours = palette(style, pale=style.style != "colour")
    if style.style != "colour":
        colours = colours[1:]  # the lightest grey is too near the white of finished cells
    return [None] + [None if style.style == "line" else colours[n % len(colours)] for n in range(count)]


def _arcs(state: SliceState) -> Iterator[tuple[int, int]]:
    """The pairs of columns between which a part leaves the row."""
    for part in range(len(state.areas)):
        columns = [col for col, owner in enumerate(state.pattern) if owner == part]
        yield from ((a, b) for a, b in pairwise(columns) if b > a + 1)


def _arc_height(a: int, b: int) -> float:
    return 0.15 + 0.14 * (b - a)  # wider arcs are higher, so nested ones never cross


def headroom(states: Sequence[SliceState]) -> float:
    return max((_arc_height(*arc) for state in states for arc in _arcs(state)), default=0)


def name_drop(states: Sequence[SliceState]) -> float:
    """From the top of the deepest state to the middle of its name."""
    return max(state.ahead[-1][0] + 2 if state.ahead else 1 for state in states) + NAME_GAP


def state_marks(state: SliceState, frame: Frame, style: Style) -> Iterator[Mark]:
    yield from _ahead_marks(state, frame, style) if state.ahead else _row_marks(state, frame, style)
    for col, part in enumerate(state.pattern):
        number = state.numbers[col] if state.numbers else 0
        if part < 0 and number:
            yield cell_text(str(number), 0, col, frame, SOFT_INK, 0.45)
        elif part >= 0 and col == state.pattern.index(part):
            text = letter(part) * bool(state.apart) + state.area_text(part) + f"/{number}" * bool(number)
            if text:
                yield cell_text(text, 0, col, frame, INK, 0.55)


def _ahead_marks(state: SliceState, frame: Frame, style: Style) -> Iterator[Mark]:
    shades = np.full((state.ahead[-1][0] + 2, len(state.pattern)), -1)
    shades[0] = 0
    for row, col, _ in state.ahead:
        shades[row + 1, col] = 1
    yield from fill_marks(shades, part_fills(1, style), frame)
    yield Lines(edge_spans(*walls(shades), frame), frame.line_width, SOFT_INK)
    above, left = walls(np.minimum(shades, 0))
    above[0] = False
    yield Lines(edge_spans(above, left, frame), frame.wall_width, INK)
    for row, col, number in state.ahead:
        if number:
            yield cell_text(str(number), row + 1, col, frame, INK, 0.45)


def _row_marks(state: SliceState, frame: Frame, style: Style) -> Iterator[Mark]:
    row = np.array([state.pattern])
    yield from fill_marks(row + 1, part_fills(len(state.areas), style), frame)
    above, left = walls(row + 1)
    yield Lines(edge_spans(above, left, frame), frame.line_width, SOFT_INK)
    above[0], above[1] = False, row[0] < 0
    yield Lines(edge_spans(above, left, frame), frame.wall_width, INK)
    for a, b in _arcs(state):
        turns = [math.pi * step / 24 for step in range(25)]
        middle, radius, height = (a + b + 1) / 2, (b - a) / 2, _arc_height(a, b)
        points = [frame.at(-height * math.sin(turn), middle + radius * math.cos(turn)) for turn in turns]
        yield Curve(points, frame.wall_width * 0.6, INK)


def named_state(state: SliceState, name: str, frame: Frame, style: Style) -> Iterator[Mark]:
    yield from state_marks(state, frame, style)
    yield centred(name, *frame.at(name_drop([state]), len(state.pattern) / 2), frame.cell * NAME_SIZE, INK)


def slot_width(names: Sequence[str], width: int, style: Style) -> float:
    return max(width, *(text_width(name, NAME_SIZE, style) for name in names))
