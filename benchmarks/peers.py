"""The general tools on the boards that they can do: Graphillion, and the exact-cover package xcover."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from importlib.util import find_spec

import tilery
import timing
from tilery.model.pieces import orientations, polyominoes
from timing import at_least, check, figure, median_seconds, note


def compare(label: str, ours: Callable[[], int], theirs: Callable[[], int]) -> float:
    """How many times faster ours is, with both already imported."""
    counts: list[int] = []
    our_time = median_seconds(lambda: counts.append(ours()))
    their_time = median_seconds(lambda: counts.append(theirs()), 3)
    check(label, len(set(counts)) == 1, f"{figure(our_time, 's')} against {figure(their_time, 's')}")
    return their_time / our_time


def graphillion() -> None:
    from graphillion import GraphSet

    side, families = 7, []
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

    ratio = compare("7x7 count beside Graphillion", lambda: tilery.tilings(7, 7, size=7).count, count)
    at_least("7x7 count, times faster than Graphillion", ratio, 100)
    for label, stream, n in (
        ("samples", families[0].rand_iter, 500),
        ("tilings listed", families[0].__iter__, 20_000),
    ):
        took = median_seconds(lambda stream=stream, n=n: list(itertools.islice(stream(), n)), 3)
        note(f"Graphillion, 7x7 {label} a second", figure(n / took))


def exact_cover() -> None:
    from xcover import covers

    def count(rows: int, cols: int, size: int, once: bool) -> int:
        options = [
            [f"{top + row},{left + col}" for row, col in shape] + [f"piece {number}"] * once
            for number, piece in enumerate(polyominoes(size))
            for shape in orientations(piece)
            for top in range(rows - max(row for row, _ in shape))
            for left in range(cols - max(col for _, col in shape))
        ]
        return sum(1 for _ in covers(options))

    count(2, 2, 2, once=False)  # compiles it
    compare(
        "6x6 count beside xcover", lambda: tilery.tilings(6, 6, size=6).count, lambda: count(6, 6, 6, False)
    )
    compare(
        "Twelve pentominoes on 4x15 beside xcover",
        lambda: tilery.tilings(4, 15, pieces="pentominoes", once=True).count,
        lambda: count(4, 15, 5, True),
    )


if __name__ == "__main__":
    for package, part in (("graphillion", graphillion), ("xcover", exact_cover)):
        part() if find_spec(package) else timing.skipped(package, "install the bench extra")
    timing.finish()
