"""The workers' cache: a temporary folder of bounded size, so that strokes do not fill the user's own.

Tables that the user's cache holds already are linked into it, and so are not built again.
"""

import os
from contextlib import suppress
from pathlib import Path

import tilery

KEPT_BYTES = 3 * 2**29  # Past this size, the folder is emptied before a new drawing is counted.
MOST_BYTES = 4 * 2**30  # Past this size, a job is ended.
MEMORY = "4G"  # This limits each job, since a stroke of the mouse should not take over the machine.

_users_cache: Path | None = None


def enter(folder: Path) -> None:
    """Make `folder` the cache of this process."""
    global _users_cache
    _users_cache = tilery.cache_folder().absolute()
    os.environ["TILERY_CACHE"] = str(folder)
    _link_tables()


def make_room() -> None:
    """Empty a large folder. The cache's own limit would not count the checkpoints of dropped work."""
    if _size() > KEPT_BYTES:
        with suppress(tilery.TileryError):
            tilery.clear_cache()  # This keeps the files of work that is still running.
    _link_tables()


def check_size() -> None:
    if _size() > MOST_BYTES:
        make_room()
        if _size() > MOST_BYTES:
            raise refusal("more")


def refusal(need: str) -> tilery.LimitError:
    limit = tilery.byte_size(MOST_BYTES)
    return tilery.LimitError(f"the studio keeps within {limit} of disk, and this needs {need}")


def _size() -> int:
    total = 0
    for folder, _, names in os.walk(tilery.cache_folder()):
        for name in names:
            with suppress(OSError):  # Another worker may have deleted it.
                total += Path(folder, name).lstat().st_size
    return total


def _link_tables() -> None:
    """Link the user's tables into the folder. The cache then deletes or replaces only the links."""
    assert _users_cache is not None, "this process still uses the user's cache"
    with suppress(OSError):  # Where links are not allowed, as often on Windows, tables are built again.
        for link in tilery.cache_folder().glob("*.table"):
            if not link.exists():
                link.unlink(missing_ok=True)
        for table in _users_cache.glob("*.table"):
            with suppress(FileExistsError):
                (tilery.cache_folder() / table.name).symlink_to(table)
