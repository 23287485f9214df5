"""`tilery count`."""

from __future__ import annotations

from dataclasses import replace

import click

from ...api.family import Family
from ...api.options import Question
from ...model.board import Board
from ...model.errors import InputError
from ...model.numbers import decimal
from ...system.budget import byte_size
from ...system.resources import Resources
from ..options import board_argument, rule_options, work_options
from ..output import open_output


@click.command("count")
@board_argument
@rule_options
@click.option("--up-to-symmetry", is_flag=True, help="Count turned and flipped copies as one.")
@click.option("--estimate", is_flag=True, help="Do not count; say what counting would need.")
@click.option("--scheduler", metavar="ADDRESS", help="Count on the Dask cluster at this address.")
@work_options
def command(
    board: Board,
    question: Question,
    resources: Resources,
    up_to_symmetry: bool,
    estimate: bool,
    scheduler: str | None,
) -> None:
    """Print the exact number of tilings of BOARD.

    BOARD is ROWSxCOLS, or a file that draws cells as # and holes as dots.
    """
    family = Family(*question.on(board), replace(resources, scheduler=scheduler))
    if estimate and up_to_symmetry:
        raise InputError("--estimate covers the plain count only: leave out --up-to-symmetry")
    if family._why_empty:
        resources.reporter.notice(f"There is no tiling: {family._why_empty}.")
    if estimate:
        need = family.estimate()
        states = format(need.states, "," if need.states < 10**15 else ".3g")
        text = (
            f"states: {states}\nmemory: {byte_size(need.memory)}\n"
            f"disk: {byte_size(need.disk)}\ntime: {duration(need.seconds)}"
        )
    else:
        text = decimal(family.count_up_to_symmetry() if up_to_symmetry else family.count)
    with open_output(None) as out:
        print(text, file=out)


def duration(seconds: float) -> str:
    for unit, length in (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds:.3g} seconds"
