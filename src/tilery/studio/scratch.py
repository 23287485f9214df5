"""The workers' cache: a temporary folder of bounded size, so that strokes do not flood the user's own.

Tables that the user's cache holds already are linked into it, and so are not built again.
"""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

import tilery
from tilery.counting.storage import cache
from tilery.system.budget import byte_size

KEPT_BYTES = 3 * 2**29  # past this, a new drawing starts with an empty folder
MOST_BYTES = 4 * 2**30  # past this, a job ends
MEMORY = "4G"  # for one job, since a stroke of the mouse should not take over the machine

_users_cache: Path | None = None


def enter(folder: Path) -> None:
    """Make `folder` the cache of this process."""
    global _users_cache
    _users_cache = cache.folder().absolute()
    os.environ["TILERY_CACHE"] = str(folder)
    _link_tables()


def make_room() -> None:
    """Dropped work leaves checkpoints, which the cache's limit does not count. Clearing takes them too."""
    if _size() > KEPT_BYTES:
        with suppress(tilery.TileryError):
            tilery.clear_cache()  # which spares the work that is going on
    _link_tables()


def check_size() -> None:
    if _size() > MOST_BYTES:
        make_room()
        if _size() > MOST_BYTES:
            raise refusal("more")


def refusal(need: str) -> tilery.LimitError:
    return tilery.LimitError(
        f"the studio keeps within {byte_size(MOST_BYTES)} of disk, and this needs {need}"
    )


def _size() -> int:
    total = 0
    for folder, _, names in os.walk(cache.folder()):
        for name in names:
            with suppress(OSError):  # another worker may have deleted it
                total += Path(folder, name).lstat().st_size
    return total


def _link_tables() -> None:
    """Whatever the cache deletes or replaces is then the link, and never the user's table."""
    assert _users_cache is not None, "this process still uses the user's cache"
    with suppress(OSError):  # without links, as for most accounts on Windows, tables are built again
        for link in cache.folder().glob("*.table"):
            if not link.exists():
                link.unlink(missing_ok=True)
        for table in _users_cache.glob("*.table"):
            with suppress(FileExistsError):
                (cache.folder() / table.name).symlink_to(table)
