"""Square boards in regions of one size: start-up, counts, tables, samples and the gain from two threads."""

from __future__ import annotations

import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import timing
from timing import GB, MB, SHARED, Run, at_least, at_most, check, figure, median_seconds, note

import tilery

SIDE = 9
COUNT = "706152947468301"
BOARD = f"{SIDE}x{SIDE}"
SQUARE = (BOARD, "--size", SIDE)
ROUNDS = 5


def seconds(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def start_up() -> None:
    jobs = {
        "tilery --version": ("-m", "tilery", "--version"),
        "tilery count 4x4": ("-m", "tilery", "count", "4x4"),
        "import tilery": ("-c", "import tilery"),
        # The package loads its names on first use, so the bare import shows little.
        "from tilery import tilings": ("-c", "from tilery import tilings"),
    }
    for label, args in jobs.items():
        runs = [timing.run([sys.executable, *args]) for _ in range(20)]
        check(f"Start-up, {label}", all(run.status == 0 for run in runs), figure(seconds(runs), "s"))


def from_an_empty_cache(*args: object) -> Run:
    tilery.clear_cache()
    return timing.tilery(*args)


def commands(folder: Path) -> dict[str, float]:
    """Time whole commands, and return the median time of each. The table stays in the cache."""
    count = ("count", *SQUARE, "--threads", 2)
    sample = ("sample", *SQUARE, "--seed", 1, "--threads", 2, "-o", folder / "layout.png")
    jobs = {"count": count, "count in 400M": (*count, "--memory", "400M"), "first sample": sample}
    runs = {name: [from_an_empty_cache(*args) for _ in range(ROUNDS)] for name, args in jobs.items()}
    runs["warm sample"] = [timing.tilery(*sample) for _ in range(2 * ROUNDS)]

    peak = {name: max(run.peak_bytes for run in some) for name, some in runs.items()}
    for name, some in runs.items():
        right = all(run.status == 0 and ("sample" in name or run.out == f"{COUNT}\n") for run in some)
        check(f"{BOARD} {name}", right, f"{figure(seconds(some), 's')}, {figure(peak[name] / MB, 'MB')}")
    at_most(f"{BOARD} count, memory", peak["count"] / GB, 1, "GB")
    at_most(f"{BOARD} count in 400M, memory", peak["count in 400M"] / MB, 400, "MB")
    at_most(f"{BOARD} first sample, memory", peak["first sample"] / GB, 4, "GB")
    at_most(f"{BOARD} cache", timing.folder_bytes(folder) / GB, 1, "GB")
    eight = timing.tilery("count", "8x8", "--size", 8, "--threads", 2)
    for side, measured in ((8, eight.peak_bytes), (SIDE, peak["count"])):
        ratio = tilery.tilings(side, side, size=side, threads=2).estimate().memory / measured
        check(f"{side}x{side} memory, estimated over measured", 0.5 <= ratio <= 2, figure(ratio))
    return {name: seconds(some) for name, some in runs.items()}


def baseline(ours: dict[str, float], folder: Path) -> None:
    source = SHARED / "baseline" / "blocked.cpp"
    if not source.exists():
        timing.skipped("Ratios to the baseline", f"there is no {source}")
        return
    subprocess.run(["g++", "-O3", "-march=native", "-fopenmp", "-o", folder / "blocked", source], check=True)
    runs = [timing.run([folder / "blocked", SIDE, SIDE, SIDE], {"OMP_NUM_THREADS": "2"}) for _ in range(2)]
    text = f"{figure(seconds(runs), 's')}, {figure(runs[0].peak_bytes / MB, 'MB')}"
    check(f"{BOARD} baseline", all(COUNT in run.out for run in runs), text)
    for name, share in {"count": 0.10, "first sample": 0.30, "warm sample": 0.05}.items():
        at_most(f"{BOARD} {name}, as a share of the baseline", ours[name] / seconds(runs), share)


def batches() -> None:
    """Time work on tables that are already open."""
    nine, seven = (tilery.tilings(side, side, size=side, threads=2) for side in (SIDE, 7))
    for family in (nine, seven):
        family.sample_array(1000, 0)
    at_least(
        f"{BOARD} samples a second", 20_000 / median_seconds(lambda: nine.sample_array(20_000, 1)), 20_000
    )
    note("7x7 samples a second", figure(200_000 / median_seconds(lambda: seven.sample_array(200_000, 1))))
    listing = median_seconds(lambda: seven.enumerate_array(seven.count // 2, limit=2_000_000))
    at_least("7x7 tilings listed a second", 2_000_000 / listing, 5_000_000)
    with timing.fresh_cache() as cache:
        timing.tilery("sample", "5x100", "--size", 5)
        at_most("5x100 pentomino table", timing.folder_bytes(cache) / MB, 3, "MB")


def threads() -> None:
    """Two one-thread counts at once share nothing but the machine, so they show what it allows."""
    times: dict[str, list[float]] = {"one": [], "two": [], "pair": []}

    def count(threads: int) -> float:
        return timing.tilery("count", *SQUARE, "--threads", threads).seconds

    with timing.fresh_cache(), ThreadPoolExecutor(2) as pool:
        for _ in range(3):
            times["one"].append(count(1))
            times["two"].append(count(2))
            times["pair"].append(max(pool.map(count, (1, 1))))
    one, two, pair = map(statistics.median, times.values())
    at_least(f"Two threads against one ({figure(two, 's')}, {figure(one, 's')})", one / two, 1.7)
    note("Two separate counts at once against one", figure(2 * one / pair))


def main() -> None:
    with timing.fresh_cache() as folder:
        start_up()
        baseline(commands(folder), folder)
        batches()
        threads()
    timing.finish()


if __name__ == "__main__":
    main()
