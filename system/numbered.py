"""One file for each item, named after a pattern such as `p-{n}.svg`, or `p-{n:03}.svg` for `p-001.svg`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from ..model.errors import LimitError
from .files import Destination

MAX_FILES = 20_000
_NUMBER = re.compile(r"\{n(?::0?([1-9])d?)?\}")

Item = TypeVar("Item")


def is_pattern(path: Destination | None) -> bool:
    return isinstance(path, str | os.PathLike) and bool(_NUMBER.search(Path(path).name))


def nth_file(path: Destination, number: int) -> Destination:
    """The file of the item with this number. What is no pattern stays as it is."""
    if not (isinstance(path, str | os.PathLike) and is_pattern(path)):
        return path
    return Path(path).with_name(
        _NUMBER.sub(lambda mark: str(number).zfill(int(mark[1] or 0)), Path(path).name)
    )


def check_file_count(count: int) -> None:
    if count > MAX_FILES:
        raise LimitError(
            f"a name with {{n}} makes at most {MAX_FILES:,} files: write fewer, or one file of all"
        )


def each_file(items: Iterable[Item], path: Destination) -> Iterator[tuple[Item, Destination]]:
    """Each item with its file, from 1."""
    for number, item in enumerate(items, 1):
        check_file_count(number)
        yield item, nth_file(path, number)
