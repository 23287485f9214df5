"""Where parcels wait between phases: in memory, or in files that are also a checkpoint."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from pathlib import Path

from tilery.counting.blocks.schedule import Bytes, Parcels
from tilery.counting.storage import store
from tilery.counting.storage.store import Arrays, DamagedError, Header


class ParcelStore(ABC):
    """Holds the results of tasks. The numbering of phases continues from one pass to the next."""

    def outcomes(self, phase: int) -> list[Bytes] | None:
        """The outcomes that `close` stored, if the phase was finished in an earlier run."""
        return None

    def has(self, phase: int, task: int) -> bool:
        """Whether the task was finished in an earlier run."""
        return False

    @abstractmethod
    def put(self, phase: int, task: int, result: Arrays) -> None: ...

    @abstractmethod
    def collect(self, phase: int, address: str, last: bool) -> Parcels:
        """All that the tasks of `phase` left under `address`. After the `last` call they may be freed."""

    @abstractmethod
    def close(self, phase: int, outcomes: list[Bytes], spent: list[int]) -> None:
        """Note that `phase` is finished, and that no more parcels are needed from the phases in `spent`."""


class InMemory(ParcelStore):
    def __init__(self) -> None:
        self._parcels: dict[int, dict[str, Parcels]] = defaultdict(dict)

    def put(self, phase: int, task: int, result: Arrays) -> None:
        waiting = self._parcels.setdefault(phase, {})
        for address, parcel in result.items():
            waiting.setdefault(address, []).append(parcel)

    def collect(self, phase: int, address: str, last: bool) -> Parcels:
        return self._parcels[phase].pop(address, []) if last else self._parcels[phase].get(address, [])

    def close(self, phase: int, outcomes: list[Bytes], spent: list[int]) -> None:
        for other in spent:
            self._parcels.pop(other, None)


class OnDisk(ParcelStore):
    """A file for each task, and one for each finished phase with its outcomes and its number of tasks."""

    def __init__(self, folder: Path, key: str, description: str) -> None:
        self._folder, self._about = folder, {"key": key, "description": description}
        self._headers: dict[int, dict[Path, Header]] = {}
        self._tasks: dict[int, set[int]] = defaultdict(set)

    def _path(self, phase: int, task: int | None = None) -> Path:
        return self._folder / (f"phase-{phase}.total" if task is None else f"phase-{phase}-{task}.parcels")

    def _header(self, path: Path) -> Header:
        try:
            with path.open("rb") as file:
                header = store.read_header(file)
        except FileNotFoundError:
            raise DamagedError("a file is missing") from None
        if (header.about["key"], header.about["name"]) != (self._about["key"], path.name):
            raise DamagedError("a file belongs to other work")
        return header

    def outcomes(self, phase: int) -> list[Bytes] | None:
        if not (path := self._path(phase)).exists():
            return None
        header = self._header(path)
        self._tasks[phase] = set(range(header.about["tasks"]))
        return [store.read_array(path, header, name) for name in header.places]

    def has(self, phase: int, task: int) -> bool:
        if found := self._path(phase, task).exists():
            self._tasks[phase].add(task)
        return found

    def put(self, phase: int, task: int, result: Arrays) -> None:
        path = self._path(phase, task)
        store.write(path, {**self._about, "name": path.name}, result)
        self._tasks.setdefault(phase, set()).add(task)

    def collect(self, phase: int, address: str, last: bool) -> Parcels:
        if phase not in self._headers:
            paths = [self._path(phase, task) for task in sorted(self._tasks[phase])]
            self._headers[phase] = {path: self._header(path) for path in paths}
        headers = self._headers[phase].items()
        return [
            store.read_array(path, header, address) for path, header in headers if address in header.places
        ]

    def close(self, phase: int, outcomes: list[Bytes], spent: list[int]) -> None:
        path = self._path(phase)
        about = {**self._about, "name": path.name, "tasks": len(self._tasks[phase])}
        store.write(path, about, {str(number): outcome for number, outcome in enumerate(outcomes)})
        for other in spent:
            self._headers.pop(other, None)
            for task in self._tasks.pop(other, ()):
                self._path(other, task).unlink(missing_ok=True)
