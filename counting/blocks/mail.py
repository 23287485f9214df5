"""Where parcels wait between phases: in memory, or in files that are also a checkpoint."""

from __future__ import annotations

import shutil
import tempfile
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ...model.errors import LimitError
from ...system.budget import byte_size
from ...system.resources import Resources
from ..storage import cache, store
from ..storage.store import Arrays, DamagedError, Header
from .route import TOTAL, Parcels, as_result, from_bytes


class Mail(ABC):
    """The results of the tasks of one count. Phases are numbered on through all its passes."""

    def total(self, phase: int) -> int | None:
        """What `close` was given, if the phase was finished in an earlier run."""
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
    def close(self, phase: int, total: int, spent: list[int]) -> None:
        """Note that `phase` is finished, and that nothing more is needed from the phases in `spent`."""


class MemoryMail(Mail):
    def __init__(self) -> None:
        self._parcels: dict[int, dict[str, Parcels]] = defaultdict(dict)

    def put(self, phase: int, task: int, result: Arrays) -> None:
        waiting = self._parcels.setdefault(phase, {})
        for address, parcel in result.items():
            waiting.setdefault(address, []).append(parcel)

    def collect(self, phase: int, address: str, last: bool) -> Parcels:
        return self._parcels[phase].pop(address, []) if last else self._parcels[phase].get(address, [])

    def close(self, phase: int, total: int, spent: list[int]) -> None:
        for other in spent:
            self._parcels.pop(other, None)


class DiskMail(Mail):
    """A file for each task, and one for each finished phase with its total and its number of tasks."""

    def __init__(self, folder: Path, key: str, description: str) -> None:
        self.folder, self._about = folder, {"key": key, "description": description}
        self._headers: dict[int, dict[Path, Header]] = {}
        self._tasks: dict[int, set[int]] = defaultdict(set)

    def _path(self, phase: int, task: int | None = None) -> Path:
        return self.folder / (f"phase-{phase}.total" if task is None else f"phase-{phase}-{task}.parcels")

    def _header(self, path: Path) -> Header:
        try:
            with path.open("rb") as file:
                header = store.read_header(file)
        except FileNotFoundError:
            raise DamagedError("a file is missing") from None
        if (header.about["key"], header.about["name"]) != (self._about["key"], path.name):
            raise DamagedError("a file belongs to other work")
        return header

    def total(self, phase: int) -> int | None:
        if not (path := self._path(phase)).exists():
            return None
        header = self._header(path)
        self._tasks[phase] = set(range(header.about["tasks"]))
        return from_bytes(store.read_array(path, header, TOTAL))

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

    def close(self, phase: int, total: int, spent: list[int]) -> None:
        path = self._path(phase)
        store.write(
            path, {**self._about, "name": path.name, "tasks": len(self._tasks[phase])}, as_result(total)
        )
        for other in spent:
            self._headers.pop(other, None)
            for task in self._tasks.pop(other, ()):
                self._path(other, task).unlink(missing_ok=True)

    def clear(self) -> None:
        self._headers.clear()
        self._tasks.clear()
        for path in self.folder.iterdir():
            path.unlink()


@contextmanager
def disk_mail(key: str, description: str, task: str, need: int, resources: Resources) -> Iterator[DiskMail]:
    """Files in the cache, which stay if the work is cut short; without a cache, temporary ones."""
    with ExitStack() as held:
        folder = _checkpoint_folder(key, held, resources) if resources.cache else None
        kept = ""
        if folder is None:
            folder = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="tilery-")))
        else:
            kept = " The checkpoint is kept: make room and run the same command again."
        used = sum(path.stat().st_size for path in folder.iterdir())
        if (free := shutil.disk_usage(folder).free + used) < need:
            if not used:
                folder.rmdir()
            raise LimitError(
                f"{task} needs about {byte_size(need)} of disk, "
                f"but {folder.parent} has {byte_size(free)} free.{kept if used else ''}"
            )
        if used:
            resources.reporter.notice("Resuming from a checkpoint.")
        try:
            yield DiskMail(folder, key, f"checkpoint of the count of {description}")
        except OSError as error:
            raise LimitError(f"{task} cannot go on in {folder.parent}: {error.strerror}.{kept}") from None
        shutil.rmtree(folder)


def _checkpoint_folder(key: str, held: ExitStack, resources: Resources) -> Path | None:
    folder = cache.path_of(key, "checkpoint")
    try:
        held.enter_context(cache.locked(folder, resources))
        folder.mkdir(exist_ok=True)
    except OSError as error:
        resources.reporter.notice(
            f"No checkpoint is kept: cannot write to {folder.parent} ({error.strerror})."
        )
        return None
    return folder
