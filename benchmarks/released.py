"""Timing a job beside the released commit, in turns, so that a slow spell falls on both alike.

The commit is installed once, in the user's cache folder. TILERY_RELEASED_PYTHON may instead name a Python
that has it. Run as a script, this compares the start-up of the two.
"""

from __future__ import annotations

import functools
import hashlib
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import timing
from platformdirs import user_cache_path
from timing import ROOT, Run, check, figure

COMMIT = "b5adcf5"
VARIABLE = "TILERY_RELEASED_PYTHON"
# Two builds of the same source can differ by this share, however many runs are made.
MARGIN = 0.03
CONFIDENCE = 0.9
SLOWER = "SLOWER beyond noise"

_IN_PROCESS = """
import json, statistics, time, tilery
{setup}
times = []
for _ in range({repeats}):
    start = time.perf_counter()
    result = {work}
    times.append(time.perf_counter() - start)
print(json.dumps([statistics.median(times), str(result)]))
"""


@functools.cache
def python() -> str:
    """A Python that has the released commit, with the same versions of the libraries as this one."""
    if given := os.environ.get(VARIABLE):
        return shutil.which(given) or sys.exit(f"{VARIABLE} names {given}, which is not a program")
    pins = _library_versions()
    digest = hashlib.sha256(f"{sys.version} {pins}".encode()).hexdigest()[:8]
    folder = user_cache_path("tilery-benchmarks", appauthor=False) / f"{COMMIT}-{digest}"
    if not (folder / "complete").exists():
        print(f"Installing the released commit {COMMIT} in {folder}. This happens once.", flush=True)
        try:
            _install(folder, pins)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Cannot install {COMMIT}: {error}\nSet {VARIABLE} to a Python that has it.")
    return str(folder / "bin" / "python")


def _library_versions() -> list[str]:
    needs = [need for need in metadata.requires("tilery") or () if "extra ==" not in need]
    names = [re.split(r"[^\w.-]", need)[0] for need in needs]
    return [f"{name}=={metadata.version(name)}" for name in names]


def _install(folder: Path, pins: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, constraints = Path(scratch, "tilery.tar.gz"), Path(scratch, "constraints.txt")
        constraints.write_text("\n".join(pins))
        for argv in (
            ["git", "-C", ROOT, "archive", "--prefix=tilery/", "-o", source, COMMIT],
            [sys.executable, "-m", "venv", "--clear", folder],
            [folder / "bin" / "python", "-m", "pip", "install", "--quiet", "-c", constraints, source],
        ):
            subprocess.run(argv, check=True, env={**os.environ, "PYTHONPATH": ""})
    (folder / "complete").touch()


@dataclass(frozen=True)
class Side:
    """Our build or the released one, with a cache of its own."""

    is_ours: bool
    cache: Path

    def python(self, *args: object) -> Run:
        env = {"TILERY_CACHE": str(self.cache)} | ({} if self.is_ours else {"PYTHONPATH": ""})
        run = timing.run([sys.executable if self.is_ours else python(), "-P", *args], env)
        if run.status:
            sys.exit(f"{'Our' if self.is_ours else 'The released'} build failed on {args}:\n{run.err}")
        return run

    def tilery(self, *args: object) -> Run:
        """The whole command, start-up included."""
        return self.python("-m", "tilery", *args)

    def timed(self, work: str, setup: str = "", repeats: int = 3) -> Run:
        """The median time and the value of the expression `work` in a new process, after `setup`."""
        run = self.python("-c", _IN_PROCESS.format(work=work, setup=setup, repeats=repeats))
        seconds, result = json.loads(run.out)
        return Run(seconds, run.peak_bytes, result, run.status)

    def clear_cache(self) -> None:
        shutil.rmtree(self.cache, ignore_errors=True)


class Race:
    """The runs of named jobs on both sides. `folder` holds the two caches."""

    def __init__(self, folder: Path) -> None:
        self.ours, self.released = Side(True, folder / "ours"), Side(False, folder / "released")
        self._runs: dict[tuple[str, Side], list[Run]] = {}

    def turns(self, rounds: int) -> Iterator[Side]:
        """Each side once in each round. They take it in turns to go first."""
        for number in range(rounds):
            yield from (self.released, self.ours) if number % 2 else (self.ours, self.released)

    def add(self, label: str, side: Side, run: Run) -> None:
        self._runs.setdefault((label, side), []).append(run)

    def our_runs(self, label: str) -> list[Run]:
        return self._runs[label, self.ours]

    def report(self, label: str, same_output: bool = True) -> float:
        """Print how the two sides compare on a job, and return our median time."""
        ours, released = self.our_runs(label), self._runs[label, self.released]
        if same_output and len({run.out for run in ours + released}) > 1:
            check(f"{label}, output", False, "differs from the released")
        ratios = [a.seconds / b.seconds for a, b in zip(ours, released, strict=True)]
        ratio, (low, high) = statistics.median(ratios), median_interval(ratios)
        word = verdict(ratio, low, high)
        times = f"{figure(seconds(ours), 's')} / {figure(seconds(released), 's')}"
        text = f"{times} = {ratio:.2f} ({low:.2f} to {high:.2f}): {word}"
        check(f"{label}, ours / released", word != SLOWER, text)
        return seconds(ours)

    def in_process(self, label: str, work: str, setup: str = "", rounds: int = 8, repeats: int = 3) -> float:
        """Run and report a job of `Side.timed`."""
        for side in self.turns(rounds):
            self.add(label, side, side.timed(work, setup, repeats))
        return self.report(label)


def seconds(runs: Sequence[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def median_interval(values: Sequence[float]) -> tuple[float, float]:
    """The sign test's interval for the median. Fewer than five values cannot bound it."""
    n, cut = len(values), 0
    if 2 / 2**n > 1 - CONFIDENCE:
        return 0, math.inf
    while 2 * sum(math.comb(n, below) for below in range(cut + 2)) / 2**n <= 1 - CONFIDENCE:
        cut += 1
    ordered = sorted(values)
    return ordered[cut], ordered[-1 - cut]


def verdict(ratio: float, low: float, high: float) -> str:
    if ratio > 1 + MARGIN:
        return SLOWER if low > 1 else "perhaps slower, but within noise"
    return "faster" if ratio < 1 - MARGIN and high < 1 else "level"


def start_up(race: Race, rounds: int = 20) -> None:
    jobs = {
        "Start-up, tilery --version": ("-m", "tilery", "--version"),
        "Start-up, tilery count 4x4": ("-m", "tilery", "count", "4x4"),
        "Start-up, import tilery": ("-c", "import tilery"),
        # The package loads its names on first use, so the bare import shows little.
        "Start-up, from tilery import tilings": ("-c", "from tilery import tilings"),
    }
    for label, args in jobs.items():
        for side in race.turns(1):  # The first run reads the files from disk, and is not counted.
            side.python(*args)
        for side in race.turns(rounds):
            race.add(label, side, side.python(*args))
        race.report(label, same_output="--version" not in args)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        start_up(Race(Path(scratch)))
    timing.finish()
