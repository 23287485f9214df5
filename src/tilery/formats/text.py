"""From the bytes of a file to plain text, and from an error to the place in the file that caused it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from tilery.model.errors import InputError, TileryError
from tilery.system.files import PathLike, name_of, read_bytes

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
_QUOTED = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)')


def decode(data: bytes | str, name: str = "the input") -> str:
    """`data` as text in which every line ends in a line feed."""
    if isinstance(data, bytes):
        from charset_normalizer import from_bytes

        # The library can also judge whether the result looks like a language, which a grid never does. Given
        # a sample of one character, it simply takes the first encoding in which all of the bytes are valid.
        match = from_bytes(
            data, cp_isolation=ENCODINGS, preemptive_behaviour=False, steps=1, chunk_size=1, threshold=100
        ).best()
        # No real text has a zero byte, or the byte order mark of UTF-8 read as Windows-1252.
        if match is None or "\0" in (data := str(match)) or data.startswith("ï»¿"):
            raise InputError(f"{name} is not a text file, or is damaged: save it as plain text in UTF-8")
    # A program that writes CR LF to a text file on Windows leaves CR CR LF.
    return re.sub(r"\r\r?\n|\r", "\n", data).removeprefix("\ufeff")


def plain(text: str) -> str:
    """`text` with plain characters in place of no-break spaces, full-width digits and the like."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_INVISIBLE))


def plain_outside_quotes(text: str) -> str:
    """`text` made `plain` except between double quotes, so that a title in JSON keeps its characters."""
    if text.isascii():
        return text
    return "".join(part if index % 2 else plain(part) for index, part in enumerate(_QUOTED.split(text)))


def read_text(path: PathLike) -> str:
    """The text of a file, or of standard input for `-`."""
    return decode(read_bytes(path), name_of(path))


@contextmanager
def at(place: int | str | None) -> Iterator[None]:
    """Start the message of any error in this block with its place: a line number, or a name."""
    try:
        yield
    except TileryError as error:
        if place is None:
            raise
        raise type(error)(f"{'line ' * isinstance(place, int)}{place}: {error}") from None
