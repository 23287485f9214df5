"""`tilery unrank`."""

from __future__ import annotations

import click

from tilery.api.family import Family
from tilery.api.options import Question
from tilery.cli.options import board_argument, rule_options, work_options
from tilery.cli.tiling_output import TilingOutput, tiling_output_options
from tilery.formats.ranks import parse_ranks
from tilery.formats.text import read_text
from tilery.model.board import Board
from tilery.model.numbers import from_decimal
from tilery.system.resources import Resources


@click.command("unrank")
@board_argument
@click.argument("ranks", metavar="RANK...", nargs=-1, required=True)
@rule_options
@tiling_output_options
@work_options
def command(
    board: Board, ranks: tuple[str, ...], question: Question, output: TilingOutput, resources: Resources
) -> None:
    """Show the tilings of BOARD at these ranks, counted from 0.

    A RANK of - reads ranks from standard input.
    """
    numbers = [
        number
        for rank in ranks
        for number in (parse_ranks(read_text("-")) if rank == "-" else [from_decimal(rank, "a rank")])
    ]
    family = Family(*question.on(board), resources)
    output.check(family, len(numbers))
    output.write(family, [family._unranked(numbers)], len(numbers))
