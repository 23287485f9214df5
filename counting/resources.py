"""What a piece of work may use, and how it reports on itself."""

from __future__ import annotations

import os
from dataclasses import dataclass, field


class Reporter:
    """Hears about long work. This one ignores it; the commands pass one that prints."""

    def notice(self, text: str) -> None:
        """A line worth reading, such as a warning that a long build is about to start."""

    def progress(self, label: str, done: int, total: int) -> None:
        """`done` of `total` steps of the stage `label` are finished."""


def available_threads() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Resources:
    """None of these changes a result."""

    threads: int = field(default_factory=available_threads)
    memory: int | None = None  # bytes; None allows most of what the machine has free
    cache: bool = True
    scheduler: str | None = None  # the address of a Dask scheduler
    reporter: Reporter = field(default_factory=Reporter)
