"""Small counts beside Graphillion and the exact-cover package xcover."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from importlib.util import find_spec

import timing
from timing import at_least, check, figure, median_seconds, note

import tilery

Shape = tuple[tuple[int, int], ...]

SEVEN, SIX, TWELVE = "7x7 count", "6x6 count", "Twelve pentominoes on 4x15"
JOBS = {
    SEVEN: lambda: tilery.tilings(7, 7, size=7).count,
    SIX: lambda: tilery.tilings(6, 6, size=6).count,
    TWELVE: lambda: tilery.tilings(4, 15, pieces="pentominoes", once=True).count,
}


def compare(job: str, name: str, theirs: Callable[[], int]) -> float:
    """How many times faster ours is, with both already imported. The gap is so wide that one run shows it."""
    counts = [JOBS[job]()]
    our_time, their_time = median_seconds(JOBS[job]), median_seconds(lambda: counts.append(theirs()), 1)
    text = f"{figure(our_time, 's')} against {figure(their_time, 's')}"
    check(f"{job} beside {name}", counts[0] == counts[1], text)
    return their_time / our_time


def graphillion(side: int = 7) -> None:
    from graphillion import GraphSet

    families = []
    edges = [
        (cell, other)
        for cell in range(side * side)
        for other, there in ((cell + 1, cell % side < side - 1), (cell + side, cell // side < side - 1))
        if there
    ]

    def count() -> int:
        GraphSet.set_universe(edges, traversal="as-is")
        families[:] = [GraphSet.balanced_partitions(lower=side, upper=side, num_comps=side)]
        return families[0].len()

    at_least(f"{SEVEN}, times faster than Graphillion", compare(SEVEN, "Graphillion", count), 100)
    for label, stream, n in (
        ("samples", families[0].rand_iter, 500),
        ("tilings listed", families[0].__iter__, 20_000),
    ):
        took = median_seconds(lambda stream=stream, n=n: list(itertools.islice(stream(), n)), 3)
        note(f"Graphillion, {side}x{side} {label} a second", figure(n / took))


def orientations(shape: Shape) -> frozenset[Shape]:
    """The turned and flipped copies of a shape, each moved to the corner."""
    copies = set()
    for down, across, swap in itertools.product((1, -1), repeat=3):
        cells = [(down * row, across * col)[::swap] for row, col in shape]
        top, left = map(min, zip(*cells, strict=True))
        copies.add(tuple(sorted((row - top, col - left) for row, col in cells)))
    return frozenset(copies)


def polyominoes(size: int) -> list[Shape]:
    shapes: set[Shape] = {((0, 0),)}
    for _ in range(size - 1):
        shapes = {
            min(orientations((*shape, cell)))
            for shape in shapes
            for row, col in shape
            for cell in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
            if cell not in shape
        }
    return sorted(shapes)


def cover_count(rows: int, cols: int, size: int, once: bool) -> int:
    from xcover import covers

    options = [
        [f"{top + row},{left + col}" for row, col in shape] + [f"piece {number}"] * once
        for number, piece in enumerate(polyominoes(size))
        for shape in sorted(orientations(piece))
        for top in range(rows - max(row for row, _ in shape))
        for left in range(cols - max(col for _, col in shape))
    ]
    return sum(1 for _ in covers(options))


def exact_cover() -> None:
    cover_count(2, 2, 2, once=False)  # The first call compiles xcover.
    compare(SIX, "xcover", lambda: cover_count(6, 6, 6, once=False))
    compare(TWELVE, "xcover", lambda: cover_count(4, 15, 5, once=True))


def main() -> None:
    with timing.fresh_cache():
        for package, part in (("graphillion", graphillion), ("xcover", exact_cover)):
            part() if find_spec(package) else timing.skipped(package, "install the bench extra")
    timing.finish()


if __name__ == "__main__":
    main()
