"""What a piece of work may use, and how it reports on itself."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from typing import Annotated, TypedDict

from tilery.model.errors import InputError
from tilery.model.numbers import whole_number
from tilery.model.options import SWITCH, Option, Settings, ValueType, number
from tilery.system.callers import call_back
from tilery.system.machine import available_threads

Follow = Callable[[str, int, int], object]  # a caller's `progress` function

MAX_THREADS = 1024
_MEMORY = re.compile(r"([0-9]{1,18}(?:\.[0-9]{1,9})?)\s*(?:([KMGT])I?)?B?")


class Reporter:
    """Receives what the library has to say during its work. This one is silent; see `reporting`."""

    def notice(self, text: str) -> None:
        """Receive a line that is worth reading, such as the news that a long build is about to start."""

    def alert(self, text: str) -> None:
        """Receive a line that matters even to a user who wants no notices: a warning, or a new seed."""

    def progress(self, label: str, done: int, total: int) -> None:
        """Learn that `done` of `total` steps of the stage `label` are finished."""

    def ignored(self, text: str) -> None:
        """Learn of an option that has no effect but does no harm. Unless this raises, the work goes on."""
        raise InputError(text)


_reporter: ContextVar[Reporter] = ContextVar("reporter")


@contextmanager
def reporting(reporter: Reporter) -> Iterator[None]:
    """Send the notices and the progress of every call within this block to `reporter`."""
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


class _Follower(Reporter):
    """Passes progress to a caller's function, and everything else to another reporter."""

    def __init__(self, function: Follow, other: Reporter) -> None:
        vars(self).update(notice=other.notice, alert=other.alert, ignored=other.ignored)
        self._function = function

    def progress(self, label: str, done: int, total: int) -> None:
        call_back(self._function, label, done, total)


def current_reporter(progress: Follow | None = None) -> Reporter:
    """The reporter of the present call, which may have a `progress` function of its own."""
    reporter = _reporter.get(Reporter())
    return reporter if progress is None else _Follower(progress, reporter)


@dataclass(frozen=True)
class Resources:
    """None of these changes a result."""

    threads: int = field(default_factory=available_threads)
    memory: int | None = None  # bytes; None allows most of what the machine has free
    cache: bool = True
    scheduler: str | None = None  # the address of a Dask scheduler
    reporter: Reporter = field(default_factory=Reporter)


def parse_memory(spec: str | int) -> int:
    """Bytes, given as a number or as text such as `400M` or `1.5G` (powers of 1,024)."""
    if isinstance(spec, str):
        match = _MEMORY.fullmatch(spec.strip().upper())
        if not match:
            raise InputError(f"cannot read the memory size {spec[:40]!r}: write it as 400M or 8G")
        spec = int(Decimal(match[1]) * 1024 ** " KMGT".index(match[2] or " "))
    return whole_number(spec, "memory")


def _read_function(value: object, name: str) -> object:
    if not callable(value):
        raise InputError(f"{name} must be a function of a stage, done and total, not {value!r}")
    return value


_work = partial(Option, "Work")
_FUNCTION = ValueType("FUNCTION", _read_function)
_BYTES = ValueType("SIZE", lambda value, _name: parse_memory(value))
Progress = Annotated[
    Follow | None,
    _work(
        _FUNCTION, "Gets a stage, the steps done and their total. It may raise to stop the work.", flags=()
    ),
]
Scheduler = Annotated[str | None, _work(ValueType("ADDRESS"), "Count on the Dask cluster at this address.")]


class WorkOptions(TypedDict, total=False):
    """What the work may use. None of these changes a result."""

    threads: Annotated[int | None, _work(number(1, MAX_THREADS), "Threads to use.", usual="all cores")]
    memory: Annotated[
        str | int | None,
        _work(_BYTES, "The most memory to use, such as 400M or 8G.", usual="most of what is free"),
    ]
    cache: Annotated[bool, _work(SWITCH, "Neither read nor store tables.", True)]
    progress: Progress


def make_resources(settings: Settings) -> Resources:
    """The resources that the settings of `WorkOptions` allow. They may have a `scheduler` too."""
    threads, scheduler = settings.threads or available_threads(), getattr(settings, "scheduler", None)
    return Resources(threads, settings.memory, settings.cache, scheduler, current_reporter(settings.progress))
