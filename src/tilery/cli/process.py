"""The command as a process: its standard streams, and the signals that stop it."""

import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TextIO

from tilery.system.platforms import STOP_SIGNALS, start_timer, stop_timer

INSIST_SECONDS = 0.01


class Stopped(SystemExit):
    """A signal ends the command. On the way out, every unfinished file is removed."""


def open_closed_streams() -> None:
    """Let a stream that the shell has closed, as by `>&-`, lead nowhere.

    Otherwise the next file to be opened would get its descriptor, and with it whatever is printed.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # In this order, each gets its own descriptor back.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, errors="replace"))


def discard(stream: TextIO) -> None:
    """Keep an unwritable stream from failing again, as it would at Python's last flush."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def with_flags(message: str) -> str:
    """`message` with each option that it names, such as `no_wall` in backquotes, as a flag: --no-wall."""
    message = re.sub(r"`(n|count)`", "-n", message).replace("`find`", "the command find")
    message = re.sub(r"`labels='([a-z]+)'`", r"--label \1", message)
    message = re.sub(r"`([a-z_]+)=False`", r"`no_\1`", message)
    return re.sub(r"`([a-z]+(?:_[a-z]+)*)`", lambda name: "--" + name[1].replace("_", "-"), message)


def notice(text: str) -> None:
    """Print a line on stderr. If that cannot be written, the results are still worth having."""
    try:
        print(with_flags(text), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


@contextmanager
def stopped_by_signals() -> Iterator[None]:
    """Within this block, each of STOP_SIGNALS raises Stopped, unless the process was told to ignore it."""
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        yield
    finally:
        stop_timer()


def _stop(number: int, frame: FrameType | None) -> None:
    # An exception can get lost: Python drops one that is raised in a finaliser, and some libraries catch
    # every kind while they are imported. So a timer raises it again whenever it is not on its way out.
    def insist() -> None:
        error = sys.exception()
        while error is not None and not isinstance(error, Stopped):
            error = error.__context__
        if error is None:
            raise Stopped(128 + number)

    sys.unraisablehook = lambda _lost: None
    start_timer(insist, INSIST_SECONDS)
    raise Stopped(128 + number)
