"""`tilery sample`."""

from __future__ import annotations

import click

from tilery.api.family import Family
from tilery.api.options import Question
from tilery.cli.messages import how_uniform
from tilery.cli.options import (
    approximate_options,
    board_argument,
    report_seed,
    rule_options,
    seed_option,
    work_options,
)
from tilery.cli.tiling_output import TilingOutput, tiling_output_options
from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.sampler.draw import coupling_method, new_seed
from tilery.system.resources import Resources


@click.command("sample")
@board_argument
@rule_options
@click.option(
    "-n", "number", type=click.IntRange(min=0), default=1, metavar="N", help="How many.  [default: 1]"
)
@seed_option
@approximate_options
@click.option(
    "--no-table", is_flag=True, help="Draw dominoes or T-tetrominoes exactly, with no table and no rank."
)
@tiling_output_options
@work_options
def command(
    board: Board,
    question: Question,
    number: int,
    seed: int | None,
    approximate: bool,
    sweeps: int | None,
    no_table: bool,
    output: TilingOutput,
    resources: Resources,
) -> None:
    """Draw tilings of BOARD, each exactly as likely as any other.

    BOARD is ROWSxCOLS, aztec:N, or a file that draws cells as # and holes as dots.
    """
    family = Family(*question.on(board), resources)
    if approximate and "ranks" in output.style.labels:
        raise InputError("an approximate sample has no rank to label it with: leave out --label ranks")
    output.check(family, number)
    chosen = new_seed() if seed is None else seed
    batches = family._sample_batches(number, chosen, approximate, sweeps, no_table)
    if "ranks" in output.style.labels and coupling_method(family._board, family._rule, no_table):
        raise InputError("a sample drawn with no table has no rank to label it with: leave out --label ranks")
    if seed is None:  # only now, so that a refusal stands alone
        report_seed(chosen)
    if approximate:
        resources.reporter.notice(f"approximate: the samples are {how_uniform(sweeps)}")
    output.write(family, batches, number)
