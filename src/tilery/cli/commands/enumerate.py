"""`tilery enumerate`."""

from __future__ import annotations

import click

from tilery.api.family import Family
from tilery.api.options import Question
from tilery.cli.options import board_argument, rule_options, work_options
from tilery.cli.tiling_output import TilingOutput, tiling_output_options
from tilery.model.board import Board
from tilery.model.numbers import from_decimal
from tilery.system.resources import Resources


@click.command("enumerate")
@board_argument
@rule_options
@click.option("--start", default="0", metavar="RANK", help="Begin at this rank.")
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Stop after N tilings.")
@click.option(
    "--up-to-symmetry", is_flag=True, help="Only the first of each class of turned and flipped copies."
)
@tiling_output_options
@work_options
def command(
    board: Board,
    question: Question,
    start: str,
    limit: int | None,
    up_to_symmetry: bool,
    output: TilingOutput,
    resources: Resources,
) -> None:
    """List the tilings of BOARD in rank order.

    BOARD is ROWSxCOLS, or a file that draws cells as # and holes as dots.
    """
    family = Family(*question.on(board), resources)
    output.check(family, int(limit != 0))
    first, stop = family._span(from_decimal(start, "--start"), limit)
    total = None if up_to_symmetry else stop - first
    if up_to_symmetry and first == 0:
        output.check_room(family, stop // 8)  # a class has at most eight tilings
        if output.format == "npy" and limit is None:  # with its length known, the array can stream
            total = family.count_up_to_symmetry()
    if total is not None:
        output.check_room(family, total)
    output.write(family, family._listed_batches(first, limit, up_to_symmetry), total)
