"""Reading a file's bytes, and writing a file whole or not at all."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..model.errors import InputError, LimitError, TileryError

PathLike = str | os.PathLike[str]
MAX_FILE_BYTES = 256 * 2**20


def name_of(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: PathLike) -> bytes:
    """The contents of a file, or of standard input for `-`."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                too_long = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
                data = b"" if too_long else file.read(MAX_FILE_BYTES + 1)
            if too_long:
                raise _too_long(path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name_of(path)}: {_reason(error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise _too_long(path)
    return data


def _too_long(path: PathLike) -> LimitError:
    return LimitError(f"{name_of(path)} is past the limit of {MAX_FILE_BYTES >> 20} MB for an input file")


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once the block has ended well."""
    given = Path(path)
    try:
        if given.is_dir():
            raise InputError(f"cannot write {given}: it is a folder")
        if given.exists() and not given.is_file():  # a device or a pipe must not be replaced
            with given.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(given))
        if not target.parent.is_dir():
            raise InputError(f"cannot write {given}: there is no folder {given.parent}")
        draft = target.with_name(f".tilery-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                yield file
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TileryError(f"cannot write {given}: {_reason(error)}") from None
