"""Which fill each cell of a figure gets."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from tilery.model.board import Labels
from tilery.model.figure import Figure
from tilery.model.lattice import Lattice
from tilery.model.weights import region_totals
from tilery.render.figures.hint import hint_fills
from tilery.render.figures.neighbours import colour_regions
from tilery.render.figures.region_types import numbered_types, region_types
from tilery.render.scene.colours import INK, PALE, RAMPS, WHITE, along, distinct, grey_of, mix, palette
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Boxes, Colour, Lines, Mark, Text
from tilery.render.style import Style

KEY_HEIGHT = 2.6  # of the key to `values`, in heights of its text
KEY_STEPS = 64
MOTIF_FILLS = {"colour": (252, 205, 100), "grey": (204, 204, 204), "line": (204, 204, 204)}


def with_region_types(figures: Iterable[Figure], style: Style) -> Style:
    """`style`, with the types of region in all of `figures`, so that each type has one colour throughout."""
    if style.colour_by == "neighbours" or style.region_types is not None:
        return style
    return style.replace(region_types=numbered_types(figures, style.colour_by))


def figure_fills(figure: Figure, style: Style) -> tuple[Labels, Sequence[Colour | None]]:
    """Each cell's shade, -1 in a hole, and the fill of each shade."""
    if figure.motif is None or style.fills or style.values:
        return _usual_fills(figure, style)
    # The rest of the board stays white, so that the motif stands out, unless its fills were chosen.
    chosen = style.palette or style.colouring_is_chosen
    shades, fills = _usual_fills(figure, style if chosen else style.replace(style="line"))
    return np.where(figure.motif, len(fills), shades), [*fills, MOTIF_FILLS[style.style]]


def _usual_fills(figure: Figure, style: Style) -> tuple[Labels, Sequence[Colour | None]]:
    labels, pale = figure.labels, figure.numbers is not None
    if figure.path:
        return hint_fills(figure.path[-1], labels, style)
    if style.fills:
        shades, colours = style.fills.spread(labels)
        return shades, [colour and _inked(colour, style) for colour in colours]
    if style.values:
        shades, values = style.values.spread(labels)
        low, high, ramp = _scale(style)
        shares = (None if value is None else (value - low) / (high - low or 1) for value in values)
        return shades, [None if share is None else along(ramp, share) for share in shares]
    if figure.regions is None or style.style == "line":
        return np.minimum(labels, 0), [None]
    own = [_inked(colour, style) for colour in style.palette or ()]
    if not style.colouring_is_chosen and _is_shaded(figure):
        style = style.replace(colour_by="orientation")
    if style.colour_by != "neighbours":
        types = with_region_types([figure], style).region_types or {}
        of_region = np.full(int(labels.max()) + 2, -1, np.int32)
        numbers = np.unique(labels[labels >= 0])
        of_region[numbers] = [types[each] for each in region_types(figure, style.colour_by)]
        used, shades = np.unique(np.append(-1, of_region), return_inverse=True)
        fills = [
            own[n % len(own)] if own else mix(distinct(n, len(types), style.style), WHITE, PALE * pale)
            for n in used[1:].tolist()
        ]
        return shades[1:][labels] - 1, fills
    if figure.stars and not style.colouring_is_chosen and style.style == "colour":
        count = int(labels.max()) + 1
        if len(own) >= count or not own:
            return labels, own or own_colours(count)
    wrap, geometry = figure.wrap, figure.geometry
    if own:  # If the palette runs out, two neighbours share a colour, and only a wall separates them.
        return colour_regions(labels, spread=True, wrap=wrap, geometry=geometry, count=len(own)), [
            *own,
            own[-1],
        ]
    shades = colour_regions(labels, spread=style.style == "colour", wrap=wrap, geometry=geometry)
    return shades, palette(style.style, pale)


def own_colours(count: int) -> list[Colour]:
    """A colour for each of so many regions, for a puzzle whose players know a region by its colour."""
    return [distinct(number, count, "colour") for number in range(count)]


def _is_shaded(figure: Figure) -> bool:
    """Whether its regions are best told apart by their orientation, as lozenges are."""
    size = isinstance(figure.geometry, Lattice) and figure.geometry.shaded_size
    return bool(size) and set(region_totals(figure.labels, ())) == {size}


def _inked(colour: Colour, style: Style) -> Colour:
    return colour if style.style == "colour" else grey_of(colour)


def _scale(style: Style) -> tuple[float, float, Sequence[Colour]]:
    """The least and the greatest of `values`, and the colours that run between them."""
    values = style.values.paints.values() if style.values else ()
    stops = [_inked(colour, style) for colour in style.palette or ()] or RAMPS[style.style]
    return min(values, default=0), max(values, default=0), stops if len(stops) > 1 else [WHITE, *stops]


def key_marks(frame: Frame, half: float, style: Style) -> Iterator[Mark]:
    """The scale of `values`: a bar of their colours, `half` units to either side of the frame's corner."""
    low, high, ramp = _scale(style)
    for step in range(KEY_STEPS if high > low else 1):  # each runs to the end, so that no seams show
        left = half * (2 * step / KEY_STEPS - 1)
        yield Boxes([frame.span(0, left, 1, half)], along(ramp, step / (KEY_STEPS - 1)))
    sides = (0, -half, 0, half), (1, -half, 1, half), (0, -half, 1, -half), (0, half, 1, half)
    yield Lines([frame.span(*side) for side in sides], max(frame.cell / 20, 1), INK)
    yield Text(f"{low:.4g}", *frame.at(2.2, -half), frame.cell, INK, "left")
    yield Text(f"{high:.4g}", *frame.at(2.2, half), frame.cell, INK, "right")
