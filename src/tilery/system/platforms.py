"""What Tilery does differently on Linux, macOS and Windows. No other file asks which system it is on."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

    from filelock import BaseFileLock

Result = TypeVar("Result")

# The signals that ask a process to stop, and the one that is free to serve as a timer. Windows sends SIGBREAK
# for Ctrl-Break, and never sends SIGTERM.
if sys.platform == "win32":
    STOP_SIGNALS, _TIMER = (signal.SIGINT, signal.SIGBREAK), signal.SIGTERM
else:
    STOP_SIGNALS, _TIMER = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP), signal.SIGALRM

WAKE_SECONDS = 0.05
_SHARING_VIOLATION = 32  # the number of a Windows error


# Cores and memory


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def address_room() -> int | None:
    """The bytes that are left under `ulimit -v`, if that is set. Only Linux enforces it."""
    if sys.platform == "linux":
        import psutil

        process = psutil.Process()
        if (most := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            return int(most - process.memory_info().vms)
    return None


# Files


def is_appending(file: io.BufferedWriter | io.BufferedRandom) -> bool:
    """Whether every write goes to the end of the file. A shell on Windows only moves there once for `>>`."""
    if sys.platform == "win32":
        return "a" in file.mode
    import fcntl

    return bool(fcntl.fcntl(file, fcntl.F_GETFL) & os.O_APPEND)


def is_pinned(path: Path) -> bool:
    """Whether a file can be neither deleted nor replaced, because some program has it open or mapped.

    That happens only on Windows, where a rename to the same name asks for the same right and changes nothing.
    """
    if sys.platform == "win32":
        try:
            path.rename(path)
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
    return False


def try_lock(file: BinaryIO, alone: bool) -> bool:
    """Lock a file until it and its memory maps are closed, unless another lock is in the way.

    The lock stops a file in use from being deleted. Windows needs none, as it never deletes an open file.
    """
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except OSError:
            return False
    return True


@contextmanager
def claimed(path: Path) -> Iterator[bool]:
    """Try to take the lock file `path`, and yield whether that worked. An abandoned one is taken over.

    The file lasts as long as the block. Windows needs no lock on it, because it deletes no open file.
    """
    with suppress(OSError):
        _delete_abandoned(path)
    file = None
    with suppress(FileExistsError):
        file = path.open("xb")
    if file is None:
        yield False
    elif sys.platform == "win32":
        try:
            yield True
        finally:
            file.close()
            with suppress(OSError):  # another process may have taken it over already
                path.unlink()
    else:
        import fcntl

        with file:
            with suppress(OSError):  # where a file system has no locks, no file is ever taken over
                fcntl.flock(file, fcntl.LOCK_EX)
            # Before it was locked, another process may have deleted it as abandoned.
            ours = _has_name(file, path)
            try:
                yield ours
            finally:
                if ours:
                    path.unlink(missing_ok=True)


def _delete_abandoned(path: Path) -> None:
    if sys.platform == "win32":
        path.unlink()
    else:
        with path.open("r+b") as file:  # NFS gives an exclusive lock only to a writer
            if try_lock(file, alone=True) and _has_name(file, path):
                path.unlink()


def _has_name(file: BinaryIO, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.lstat())
    except FileNotFoundError:
        return False


def delete_lock_file(lock: BaseFileLock) -> None:
    """Delete the file of a lock that the caller holds and has finished with."""
    if sys.platform == "win32":
        lock.release()
        with suppress(FileNotFoundError, PermissionError):  # the latter if another process has just taken it
            Path(lock.lock_file).unlink()
    else:
        Path(lock.lock_file).unlink(missing_ok=True)


# The standard streams


def use_plain_streams() -> None:
    """Print UTF-8 with bare line feeds, so that a command gives the same bytes on any system and locale.

    On Windows a pipe or a file would otherwise get a code page that has no box characters.
    """
    for stream in (sys.stdout, sys.stderr) if sys.platform == "win32" else (sys.stdout,):
        if isinstance(stream, io.TextIOWrapper):
            errors = "strict" if stream is sys.stdout else stream.errors
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone. Windows calls that an invalid argument."""
    return isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    )


# Signals


def start_timer(action: Callable[[], None], seconds: float) -> None:
    """Interrupt the main thread with `action` every so many seconds, until `stop_timer`."""
    signal.signal(_TIMER, lambda *_: action())
    if sys.platform == "win32":
        import _thread
        import time

        def tick() -> None:
            while signal.getsignal(_TIMER) != signal.SIG_IGN:
                time.sleep(seconds)
                _thread.interrupt_main(_TIMER)

        _thread.start_new_thread(tick, ())  # unlike a Thread, this takes no lock that the caller may be in
    else:
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)


def stop_timer() -> None:
    signal.signal(_TIMER, signal.SIG_IGN)


def as_finished(futures: Collection[Future[Result]]) -> Iterator[Result]:
    """Yield the results as they finish. The waits are short, because on Windows Ctrl-C cannot end one."""
    from queue import Empty, SimpleQueue

    finished: SimpleQueue[Future[Result]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(finished.put)
    waiting = len(futures)
    while waiting:
        try:
            future = finished.get(timeout=WAKE_SECONDS)
        except Empty:
            continue
        waiting -= 1
        yield future.result()
