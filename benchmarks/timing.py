"""What the benchmark scripts share: running and timing commands, and printing figures beside targets."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
MB, GB = 2**20, 2**30

_missed: list[str] = []


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    out: str
    status: int | None  # None if the time ran out
    err: str = ""


def run(argv: Sequence[object], env: Mapping[str, str] | None = None, timeout: float | None = None) -> Run:
    """Run a command, with `env` added to the environment, and measure its wall time and peak memory."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, argv)),
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            env={**os.environ, **(env or {})},
        )
        timer = threading.Timer(timeout or threading.TIMEOUT_MAX, process.kill)
        timer.start()
        try:
            _, code, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(code)
        timed_out = timeout is not None and seconds >= timeout and process.returncode < 0
        out.seek(0)
        err.seek(0)
        return Run(
            seconds,
            usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
            out.read().decode(errors="replace"),
            None if timed_out else process.returncode,
            err.read().decode(errors="replace"),
        )


@contextmanager
def fresh_cache() -> Iterator[Path]:
    """An empty cache folder, in force for this process and its children, and removed afterwards."""
    before = os.environ.get("TILERY_CACHE")
    with tempfile.TemporaryDirectory(prefix="tilery-cache-") as folder:
        os.environ["TILERY_CACHE"] = folder
        try:
            yield Path(folder)
        finally:
            del os.environ["TILERY_CACHE"]
            if before is not None:
                os.environ["TILERY_CACHE"] = before


def tilery(*args: object, cache: Path | None = None, timeout: float | None = None) -> Run:
    """Run the whole `tilery` command, start-up included."""
    env = None if cache is None else {"TILERY_CACHE": str(cache)}
    return run([sys.executable, "-m", "tilery", *args], env, timeout)


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def median_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def test_helper(name: str) -> ModuleType:
    """A module of the tests that a benchmark shares with them. Their names hide those of this folder."""
    sys.path[:0] = [str(ROOT / "tests" / folder) for folder in ("truth", "engines")]
    return import_module(name)


def figure(value: float, unit: str = "") -> str:
    return f"{value:,.0f} {unit}".strip() if value >= 1000 else f"{value:.3g} {unit}".strip()


def note(label: str, text: str) -> None:
    """A figure that has no target."""
    print(f"{label:<64} {text}", flush=True)


def check(label: str, ok: bool, text: str = "") -> bool:
    note(label, f"{text:<44} {'met' if ok else 'MISSED'}")
    if not ok:
        _missed.append(label)
    return ok


def at_most(label: str, value: float, target: float, unit: str = "") -> bool:
    return check(label, value <= target, f"{figure(value, unit):<18} at most {figure(target, unit)}")


def at_least(label: str, value: float, target: float, unit: str = "") -> bool:
    return check(label, value >= target, f"{figure(value, unit):<18} at least {figure(target, unit)}")


def skipped(label: str, why: str) -> None:
    note(label, f"skipped: {why}")


def finish() -> NoReturn:
    """End the script, with status 1 if a target was missed."""
    if _missed:
        print(f"Missed: {'; '.join(_missed)}")
    sys.exit(1 if _missed else 0)
