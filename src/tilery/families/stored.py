"""The stored tables."""

from pathlib import Path

from tilery.counting.storage import cache
from tilery.counting.storage.cache_limit import CacheEntry
from tilery.system.resources import current_reporter


def cache_entries() -> list[CacheEntry]:
    """The tables in the cache, each with a `name`, a `description` and a `size` in bytes."""
    return cache.entries()


def cache_folder() -> Path:
    """The folder of the stored tables. The variable TILERY_CACHE moves it."""
    return cache.folder()


def clear_cache() -> int:
    """Delete the stored tables, and return how many there were."""
    return cache.clear()


def cache_limit(size: str | int | None = None) -> int:
    """The bytes that the stored tables may take. Past them, those that were used longest ago are dropped.

    A `size` (bytes, `"20G"` or `"default"`) first sets the limit, for every process that uses this cache.
    """
    if size is not None:
        cache.set_limit(size, current_reporter().notice)
    return cache.limit()
