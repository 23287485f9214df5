"""A colouring in which neighbouring regions differ, and which keeps what it can of a tiling's symmetry."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, permutations

import numpy as np

from tilery.model.board import Board, Geometry, Labels, Pairs, neighbour_pairs
from tilery.model.labels import by_vertices, components
from tilery.model.lattice import Lattice
from tilery.model.lattices import SQUARE
from tilery.model.symmetry import MAPS, group_of, moved_grids, symmetries_of

USUAL_COUNT = 6
LONGEST_CHAIN = 200  # regions; following longer ones would make a large picture slow


def colour_regions(
    labels: Labels,
    *,
    spread: bool,
    wrap: str | None = None,
    geometry: Geometry = SQUARE,
    count: int = USUAL_COUNT,
) -> Labels:
    """A palette index for each cell, -1 in a hole; `spread` uses all `count` evenly, else as few as it can.

    Reading order comes first, because it colours similar tilings alike. If that runs out of colours, regions
    with few neighbours are coloured last, and then six colours are always enough. A torus, the king's lattice
    and a graph may need more, and a region that finds all the colours taken gets the index after the last.
    """
    for classes in _classes(labels, wrap, geometry):
        colours = _greedy(classes, range(int(classes.max()) + 1), spread, wrap, count, geometry)
        if max(colours, default=0) >= count:
            order = _sparse_last(_neighbours(classes, neighbour_pairs(classes, wrap, geometry)))
            colours = _greedy(classes, order, spread, wrap, count, geometry)
        if max(colours, default=0) < count:
            break
    return np.array([*colours, -1], np.int32)[classes]


def _classes(labels: Labels, wrap: str | None, geometry: Geometry) -> Iterator[Labels]:
    """Ways to merge the regions that are to share a colour, from the most symmetric to the least.

    A region cannot share a colour with an image of itself that it touches. A group of maps under which
    none does so gives a colouring with exactly that symmetry: the merged map is a folded copy of the plane,
    so six colours suffice for it too. The regions that can have all of the tiling's symmetry get it first.
    """
    if isinstance(geometry, Lattice) and len(images := _images(labels, wrap, geometry)) > 1:

        def merged(group: Iterable[str]) -> Labels:
            return np.asarray(np.min([images[name] for name in group], axis=0)[labels])

        def touching(classes: Labels) -> Labels:
            pairs = zip(
                neighbour_pairs(labels, wrap, geometry), neighbour_pairs(classes, wrap, geometry), strict=True
            )
            return np.concatenate([one[(one == other) & (a != b)] for (a, b), (one, other) in pairs])

        fully = merged(images)
        for group in _groups(geometry):
            if group <= images.keys() and not touching(classes := merged(group)).size:
                yield np.where(np.isin(fully, touching(fully)), classes, fully)
                yield classes
    yield labels
    yield components(labels, wrap, geometry)


def _images(labels: Labels, wrap: str | None, lattice: Lattice) -> dict[str, Labels]:
    """For each map that carries the tiling onto itself, the image of each region, and then -1 for holes."""
    images = {}
    regions = np.arange(int(labels.max()) + 2)
    if lattice.has_squares:
        copies = {name: move(labels) for name, move in MAPS.items()}
    else:
        board = Board.from_mask(labels >= 0, wrap, lattice)
        copies = {name: moved_grids(board, name, labels) for name in symmetries_of(board)}
    for name, moved in copies.items():
        if moved.shape == labels.shape:
            image = regions.copy()
            image[labels] = moved
            image[-1] = -1
            if (image[labels] == moved).all():
                images[name] = image
    return images


@cache
def _groups(lattice: Lattice) -> list[frozenset[str]]:
    """The groups of a lattice's maps, largest first."""
    groups = {group_of(pair, lattice) for pair in combinations(lattice.maps, 2)} | {group_of([])}
    return sorted(groups, key=lambda group: (-len(group), sorted(group)))


def _neighbours(labels: Labels, pairs: Iterable[Pairs]) -> list[set[int]]:
    """For each region, the other regions that it meets in `pairs` of cells."""
    neighbours: list[set[int]] = [set() for _ in range(int(labels.max()) + 1)]
    for one, other in pairs:
        across = (one != other) & (one >= 0) & (other >= 0)
        for a, b in zip(one[across].tolist(), other[across].tolist(), strict=True):
            neighbours[a].add(b)
            neighbours[b].add(a)
    return neighbours


def _greedy(
    labels: Labels,
    order: Iterable[int],
    spread: bool,
    wrap: str | None = None,
    count: int = USUAL_COUNT,
    geometry: Geometry = SQUARE,
) -> list[int]:
    """Colour in this order; a region with no colour left gets the index after the last."""
    diagonals: Iterable[Pairs] = (labels[1:, 1:], labels[:-1, :-1]), (labels[1:, :-1], labels[:-1, 1:])
    if geometry is not SQUARE:
        diagonals = (
            neighbour_pairs(labels, None, by_vertices(geometry)) if isinstance(geometry, Lattice) else ()
        )
    sides, corners = (
        _neighbours(labels, neighbour_pairs(labels, wrap, geometry)),
        _neighbours(labels, diagonals),
    )
    colours = [-1] * len(sides)
    uses = [0] * (count + 1)
    for region in order:
        taken = {colours[other] for other in sides[region]}
        near = {colours[other] for other in corners[region]}
        free = [colour for colour in range(count) if colour not in taken]
        if not free and count < USUAL_COUNT:
            free = _freed(region, sides, colours, count)
        # Regions of one colour that touch at a corner look joined, so that is a last resort.
        best = [colour for colour in free if colour not in near] or free
        colours[region] = min(best, key=uses.__getitem__, default=count)
        uses[colours[region]] += spread and bool(taken)  # a number that merging left unused has no neighbours
    return colours


def _freed(region: int, sides: list[set[int]], colours: list[int], count: int) -> list[int]:
    """Free a colour for `region` if possible, by swapping it with another along their Kempe chains."""
    for one, other in permutations(range(count), 2):
        chain = [start for start in sides[region] if colours[start] == one]
        seen = set(chain)
        for link in chain:  # grows as it is read
            found = [far for far in sides[link] - seen if colours[far] in (one, other)]
            if len(chain) > LONGEST_CHAIN or not sides[region].isdisjoint(found):
                break
            seen.update(found)
            chain += found
        else:
            for link in chain:
                colours[link] = one + other - colours[link]
            return [one]
    return []


def _sparse_last(neighbours: list[set[int]]) -> list[int]:
    """Put a region with the fewest neighbours last, and repeat. In the plane it has at most five of them."""
    degrees = [len(others) for others in neighbours]
    peeled: dict[int, None] = {}
    few = 0
    while len(peeled) < len(degrees):
        sparse = [region for region, degree in enumerate(degrees) if degree <= few and region not in peeled]
        for region in sparse:  # grows as it is read
            peeled[region] = None
            for other in neighbours[region]:
                degrees[other] -= 1
                if degrees[other] == few:
                    sparse.append(other)
        few += 1
    return list(peeled)[::-1]
