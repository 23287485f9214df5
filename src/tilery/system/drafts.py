"""The hidden file in which an output is written until it is complete.

A draft's name follows from the name of its output, so the next writer of that output finds what a killed one
has left without listing the folder. Writers that work at the same time take numbered slots. A slot belongs to
the process that holds its lock file, and the system releases the lock however the process ends.
"""

import itertools
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tilery.system.platforms import claimed

# Every writer cleans up this many slots. A later slot is cleaned up the next time that it is needed.
CLEARED_SLOTS = 8


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A free name beside `path` that no other writer touches. A file left under it is deleted."""
    stem = f".tilery-{zlib.crc32(os.fsencode(path.name.casefold())):08x}"
    for number in range(CLEARED_SLOTS):
        if (lock := path.with_name(f"{stem}-{number}.lock")).exists():
            with suppress(OSError), _slot(lock):  # another user's draft may be protected
                pass
    for number in itertools.count():
        with _slot(path.with_name(f"{stem}-{number}.lock")) as draft:
            if draft:
                yield draft
                return


@contextmanager
def _slot(lock: Path) -> Iterator[Path | None]:
    """The draft of this slot, which is deleted before and after the block; None if the slot is taken."""
    with claimed(lock) as ours:
        if not ours:
            yield None
            return
        draft = lock.with_suffix(".part")
        try:
            draft.unlink(missing_ok=True)
            yield draft
        finally:
            draft.unlink(missing_ok=True)
