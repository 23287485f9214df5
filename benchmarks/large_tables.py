"""Tables that are built on disk. That of 10x10 takes minutes, and some tens of gigabytes of disk.

While that table exists, its exact samples are also compared with those of the approximate chain.
"""

from __future__ import annotations

import tempfile
from pathlib import Path

import timing
from chain_accuracy import against_exact
from record import watched_disk
from timing import GB, MB, at_most, check, figure, note

import tilery


def ten_by_ten(side: int = 10) -> None:
    family = (f"{side}x{side}", "--size", side)
    with timing.fresh_cache() as cache, tempfile.TemporaryDirectory() as folder:
        with watched_disk(cache) as sizes:
            first = timing.tilery("sample", *family, "--seed", 1)
        check("10x10 first sample says what it will take", "which takes" in first.err, first.err.strip())
        at_most("10x10 first sample: time", first.seconds, 1200, "s")
        at_most("10x10 first sample: memory", first.peak_bytes / GB, 12, "GB")
        at_most("10x10 first sample: disk", max(sizes) / GB, 60, "GB")
        note("10x10 table", figure(timing.folder_bytes(cache) / GB, "GB"))
        at_most("10x10 later sample", timing.tilery("sample", *family, "--seed", 2).seconds, 5, "s")
        (path := Path(folder, "sample.txt")).write_text(first.out)
        rank = timing.tilery("rank", path, "--size", side).out.strip()
        drawn = tilery.tilings(side, side, size=side).sample(seed=1).rank
        check("10x10 rank inverts the sample", rank == str(drawn), rank)
        against_exact(family[0], {"size": side}, 5000)


if __name__ == "__main__":
    with timing.fresh_cache() as cache:
        run = timing.tilery("sample", "9x9", "--size", 9, "--memory", "500M")
        check("9x9 first sample under --memory 500M", run.status == 0, figure(run.seconds, "s"))
        at_most("its memory", run.peak_bytes / MB, 500, "MB")
        at_most("its table", timing.folder_bytes(cache) / GB, 1, "GB")
    ten_by_ten()
    timing.finish()
