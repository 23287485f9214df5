"""The commands that draw, list and rank tilings."""

from functools import partial

import click

import tilery
from tilery.cli.flags import Invocation, command, file_argument

BOARD = file_argument("board")
writing_tilings = partial(
    command,
    tilery.tilings,
    arguments=[BOARD],
    formats=tilery.TilingStream.formats,
    pictures=tilery.TilingStream.picture_options(),
)


@writing_tilings(tilery.Family.samples)
def sample_command(call: Invocation, board: str) -> None:
    """Draw tilings of BOARD, each exactly as likely as any other.

    BOARD is ROWSxCOLS, the side of a square, aztec:N, or a file that draws cells as # and holes as dots.
    """
    call.write(call(call(tilery.tilings, board).samples, seed=call.seed()))


@writing_tilings(tilery.Family.enumerate)
def enumerate_command(call: Invocation, board: str) -> None:
    """List the tilings of BOARD in rank order.

    BOARD is ROWSxCOLS, the side of a square, aztec:N, or a file that draws cells as # and holes as dots.
    """
    call.write(call(call(tilery.tilings, board).enumerate))


@writing_tilings(arguments=[BOARD, click.Argument(["ranks"], metavar="RANK...", nargs=-1, required=True)])
def unrank_command(call: Invocation, board: str, ranks: tuple[str, ...]) -> None:
    """Show the tilings of BOARD at these ranks, counted from 0.

    A RANK of - reads ranks from standard input.
    """
    family, numbers = call(tilery.tilings, board), []
    for rank in ranks:
        if rank != "-" and not (rank.isascii() and rank.isdecimal()):
            raise tilery.InputError(f"a rank must be a whole number from 0 up, not {rank[:40]!r}")
        numbers += tilery.read_ranks("-") if rank == "-" else [int(rank)]
    call.write(family.unrank_many(numbers))


@command(tilery.rank_file, arguments=[file_argument()])
def rank_command(call: Invocation, file: str) -> None:
    """Print the rank of each tiling in FILE, one to a line.

    FILE may be - for standard input. The board is that of the tiling.
    """
    call.output.write_lines(map(str, call(tilery.rank_file, file)))
