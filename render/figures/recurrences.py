"""Pictures of a recurrence: its states, and the steps between them. A place is x + iy, in cells."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from tilery.counting.reference.recurrence import Recurrence
from tilery.model.errors import LimitError
from tilery.render.figures.sheet import Layout, arrangement, diagram_scene, mounted
from tilery.render.figures.states import NAME_SIZE, StateSlot
from tilery.render.scene.colours import INK, SOFT_INK, WHITE, mix
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Curve, Mark, Point, Polygon, Scene
from tilery.render.style import Style
from tilery.system.resources import current_reporter

MAX_STEPS = 20_000
MAX_RING = 9  # the arrows of more states would tangle, so they are listed instead
CARD = mix(WHITE, INK, 0.35)
CURVE_POINTS = 120
LIST_COLUMNS = 8


def draw_steps(recurrence: Recurrence) -> Layout:
    """The states with the steps that one more row makes: as a graph if they are few, else as a list."""
    if len(recurrence.steps) > MAX_STEPS:
        raise LimitError(f"{len(recurrence.steps):,} steps are too many to draw: the limit is {MAX_STEPS:,}")
    return partial(_ring_scene if len(recurrence.states) <= MAX_RING else _list_scene, recurrence)


def states_scene(recurrence: Recurrence, style: Style) -> Scene:
    """Every slice state of a width."""
    states, names = recurrence.states, _names(recurrence)
    slot = StateSlot(states, names, style)
    step_y, step_x = slot.height + 0.8, slot.width + 0.9
    rows, columns = arrangement(len(states), 1.5 * step_y, step_x, style)

    def draw(page: Frame) -> Iterator[Mark]:
        for n, (state, name) in enumerate(zip(states, names, strict=True)):
            yield from slot.marks(state, name, page.moved(n // columns * step_y, n % columns * step_x))

    return diagram_scene(draw, rows * step_y - 0.55, columns * step_x - 0.9, style)


def blank_state_scene(width: int, style: Style) -> Scene:
    """An empty scene with room for one state of this width, which is the least that its recurrence needs."""
    cell = style.cell_pixels or 2  # without a given size, the number of states decides it
    return mounted(lambda _: iter(()), cell, width * cell, cell, style)


def _names(recurrence: Recurrence) -> list[str]:
    """The names that the states have in the equations."""
    return [f"s{number}: {state.notes}".removesuffix(": ") for number, state in enumerate(recurrence.states)]


def _at(page: Frame, place: complex) -> Point:
    return page.at(place.imag, place.real)


def _arrow(path: Sequence[complex], page: Frame) -> Iterator[Mark]:
    tip, head = path[-1], 0.36
    shaft = [place for place in path if abs(place - tip) > head * 0.8] or path[:1]
    back = (shaft[-1] - tip) / abs(shaft[-1] - tip) * head
    yield Curve([_at(page, place) for place in (*shaft, tip + 0.8 * back)], page.wall_width * 0.5, SOFT_INK)
    yield Polygon([_at(page, tip + back * turn) for turn in (0, 1 + 0.33j, 1 - 0.33j)], SOFT_INK)


def _bezier(*controls: complex) -> list[complex]:
    degree = len(controls) - 1
    return [
        sum(math.comb(degree, k) * t**k * (1 - t) ** (degree - k) * z for k, z in enumerate(controls))
        for t in (n / CURVE_POINTS for n in range(CURVE_POINTS + 1))
    ]


def _role(recurrence: Recurrence, state: int) -> str:
    return ", ".join(["start"] * (state == recurrence.start) + ["end"] * recurrence.ends[state])


def _positions(recurrence: Recurrence) -> list[int]:
    """Each state's position in the ring. The start is first, and others swap while that shortens arrows."""
    count = len(recurrence.states)
    positions = [(state - recurrence.start) % count for state in range(count)]

    def length(positions: list[int]) -> int:
        gaps = (abs(positions[source] - positions[target]) for source, target, _ in recurrence.steps)
        return sum(min(gap, count - gap) ** 2 for gap in gaps)

    others = [state for state in range(count) if state != recurrence.start]
    for _ in others:
        for a, b in combinations(others, 2):
            swapped = list(positions)
            swapped[a], swapped[b] = positions[b], positions[a]
            positions = min(positions, swapped, key=length)
    return positions


