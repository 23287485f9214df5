"""The commands that draw, list and rank tilings."""

from functools import partial

import click

import tilery
from tilery.cli.flags import Invocation, board_argument, command, file_argument

tilings_command = partial(
    command, tilery.tilings, formats=tilery.TilingStream.formats, features=tilery.TilingStream.features
)


@tilings_command(tilery.Family.samples)
@board_argument
def sample_command(call: Invocation, board: str) -> None:
    """Draw tilings of BOARD, each exactly as likely as any other."""
    call.write_drawn(call(tilery.tilings, board).samples)


@tilings_command(tilery.Family.find_many)
@board_argument
def find_command(call: Invocation, board: str) -> None:
    """Search for different tilings of BOARD. This needs no table, and makes no claim to be uniform."""
    call.write_drawn(call(tilery.tilings, board).find_many)


@tilings_command(tilery.Family.enumerate)
@board_argument
def enumerate_command(call: Invocation, board: str) -> None:
    """List the tilings of BOARD in rank order."""
    call.output.write(call(call(tilery.tilings, board).enumerate))


@tilings_command()
@board_argument
@click.argument("ranks", metavar="RANK...", nargs=-1, required=True)
def unrank_command(call: Invocation, board: str, ranks: tuple[str, ...]) -> None:
    """Show the tilings of BOARD at these ranks, counted from 0. A RANK of - reads standard input."""
    family, numbers = call(tilery.tilings, board), []
    for rank in ranks:
        if rank != "-" and not (rank.isascii() and rank.isdecimal()):
            raise tilery.InputError(f"a rank must be a whole number from 0 up, not {rank[:40]!r}")
        numbers += tilery.read_ranks("-") if rank == "-" else [int(rank)]
    call.output.write(family.unrank_many(numbers))


@command(tilery.rank_file)
@file_argument
def rank_command(call: Invocation, file: str) -> None:
    """Print the rank of each tiling in FILE, one to a line.

    FILE may be - for standard input. The board is that of the tiling.
    """
    call.output.write_lines(map(str, call(tilery.rank_file, file)))
