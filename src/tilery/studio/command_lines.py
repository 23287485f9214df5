"""The command that gives the same result as a call of the API. It stands alone, and needs no file."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping
from typing import Any


def command_line(name: str, *arguments: str, **options: Any) -> str:
    """`tilery NAME ARGUMENTS`, with a flag for each keyword."""
    return " ".join(["tilery", name, *map(_quoted, arguments), *_flags(options)])


def _flags(options: Mapping[str, Any]) -> list[str]:
    flags = []
    for name, value in options.items():
        flag = "-n" if name == "n" else f"--{name.replace('_', '-')}"
        if value is True:
            flags.append(flag)
        elif value not in (None, ""):
            flags += [flag, _quoted(",".join(value) if isinstance(value, list | tuple) else str(value))]
    return flags


def _quoted(word: str) -> str:
    """Double quotes mean the same in POSIX shells and on Windows, so they are used where they can be."""
    if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9/-]*|-", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
