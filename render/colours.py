"""Palettes, and a colouring in which neighbouring regions differ."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ..model.board import Labels, neighbour_pairs
from ..model.labels import components
from .scene import Colour

WHITE: Colour = (255, 255, 255)
INK: Colour = (0, 0, 0)
SOFT_INK: Colour = (85, 85, 85)
BLUE_INK: Colour = (20, 70, 160)

# After Paul Tol's "light" scheme. The six stay apart under the three kinds of colour blindness.
COLOURS: tuple[Colour, ...] = (
    (119, 170, 221),
    (238, 221, 136),
    (238, 136, 102),
    (68, 187, 153),
    (187, 228, 250),
    (255, 190, 205),
)
GREYS: tuple[Colour, ...] = tuple((grey, grey, grey) for grey in (236, 200, 164, 218, 182, 146))
# A map on a torus can need seven colours. These are used only when the six run out.
SPARE_COLOUR: Colour = (187, 204, 51)
SPARE_GREY: Colour = (128, 128, 128)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def colour_regions(labels: Labels, *, spread: bool, wrap: str | None = None) -> Labels:
    """A palette index for each cell, -1 in a hole; `spread` uses all six evenly, else as few as it can.

    Reading order comes first, because it colours similar tilings alike. If it paints itself into
    a corner, the order in which a region always has at most five coloured neighbours cannot. On a torus
    that is six neighbours, and a region that finds all six colours taken gets the index of the spare one.
    """
    colours = _greedy(labels, range(int(labels.max()) + 1), spread, wrap)
    if max(colours, default=0) >= len(COLOURS):
        labels = components(labels, wrap)
        order = _sparse_last(_neighbours(labels, wrap), 6 if wrap == "torus" else 5)
        colours = _greedy(labels, order, spread, wrap)
    return np.array([*colours, -1], np.int32)[labels]


def _neighbours(labels: Labels, wrap: str | None, *, corners: bool = False) -> list[set[int]]:
    """For each region, those that share a side with it, or those that share a corner in the picture."""
    if corners:
        pairs = (labels[1:, 1:], labels[:-1, :-1]), (labels[1:, :-1], labels[:-1, 1:])
    else:
        pairs = neighbour_pairs(labels, wrap)
    neighbours: list[set[int]] = [set() for _ in range(int(labels.max()) + 1)]
    for one, other in pairs:
        across = (one != other) & (one >= 0) & (other >= 0)
        for a, b in zip(one[across].tolist(), other[across].tolist(), strict=True):
            neighbours[a].add(b)
            neighbours[b].add(a)
    return neighbours


def _greedy(labels: Labels, order: Iterable[int], spread: bool, wrap: str | None = None) -> list[int]:
    """Colour in this order; a region with no colour left gets the index after the last."""
    sides, corners = _neighbours(labels, wrap), _neighbours(labels, wrap, corners=True)
    colours = [-1] * len(sides)
    uses = [0] * (len(COLOURS) + 1)
    for region in order:
        taken = {colours[other] for other in sides[region]}
        near = {colours[other] for other in corners[region]}
        free = [colour for colour in range(len(COLOURS)) if colour not in taken]
        # Regions of one colour that touch at a corner look joined, so that is a last resort.
        best = [colour for colour in free if colour not in near] or free
        colours[region] = min(best, key=uses.__getitem__, default=len(COLOURS))
        uses[colours[region]] += spread
    return colours


def _sparse_last(neighbours: list[set[int]], few: int) -> list[int]:
    """The map always has a region with at most `few` neighbours: put it last, and repeat."""
    degrees = [len(others) for others in neighbours]
    peeled = [region for region, degree in enumerate(degrees) if degree <= few]
    for region in peeled:  # grows as it is read
        for other in neighbours[region]:
            degrees[other] -= 1
            if degrees[other] == few:
                peeled.append(other)
    return peeled[::-1]
