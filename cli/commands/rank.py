"""`tilery rank`."""

from __future__ import annotations

from itertools import groupby

import click

from ...api.family import Family, OutsideError
from ...api.options import Question
from ...api.tiling import Tiling, read_tilings
from ...model.board import Board
from ...model.errors import InputError
from ...model.numbers import decimal
from ...system.resources import Resources
from ..options import rule_options, work_options
from ..output import open_output


@click.command("rank")
@click.argument("file")
@rule_options
@work_options
def command(file: str, question: Question, resources: Resources) -> None:
    """Print the rank of each tiling in FILE, one to a line.

    FILE may be - for standard input. The board is that of the tiling.
    """
    tilings = read_tilings(file, wrap=question.wrap)
    wrap, *others = {tiling.wrap for tiling in tilings}
    if others:
        raise InputError("some of these tilings cross a rim that others do not: name their board with `wrap`")
    if wrap and not question.wrap:
        resources.reporter.notice(f"ranking on a {wrap}, as the file shows; `wrap` names another board")
    families: dict[Board, Family] = {}
    runs: list[tuple[Family, list[Tiling]]] = []
    checked = 0
    # Every tiling is checked before any table is built.
    for _, alike in groupby(tilings, key=lambda tiling: (tiling.shape, (tiling.regions < 0).tobytes())):
        run = list(alike)
        board = Board.from_mask(run[0].regions >= 0, wrap)
        if board not in families:
            families[board] = Family(*question.on(board), resources)
        for tiling in run:
            checked += 1
            if reason := families[board]._violation(tiling):
                raise OutsideError(f"tiling {checked} is not in the family: {reason}")
        runs.append((families[board], run))
    ranks = [rank for family, run in runs for rank in family._member_ranks(run)]
    with open_output(None) as out:
        out.writelines(f"{decimal(rank)}\n" for rank in ranks)
