"""The listed engine's estimates of memory, divided by the peaks that it really reaches."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from timing import MB, at_most, check, figure, finish, folder_bytes, fresh_cache, note, skipped, tilery

from tilery import tilings
from tilery.counting.interface import EngineRequest
from tilery.counting.listed.estimate import estimate
from tilery.counting.listed.rules import scanned_rule
from tilery.counting.scan import Scan
from tilery.system.budget import Budget, Estimate

# The command, the board and the rule. A number for a board is the order of an Aztec diamond.
Case = tuple[str, str | int, dict[str, Any]]
QUICK: list[Case] = [
    ("count", "24x24", {"pieces": "T4"}),
    ("sample", "24x24", {"pieces": "T4"}),
    ("count", 12, {"size": 2}),
    ("sample", 11, {"size": 2}),
    ("count", "10x10", {}),
    ("count", "20x20", {"size": 2}),
    ("count", "13x21", {"size": 3}),
    ("count", "19x30", {"size": "1..2"}),
    ("count", "12x23", {"size": "2..3"}),
    ("count", "9x18", {"size": "1,4"}),
    ("count", "8x15", {"size": "1,5"}),
    ("count", "12x12", {"regions": 2}),
    ("count", "9x9", {"regions": 9}),
    ("count", "7x7", {"fillomino": True, "size": "1..3"}),
    ("count", "6x10", {"pieces": "pentominoes", "once": True}),
    ("count", "9x9", {"walls": "60..70"}),
    ("count", "7x7", {"size": "6..8", "regions": 7}),
    ("count", "7x8", {"pieces": "tetrominoes,I1=0..4,I2=0..3,L3=0..3"}),
    ("sample", "20x20", {"size": 2}),
    ("sample", "10x10", {}),
    ("sample", "9x9", {"regions": 9}),
    ("sample", "5x5", {"fillomino": True}),
    ("sample", "4x8", {"fillomino": True, "size": "1..9"}),
]
LARGE: list[Case] = [
    ("count", "28x28", {"pieces": "T4"}),
    ("sample", 12, {"size": 2}),
    ("count", "10x10", {"size": 50}),
    ("count", "11x11", {}),
    ("sample", "12x12", {"pieces": "tetrominoes"}),
]


def aztec_file(order: int, folder: Path) -> str:
    offsets = np.abs(np.arange(2 * order) - order + 0.5)
    rows = np.where(offsets[:, None] + offsets[None, :] <= order, "#", ".")
    path = folder / f"aztec-{order}.txt"
    path.write_text("".join("".join(row) + "\n" for row in rows))
    return str(path)


def expected(command: str, board: str, options: dict[str, Any]) -> Estimate:
    family = tilings(board, **options)
    if command == "count":
        return family.estimate()
    request = EngineRequest(
        Scan.in_rank_order(family._board, family._rule), family._rule, family._resources, table=True
    )
    return estimate(request, scanned_rule(request), Budget("the table", request.resources))


def compare(command: str, board: str, options: dict[str, Any]) -> None:
    flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
    label = " ".join([command, Path(board).stem, *flags])
    need = expected(command, board, options)
    with fresh_cache() as cache:
        run = tilery(command, board, *flags)
        disk = folder_bytes(cache)
    if run.status:
        check(label, False, run.err.strip().splitlines()[-1])
    elif not need.known:
        note(label, f"unknown; it takes {figure(run.peak_bytes / MB, 'MB')}")
    else:
        ratio = need.memory / run.peak_bytes
        check(label, 1 / 3 <= ratio <= 3, f"memory {figure(ratio)} of {figure(run.peak_bytes / MB, 'MB')}")
        note(
            "",
            f"time {figure(need.seconds / run.seconds)}"
            + f", disk {figure(need.disk / max(disk, 1))}" * bool(disk),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="run the long jobs instead; one takes 12 GB")
    large = parser.parse_args().large
    note("Each figure is the estimate over the measurement.", "")
    with tempfile.TemporaryDirectory() as folder:
        for command, board, options in LARGE if large else QUICK:
            compare(command, aztec_file(board, Path(folder)) if isinstance(board, int) else board, options)
    with fresh_cache():
        run = tilery("sample", "12x12", "--size", 4, "--memory", "16G", timeout=15)
    check("sample 12x12 --size 4 is refused by its estimate", "needs about" in run.err)
    at_most("  and that takes", run.seconds, 10, "s")
    if not large:
        skipped("the long jobs", "add --large")
    finish()


if __name__ == "__main__":
    main()
