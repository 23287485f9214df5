"""Whole commands that work on many tilings, beside the released commit: sampling, listing and ranking.

Both sides have warm caches and all the machine's threads, and write to /dev/null. All of 7x7 would take the
released commit up to an hour, so both list its first tilings, enough of them that start-up counts for little.
Each job runs once on each side. A smaller one before it warms the cache and compares the two outputs.
"""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

import timing
from released import Race
from timing import at_least, check, figure, note

SAMPLE = ("sample", "9x9", "--size", 9, "--seed", 1)
LIST = ("enumerate", "7x7", "--size", 7)
LISTINGS = {
    "npy": (60_000_000, 3),
    "line": (15_000_000, 5),
    "text": (1_000_000, 10),
    "jsonl": (1_000_000, 15),
}
SAMPLES, RANKS, COMPARED = 300_000, 100_000, 3000


def compare(race: Race, label: str, *args: object) -> None:
    outputs = []
    for side in (race.released, race.ours):
        path = side.cache.with_suffix(".out")
        side.tilery(*args, "-o", path)
        outputs.append(path.read_bytes())
    check(f"{label}, output", outputs[0] == outputs[1], "the same bytes as the released")


def speed_up(race: Race, label: str, target: float, *args: object) -> None:
    released, ours = race.released.tilery(*args), race.ours.tilery(*args)
    if ours.out or released.out:
        check(f"{label}, output", ours.out == released.out, "the same bytes as the released")
    note(label, f"{figure(ours.seconds, 's')}, released {figure(released.seconds, 's')}")
    at_least(f"{label}, times as fast", released.seconds / ours.seconds, target)


def main(share: float) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        race = Race(Path(scratch))
        for format, (limit, target) in LISTINGS.items():
            limit, job = round(limit * share), (*LIST, "--format", format)
            label = f"Listing {limit:,} of 7x7 as {format}"
            compare(race, label, *job, "--limit", COMPARED)
            speed_up(race, label, target, *job, "--limit", limit, "-o", os.devnull)
        samples, job = round(SAMPLES * share), (*SAMPLE, "--format", "npy")
        label = f"{samples:,} samples of 9x9 as npy"
        compare(race, label, *job, "-n", COMPARED)
        speed_up(race, label, 4, *job, "-n", samples, "-o", os.devnull)
        lines, ranks = Path(scratch, "lines.txt"), round(RANKS * share)
        race.ours.tilery(*SAMPLE, "-n", ranks, "--format", "line", "-o", lines)
        speed_up(race, f"Ranking {ranks:,} lines of 9x9", 10, "rank", lines, "--size", 9)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)  # a share below 1 shortens every job
    timing.finish()
