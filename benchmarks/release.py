"""The general engine and exact draws, side by side with an earlier release, on two threads."""

from __future__ import annotations

import argparse
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import timing
from timing import MB, ROOT, Run, at_least, at_most, check, figure

RELEASE = "9a17d04"
FAMILIES = [
    "count 10x10",
    "count 9x9 --regions 9",
    "count 12x12 --size 4",
    "count 8x8 --size 16",
    "count 5x5 --fillomino",
    "count 6x10 --pieces pentominoes --once",
    "count 9x9 --size 9 --by walls",
    "count 8x8 --by walls",
    "count 7x7 --size 7 --wrap cylinder",
    "count 8x8 --size 2..6",
    "count 11x11 --regions 3",
    "count 12x14 --pieces L4,T4",
    "sample 4x8 --fillomino --size 1..9 --seed 1",
]
LARGEST = ["count 7x7 --regions 7 --size 6..8", "count 8x8 --pieces pentominoes,I1=4 --once"]
DRAWS = "sample 9x9 --size 9 -n 300000 --format line --seed 1"
ROUNDS = 3


def install_release(folder: Path) -> Path:
    source = f"git+{ROOT.as_uri()}@{RELEASE}"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder, source], check=True
    )
    return folder


def side_by_side(job: str, release: Path, rounds: int, keeps_table: bool = False) -> tuple[float, float]:
    """Run a command with each version in turn. Returns the ratios, old over new, of time and of memory."""
    argv = [sys.executable, "-P", "-m", "tilery", *shlex.split(job), "--threads", 2]
    old: list[Run] = []
    new: list[Run] = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(keeps_table + rounds):
            for name, runs, env in (("old", old, {"PYTHONPATH": str(release)}), ("new", new, {})):
                with timing.fresh_cache() as fresh:
                    cache = Path(folder, name) if keeps_table else fresh
                    runs.append(timing.run(argv, {**env, "TILERY_CACHE": str(cache)}))
    same = {(run.status, run.out) for run in old + new} == {(0, old[0].out)}
    seconds = [statistics.median(run.seconds for run in runs[-rounds:]) for runs in (old, new)]
    peaks = [statistics.median(run.peak_bytes for run in runs[-rounds:]) / MB for runs in (old, new)]
    figures = (
        f"{figure(time, 's')}, {figure(peak, 'MB')}" for time, peak in zip(seconds, peaks, strict=True)
    )
    check(f"{job}: same output", same, " -> ".join(figures))
    return seconds[0] / seconds[1], peaks[0] / peaks[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--quick",
        action="store_true",
        help="leave out the two jobs that take the release 20 minutes and 13 GB",
    )
    parser.add_argument(
        "--installed", type=Path, help="a folder in which pip has already installed the release"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        release, gains = options.installed or install_release(Path(folder)), []
        for job in FAMILIES + ([] if options.quick else LARGEST):
            gain, saving = side_by_side(job, release, 1 if job in LARGEST else ROUNDS)
            at_least("  Times as fast", gain, 1)
            at_most("  Share of the memory", 1 / saving, 0.5 if job in LARGEST else 1)
            gains.append(gain)
        if options.quick:
            timing.skipped("The geometric mean", "it needs the two largest jobs")
        else:
            at_least("Times as fast, in the geometric mean", statistics.geometric_mean(gains), 2.5)
        at_least("  Times as fast", side_by_side(DRAWS, release, 2 * ROUNDS + 1, keeps_table=True)[0], 1.5)
    timing.finish()


if __name__ == "__main__":
    main()
