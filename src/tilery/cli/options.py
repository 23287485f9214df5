"""Options that several commands share. Each decorator hands the command a ready value."""

from __future__ import annotations

import functools
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_type_hints

import click

from tilery.api.options import Flag, RuleOptions, make_question
from tilery.cli.messages import notice as notice
from tilery.formats.boards import parse_board
from tilery.system.resources import Reporter, make_resources

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

PROGRESS_DELAY = 0.5  # seconds of work before a bar is worth loading and showing


def stacked(command: Command, *decorators: Decorator) -> Command:
    """`command` under `decorators`, as if they were written above it in this order."""
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


class PrintingReporter(Reporter):
    """Notices on stderr, and one progress bar there if it is a terminal."""

    def __init__(self) -> None:
        self._shown_from = time.monotonic() + PROGRESS_DELAY
        self._bar: Progress | None = None
        self._task: TaskID | None = None
        self._label: str | None = None

    def notice(self, text: str) -> None:
        self.close()
        notice(text)

    def progress(self, label: str, done: int, total: int) -> None:
        if done >= total:
            self.close()
        elif sys.stderr.isatty() and time.monotonic() >= self._shown_from:
            self._show(label, done / total)

    def _show(self, label: str, share: float) -> None:
        if self._bar is None or self._task is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

            columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
            self._bar = Progress(
                *columns,
                TimeElapsedColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._task = self._bar.add_task(label, total=1)
            self._bar.start()
        self._bar.update(self._task, description=label, completed=share)

    def close(self) -> None:
        """Take the bar off the screen, so that other output does not run into it."""
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


def close_progress() -> None:
    """Take down the running command's progress bar, if it has one."""
    context = click.get_current_context(silent=True)
    if context and (reporter := context.meta.get("tilery.reporter")):
        reporter.close()


def board_argument(command: Command) -> Command:
    """BOARD, as `board: Board`."""
    return click.argument("board", callback=lambda _context, _parameter, text: parse_board(text))(command)


def question_options(declared: type) -> Decorator:
    """A flag for each of the `declared` options, which the command gets as `question: Question`."""
    flags: dict[str, Flag] = {
        name: hint.__metadata__[0] for name, hint in get_type_hints(declared, include_extras=True).items()
    }

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_question(**given: Any) -> Any:
            options: Any = {name: given.pop(name) for name in flags}
            return command(
                question=make_question(options, Reporter().notice if given.get("quiet") else notice), **given
            )

        return stacked(with_question, *(_option(name, flag) for name, flag in flags.items()))

    return decorate


def _option(name: str, flag: Flag) -> Decorator:
    return click.option(
        f"--{name.replace('_', '-')}",
        metavar=flag.value,
        is_flag=None if flag.value else True,  # to click, False would make the value optional
        multiple=flag.repeats,
        help=flag.help,
    )


rule_options = question_options(RuleOptions)


def work_options(command: Command) -> Command:
    """What the work may use, as `resources: Resources`."""

    @functools.wraps(command)
    def with_resources(
        threads: int | None, memory: str | None, no_cache: bool, quiet: bool, **given: Any
    ) -> Any:
        reporter = None if quiet else PrintingReporter()
        click.get_current_context().meta["tilery.reporter"] = reporter
        resources = make_resources(threads=threads, memory=memory, cache=not no_cache, reporter=reporter)
        try:
            return command(resources=resources, **given)
        finally:
            close_progress()

    return stacked(
        with_resources,
        click.option("--threads", type=int, metavar="N", help="Threads to use.  [default: all cores]"),
        click.option(
            "--memory", metavar="SIZE", help="Most memory to use, such as 8G.  [default: most of it]"
        ),
        click.option("--no-cache", is_flag=True, help="Neither read nor store tables."),
        click.option("--quiet", "-q", is_flag=True, help="No progress bars or notices."),
    )


def seed_option(command: Command) -> Command:
    """`seed: int | None`. A command that picks its own calls `report_seed`."""
    help_text = "The same seed gives the same result.  [default: a new one, reported on stderr]"
    return click.option("--seed", type=click.IntRange(min=0), metavar="S", help=help_text)(command)


def report_seed(seed: int) -> None:
    """Even --quiet lets this through: without the seed, the result cannot be had again."""
    notice(f"seed: {seed}")


def approximate_options(command: Command) -> Command:
    """`approximate: bool` and `sweeps: int | None`."""
    return stacked(
        command,
        click.option(
            "--approximate", is_flag=True, help="Draw from a Markov chain: nearly uniform, or refused."
        ),
        click.option(
            "--sweeps",
            type=click.IntRange(min=1),
            metavar="N",
            help="Length of each run of the chain.  [default: enough to be nearly uniform]",
        ),
    )
