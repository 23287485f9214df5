"""Counts by walls, and exact samples of compact 9x9 tilings. It takes minutes, and gigabytes of disk."""

from __future__ import annotations

import timing
from timing import GB, at_most, check, figure, note

import tilery


def measure(label: str, seconds: float, *args: object) -> timing.Run:
    run = timing.tilery(*args, "--memory", "8G")
    if run.status:
        raise RuntimeError(run.err)
    at_most(f"{label}: time", run.seconds, seconds, "s")
    at_most(f"{label}: memory", run.peak_bytes / GB, 8, "GB")
    return run


def by_walls(side: int, seconds: float) -> None:
    label = f"{side}x{side} by walls"
    run = measure(label, seconds, "count", f"{side}x{side}", "--size", side, "--by", "walls")
    counts = dict(map(int, line.split()) for line in run.out.splitlines())
    family = tilery.tilings(side, side, size=side)
    check(f"{label}: total is the count", sum(counts.values()) == family.count)
    all_walls = sum(walls * tilings for walls, tilings in counts.items())
    in_heat_map = sum(int(side.sum()) for side in family.wall_counts())
    check(f"{label}: mean is the heat map's", all_walls == in_heat_map, f"{all_walls / family.count:.4f}")


if __name__ == "__main__":
    with timing.fresh_cache():
        by_walls(7, 2)
        by_walls(9, 180)
    with timing.fresh_cache() as cache:
        compact = ("sample", "9x9", "--size", 9, "--walls", "48..54", "--format", "line")
        rows = measure("first 9x9 sample with 48 to 54 walls", 300, *compact).out.split()[0].split("/")
        lines = [*rows, *zip(*rows, strict=True)]
        walls = sum(line[at] != line[at + 1] for line in lines for at in range(8))
        check("its walls", 48 <= walls <= 54, str(walls))
        note("its table", figure(timing.folder_bytes(cache) / GB, "GB"))
        note("a later sample", figure(timing.tilery(*compact).seconds, "s"))
    timing.finish()
