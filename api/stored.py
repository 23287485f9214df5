"""The stored tables."""

from __future__ import annotations

from ..counting.storage import cache


def cache_entries() -> list[cache.Entry]:
    """The tables in the cache, each with a `name`, a `description` and a `size` in bytes."""
    return cache.entries()


def clear_cache() -> int:
    """Delete the stored tables, and return how many there were."""
    return cache.clear()
