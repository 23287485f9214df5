"""9x9 in regions of 9 with givens, beside the plain board in the same run."""

from __future__ import annotations

import tempfile
from pathlib import Path

import timing
from timing import at_most, check, figure, note

NINE = ("9x9", "--size", 9)
CORNER_COUNT = 3_931_576_504_704  # the first release's count of the board with that box as a hole


def boxes(*places: tuple[int, int]) -> str:
    """A drawing in which these of the nine 3x3 boxes are given."""
    labels = dict(zip(places, "ABC", strict=False))
    return "\n".join("".join(labels.get((row // 3, col // 3), ".") for col in range(9)) for row in range(9))


def given(folder: str, drawing: str) -> tuple[str, Path]:
    (path := Path(folder, "given.txt")).write_text(drawing)
    return "--given", path


def first(command: str, *options: object) -> timing.Run:
    with timing.fresh_cache():
        run = timing.tilery(command, *NINE, *options)
    if run.status:
        raise RuntimeError(run.err)
    return run


if __name__ == "__main__":
    count, sample = (min(first(command).seconds for _ in range(2)) for command in ("count", "sample"))
    note("plain count, and first sample", f"{figure(count, 's')}, {figure(sample, 's')}")
    with tempfile.TemporaryDirectory() as folder:
        # A wall in the first or last row narrows the fewest states, and off the axis it spoils the mirror.
        cases = {
            "a wall in the first row": lambda: ("--wall", "r1c3-r1c4"),
            "a wall in the last row": lambda: ("--wall", "r9c3-r9c4"),
            "the centre box": lambda: given(folder, boxes((1, 1))),
            "a corner box": lambda: given(folder, boxes((0, 0))),
            "the first row as a region": lambda: given(folder, "AAAAAAAAA\n" + ".........\n" * 8),
        }
        for name, options in cases.items():
            run = first("count", *options())
            at_most(f"{name}: count over the plain one", run.seconds / count, 2.5)
            at_most(
                f"{name}: first sample over the plain one", first("sample", *options()).seconds / sample, 2
            )
            if name == "a corner box":
                check(f"{name}: count", run.out == f"{CORNER_COUNT}\n", run.out.strip())
        # Three boxes in a row leave the most states, since the rest of the board is still nine cells wide.
        threes = {"on the diagonal": [(0, 0), (1, 1), (2, 2)], "along the top": [(0, 0), (0, 1), (0, 2)]}
        for name, places in threes.items():
            run = first("sample", *given(folder, boxes(*places)))
            at_most(f"three boxes {name}: first sample", run.seconds, 2, "s")
    timing.finish()