def _ring_scene(recurrence: Recurrence, style: Style) -> Scene:
    """The states on cards in a ring, with an arrow for each step."""
    if style.columns:
        current_reporter().ignored("`columns` has no effect on a graph of states: it has no columns")
    names = _names(recurrence)
    count, slot = len(names), StateSlot(recurrence.states, names, style)
    half = complex(slot.width / 2 + 0.35, (slot.height + 1.05) / 2)  # from a card's centre to its corner
    radius = 0 if count == 1 else 1.75 * abs(half) / math.sin(math.pi / count)
    first = -math.pi if count == 2 else -math.pi / 2
    outward = [cmath.rect(1, first + 2 * math.pi / count * position) for position in _positions(recurrence)]
    centres = [complex(radius * way.real, 0.8 * radius * way.imag) for way in outward]

    def on_card(place: complex, state: int) -> bool:
        offset = place - centres[state]
        return abs(offset.real) < half.real + 0.1 and abs(offset.imag) < half.imag + 0.1

    paths = []
    pairs = {(source, target) for source, target, _ in recurrence.steps}
    for source, target, _ in recurrence.steps:
        start, stop = centres[source], centres[target]
        if source == target:
            way = outward[source]
            reach = way * 1.5 * (1.1 + 1 / max(abs(way.real) / half.real, abs(way.imag) / half.imag))
            curve = _bezier(start, start + reach * (0.9 - 0.55j), start + reach * (0.9 + 0.55j), stop)
        else:  # arrows that go both ways bow apart
            bow = 0.9j * (start - stop) / abs(start - stop) * ((target, source) in pairs)
            curve = _bezier(start, (start + stop) / 2 + bow, stop)
        paths.append([place for place in curve if not on_card(place, source) and not on_card(place, target)])

    extent = [centre + side * half for centre in centres for side in (-1, 1)]
    extent += [place + side * (0.4 + 0.4j) for path in paths for place in path for side in (-1, 1)]
    corner = complex(min(z.real for z in extent), min(z.imag for z in extent))
    size = complex(max(z.real for z in extent), max(z.imag for z in extent)) - corner

    def draw(frame: Frame) -> Iterator[Mark]:
        page = frame.moved(-corner.imag, -corner.real)
        for path in paths:
            yield from _arrow(path, page)
        for path, (_, _, ways) in zip(paths, recurrence.steps, strict=True):
            if ways > 1:
                middle = path[len(path) * 2 // 5]
                yield Polygon([_at(page, middle + 0.38 * 1j ** (n / 6)) for n in range(24)], WHITE)
                yield page.text(f"×{ways}", middle.imag, middle.real, NAME_SIZE)
        for index, centre in enumerate(centres):
            yield _card(centre, half, page)
            top = page.moved(centre.imag - half.imag, centre.real)
            yield from slot.marks(recurrence.states[index], names[index], top.moved(0.6, -slot.width / 2))
            if role := _role(recurrence, index):
                yield top.text(role, 0.27, 0, 0.3, SOFT_INK)

    return diagram_scene(draw, size.imag, size.real, style)


def _card(centre: complex, half: complex, page: Frame) -> Curve:
    """A rectangle with rounded corners."""
    radius = 0.25
    inner = half - radius * (1 + 1j)
    corners = enumerate((inner, -inner.conjugate(), -inner, inner.conjugate()))
    outline = [centre + corner + radius * 1j ** (turn + n / 6) for turn, corner in corners for n in range(7)]
    return Curve([_at(page, place) for place in (*outline, outline[0])], page.line_width * 1.5, CARD)


def _list_scene(recurrence: Recurrence, style: Style) -> Scene:
    """A line for each state: the state, an arrow, and every state that one more row can lead to."""
    states, names = recurrence.states, _names(recurrence)
    targets: list[list[tuple[int, str]]] = [[] for _ in states]
    for source, target, ways in recurrence.steps:
        targets[source].append((target, f"{ways} × {names[target]}" if ways > 1 else names[target]))
    slot = StateSlot(states, [f"00 × {name}" for name in names], style)
    step_x, step_y, arrow = slot.width + 0.7, slot.height + 0.8, 1.8
    most = max(1, *map(len, targets))
    columns = min(most, style.columns or max(LIST_COLUMNS, math.isqrt(len(recurrence.steps)) // 2))
    lines = [max(1, math.ceil(len(each) / columns)) for each in targets]
    wide = slot.width + arrow + columns * step_x - 0.7

    def draw(frame: Frame) -> Iterator[Mark]:
        for source, name in enumerate(names):
            if source:
                yield frame.line(-0.25, 0, -0.25, wide, CARD)
            yield from slot.marks(states[source], name, frame)
            beside = frame.moved(slot.headroom, slot.width)
            yield from _arrow([0.3 + 0.5j, arrow - 0.3 + 0.5j], beside)
            if role := _role(recurrence, source):
                yield beside.text(role, 0.95, arrow / 2, 0.24, SOFT_INK)
            for n, (target, label) in enumerate(targets[source]):
                corner = frame.moved(n // columns * step_y, slot.width + arrow + n % columns * step_x)
                yield from slot.marks(states[target], label, corner)
            frame = frame.moved(lines[source] * step_y, 0)

    return diagram_scene(draw, sum(lines) * step_y - 0.5, wide, style)
