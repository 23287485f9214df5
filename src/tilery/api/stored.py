"""The stored tables."""

from __future__ import annotations

from tilery.counting.storage import cache
from tilery.system.resources import Reporter


def cache_entries() -> list[cache.Entry]:
    """The tables in the cache, each with a `name`, a `description` and a `size` in bytes."""
    return cache.entries()


def clear_cache() -> int:
    """Delete the stored tables, and return how many there were."""
    return cache.clear()


def cache_limit(size: str | int | None = None) -> int:
    """The bytes that the stored tables may take. Past them, those that were used longest ago are dropped.

    A `size` (bytes, `"20G"` or `"default"`) first sets the limit, for every process that uses this cache.
    """
    if size is not None:
        cache.set_limit(size, Reporter().notice)
    return cache.limit()
