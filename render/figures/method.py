"""Pictures of the method: a tiling cut at a row, the slice states of a width, and their steps."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from numbers import Integral

import numpy as np

from tilery.counting.reference.recurrence import Recurrence
from tilery.counting.reference.slice_states import SliceState, slice_state
from tilery.model.board import Labels
from tilery.model.errors import InputError, LimitError
from tilery.model.figure import walls
from tilery.model.labels import components
from tilery.render.figures.grid import fill_marks, hatch_marks, wall_marks
from tilery.render.figures.sheet import Mount, Places, cell_size
from tilery.render.figures.states import headroom, name_drop, named_state, part_fills, slot_width
from tilery.render.figures.steps import list_scene, ring_scene
from tilery.render.scene.colours import INK, WHITE, mix
from tilery.render.scene.frame import Frame, edge_spans
from tilery.render.scene.marks import Colour, Lines, Mark, Scene
from tilery.render.style import Style
from tilery.system.resources import current_reporter

MAX_STEPS = 20_000
MAX_RING = 9  # more states than this tangle their arrows, and are listed instead
CUT: Colour = (204, 51, 17)
FAINT = mix(WHITE, INK, 0.22)


def draw_cut(labels: Labels, rows_done: int, wrap: str | None = None) -> Callable[[Style], Scene]:
    """A tiling with what lies below its first `rows_done` rows faded, over the slice state at that cut."""
    if wrap:
        raise InputError(
            f"a cut does not serve a tiling of a {wrap}: its slice states are those of a flat board"
        )
    rows, cols = labels.shape
    if not isinstance(rows_done, Integral) or not 1 <= rows_done <= rows:
        raise InputError(f"a tiling of {rows} rows can be cut below rows 1 to {rows}, not {rows_done!r}")
    rows_done = int(rows_done)
    state = slice_state(labels, rows_done)

    def layout(style: Style) -> Scene:
        state_row = rows + 0.7 + headroom([state])
        cell = cell_size(state_row + 2, cols, style, smallest=28)
        wide = slot_width([state.text], cols, style) + 0.8
        mount = Mount(wide * cell, (state_row + name_drop([state]) + 0.25) * cell, cell, style)
        frame = Frame(mount.x + round((wide - cols) / 2 * cell), mount.y, cell)

        def marks() -> Iterator[Mark]:
            yield from _cut_marks(labels, rows_done, state, frame, style)
            yield from named_state(state, state.text, Frame(*frame.at(state_row, 0), cell), style)

        return mount.scene(marks())

    return layout


def _cut_marks(
    labels: Labels, rows_done: int, state: SliceState, frame: Frame, style: Style
) -> Iterator[Mark]:
    top = components(labels[:rows_done])
    shades = np.minimum(top, 0)
    for col, part in enumerate(state.pattern):
        if part >= 0:
            shades[top == top[-1, col]] = part + 1
    yield wall_marks(labels, frame, FAINT)
    yield from fill_marks(shades, part_fills(len(state.areas), style), frame)
    yield from hatch_marks(labels, frame)
    above, left = walls(labels)
    above[rows_done] &= np.array(state.pattern) < 0  # below an open part, the next row decides
    yield Lines(edge_spans(above[: rows_done + 1], left[:rows_done], frame), frame.wall_width, INK)
    dashes = [
        frame.span(rows_done, n / 3 - 0.07, rows_done, n / 3 + 0.07) for n in range(-1, 3 * top.shape[1] + 2)
    ]
    yield Lines(dashes, frame.wall_width * 0.6, CUT if style.style == "colour" else INK)


def _names(recurrence: Recurrence) -> list[str]:
    """As in the equations."""
    return [f"s{number}: {state.notes}".removesuffix(": ") for number, state in enumerate(recurrence.states)]


def draw_states(recurrence: Recurrence) -> Callable[[Style], Scene]:
    """Every slice state of a width."""
    names, states = _names(recurrence), recurrence.states

    def layout(style: Style) -> Scene:
        above, slot = headroom(states), slot_width(names, recurrence.width, style)
        step_y, step_x = above + name_drop(states) + 0.8, slot + 0.9
        places = Places.near_square(len(states), 1.5 * step_y, step_x, style)
        high, wide = places.rows * step_y - 0.55, places.columns * step_x - 0.9
        cell = cell_size(high, wide, style, smallest=28)
        mount = Mount(wide * cell, high * cell, cell, style)
        page = Frame(mount.x, mount.y, cell)

        def marks() -> Iterator[Mark]:
            for index, (state, name) in enumerate(zip(states, names, strict=True)):
                row, col = divmod(index, places.columns)
                corner = page.at(row * step_y + above, col * step_x + (slot - recurrence.width) / 2)
                yield from named_state(state, name, Frame(*corner, cell), style)

        return mount.scene(marks())

    return layout


def draw_blank_state(width: int) -> Callable[[Style], Scene]:
    """A diagram with room for one state of this width, which is the least that its recurrence needs."""

    def layout(style: Style) -> Scene:
        cell = style.cell_pixels or 2  # without a given size, the number of states decides it
        return Mount(width * cell, cell, cell, style).scene(iter(()))

    return layout


def draw_steps(recurrence: Recurrence) -> Callable[[Style], Scene]:
    """The states with the steps that one more row makes: as a graph if they are few, else as a list."""
    names = _names(recurrence)
    if len(recurrence.steps) > MAX_STEPS:
        raise LimitError(f"{len(recurrence.steps):,} steps are too many to draw: the limit is {MAX_STEPS:,}")

    def layout(style: Style) -> Scene:
        if len(names) > MAX_RING:
            return list_scene(recurrence, names, style)
        if style.columns:
            current_reporter().ignored("`columns` has no effect on a graph of states: it has no columns")
        return ring_scene(recurrence, names, style)

    return layout
