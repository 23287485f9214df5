"""Files as people save them: reading text in any common encoding, and writing without leaving a stump."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import InputError, LimitError, TileryError
from .grids import Grid, split_grids

__all__ = ["Grid", "PathLike", "atomic_write", "decode", "read_bytes", "read_text", "split_grids"]

PathLike = str | os.PathLike[str]

MAX_FILE_BYTES = 256 * 2**20

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in place of plain characters. A closing Ctrl-Z comes from DOS.
_PLAIN = {
    **dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\r\f\v\x85\u2028\u2029"), "\n"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\x1a"), ""),
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
}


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


def decode(data: bytes, name: str = "the input") -> str:
    """`data` as text with plain spaces and line ends."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{name} is not a text file")
    return text.replace("\r\n", "\n").translate(_PLAIN)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each ASCII character.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) * 8 > min(len(data), 4096):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def read_text(path: PathLike) -> str:
    """The text of a file, or of standard input for `-`."""
    return decode(read_bytes(path), name_of(path))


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
