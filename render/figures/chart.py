"""The chart of a count by a statistic: a bar for each value.

Counts may be far too large for a float, so only their ratios and logarithms are ever drawn.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import count as numbers_from
from typing import NamedTuple

from tilery.model.errors import NoTilingError
from tilery.render.figures.sheet import Layout, diagram_scene
from tilery.render.scene.colours import COLOURS, GREYS, INK, SOFT_INK, WHITE, mix
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import text_width
from tilery.render.scene.marks import Boxes, Lines, Mark, Text
from tilery.render.style import Style

# Lengths are in units that the option `cell_size` sets.
LEFT, WIDTH, RIGHT = 1.3, 12, 0.4  # the scale, the bars, and room for the last label
HEAD, FOOT = 1.05, 0.6  # above and below the bars of a panel
LETTERS = 0.28
LOWEST_BAR = 0.035  # so that a value that occurs never looks like one that does not
LONG_TAIL = 100  # if one count is this many times another, a second panel shows their logarithms


class _Panel(NamedTuple):
    heading: str
    height: float
    bars: Mapping[int, float]  # for each value, as a share of the height
    scale: Sequence[tuple[float, str, str]]  # the share of the height, a number and its exponent
    labels: Mapping[int, str]  # above the bars, if there is room


def draw_chart(counts: Mapping[int, int], statistic: str, things: str = "tilings") -> Layout:
    """`counts` has the number of `things` at each value of `statistic`, such as "walls"."""
    if not counts:
        raise NoTilingError("there are no tilings, so there is nothing to chart")
    panels = [_shares(counts, things)]
    if max(counts.values()) > LONG_TAIL * min(counts.values()):
        panels.append(_logarithms(counts, things))
    height = sum(HEAD + panel.height + FOOT for panel in panels) + 0.45

    def draw(style: Style, frame: Frame) -> Iterator[Mark]:
        for panel in panels:
            frame = frame.moved(HEAD + panel.height + FOOT, 0)
            yield from _panel_marks(panel, frame.moved(-FOOT, LEFT), style)
        yield frame.text(statistic, 0.2, LEFT + WIDTH / 2, 1.15 * LETTERS)

    return lambda style: diagram_scene(partial(draw, style), height, LEFT + WIDTH + RIGHT, style, 108)


def _shares(counts: Mapping[int, int], things: str) -> _Panel:
    total = sum(counts.values())
    peak = 1000 * max(counts.values()) / total  # in tenths of a per cent
    step = _round_step(peak / 5)
    top = step * math.ceil(peak / step)
    bars = {value: 1000 * count / (total * top) for value, count in counts.items()}
    scale = [(tick / top, f"{tick / 10:g}%", "") for tick in range(0, top + 1, step)]
    labels = {value: _brief(count, 6) for value, count in counts.items()}
    return _Panel(f"share of all {_brief(total, 24)} {things}", 5, bars, scale, labels)


def _logarithms(counts: Mapping[int, int], things: str) -> _Panel:
    powers = {value: math.log10(count) for value, count in counts.items()}
    low, high = math.floor(min(powers.values())), math.ceil(max(powers.values()))
    step = _round_step((high - low) / 5)
    low -= low % step
    high += -high % step
    floor = low - step / 3  # below the scale, so that a count of 1 has a bar
    bars = {value: (power - floor) / (high - floor) for value, power in powers.items()}
    scale = [((tick - floor) / (high - floor), "10", str(tick)) for tick in range(low, high + 1, step)]
    return _Panel(f"number of {things}, on a logarithmic scale", 3.5, bars, scale, {})


def _panel_marks(panel: _Panel, frame: Frame, style: Style) -> Iterator[Mark]:
    """The frame's corner is the left end of the line on which the bars stand."""
    size, first, last = LETTERS * frame.cell, min(panel.bars), max(panel.bars)
    slot = WIDTH / (last - first + 1)

    def middle(value: int) -> float:
        return (value - first + 0.5) * slot

    yield Text(panel.heading, *frame.at(-panel.height - 0.6, 0), 1.15 * size, INK, "left")
    for share, number, exponent in panel.scale:
        row = -share * panel.height
        yield frame.line(row, 0, row, WIDTH, mix(WHITE, INK, 0.15))
        x, y = frame.at(row + 0.1, -0.15)
        if exponent:
            x -= text_width(exponent, 0.72 * size, style)
            yield Text(exponent, x, y - 0.42 * size, 0.72 * size, SOFT_INK, "left")
        yield Text(number, x, y, size, SOFT_INK, "right")

    half = min(slot * (0.4 if slot > 0.08 else 0.5), 0.9)  # narrow bars touch, or their gaps would flicker
    tops = {value: -max(share * panel.height, LOWEST_BAR) for value, share in panel.bars.items()}
    bars = [frame.span(top, middle(value) - half, 0, middle(value) + half) for value, top in tops.items()]
    if style.style == "line":
        sides = [((x0, y0, x0, y1), (x0, y0, x1, y0), (x1, y0, x1, y1)) for x0, y0, x1, y1 in bars]
        yield Lines([side for three in sides for side in three], frame.line_width, INK)
    else:
        yield Boxes(bars, COLOURS[0] if style.style == "colour" else GREYS[2])
    yield frame.line(0, 0, 0, WIDTH)

    widest = max((text_width(label, 1, style) for label in panel.labels.values()), default=1)
    if (fitting := min(LETTERS, 0.92 * slot / widest)) >= 0.6 * LETTERS:
        for value, label in panel.labels.items():
            yield Text(label, *frame.at(tops[value] - 0.1, middle(value)), fitting * frame.cell, INK)

    step = _round_step((text_width(str(last), LETTERS, style) + 0.15) / slot)
    for value in range(first + -first % step, last + 1, step):
        yield frame.line(0, middle(value), 0.08, middle(value))
        yield frame.text(str(value), 0.32, middle(value), LETTERS)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is at least `least`."""
    steps = (digit * 10**power for power in numbers_from() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def _brief(count: int, digits: int) -> str:
    """`count` in full if it has at most so many digits, and else rounded, as in 1.2e15."""
    return f"{count:,}" if count < 10**digits else f"{Decimal(count):.1e}".replace("+", "")
