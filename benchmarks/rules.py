"""Counts under rules other than one size of region, each as a whole command from an empty cache."""

from __future__ import annotations

import tempfile
import tracemalloc
from pathlib import Path

import timing
from timing import GB, MB, at_most, check, figure, median_seconds

import tilery

SYMMETRIES = ("half-turn", "quarter-turn", "mirror", "diagonal")
FRAME = "########\n" * 3 + "###..###\n" * 2 + "########\n" * 3

# The command, the seconds that it may take, and its count where one is published.
LINES = [
    ("count 10x10", 60, 3546545075986984198328715750838554116235343894),
    ("count 9x9 --regions 9", 60, 163738881245258156011991945),
    ("count 10x10 --size 5", 60, 729748655181974778),
    ("count 10x10 --pieces pentominoes", 60, 729748655181974778),
    ("count 12x12 --size 4", 60, 13664822582333502156627512),
    ("count 12x12 --pieces tetrominoes", 60, 13664822582333502156627512),
    ("count 8x8 --size 32", 60, 7157114189),
    ("count 8x8 --size 16", 60, None),
    ("count 5x5 --fillomino", 60, None),
    ("count 9x9 --rectangles", 10, 3097923464622249063718465240),
    ("count 12x12 --size 2 --no-cuts", 10, 854818404562894),
    ("count 6x10 --pieces pentominoes --once", 3, 9356),
    ("count FRAME --pieces pentominoes --once --up-to-symmetry", 60, 65),
    *((f"count 9x9 --size 9 --symmetry {symmetry}", 60, None) for symmetry in SYMMETRIES),
    ("count 9x9 --size 9 --up-to-symmetry", 60, None),
    ("sample 9x9 --size 9 --symmetry half-turn --format line", 5, None),
    ("count 1x100 --fillomino", 2, 931329647583272532815226),
    ("count 1x1000 --fillomino", 2, None),
    ("sample 1x1000 --fillomino --format line", 2, None),
]


def commands(frame: Path) -> None:
    for line, limit, count in LINES:
        with timing.fresh_cache():
            run = timing.tilery(
                *(frame if word == "FRAME" else word for word in line.split()), timeout=2 * limit
            )
        right = run.status == 0 and count in (None, int(run.out) if line.startswith("count") else None)
        text = f"{figure(run.seconds, 's')}, {figure(run.peak_bytes / MB, 'MB')}  {run.out.strip()[:20]}"
        check(line, right and run.seconds <= limit and run.peak_bytes <= 8 * GB, text)


def harris_tables() -> None:
    runs = [
        timing.tilery("table", "--rows", "1..10", "--cols", "1..5", "--size", f"{n}..") for n in (1, 2, 3)
    ]
    check("Harris's tables 4 to 6 were made", all(run.status == 0 for run in runs))
    at_most("Harris's tables 4 to 6", sum(run.seconds for run in runs), 2, "s")


def long_boards() -> None:
    """Ten times the rows, with ten times the digits in each count, may cost a hundred times as much."""
    costs = []
    for length in (100, 1000):
        took = median_seconds(lambda n=length: tilery.tilings(5, n, size=5, cache=False).sample(seed=1))
        tracemalloc.start()  # it sees the table, which is in NumPy's arrays
        tilery.tilings(5, length, size=5, cache=False).sample(seed=1)
        costs.append((took, tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
        timing.note(
            f"5x{length} pentominoes, first sample", f"{figure(took, 's')}, {figure(costs[-1][1] / MB, 'MB')}"
        )
    at_most("5x1000 over 5x100, time", costs[1][0] / costs[0][0], 100)
    at_most("5x1000 over 5x100, memory", costs[1][1] / costs[0][1], 100)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (board := Path(scratch, "frame.txt")).write_text(FRAME)
        commands(board)
    harris_tables()
    long_boards()
    timing.finish()
