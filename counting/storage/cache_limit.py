"""Keeping the cache within its limit, by dropping the tables that were used longest ago.

A table's modification time records its last use. While it is in use, its file has a shared lock.
"""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from tilery.model.errors import TileryError
from tilery.system.budget import byte_size
from tilery.system.files import atomic_write
from tilery.system.platforms import try_lock

DEFAULT_LIMIT = 8 * 2**30
CHECKPOINT_DAYS = 30
LIMIT_FILE = "tilery-limit"


@dataclass(frozen=True)
class CacheEntry:
    """A stored table, or the checkpoint of unfinished work."""

    name: str
    description: str
    size: int  # bytes


def chosen_limit(folder: Path) -> int | None:
    """The bytes that the user has allowed. They are kept in the cache, so that every process knows them."""
    try:
        return int((folder / LIMIT_FILE).read_text())
    except (OSError, ValueError):
        return None


def choose_limit(folder: Path, size: int | None) -> None:
    """Set the limit, or with None go back to the default."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if size is None:
            (folder / LIMIT_FILE).unlink(missing_ok=True)
            return
    except OSError as error:
        raise TileryError(f"cannot write to {folder}: {error.strerror}") from None
    with atomic_write(folder / LIMIT_FILE) as file:
        file.write(b"%d\n" % size)


def hold(file: BinaryIO) -> None:
    """Mark a table as used now, and as in use until its file and every memory map of that are closed."""
    with suppress(OSError):  # a cache that is read-only drops nothing
        os.utime(file.name)
    try_lock(file, alone=False)


def trim(folder: Path, entries: Iterable[CacheEntry], notice: Callable[[str], None], new: str = "") -> None:
    """Drop what is past the limit or stale, and say so. The table named `new` has just been stored."""
    chosen = chosen_limit(folder)
    limit = DEFAULT_LIMIT if chosen is None else chosen
    used = {entry: _last_use(folder / entry.name) for entry in entries}
    tables = []
    for entry in sorted(used, key=used.__getitem__):
        if entry.name.endswith(".table"):
            tables.append(entry)
        # Unfinished work may have taken days and be far past the limit, so it is dropped only when old.
        elif time.time() - used[entry] > CHECKPOINT_DAYS * 86400 and _drop(folder / entry.name):
            notice(f"Dropped from the cache after {CHECKPOINT_DAYS} days without use: {_named(entry)}.")
    large = [entry for entry in tables if entry.size > limit]
    if any(entry.name == new for entry in large):
        until = "another table of that size" if chosen is None else "another table"
        notice(
            f"This table is past the cache's limit of {byte_size(limit)}. It stays until {until} is stored."
        )
    # Dropping others cannot make such a table fit, so it is judged alone. Unless the user has set the limit,
    # the last one to be used stays: it took long to build.
    spared = [entry for entry in large if entry.name == new] or large[-1:] * (chosen is None)
    total = sum(entry.size for entry in tables if entry not in large)
    for entry in tables:
        too_much = entry not in spared if entry in large else total > limit and entry.name != new
        if too_much and _drop(folder / entry.name):
            notice(f"Dropped from the cache to keep it within {byte_size(limit)}: {_named(entry)}.")
            total -= entry.size * (entry not in large)


def _named(entry: CacheEntry) -> str:
    return f"{entry.description} ({byte_size(entry.size)})"


def _last_use(path: Path) -> float:
    try:
        return path.stat().st_mtime  # that of a folder changes with each file that is added to it
    except OSError:
        return time.time()


def _drop(path: Path) -> bool:
    """Delete a table or a checkpoint, unless some process is using it or building it."""
    from filelock import FileLock

    try:
        with FileLock(path.with_suffix(".lock"), timeout=0):
            if path.is_dir():
                shutil.rmtree(path)
                return True
            with path.open("r+b") as file:
                if not try_lock(file, alone=True):
                    return False
            path.unlink()
    except OSError:  # this includes the timeout of a lock
        return False
    return True
