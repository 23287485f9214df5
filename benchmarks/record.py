"""The count of 10x10 in regions of 10. It takes minutes, and some tens of gigabytes of disk."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import timing
from timing import GB, at_most, check, figure, note

import tilery

COUNT = 8576037567452146180  # OEIS A172477: Tucker-Foltz, Clelland, Heitzmann and Schoenbach, 2025


@contextmanager
def watched_disk(folder: Path) -> Iterator[list[int]]:
    """The bytes in `folder`, read twice a second while the block runs."""
    sizes, finished = [0], threading.Event()

    def watch() -> None:
        while not finished.wait(0.5):
            with suppress(FileNotFoundError):
                sizes.append(timing.folder_bytes(folder))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield sizes
    finally:
        finished.set()


if __name__ == "__main__":
    with timing.fresh_cache() as cache, watched_disk(cache) as sizes:
        run = timing.tilery("count", "10x10", "--size", 10)
    check("10x10 count", run.out == f"{COUNT}\n", (run.out or run.err).strip())
    at_most("10x10 time", run.seconds, 3600, "s")
    at_most("10x10 memory", run.peak_bytes / GB, 20, "GB")
    note("10x10 disk", figure(max(sizes) / GB, "GB"))
    need = tilery.tilings(10, 10, size=10).estimate()
    ratio = need.memory / run.peak_bytes
    check("10x10 memory, estimated over measured", 0.5 <= ratio <= 2, figure(ratio))
    note("10x10 time, estimated over measured", figure(need.seconds / run.seconds))
    note("10x10 disk, estimated over measured", figure(need.disk / max(*sizes, 1)))
    timing.finish()
