"""Slice states, alone or under the tiling that was cut. A state is drawn as the last row above the cut.

An open part is filled, shows its area so far and has no wall below; an arc joins cells that are
connected higher up. Cells of finished regions are white, with a wall below. Under a rule of pieces,
the cells that are already covered hang below that row.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from numbers import Integral

import numpy as np

from tilery.counting.reference.slice_states import SliceState, letter, slice_state
from tilery.model.board import Labels
from tilery.model.errors import InputError
from tilery.model.figure import walls
from tilery.model.labels import components
from tilery.render.figures.grid import cell_text, fill_marks, hatch_marks
from tilery.render.figures.sheet import Layout, diagram_scene
from tilery.render.scene.colours import INK, SOFT_INK, WHITE, mix, palette
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import text_width
from tilery.render.scene.marks import Colour, Curve, Lines, Mark, Scene
from tilery.render.style import Style

NAME_SIZE = 0.4  # of a cell
NAME_GAP = 0.45  # from the foot of a state to the middle of its name, in cells
CUT: Colour = (204, 51, 17)
FAINT = mix(WHITE, INK, 0.22)


class StateSlot:
    """A box that can hold any of these states with any of these names. Its lengths are in cells."""

    def __init__(self, states: Sequence[SliceState], names: Iterable[str], style: Style) -> None:
        self.style = style
        self.headroom = max((height for state in states for *_, height in _arcs(state)), default=0)
        self.height = self.headroom + max(map(_depth, states)) + NAME_GAP  # to the middle of the name
        self.width = max(len(states[0].pattern), *(text_width(name, NAME_SIZE, style) for name in names))

    def marks(self, state: SliceState, name: str, corner: Frame) -> Iterator[Mark]:
        frame = corner.moved(self.headroom, (self.width - len(state.pattern)) / 2)
        yield from _state_marks(state, frame, self.style)
        yield frame.text(name, _depth(state) + NAME_GAP, len(state.pattern) / 2, NAME_SIZE)


def _part_fills(count: int, style: Style) -> list[Colour | None]:
    """The fill of finished cells, then those of `count` open parts."""
    # The lightest grey is left out, because it is too near the white of finished cells.
    colours = palette("colour")[:-1] if style.style == "colour" else palette("grey", pale=True)[1:-1]
    return [None] + [None if style.style == "line" else colours[n % len(colours)] for n in range(count)]


def _arcs(state: SliceState) -> Iterator[tuple[int, int, float]]:
    """The two columns and the height of each arc. Wider arcs are higher, so nested ones never cross."""
    for part in range(len(state.areas)):
        columns = [col for col, owner in enumerate(state.pattern) if owner == part]
        yield from ((a, b, 0.15 + 0.14 * (b - a)) for a, b in pairwise(columns) if b > a + 1)


def _depth(state: SliceState) -> int:
    return state.ahead[-1][0] + 2 if state.ahead else 1


def _state_marks(state: SliceState, frame: Frame, style: Style) -> Iterator[Mark]:
    shades = np.full((_depth(state), len(state.pattern)), -1)
    shades[0] = np.add(state.pattern, 1)
    for row, col, _ in state.ahead:
        shades[row + 1, col] = 1
    yield from fill_marks(shades, _part_fills(len(state.areas) + 1, style), frame)
    yield frame.walls(*walls(shades), SOFT_INK)._replace(width=frame.line_width)
    above, left = walls(np.minimum(shades, 0) if state.ahead else shades)
    above[0], above[1] = False, above[1] & (shades[0] == 0)
    yield frame.walls(above, left)
    for a, b, height in _arcs(state):
        turns = [math.pi * step / 24 for step in range(25)]
        points = [frame.at(-height * math.sin(t), (a + b + 1 + (b - a) * math.cos(t)) / 2) for t in turns]
        yield Curve(points, frame.wall_width * 0.6, INK)
    yield from (cell_text(str(n), row + 1, col, frame, INK, 0.45) for row, col, n in state.ahead if n)
    for col, part in enumerate(state.pattern):
        number = state.numbers[col] if state.numbers else 0
        if part < 0 and number:
            yield cell_text(str(number), 0, col, frame, SOFT_INK, 0.45)
        elif part >= 0 and col == state.pattern.index(part):
            text = letter(part) * bool(state.apart) + state.area_text(part) + f"/{number}" * bool(number)
            if text:
                yield cell_text(text, 0, col, frame, INK, 0.55)


def draw_cut(labels: Labels, rows_done: int, wrap: str | None = None) -> Layout:
    """A tiling with what lies below its first `rows_done` rows faded, over the slice state at that cut."""
    if wrap:
        raise InputError(f"a cut does not serve a tiling of a {wrap}: slice states need a flat board")
    rows = len(labels)
    if not isinstance(rows_done, Integral) or not 1 <= rows_done <= rows:
        raise InputError(f"a tiling of {rows} rows can be cut below rows 1 to {rows}, not {rows_done!r}")
    return partial(_cut_scene, labels, int(rows_done))


def _cut_scene(labels: Labels, cut: int, style: Style) -> Scene:
    (rows, cols), state = labels.shape, slice_state(labels, cut)
    slot = StateSlot([state], [state.text], style)

    def draw(page: Frame) -> Iterator[Mark]:
        frame = page._replace(x=page.x + round((slot.width + 0.8 - cols) / 2 * page.cell))
        top = components(labels[:cut])
        shades = np.minimum(top, 0)
        for col, part in enumerate(state.pattern):
            if part >= 0:
                shades[top == top[-1, col]] = part + 1
        above, left = walls(labels)
        yield frame.walls(above, left, FAINT)
        yield from fill_marks(shades, _part_fills(len(state.areas), style), frame)
        yield from hatch_marks(labels, frame)
        above[cut] &= np.array(state.pattern) < 0  # below an open part, the next row decides
        yield frame.walls(above[: cut + 1], left[:cut])
        dashes = [frame.span(cut, n / 3 - 0.07, cut, n / 3 + 0.07) for n in range(-1, 3 * cols + 2)]
        yield Lines(dashes, frame.wall_width * 0.6, CUT if style.style == "colour" else INK)
        yield from slot.marks(state, state.text, frame.moved(rows + 0.7, (cols - slot.width) / 2))

    return diagram_scene(draw, rows + 0.95 + slot.height, slot.width + 0.8, style)
