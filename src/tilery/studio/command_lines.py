"""The command line that gives the same result as a call of the API, without needing any file."""

import re
import shlex
from typing import Any

import numpy as np

import tilery


def command_line(name: str, declared: dict[str, tilery.Option], /, *arguments: Any, **options: Any) -> str:
    """`tilery NAME ARGUMENTS`, followed by the `options` as they are `declared`. A tiling is piped in."""
    words = ["tilery", name, *map(_quoted, arguments)]
    for key, value in options.items():
        if isinstance(value, tilery.Tiling):
            words, value = ["echo", value.line, "|", *words], "-"
        words += declared[key].flags_for(key)[:1]
        words += [] if value is True else [_quoted(value)]
    return " ".join(words)


def _quoted(value: Any) -> str:
    """A value as one word. Double quotes are preferred, since they work in POSIX shells and on Windows."""
    if isinstance(value, np.ndarray):  # It is the mask of a board.
        rows = ("".join(row) for row in np.where(value, "#", "."))
        value = "{}x{}".format(*value.shape) if value.all() else "/".join(rows)
    word = ",".join(value) if isinstance(value, list | tuple) else str(value)
    if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9/-]*|-", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
