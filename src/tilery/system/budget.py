"""What work is expected to need, what it may have, and the refusal when the two differ."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from tilery.model.errors import LimitError
from tilery.system.machine import free_memory
from tilery.system.resources import Resources

PROCESS_BYTES = 40 * 2**20  # Python and its libraries
SURELY_FREE = 64 * 2**20  # bytes that are not worth asking the system about
FREE_SHARE = 0.8  # of the free memory, when no limit is given
BEYOND_ANY_MACHINE = 2**50  # bytes; a larger need is put in words, as its figure would tell nobody anything
LONGEST_SECONDS = 100 * 365 * 86400  # a longer time is put in words too


@dataclass(frozen=True)
class Estimate:
    """What a count is expected to need. If that is not `known`, the figures are only low guesses."""

    states: int  # in the largest layer
    memory: int  # bytes
    disk: int  # bytes
    seconds: float
    known: bool = True
    remark: str = ""  # for work that is out of reach: why, or how far its rule goes

    def as_json(self) -> dict[str, object]:
        """The object that `count --estimate --format json` writes. A `verdict` replaces useless figures."""
        figures = {"states": self.states, "memory": self.memory, "disk": self.disk, "seconds": self.seconds}
        if max(self.memory, self.disk) >= BEYOND_ANY_MACHINE or self.seconds > LONGEST_SECONDS:
            return {**dict.fromkeys(figures), "verdict": "out of reach"}
        return {**figures} if self.known else {**dict.fromkeys(figures), "verdict": "unknown"}

    def __str__(self) -> str:
        if verdict := self.as_json().get("verdict"):
            return "\n".join(f"{name}: {verdict}" for name in ("states", "memory", "disk", "time"))
        states = f"{self.states:,}" if self.states < 10**15 else f"{self.states:.3g}"
        sizes = f"memory: {byte_size(self.memory)}\ndisk: {byte_size(self.disk)}"
        return f"states: {states}\n{sizes}\ntime: {_duration(self.seconds)}"


def _duration(seconds: float) -> str:
    for unit, length in (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds:.3g} seconds"


def byte_size(size: float) -> str:
    """A number of bytes for people, in the powers of 1,024 that the option `memory` takes."""
    value = Decimal(size)
    if value == 1:
        return "1 byte"
    for unit in ("bytes", "kB", "MB", "GB", "TB"):
        if value < 999.5:
            return f"{float(value):.3g} {unit}"
        value /= 1024
    return f"{float(value):.3g} PB"


class Budget:
    """The memory that one piece of work, named by `task`, may use."""

    def __init__(self, task: str, resources: Resources) -> None:
        self.task, self._given = task, resources.memory

    @cached_property
    def limit(self) -> int:
        free = free_memory()
        return min(self._given, free) if self._given else int(FREE_SHARE * free)

    def allows(self, need: int) -> bool:
        return need <= min(SURELY_FREE, self._given or SURELY_FREE) or need <= self.limit

    def check(self, need: int, how: str = "about") -> None:
        if not self.allows(need):
            raise self.refusal(need, how)

    def refusal(self, need: int, how: str = "about") -> LimitError:
        limit = "`memory`" if self.limit == self._given else "what is free; see `memory`"
        if need >= BEYOND_ANY_MACHINE:
            return LimitError(f"{self.task} is out of reach: it needs more memory than any machine has")
        return LimitError(
            f"{self.task} needs {how} {byte_size(need)} of memory, "
            f"but the limit is {byte_size(self.limit)} ({limit})"
        )
