"""One file for each item, named after a pattern such as `p-{n}.svg`, or `p-{n:03}.svg` for `p-001.svg`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from tilery.model.errors import LimitError
from tilery.system.paths import Destination

MAX_FILES = 20_000
_NUMBER = re.compile(r"\{n(?::0?([1-9])d?)?\}")

Item = TypeVar("Item")


def is_pattern(path: Destination | None) -> bool:
    return isinstance(path, str | os.PathLike) and bool(_NUMBER.search(Path(path).name))


def nth_file(path: Destination, number: int) -> Destination:
    """The file of the item with this number. What is no pattern stays as it is."""
    if not (isinstance(path, str | os.PathLike) and is_pattern(path)):
        return path
    return _numbered(Path(path), number)


def _numbered(pattern: Path, number: int) -> Path:
    return pattern.with_name(_NUMBER.sub(lambda mark: str(number).zfill(int(mark[1] or 0)), pattern.name))


def existing_files(path: Path) -> dict[int, Path]:
    """The files that a pattern can name and that are there already, by number. Any other path is file 1."""
    if not is_pattern(path):
        return {1: path}
    # Splitting leaves the width of each mark between the fixed parts.
    shape = re.compile("([0-9]{1,9})".join(map(re.escape, _NUMBER.split(path.name)[::2])), re.IGNORECASE)
    try:
        matches = [shape.fullmatch(entry.name) for entry in path.parent.iterdir()]
    except OSError:
        return {}
    numbers = {int(digits) for match in matches if match for digits in match.groups()}
    files = {number: _numbered(path, number) for number in sorted(numbers) if 1 <= number <= MAX_FILES}
    return {number: file for number, file in files.items() if os.path.lexists(file)}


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
