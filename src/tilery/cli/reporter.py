"""How a command shows the library's notices and progress."""

import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

import tilery
from tilery.cli.process import notice

if TYPE_CHECKING:
    from rich.progress import Progress

PROGRESS_DELAY = 0.5  # seconds of work before a bar is worth loading and showing


class PrintingReporter(tilery.Reporter):
    """Prints notices on stderr, and one progress bar there if it is a terminal."""

    def __init__(self, quiet: bool = False) -> None:
        self._quiet, self._shown_from = quiet, time.monotonic() + PROGRESS_DELAY
        self._bar: Progress | None = None

    def notice(self, text: str) -> None:
        if not self._quiet:
            self.alert(text)

    def alert(self, text: str) -> None:
        self.close()
        notice(text)

    def ignored(self, text: str) -> None:
        self.alert(f"warning: {text}")

    def progress(self, label: str, done: int, total: int) -> None:
        if done >= total:
            self.close()
        elif not self._quiet and time.monotonic() >= self._shown_from and sys.stderr.isatty():
            self._bar = self._bar or _new_bar()
            self._bar.update(self._bar.task_ids[0], description=label, completed=done / total)
            self._bar.start()

    def write(self, data: bytes) -> None:
        """Write results on standard output, where that is a terminal too."""
        self.close()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    def writelines(self, parts: Iterable[bytes]) -> None:
        for part in parts:
            self.write(part)

    def close(self) -> None:
        """Take the bar off the screen, so that other output does not run into it."""
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    label = TextColumn("{task.description}", markup=False)
    columns, console = (label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()), Console(stderr=True)
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False)
    bar.add_task("", total=1)
    return bar
