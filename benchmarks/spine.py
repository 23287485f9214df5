"""Regions of one size beside the released commit and the baseline: start-up, counts, tables and samples."""

from __future__ import annotations

import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import timing
from released import Race, seconds, start_up
from timing import GB, MB, SHARED, at_least, at_most, check, figure, note

import tilery

SIDE = 9
COUNT = "706152947468301"
BOARD = f"{SIDE}x{SIDE}"
SQUARE = (BOARD, "--size", SIDE)
ROUNDS = 5


def commands(race: Race, folder: Path) -> None:
    """Whole commands. Each side's cache is left holding the table."""
    sample = ("sample", *SQUARE, "--seed", 1, "--threads", 2, "-o", folder / "layout.png")
    jobs = {
        "count": ("count", *SQUARE, "--threads", 2),
        "count in 400M": ("count", *SQUARE, "--threads", 2, "--memory", "400M"),
        "first sample": sample,
    }
    for name, args in jobs.items():
        for side in race.turns(ROUNDS):
            side.clear_cache()
            race.add(f"{BOARD} {name}", side, side.tilery(*args))
        race.report(f"{BOARD} {name}")
    for side in race.turns(2 * ROUNDS):
        race.add(f"{BOARD} warm sample", side, side.tilery(*sample))
    race.report(f"{BOARD} warm sample")

    runs = {name: race.our_runs(f"{BOARD} {name}") for name in (*jobs, "warm sample")}
    peak = {name: max(run.peak_bytes for run in some) for name, some in runs.items()}
    for name, some in runs.items():
        right = "sample" in name or all(run.out == f"{COUNT}\n" for run in some)
        check(f"{BOARD} {name}", right, f"{figure(seconds(some), 's')}, {figure(peak[name] / MB, 'MB')}")
    at_most(f"{BOARD} count, memory", peak["count"] / GB, 1, "GB")
    at_most(f"{BOARD} count in 400M, memory", peak["count in 400M"] / MB, 400, "MB")
    at_most(f"{BOARD} first sample, memory", peak["first sample"] / GB, 4, "GB")
    at_most(f"{BOARD} cache", timing.folder_bytes(race.ours.cache) / GB, 1, "GB")
    eight = race.ours.tilery("count", "8x8", "--size", 8, "--threads", 2)
    for side, measured in ((8, eight.peak_bytes), (SIDE, peak["count"])):
        ratio = tilery.tilings(side, side, size=side, threads=2).estimate().memory / measured
        check(f"{side}x{side} memory, estimated over measured", 0.5 <= ratio <= 2, figure(ratio))


def baseline(race: Race, folder: Path) -> None:
    source = SHARED / "baseline" / "blocked.cpp"
    if not source.exists():
        timing.skipped("Ratios to the baseline", f"there is no {source}")
        return
    subprocess.run(["g++", "-O3", "-march=native", "-fopenmp", "-o", folder / "blocked", source], check=True)
    runs = [timing.run([folder / "blocked", SIDE, SIDE, SIDE], {"OMP_NUM_THREADS": "2"}) for _ in range(2)]
    text = f"{figure(seconds(runs), 's')}, {figure(runs[0].peak_bytes / MB, 'MB')}"
    check(f"{BOARD} baseline", all(COUNT in run.out for run in runs), text)
    for name, share in {"count": 0.11, "first sample": 0.4, "warm sample": 0.05}.items():
        ours = seconds(race.our_runs(f"{BOARD} {name}"))
        at_most(f"{BOARD} {name}, as a share of the baseline", ours / seconds(runs), share)


def batches(race: Race) -> None:
    """Work on a table that is open. The last tiling of a batch shows that both sides agree."""
    for side, what, method, n, target in (
        (SIDE, "samples", "sample_array({n}, 1)", 20_000, 20_000),
        (7, "samples", "sample_array({n}, 1)", 200_000, None),
        (7, "tilings listed", "enumerate_array(family.count // 2, limit={n})", 2_000_000, 5_000_000),
    ):
        setup = (
            f"family = tilery.tilings({side}, {side}, size={side}, threads=2); family.sample_array(1000, 0)"
        )
        work = f"family.{method.format(n=n)}[-1]"
        rate = n / race.in_process(f"{side}x{side}, {n:,} {what}", work, setup, ROUNDS, repeats=1)
        label = f"{side}x{side} {what} a second"
        at_least(label, rate, target) if target else note(label, figure(rate))
    race.ours.clear_cache()
    race.ours.tilery("sample", "5x100", "--size", 5)
    at_most("5x100 pentomino table", timing.folder_bytes(race.ours.cache) / MB, 3, "MB")


def threads(race: Race) -> None:
    """Two one-thread counts at once share nothing but the machine, so they show what it allows."""
    times: dict[str, list[float]] = {"one": [], "two": [], "pair": []}

    def count(threads: int) -> float:
        return race.ours.tilery("count", *SQUARE, "--threads", threads).seconds

    with ThreadPoolExecutor(2) as pool:
        for _ in range(3):
            times["one"].append(count(1))
            times["two"].append(count(2))
            times["pair"].append(max(pool.map(count, (1, 1))))
    one, two, pair = map(statistics.median, times.values())
    at_least(f"Two threads against one ({figure(two, 's')}, {figure(one, 's')})", one / two, 1.7)
    note("Two separate counts at once against one", figure(2 * one / pair))


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="tilery-spine-") as scratch:
        race = Race(folder := Path(scratch))
        start_up(race)
        commands(race, folder)
        baseline(race, folder)
        batches(race)
        threads(race)
    timing.finish()


if __name__ == "__main__":
    main()
