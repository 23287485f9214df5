"""Two layouts of the steps between slice states. Lengths are in cells, and a place is x + iy."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from tilery.counting.reference.recurrence import Recurrence
from tilery.render.figures.sheet import Mount, cell_size
from tilery.render.figures.states import NAME_SIZE, headroom, name_drop, named_state, slot_width
from tilery.render.scene.colours import INK, SOFT_INK, WHITE, mix
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import centred
from tilery.render.scene.marks import Curve, Lines, Mark, Point, Polygon, Scene
from tilery.render.style import Style

CARD = mix(WHITE, INK, 0.35)
CURVE_POINTS = 120
LIST_COLUMNS = 8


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


def _seats(recurrence: Recurrence) -> list[int]:
    """Each state's seat in the ring: the start first, and others swapped while that shortens the arrows."""
    count = len(recurrence.states)
    seats = [(state - recurrence.start) % count for state in range(count)]

    def length(seats: list[int]) -> int:
        gaps = (abs(seats[source] - seats[target]) for source, target, _ in recurrence.steps)
        return sum(min(gap, count - gap) ** 2 for gap in gaps)

    others = [state for state in range(count) if state != recurrence.start]
    for _ in others:
        for a, b in combinations(others, 2):
            swapped = list(seats)
            swapped[a], swapped[b] = seats[b], seats[a]
            seats = min(seats, swapped, key=length)
    return seats


def ring_scene(recurrence: Recurrence, names: Sequence[str], style: Style) -> Scene:
    """The states on cards in a ring, with an arrow for each step."""
    count, above = len(names), headroom(recurrence.states) + 0.3
    half = complex(
        slot_width(names, recurrence.width, style) / 2 + 0.35,
        (above + name_drop(recurrence.states) + 0.75) / 2,
    )
    radius = 0 if count == 1 else 1.75 * abs(half) / math.sin(math.pi / count)
    turn = 2 * math.pi / count
    outward = [
        cmath.exp(1j * (turn * seat - (math.pi if count == 2 else math.pi / 2)))
        for seat in _seats(recurrence)
    ]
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
    cell = cell_size(size.imag, size.real, style, smallest=28)
    mount = Mount(size.real * cell, size.imag * cell, cell, style)
    page = Frame(mount.x - corner.real * cell, mount.y - corner.imag * cell, cell)

    def marks() -> Iterator[Mark]:
        for path in paths:
            yield from _arrow(path, page)
        for path, (_, _, ways) in zip(paths, recurrence.steps, strict=True):
            if ways > 1:
                middle = path[len(path) * 2 // 5]
                yield Polygon([_at(page, middle + 0.38 * 1j ** (n / 6)) for n in range(24)], WHITE)
                yield centred(f"×{ways}", *_at(page, middle), cell * NAME_SIZE, INK)
        for index, centre in enumerate(centres):
            yield from _card(centre, half, page)
            top = centre.imag - half.imag + above + 0.3
            frame = Frame(*page.at(top, centre.real - recurrence.width / 2), cell)
            yield from named_state(recurrence.states[index], names[index], frame, style)
            if role := _role(recurrence, index):
                yield centred(
                    role, *page.at(centre.imag - half.imag + 0.27, centre.real), cell * 0.3, SOFT_INK
                )

    return mount.scene(marks())


def _card(centre: complex, half: complex, page: Frame) -> Iterator[Mark]:
    radius = 0.25
    inner = half - radius * (1 + 1j)
    corners = (inner, -inner.conjugate(), -inner, inner.conjugate())
    outline = [
        _at(page, centre + corner + radius * 1j ** (quarter + n / 6))
        for quarter, corner in enumerate(corners)
        for n in range(7)
    ]
    yield Curve([*outline, outline[0]], page.line_width * 1.5, CARD)


def list_scene(recurrence: Recurrence, names: Sequence[str], style: Style) -> Scene:
    """A line for each state: the state, an arrow, and every state that one more row can lead to."""
    targets: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for source, target, ways in recurrence.steps:
        targets[source].append((target, ways))
    slot = slot_width([f"00 × {name}" for name in names], recurrence.width, style)
    above = headroom(recurrence.states)
    step_x, step_y, arrow = slot + 0.7, above + name_drop(recurrence.states) + 0.8, 1.8
    most = max(map(len, targets.values()), default=1)
    columns = min(most, style.columns or max(LIST_COLUMNS, math.isqrt(len(recurrence.steps)) // 2))
    lines = [max(1, math.ceil(len(targets[source]) / columns)) for source in range(len(names))]
    high, wide = sum(lines) * step_y - 0.5, slot + arrow + columns * step_x - 0.7
    cell = cell_size(high, wide, style, smallest=28)
    mount = Mount(wide * cell, high * cell, cell, style)
    page = Frame(mount.x, mount.y + above * cell, cell)

    def state_marks(index: int, name: str, row: float, col: float) -> Iterator[Mark]:
        frame = Frame(*page.at(row, col + (slot - recurrence.width) / 2), cell)
        return named_state(recurrence.states[index], name, frame, style)

    def marks() -> Iterator[Mark]:
        top = 0.0
        for source, name in enumerate(names):
            if source:
                yield Lines(
                    [page.span(top - above - 0.25, 0, top - above - 0.25, wide)], page.line_width, CARD
                )
            yield from state_marks(source, name, top, 0)
            yield from _arrow([complex(slot + x, top + 0.5) for x in (0.3, arrow - 0.3)], page)
            if role := _role(recurrence, source):
                yield centred(role, *page.at(top + 0.95, slot + arrow / 2), cell * 0.24, SOFT_INK)
            for place, (target, ways) in enumerate(targets[source]):
                row, col = divmod(place, columns)
                label = f"{ways} × {names[target]}" if ways > 1 else names[target]
                yield from state_marks(target, label, top + row * step_y, slot + arrow + col * step_x)
            top += lines[source] * step_y

    return mount.scene(marks())
