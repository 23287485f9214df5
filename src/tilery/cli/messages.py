"""The library's messages, as the command words them."""

from __future__ import annotations

import re
import sys

from tilery.cli.process import discard


def with_flags(message: str) -> str:
    """`message` with each option that it names, such as `no_wall` in backquotes, as a flag: --no-wall."""
    message = re.sub(r"`labels='([a-z]+)'`", r"--label \1", message)
    message = re.sub(r"`([a-z_]+)=False`", r"`no_\1`", message)
    return re.sub(r"`([a-z]+(?:_[a-z]+)*)`", lambda name: "--" + name[1].replace("_", "-"), message)


def how_uniform(sweeps: int | None) -> str:
    """What may be said of approximate draws, given the length that the user has set for them, if any."""
    if sweeps is None:
        return "nearly uniform, with no claim to be exact"
    return "not checked to be near uniform, since `sweeps` sets the length of the chain"


def notice(text: str) -> None:
    """A line on stderr. If that cannot be written, the results are still worth having."""
    try:
        print(with_flags(text), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)
