"""Pictures: a 9x9 PNG, one of 200x200 dominoes, and the sheet of all 4,006 tilings of 5x5."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image
from timing import MB, at_most, check, figure, finish, median_seconds, note, tilery

from tilery import tilings


def single(folder: Path) -> None:
    path = folder / "layout.png"
    # Drawing takes as long however a layout was found, and the chain needs no table.
    layouts = iter(list(tilings(9, 9, size=9).samples(51, seed=1, approximate=True)))
    seconds = median_seconds(lambda: next(layouts).save(path), repeats=51)
    with Image.open(path) as image:
        check("9x9 PNG: about 1,000 pixels wide", 950 <= image.width <= 1100, f"{image.width:,} pixels")
    at_most("9x9 PNG: drawn and written, median of 51", 1000 * seconds, 30, "ms")


def dominoes(folder: Path) -> None:
    # The chain is quicker than an exact draw, and a few sweeps leave as many walls to draw.
    tiling = tilings(200, 200, size=2).sample(seed=1, approximate=True, sweeps=20)
    for colour_by in ("neighbours", "orientation"):
        draw = partial(tiling.save, folder / "dominoes.png", colour_by=colour_by)
        label = f"200x200 dominoes, PNG, by {colour_by}: drawn and written, median of 3"
        at_most(label, median_seconds(draw, repeats=3), 2, "s")


def sheet(path: Path) -> None:
    runs = [tilery("enumerate", "5x5", "--size", 5, "-o", path) for _ in range(3)]
    seconds = statistics.median(run.seconds if run.status == 0 else float("inf") for run in runs)
    label = f"sheet of all 4,006 tilings of 5x5, {path.suffix}: whole command"
    at_most(label, seconds, 10, "s")
    if path.exists():
        memory = max(run.peak_bytes for run in runs)
        note("  file, peak memory", f"{figure(path.stat().st_size / MB, 'MB')}, {figure(memory / MB, 'MB')}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        single(Path(name))
        dominoes(Path(name))
        for suffix in ("png", "svg", "pdf"):
            sheet(Path(name) / f"sheet.{suffix}")
    finish()
