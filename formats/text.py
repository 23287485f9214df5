"""Files as people save them: reading text in any common encoding, and writing without leaving a stump."""

from __future__ import annotations

import codecs

from ..model.errors import InputError
from ..system.files import PathLike, name_of, read_bytes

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
