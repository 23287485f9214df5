"""Whole commands that work on many tilings: sampling, listing and ranking.

Each runs once, with its table in the cache and on all the machine's threads, and writes to /dev/null.
"""

from __future__ import annotations

import os
import sys

import timing
from timing import check, figure

SAMPLE = ("sample", "9x9", "--size", 9, "--seed", 1)
LIST = ("enumerate", "7x7", "--size", 7)
LISTINGS = {"npy": 60_000_000, "line": 15_000_000, "text": 1_000_000, "jsonl": 1_000_000}
SAMPLES, RANKS = 300_000, 100_000


def measure(label: str, *args: object) -> None:
    run = timing.tilery(*args)
    check(label, run.status == 0, run.err.strip() if run.status else figure(run.seconds, "s"))


def main(share: float) -> None:
    samples, ranks = round(SAMPLES * share), round(RANKS * share)
    with timing.fresh_cache() as folder:
        # These two commands fill the cache.
        timing.tilery(*LIST, "--limit", 1)
        timing.tilery(*SAMPLE, "-n", ranks, "--format", "line", "-o", lines := folder / "lines.txt")
        for format, whole in LISTINGS.items():
            limit = round(whole * share)
            job = (*LIST, "--format", format, "--limit", limit, "-o", os.devnull)
            measure(f"Listing {limit:,} of 7x7 as {format}", *job)
        job = (*SAMPLE, "--format", "npy", "-n", samples, "-o", os.devnull)
        measure(f"{samples:,} samples of 9x9 as npy", *job)
        measure(f"Ranking {ranks:,} lines of 9x9", "rank", lines, "--size", 9)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)  # a share below 1 shortens every job
    timing.finish()
