"""The entry point: finds the command, runs it, and turns every way of ending into an exit status."""

from __future__ import annotations

import gc
import importlib
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import click

from tilery.cli.messages import notice
from tilery.cli.process import discard, open_closed_streams, stopped_by_signals
from tilery.cli.repeats import repeat_notices
from tilery.model.errors import InputError, TileryError
from tilery.system.inputs import protecting_inputs
from tilery.system.platforms import is_closed_pipe, use_plain_streams

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Each is `command` in its module under `commands/`. Modules load only when used, which keeps start-up short.
COMMANDS = {
    "count": "Count the tilings of a board.",
    "table": "Count the tilings of many boards.",
    "sample": "Draw uniform random tilings.",
    "enumerate": "List tilings in rank order.",
    "unrank": "Show the tilings at given ranks.",
    "rank": "Find the rank of each tiling in a file.",
    "recurrence": "Show the slice states and steps of a width.",
    "heatmap": "Show each edge's exact chance of being a wall.",
    "render": "Draw the tilings or puzzles in a file.",
    "jigsaw": "Make jigsaw sudoku.",
    "fillomino": "Make Fillomino puzzles.",
    "solve": "Solve and grade puzzles.",
    "convert": "Rewrite puzzles in another format.",
    "book": "Make a whole book of puzzles for a printer.",
    "studio": "Draw, count and play in the browser.",
    "cache": "List or clear the stored tables.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise click.UsageError(
                f"there is no command {cmd_name!r}; choose from {', '.join(COMMANDS)}", ctx
            )
        command: click.Command = importlib.import_module(f".commands.{cmd_name}", __package__).command
        if ctx.resilient_parsing:  # which is how click reads a line that the shell wants completed
            from tilery.cli.completion import for_completion

            return for_completion(command)
        return command

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Offer the commands without loading them, as click would for the sake of their help."""
        from click.shell_completion import CompletionItem

        names = [name for name in COMMANDS if name.startswith(incomplete)]
        options = click.Command.shell_complete(self, ctx, incomplete)
        return [CompletionItem(name, help=COMMANDS[name]) for name in names] + options

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            for text in repeat_notices(command, rest):
                notice(text)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _quiet_endings(ctx):  # --help prints from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with _quiet_endings(ctx), protecting_inputs():
            super().invoke(ctx)
            sys.stdout.flush()


@contextmanager
def _quiet_endings(ctx: click.Context) -> Iterator[None]:
    """Left to itself, click would report a closed pipe and Ctrl-C with a status of its own."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard(sys.stdout)
        ctx.exit(0)
    except KeyboardInterrupt:
        ctx.exit(128 + signal.SIGINT)


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="tilery", prog_name="tilery")
def tilery() -> None:
    """Count, rank and draw exactly uniform polyomino tilings, and make puzzles of them.

    \b
    tilery count 6x6 --size 6
    tilery sample 9x9 --size 9 -o layout.png
    """


def _fail(message: str, status: int) -> int:
    notice(f"tilery: {message}")
    return status


def run(args: Sequence[str] | None = None) -> int:
    """Run one command line and return its exit status."""
    try:
        # On Windows, click would expand wildcards and variables even in a quoted title or drawing.
        status = tilery.main(args, prog_name="tilery", standalone_mode=False, windows_expand_args=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.UsageError as error:
        hint = f"\nTry '{error.ctx.command_path} --help'." if error.ctx else ""
        return _fail(" ".join(error.format_message().split()) + hint, 2)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        return 128 + signal.SIGINT
    except TileryError as error:
        return _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except MemoryError:
        return _fail("out of memory", 1)
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:
            discard(sys.stdout)
        return _fail(f"{error.filename or 'cannot write the output'}: {error.strerror or error}", 1)
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    sys.set_int_max_str_digits(0)
    # No command does linear algebra, and starting its threads takes a good part of NumPy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # imports make many objects and no garbage, so searching it often is wasted
    open_closed_streams()
    use_plain_streams()
    with stopped_by_signals():
        status = run()
    gc.freeze()  # Python's last search for cycles would add a tenth to a short command
    sys.exit(status)
