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

import tilery
from tilery.cli.process import discard, notice, open_closed_streams, stopped_by_signals
from tilery.system.platforms import is_closed_pipe, use_plain_streams

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# The module in this folder that defines each command, and its summary. A module is loaded only when it is
# needed, which keeps start-up short. Each kind of puzzle has a command as well.
_COMMANDS = {
    "count": ("counting", "Count the tilings of a board."),
    "table": ("strips", "Count the tilings of many boards."),
    "sample": ("tilings", "Draw uniform random tilings."),
    "find": ("tilings", "Search for a tiling where no table fits."),
    "enumerate": ("tilings", "List tilings in rank order."),
    "unrank": ("tilings", "Show the tilings at given ranks."),
    "rank": ("tilings", "Find the rank of each tiling in a file."),
    "recurrence": ("strips", "Show the slice states and steps of a width."),
    "heatmap": ("counting", "Show each edge's exact chance of being a wall."),
    "render": ("files", "Draw the tilings or puzzles in a file."),
    "solve": ("files", "Solve and grade puzzles."),
    "convert": ("files", "Rewrite puzzles in another format."),
    "book": ("book", "Make a whole book of puzzles for a printer."),
    "studio": ("studio", "Draw, count and play in the browser."),
    "cache": ("cache", "List or clear the stored tables."),
}


def summaries() -> dict[str, str]:
    """The summary of each command, in the order of the help."""
    own = [(name, summary) for name, (_, summary) in _COMMANDS.items()]
    place = list(_COMMANDS).index("solve")
    return dict([*own[:place], *tilery.puzzle_kinds().items(), *own[place:]])


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(summaries())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            module = importlib.import_module(f"tilery.cli.{_COMMANDS[cmd_name][0]}")
            command: click.Command = getattr(module, f"{cmd_name}_command")
            return command
        if cmd_name in tilery.puzzle_kinds():
            from tilery.cli.makers import maker_command

            return maker_command(cmd_name)
        if ctx.resilient_parsing:  # This is how click reads a line that the shell wants completed.
            return None
        raise click.UsageError(f"there is no command {cmd_name!r}; choose from {', '.join(summaries())}", ctx)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Offer the commands without loading them, as click would for the sake of their help."""
        from click.shell_completion import CompletionItem

        names = [name for name in summaries() if name.startswith(incomplete)]
        items = [CompletionItem(name, help=summaries()[name]) for name in names]
        return items + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(summaries().items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _quiet_endings(ctx):  # --help prints from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with _quiet_endings(ctx):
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
def group() -> None:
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
    most_digits = sys.get_int_max_str_digits()
    try:
        sys.set_int_max_str_digits(0)  # Counts and ranks may have any length.
        # On Windows, click would expand wildcards and variables even in a quoted title or drawing.
        status = group.main(args, prog_name="tilery", standalone_mode=False, windows_expand_args=False)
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
    except tilery.TileryError as error:
        return _fail(str(error), 2 if isinstance(error, tilery.InputError) else 1)
    except MemoryError:
        return _fail("out of memory", 1)
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:
            discard(sys.stdout)
        return _fail(f"{error.filename or 'cannot write the output'}: {error.strerror or error}", 1)
    finally:
        sys.set_int_max_str_digits(most_digits)
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    # No command does linear algebra, and starting its threads takes a good part of NumPy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # Imports make many objects but no garbage, so frequent searches are wasted.
    open_closed_streams()
    use_plain_streams()
    with stopped_by_signals():
        status = run()
    gc.freeze()  # Python's last search for cycles would add a tenth to a short command.
    sys.exit(status)
