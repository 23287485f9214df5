"""The stored tables."""

from tilery.counting.storage import cache
from tilery.system.resources import current_reporter

cache_entries, cache_folder, clear_cache = cache.entries, cache.folder, cache.clear


def cache_limit(size: str | int | None = None) -> int:
    """The bytes that the stored tables may take. Past them, those that were used longest ago are dropped.

    A `size` (bytes, `"20G"` or `"default"`) first sets the limit, for every process that uses this cache.
    """
    if size is not None:
        cache.set_limit(size, current_reporter().notice)
    return cache.limit()
