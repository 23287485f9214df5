"""Regions of one size: the 9x9 count, table and samples beside the baseline, and 7x7 enumeration."""

from __future__ import annotations

import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import tilery
import timing
from tilery.counting.blocks import engine as blocks
from tilery.counting.blocks.route import Route
from tilery.counting.scan import Scan
from tilery.model.board import Board
from timing import GB, MB, SHARED, Run, at_least, at_most, check, figure, median_seconds, note

NINE = ("9x9", "--size", 9)
COUNT = "706152947468301"
REPEATS = 5


def build_baseline(folder: Path) -> Path | None:
    source = SHARED / "baseline" / "blocked.cpp"
    if not source.exists():
        timing.skipped("Ratios to the baseline", f"there is no {source}")
        return None
    subprocess.run(["g++", "-O3", "-march=native", "-fopenmp", "-o", folder / "blocked", source], check=True)
    return folder / "blocked"


def seconds(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def commands(folder: Path) -> float:
    """Whole commands, taken in turns so that a slow spell of the machine falls on all alike."""
    baseline = build_baseline(folder)
    runs: dict[str, list[Run]] = {}
    for _ in range(REPEATS):
        with timing.fresh_cache() as cache:
            sample = ("sample", *NINE, "--seed", 1, "--threads", 2, "-o", folder / "layout.png")
            for name, args in {
                "count": ("count", *NINE, "--threads", 2),
                "count in 400M": ("count", *NINE, "--threads", 2, "--memory", "400M"),
                "first sample": sample,
                "warm sample": sample,
            }.items():
                runs.setdefault(name, []).append(timing.tilery(*args))
            stored = timing.folder_bytes(cache)
        if baseline:
            runs.setdefault("baseline", []).append(timing.run([baseline, 9, 9, 9], {"OMP_NUM_THREADS": "2"}))
    peak = {name: max(run.peak_bytes for run in some) for name, some in runs.items()}
    for name, some in runs.items():
        right = all(run.status == 0 and ("sample" in name or COUNT in run.out) for run in some)
        check(f"9x9 {name}", right, f"{figure(seconds(some), 's')}, {figure(peak[name] / MB, 'MB')}")
    for name, share in {"count": 0.2, "first sample": 0.6, "warm sample": 0.05}.items() if baseline else ():
        at_most(
            f"9x9 {name}, as a share of the baseline", seconds(runs[name]) / seconds(runs["baseline"]), share
        )
    at_most("9x9 count, memory", peak["count"] / GB, 1, "GB")
    at_most("9x9 count in 400M, memory", peak["count in 400M"] / MB, 400, "MB")
    at_most("9x9 first sample, memory", peak["first sample"] / GB, 4, "GB")
    at_most("9x9 cache", stored / MB, 600, "MB")
    for side, measured in ((8, timing.tilery("count", "8x8", "--size", 8).peak_bytes), (9, peak["count"])):
        ratio = tilery.tilings(side, side, size=side, threads=2).estimate().memory / measured
        check(f"{side}x{side} memory, estimated over measured", 0.5 <= ratio <= 2, figure(ratio))
    return seconds(runs["count"])


def threads() -> None:
    """Two one-thread counts at once share nothing but the machine, so they show what it allows."""
    times: dict[str, list[float]] = {"one": [], "two": [], "pair": []}

    def count(threads: int) -> float:
        return timing.tilery("count", *NINE, "--threads", threads).seconds

    with ThreadPoolExecutor(2) as pool:
        for _ in range(2 * REPEATS - 1):
            times["one"].append(count(1))
            times["two"].append(count(2))
            times["pair"].append(max(pool.map(count, (1, 1))))
    one, two, pair = map(statistics.median, times.values())
    at_least(f"Two threads against one ({figure(two, 's')}, {figure(one, 's')})", one / two, 1.7)
    note("Two separate counts at once against one", figure(2 * one / pair))


def batches() -> None:
    with timing.fresh_cache():
        timing.tilery("sample", *NINE)
        nine, seven = tilery.tilings(9, 9, size=9, threads=2), tilery.tilings(7, 7, size=7, threads=2)
        nine.sample(), seven.sample()
        at_least(
            "9x9 samples a second", 50_000 / median_seconds(lambda: nine.sample_array(50_000), 3), 20_000
        )
        note("7x7 samples a second", figure(500_000 / median_seconds(lambda: seven.sample_array(500_000), 3)))
        starts = iter(range(0, seven.count, seven.count // 5))
        took = median_seconds(lambda: seven.enumerate_array(next(starts), limit=2_000_000))
        at_least("7x7 tilings listed a second", 2_000_000 / took, 5_000_000)
    with timing.fresh_cache() as cache:
        timing.tilery("sample", "5x100", "--size", 5)
        at_most("5x100 pentomino table", timing.folder_bytes(cache) / MB, 3, "MB")


def bandwidth(count_seconds: float) -> None:
    """How long the count would take if it only had to stream its places through memory."""
    pairs = [(np.ones(256 * MB, np.uint8), np.ones(256 * MB, np.uint8)) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        rate = 1024 * MB / median_seconds(lambda: list(pool.map(lambda pair: np.copyto(*pair), pairs)))
    note("Memory bandwidth on two threads, read and written", figure(rate / GB, "GB/s"))
    stages = Route(blocks.count_job(Scan(Board(9, 9)), 9)).stages
    # Each place is read and written on each turn, and on entering and leaving a stage. Most have two bytes.
    traffic = sum(4 * stage.states * (stage.turns + 2) for stage in stages)
    note("9x9 count, traffic at two bytes a place", figure(traffic / GB, "GB"))
    note("9x9 count, as a multiple of the time to stream that", figure(count_seconds / (traffic / rate)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        counted = commands(Path(scratch))
    threads()
    batches()
    bandwidth(counted)
    timing.finish()
