"""The folder of stored tables and checkpoints."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tilery.counting.storage import cache_limit, store
from tilery.counting.storage.cache_limit import CacheEntry
from tilery.counting.storage.store import Arrays, DamagedError
from tilery.model.errors import InputError, TileryError
from tilery.model.words import counted
from tilery.system.budget import byte_size
from tilery.system.platforms import delete_lock_file, is_pinned
from tilery.system.resources import Resources, parse_memory

SMALLEST = 2**20  # bytes; a smaller table is quicker to build than to find
TRUSTED_FROM = 2**26  # bytes; a larger file is checked once by each process, not at every opening
_TIME_UNITS = (("hour", 3600), ("minute", 60), ("second", 1))
_OURS = re.compile(r"[0-9a-f]{24}\.(table|partial|checkpoint|lock)")

_checked: set[tuple[int, ...]] = set()


def folder() -> Path:
    """The folder of the stored tables. The variable TILERY_CACHE moves it."""
    if chosen := os.environ.get("TILERY_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("tilery", appauthor=False)


def path_of(key: str, suffix: str) -> Path:
    """Where the work named by `key` is kept. Its files hold the whole key, and readers compare it."""
    return folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.{suffix}"


@contextmanager
def locked(path: Path, resources: Resources) -> Iterator[None]:
    """Keep other processes from working on `path`."""
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_suffix(".lock"))
    try:
        lock.acquire(timeout=0.5)
    except Timeout:
        resources.reporter.notice("Waiting for another process that is doing the same work.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def build_notice(
    resources: Resources, seconds: float | None = None, disk: int | None = None, peak: int | None = None
) -> str:
    """The notice before a long build: its time, and the bytes on disk when it ends and at its `peak`."""
    costs = []
    if seconds is not None:
        costs.append(f"about {_rough_time(seconds)}")
    if disk is not None and resources.cache:
        meanwhile = f" ({byte_size(peak)} while it is built)" if peak and peak > 1.1 * disk else ""
        costs.append(f"about {byte_size(disk)} of disk{meanwhile}")
    takes = f", which takes {' and '.join(costs)}" if costs else ""
    kept = " This happens once: it is kept in the cache." if resources.cache else ""
    return f"Building the table for this family{takes}.{kept}"


def _rough_time(seconds: float) -> str:
    unit, length = next(pair for pair in _TIME_UNITS if seconds >= 2 * pair[1] or pair[1] == 1)
    return counted(max(round(seconds / length), 1), unit)


def find(key: str, resources: Resources) -> Arrays | None:
    """The arrays stored under `key`, unless there are none or they are damaged."""
    with suppress(DamagedError):
        return _load(path_of(key, "table"), key, resources) if resources.cache else None
    return None


def find_undamaged(key: str, resources: Resources, damage: str | None = None) -> Arrays | None:
    """The arrays stored under `key`. A damaged table is deleted, so the caller must hold the lock.

    `damage` describes damage that the caller has already found.
    """
    path = path_of(key, "table")
    if damage is None:
        try:
            return _load(path, key, resources)
        except DamagedError as error:
            damage = str(error)  # the error itself would keep the file mapped
    resources.reporter.notice(f"The stored table is damaged ({damage}); building it again.")
    with suppress(OSError):
        path.unlink()
    return None


def can_store(key: str, resources: Resources) -> bool:
    """Whether a new table can take its place. A damaged one that another process has pinned is in the way."""
    if pinned := is_pinned(path_of(key, "table")):
        resources.reporter.notice("The table is not kept: another process has the damaged one open.")
    return not pinned


def adopt(key: str, draft: Path, resources: Resources) -> Arrays:
    """Store a finished file as the table of `key`, and return its arrays. The caller holds the lock."""
    return _admit(draft.replace(path_of(key, "table")), resources)


def _admit(path: Path, resources: Resources) -> Arrays:
    """The arrays of a table that has just been stored. Older tables make way for it."""
    with path.open("rb") as file:
        cache_limit.hold(file)
        arrays = store.just_written(file)
    with suppress(TileryError):  # a folder that cannot be listed is no reason to lose the table
        cache_limit.trim(folder(), entries(), resources.reporter.notice, path.name)
    return arrays


def fetch(key: str, description: str, build: Callable[[], Arrays], resources: Resources) -> Arrays:
    """The arrays stored under `key`, built in memory and stored first if need be.

    Most such tables are small, so the lock is taken only once there is a file to look at or to write.
    """
    if not resources.cache:
        return build()
    if arrays := find(key, resources):
        return arrays
    path = path_of(key, "table")
    # Path.is_file would raise if the folder is closed to us.
    if os.path.isfile(path):  # noqa: PTH113
        with suppress(OSError), locked(path, resources):
            if arrays := find_undamaged(key, resources):
                return arrays
    arrays = build()
    if sum(map(len, arrays.values())) >= SMALLEST:
        try:
            with locked(path, resources):
                store.write(path, {"key": key, "description": description}, arrays)
                return _admit(path, resources)
        except OSError as error:
            resources.reporter.notice(
                f"The table is not kept: cannot write to {folder()} ({error.strerror})."
            )
    return arrays


def _load(path: Path, key: str, resources: Resources) -> Arrays | None:
    try:
        with path.open("rb") as file:
            header = store.read_header(file)
            if header.about["key"] != key:
                raise DamagedError("it belongs to another family")
            checked = _identity(file) in _checked
            cache_limit.hold(file)
            identity = _identity(file)  # which holding the file has changed
            arrays = store.map_arrays(file, header, resources.threads, verify=not checked)
    except OSError:
        return None
    if identity[0] >= TRUSTED_FROM:
        _checked.add(identity)
    return arrays


def _identity(file: BinaryIO) -> tuple[int, ...]:
    stat = os.fstat(file.fileno())
    return stat.st_size, stat.st_dev, stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns


def _our_files() -> list[Path]:
    try:
        return sorted(path for path in folder().iterdir() if _OURS.fullmatch(path.name))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise TileryError(f"cannot read the cache folder {folder()}: {error.strerror}") from None


def entries() -> list[CacheEntry]:
    """The tables in the cache, each with a `name`, a `description` and a `size` in bytes."""
    found = []
    for path in _our_files():
        if path.suffix == ".lock":
            continue
        with suppress(FileNotFoundError):  # another process may be at work here
            files = sorted(path.iterdir()) if path.is_dir() else [path]
            found.append(CacheEntry(path.name, _describe(files), sum(file.stat().st_size for file in files)))
    return found


def _describe(files: list[Path]) -> str:
    for path in files:
        with suppress(DamagedError, OSError), path.open("rb") as file:
            return str(store.read_header(file).about["description"])
    return "an unfinished or damaged file"


def limit() -> int:
    """The bytes that the tables may take."""
    return cache_limit.chosen_limit(folder()) or cache_limit.DEFAULT_LIMIT


def set_limit(size: str | int, notice: Callable[[str], None]) -> None:
    """Set the limit, as bytes, as text such as `20G` or as `default`, and drop what is past it."""
    try:
        chosen = None if str(size).strip().lower() == "default" else parse_memory(size)
    except InputError:
        raise InputError(
            f"the cache's limit must be a size such as 20G, or default, not {size!r:.40}"
        ) from None
    cache_limit.choose_limit(folder(), chosen)
    cache_limit.trim(folder(), entries(), notice)


def clear() -> int:
    """Delete every entry that no process is building or has pinned, and return the number deleted."""
    from filelock import FileLock, Timeout

    removed = 0
    for path in sorted(_our_files(), key=lambda path: path.suffix == ".lock"):
        if is_pinned(path):
            continue
        try:
            with FileLock(path.with_suffix(".lock"), timeout=0) as lock:
                if path.suffix != ".lock":
                    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
                    removed += 1
                delete_lock_file(lock)
        except Timeout:
            continue
        except OSError as error:
            raise TileryError(f"cannot delete {path}: {error.strerror}") from None
    return removed
