"""What a piece of work may use, and how it reports on itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from decimal import Decimal

from tilery.model.errors import InputError
from tilery.model.numbers import whole_number
from tilery.system.machine import available_threads


class Reporter:
    """Hears about long work. This one ignores it; the commands pass one that prints."""

    def notice(self, text: str) -> None:
        """A line worth reading, such as a warning that a long build is about to start."""

    def starting(self, task: str) -> None:
        """A count, a table or a trial is about to be looked up or computed. Every cheap check is made."""

    def progress(self, label: str, done: int, total: int) -> None:
        """`done` of `total` steps of the stage `label` are finished."""


_usual_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


@contextmanager
def heard_by(reporter: Reporter) -> Iterator[None]:
    """Within this block, `reporter` hears about the work of public functions, which take no reporter."""
    token = _usual_reporter.set(reporter)
    try:
        yield
    finally:
        _usual_reporter.reset(token)


@dataclass(frozen=True)
class Resources:
    """None of these changes a result."""

    threads: int = field(default_factory=available_threads)
    memory: int | None = None  # bytes; None allows most of what the machine has free
    cache: bool = True
    scheduler: str | None = None  # the address of a Dask scheduler
    reporter: Reporter = field(default_factory=Reporter)


MAX_THREADS = 1024
_MEMORY = re.compile(r"([0-9]{1,18}(?:\.[0-9]{1,9})?)\s*(?:([KMGT])I?)?B?")


def parse_memory(spec: str | int) -> int:
    """Bytes, given as a number or as text such as `400M` or `1.5G` (powers of 1,024)."""
    if isinstance(spec, str):
        match = _MEMORY.fullmatch(spec.strip().upper())
        if not match:
            raise InputError(f"cannot read the memory size {spec[:40]!r}: write it as 400M or 8G")
        spec = int(Decimal(match[1]) * 1024 ** " KMGT".index(match[2] or " "))
    return whole_number(spec, "memory")


def make_resources(
    *,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    reporter: Reporter | None = None,
) -> Resources:
    threads = available_threads() if threads is None else whole_number(threads, "threads")
    if threads > MAX_THREADS:
        raise InputError(f"threads must be at most {MAX_THREADS}, not {threads}")
    limit = None if memory is None else parse_memory(memory)
    return Resources(threads, limit, bool(cache), scheduler, reporter or _usual_reporter.get() or Reporter())
