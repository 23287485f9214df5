"""The command as a process: its standard streams, and the signals that stop it."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TextIO

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")
INSIST_SECONDS = 0.01


class Stopped(SystemExit):
    """A signal ends the command. On the way out, every unfinished file is removed."""


def open_closed_streams() -> None:
    """Let a stream that the shell has closed, as by `>&-`, lead nowhere.

    Otherwise the next file to be opened would get its descriptor, and with it whatever is printed.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # in this order, each gets its own descriptor back
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, errors="replace"))


def discard(stream: TextIO) -> None:
    """Keep an unwritable stream from failing again, as it would at Python's last flush."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def stopped_by_signals() -> Iterator[None]:
    """Within this block, each of STOP_SIGNALS raises Stopped, unless the process was told to ignore it."""
    for name in STOP_SIGNALS:
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, signal.SIG_IGN)


def _stop(number: int, frame: FrameType | None) -> None:
    # An exception can get lost: Python drops one that is raised in a finaliser, and some libraries catch
    # every kind while they are imported. So a timer raises it again whenever it is not on its way out.
    def insist(_number: int, _frame: FrameType | None) -> None:
        error = sys.exception()
        while error is not None and not isinstance(error, Stopped):
            error = error.__context__
        if error is None:
            raise Stopped(128 + number)

    if sys.platform != "win32":
        sys.unraisablehook = lambda _lost: None
        signal.signal(signal.SIGALRM, insist)
        signal.setitimer(signal.ITIMER_REAL, INSIST_SECONDS, INSIST_SECONDS)
    raise Stopped(128 + number)
