"""The library's messages, as the command words them."""

from __future__ import annotations

import re


def with_flags(message: str) -> str:
    """`message` with each option that it names, such as `no_wall` in backquotes, as a flag: --no-wall."""
    return re.sub(r"`([a-z]+(?:_[a-z]+)*)`", lambda name: "--" + name[1].replace("_", "-"), message)
