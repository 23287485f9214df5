"""Which fill each cell of a figure gets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from tilery.model.board import Labels
from tilery.model.figure import Figure
from tilery.render.figures.hint import hint_fills
from tilery.render.figures.neighbours import colour_regions
from tilery.render.figures.region_types import kinds_in, region_kinds
from tilery.render.scene.colours import (
    COLOURS,
    GREYS,
    INK,
    RAMPS,
    SPARE_COLOUR,
    SPARE_GREY,
    WHITE,
    along,
    distinct,
    grey_of,
    mix,
)
from tilery.render.scene.marks import Boxes, Colour, Lines, Mark, Text
from tilery.render.style import Style

PALE = 0.45  # how far our own fills fade behind digits, printed or pencilled
KEY_HEIGHT = 2.6  # of the key to `values`, in heights of its text
KEY_STEPS = 64


def with_kinds(figures: Iterable[Figure], style: Style) -> Style:
    """`style`, knowing the kinds of region in all of `figures`, so that each has one colour throughout."""
    if style.colour_by == "neighbours" or style.region_types is not None:
        return style
    return style.replace(region_types=kinds_in(figures, style.colour_by))


def figure_fills(figure: Figure, style: Style) -> tuple[Labels, Sequence[Colour | None]]:
    """Each cell's shade, -1 in a hole, and the fill of each shade."""
    labels, pale = figure.labels, figure.numbers is not None
    if figure.path:
        return hint_fills(figure.path[-1], labels, style)
    if style.fills:
        shades, colours = style.fills.spread(labels)
        return shades, [colour and _inked(colour, style) for colour in colours]
    if style.values:
        shades, values = style.values.spread(labels)
        (low, high), ramp = _value_range(style), _ramp(style)
        shares = (None if value is None else (value - low) / (high - low or 1) for value in values)
        return shades, [None if share is None else along(ramp, share) for share in shares]
    if figure.regions is None or style.style == "line":
        return np.minimum(labels, 0), [None]
    own = [_inked(colour, style) for colour in style.palette or ()]
    if style.colour_by != "neighbours":
        kinds = with_kinds([figure], style).region_types or {}
        of_region = np.full(int(labels.max()) + 2, -1, np.int32)
        numbers = np.unique(labels[labels >= 0])
        of_region[numbers] = [kinds[kind] for kind in region_kinds(labels, figure.wrap, style.colour_by)]
        used, shades = np.unique(np.append(-1, of_region), return_inverse=True)
        fills = [
            own[n % len(own)] if own else mix(distinct(n, len(kinds), style.style), WHITE, PALE * pale)
            for n in used[1:].tolist()
        ]
        return shades[1:][labels] - 1, fills
    if own:  # Where a short palette runs out, a region has a neighbour's colour, and the wall parts them.
        return colour_regions(labels, spread=True, wrap=figure.wrap, count=len(own)), [*own, own[-1]]
    shades = colour_regions(labels, spread=style.style == "colour", wrap=figure.wrap)
    return shades, palette(style, pale=pale, spare=True)


def palette(style: Style, *, pale: bool = False, spare: bool = False) -> list[Colour]:
    """Our own fills of regions. `spare` adds the seventh that a torus may need."""
    colours, last = (COLOURS, SPARE_COLOUR) if style.style == "colour" else (GREYS, SPARE_GREY)
    return [mix(colour, WHITE, PALE * pale) for colour in (*colours, *[last] * spare)]


def _inked(colour: Colour, style: Style) -> Colour:
    return colour if style.style == "colour" else grey_of(colour)


def _ramp(style: Style) -> Sequence[Colour]:
    stops = [_inked(colour, style) for colour in style.palette or ()] or RAMPS[style.style]
    return stops if len(stops) > 1 else [WHITE, *stops]


def _value_range(style: Style) -> tuple[float, float]:
    values = style.values.paints.values() if style.values else ()
    return min(values, default=0), max(values, default=0)


def key_marks(left: float, top: float, width: float, size: float, style: Style) -> Iterator[Mark]:
    """The scale of `values`: a bar of their colours, with the least and the greatest under its ends."""
    (low, high), ramp = _value_range(style), _ramp(style)
    right, bottom = left + width, top + size
    for step in range(KEY_STEPS if high > low else 1):  # each runs to the end, so that no seams show
        yield Boxes(
            [(left + width * step / KEY_STEPS, top, right, bottom)], along(ramp, step / (KEY_STEPS - 1))
        )
    across, down = [(left, y, right, y) for y in (top, bottom)], [(x, top, x, bottom) for x in (left, right)]
    yield Lines(across + down, max(size / 20, 1), INK)
    yield Text(f"{low:.4g}", left, bottom + 1.2 * size, size, INK, "left")
    yield Text(f"{high:.4g}", right, bottom + 1.2 * size, size, INK, "right")
