"""Reading files within a size limit, and writing them atomically: whole or not at all."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from tilery.model.errors import InputError, LimitError, TileryError
from tilery.system.drafts import draft_of
from tilery.system.inputs import note_input, note_output
from tilery.system.numbered import check_file_count, existing_files, is_pattern
from tilery.system.platforms import is_appending, is_closed_pipe, is_pinned

PathLike = str | os.PathLike[str]
Destination = PathLike | BinaryIO  # a path, or a file that is open for writing bytes

MAX_FILE_BYTES = 256 * 2**20
READ_BYTES = 2**18
MAX_LINKS = 40  # symbolic links in a row, as in Linux


def name_of(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: PathLike) -> bytes:
    """The contents of a file, or of standard input for `-`."""
    if path != "-":
        note_input(path)
    elif not sys.stdin:
        return b""
    else:
        with suppress(io.UnsupportedOperation):  # a program may have replaced it with a stream in memory
            note_input(sys.stdin.fileno())
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            size = 0 if path == "-" else os.fstat(file.fileno()).st_size
            data = _read_to_limit(file) if size <= MAX_FILE_BYTES else b""
    except (OSError, ValueError) as error:
        # For a folder, Windows would say that permission is denied.
        reason = "is a directory" if path != "-" and os.path.isdir(path) else _reason(error)  # noqa: PTH112
        raise InputError(f"cannot read {name_of(path)}: {reason}") from None
    if max(size, len(data)) > MAX_FILE_BYTES:
        raise LimitError(f"{name_of(path)} is past the limit of {MAX_FILE_BYTES >> 20} MB for an input file")
    return data


def _read_to_limit(file: BinaryIO) -> bytes:
    """Read in chunks up to the end or just past the limit. Windows would allocate one large read in full."""
    data = io.BytesIO()
    while data.tell() <= MAX_FILE_BYTES and (chunk := file.read(READ_BYTES)):
        data.write(chunk)
        if len(chunk) < READ_BYTES:  # the end of the file; another read would make a terminal wait again
            break
    return data.getvalue()


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def suffix_of(target: Destination) -> str:
    """The extension of a path, or of an open file's name, in lower case; "" if there is none."""
    name = target if isinstance(target, str | os.PathLike) else getattr(target, "name", "")
    return Path(name).suffix.lower() if isinstance(name, str | os.PathLike) else ""


def check_writable(target: Destination, count: int = 0) -> None:
    """Refuse a destination that cannot be written, before any work is done. It will get `count` items."""
    if isinstance(target, io.TextIOBase):
        raise InputError("cannot save in a file that is open for text: open it with 'wb', or use BytesIO")
    if not isinstance(target, str | os.PathLike):
        if not hasattr(target, "write"):
            raise InputError(f"cannot save in {target!r:.40}: give a path, or a file that is open for bytes")
        return
    path = Path(target)
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if not is_replaced(path):
            return
        note_output(path)
        folder = Path(os.path.realpath(path)).parent
        if not folder.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        # Renaming a draft over a file needs no right to write that file, so the system would not refuse it.
        if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise TileryError(f"cannot write {path}: it is read-only")
        if not os.access(folder, os.W_OK):
            raise TileryError(f"cannot write {path}: its folder is read-only")
        if is_pinned(path):
            raise TileryError(f"cannot write {path}: it is open in another program")
    except OSError as error:
        raise TileryError(f"cannot write {path}: {_reason(error)}") from None
    if count and is_pattern(path):
        check_file_count(count)
        for number, file in existing_files(path).items():
            if number <= count:
                check_writable(file)


def is_replaced(path: Path) -> bool:
    """Whether writing replaces the file. Devices, pipes and names like /dev/stdout are written in place."""
    return _descriptor(path) is None and (path.is_file() or not path.exists())


def _descriptor(path: Path) -> int | None:
    """The open descriptor that `path` stands for, as /dev/stdout and /dev/fd/1 stand for 1."""
    for _ in range(MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def can_rewrite(file: BinaryIO) -> bool:
    """Whether bytes that were written can be changed. In a file opened by `>>`, all writes go to the end."""
    if isinstance(file, io.BytesIO):
        return True
    return (
        isinstance(file, io.BufferedWriter | io.BufferedRandom) and file.seekable() and not is_appending(file)
    )


@contextmanager
def atomic_write(target: Destination) -> Iterator[BinaryIO]:
    """A binary file that replaces `target` only if the block ends without an error.

    A file that is already open is written from its current position, and is left open.
    """
    check_writable(target)
    if not isinstance(target, str | os.PathLike):
        yield target
        return
    given = Path(target)
    try:
        if not is_replaced(given):
            # Reopening /dev/stdout would truncate a file that the shell has opened for appending.
            number = _descriptor(given)
            with given.open("wb") if number is None else os.fdopen(os.dup(number), "wb") as file:
                yield file
            return
        path = Path(os.path.realpath(given))
        with draft_of(path) as draft:
            with draft.open("xb") as file:
                yield file
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
    except OSError as error:
        if isinstance(error, BrokenPipeError) or is_closed_pipe(error) and not is_replaced(given):
            raise
        raise TileryError(f"cannot write {given}: {_reason(error)}") from None
