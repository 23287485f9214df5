"""The folder in which long work keeps its files. In the cache, they outlive the process as a checkpoint."""

from __future__ import annotations

import shutil
import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from tilery.counting.storage import cache
from tilery.model.errors import LimitError
from tilery.system.budget import byte_size
from tilery.system.resources import Resources

_FINISHED = (".parcels", ".total")  # the files of finished tasks and phases


class Workspace:
    """The files of one piece of work. `key` identifies the work, and messages call it `task`.

    The folder is made when it is first asked for, and is locked until the `with` block ends. It is deleted
    then, unless it is in the cache and the work was cut short with something done.
    """

    def __init__(self, key: str, description: str, task: str, resources: Resources) -> None:
        self.key, self.description = key, f"checkpoint of {description}"
        self._task, self._resources = task, resources
        self._held = ExitStack()

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self._held:
            if "folder" not in vars(self) and not vars(self).get("in_cache"):
                return
            # An overflow would only come again, so there is nothing to resume.
            cut_short = error is not None and not isinstance(error, OverflowError)
            if not (cut_short and self.in_cache and self.has_checkpoint()):
                shutil.rmtree(self.folder, ignore_errors=True)
        if isinstance(error, OSError):
            raise LimitError(
                f"{self._task} cannot go on in {self.folder.parent}: {error.strerror}.{self._advice()}"
            ) from None

    @cached_property
    def in_cache(self) -> bool:
        """Whether the folder is in the cache. Asking waits for any other process that is doing this work."""
        if not self._resources.cache:
            return False
        folder = cache.path_of(self.key, "checkpoint")
        try:
            self._held.enter_context(cache.locked(folder, self._resources))
            folder.mkdir(exist_ok=True)
        except OSError as error:
            self._resources.reporter.notice(
                f"The work is not kept: cannot write to {folder.parent} ({error.strerror})."
            )
            return False
        return True

    @cached_property
    def folder(self) -> Path:
        return (
            cache.path_of(self.key, "checkpoint")
            if self.in_cache
            else Path(tempfile.mkdtemp(prefix="tilery-"))
        )

    def has_checkpoint(self) -> bool:
        """Whether the cache holds part of this work. It takes no lock, and makes no folder."""
        try:
            files = cache.path_of(self.key, "checkpoint").iterdir() if self._resources.cache else ()
            return any(path.suffix in _FINISHED for path in files)
        except OSError:
            return False

    def room(self) -> int:
        """The bytes that the work's files may take in all."""
        return shutil.disk_usage(self.folder).free + sum(
            path.stat().st_size for path in self.folder.iterdir()
        )

    def require(self, need: int) -> None:
        if (room := self.room()) < need:
            raise LimitError(
                f"{self._task} needs about {byte_size(need)} of disk, "
                f"but {self.folder.parent} has {byte_size(room)} free.{self._advice()}"
            )

    def clear(self) -> None:
        for path in self.folder.iterdir():
            path.unlink()

    def _advice(self) -> str:
        return " The checkpoint is kept: make room and run the same command again." * self.has_checkpoint()
