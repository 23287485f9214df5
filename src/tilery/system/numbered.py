"""One file for each item, named after a pattern such as `p-{n}.svg`, or `p-{n:03}.svg` for `p-001.svg`."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from tilery.model.errors import LimitError

MAX_FILES = 20_000
_NUMBER = re.compile(r"\{n(?::0?([1-9])d?)?\}")

Item = TypeVar("Item")
Target = TypeVar("Target")  # a path, or an open file


def is_pattern(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and bool(_NUMBER.search(Path(path).name))


def nth_file(path: Target, number: int) -> Target | Path:
    """The file for the item with this number. A `path` that is not a pattern is returned unchanged."""
    if not (isinstance(path, str | os.PathLike) and is_pattern(path)):
        return path
    name = _NUMBER.sub(lambda mark: str(number).zfill(int(mark[1] or 0)), Path(path).name)
    return Path(path).with_name(name)


def existing_files(path: Path) -> dict[int, Path]:
    """The existing files that match a pattern, by number. A path that is not a pattern is file 1."""
    if not is_pattern(path):
        return {1: path}
    # Splitting leaves the width of each mark between the fixed parts.
    shape = re.compile("([0-9]{1,9})".join(map(re.escape, _NUMBER.split(path.name)[::2])), re.IGNORECASE)
    try:
        matches = [shape.fullmatch(entry.name) for entry in path.parent.iterdir()]
    except OSError:
        return {}
    numbers = {int(digits) for match in matches if match for digits in match.groups()}
    files = {number: nth_file(path, number) for number in sorted(numbers) if 1 <= number <= MAX_FILES}
    return {number: file for number, file in files.items() if os.path.lexists(file)}


def check_file_count(count: int) -> None:
    if count > MAX_FILES:
        raise LimitError(f"a name with {{n}} makes at most {MAX_FILES:,} files: write fewer, or use one file")


def each_file(items: Iterable[Item], path: Target) -> Iterator[tuple[Item, Target | Path]]:
    """Pair each item with its file. The files are numbered from 1."""
    for number, item in enumerate(items, 1):
        check_file_count(number)
        yield item, nth_file(path, number)
