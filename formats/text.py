"""From the bytes of a file to plain text, and from an error to the place in the file that caused it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..model.errors import InputError, TileryError
from ..system.files import PathLike, name_of, read_bytes

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_WIDE_ASCII = re.compile(rb"(?:[\t-~]\0)+|(?:\0[\t-~])+")  # in UTF-16 with no byte order mark
# What word processors and web pages put in place of plain characters.
_PLAIN = {
    **dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\f\v\x85\u2028\u2029"), "\n"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\x1a"), ""),
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
}
# A title or an author keeps its own characters, in JSON and in the heading of a drawing.
_TITLE = re.compile(
    r'("(?:title|author)"\s*:\s*"(?:[^"\\\n]|\\.)*"|^.{1,1000}(?=: \d+x\d+ (?:diagonal |jigsaw,|fillomino,))'
    r"|, by .{1,1000}$)",
    re.M,
)


def decode(data: bytes | str, name: str = "the input") -> str:
    """`data` as text with plain spaces and line ends."""
    if isinstance(data, bytes):
        import chardet

        encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=2**21)["encoding"]
        if encoding is None and _WIDE_ASCII.fullmatch(data):  # too short for chardet's statistics
            encoding = "utf-16-le" if data[0] else "utf-16-be"
        if encoding is None:
            raise InputError(f"{name} is not a text file: save it as plain text in UTF-8")
        data = data.decode(
            encoding.replace("ascii", "utf-8"), errors="replace"
        )  # only its start was examined
    text = data.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii() or not re.search(f"[{''.join(map(chr, _PLAIN))}]", text):
        return text
    return "".join(part if n % 2 else part.translate(_PLAIN) for n, part in enumerate(_TITLE.split(text)))


def read_text(path: PathLike) -> str:
    """The text of a file, or of standard input for `-`."""
    return decode(read_bytes(path), name_of(path))


@contextmanager
def at(place: int | str | None) -> Iterator[None]:
    """Say where the errors of this block arise: on a line of this number, or in something of this name."""
    try:
        yield
    except TileryError as error:
        if place is None:
            raise
        raise type(error)(f"{'line ' * isinstance(place, int)}{place}: {error}") from None
