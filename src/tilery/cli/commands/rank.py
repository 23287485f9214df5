"""`tilery rank`."""

from __future__ import annotations

import click
import numpy as np

from tilery.api.family import Family
from tilery.api.options import Question
from tilery.api.tiling import read_batches
from tilery.cli.options import rule_options, work_options
from tilery.cli.output import open_output
from tilery.model.batch import Batch, Traits, stacked
from tilery.model.board import Board, Labels
from tilery.model.errors import InputError
from tilery.model.numbers import decimals
from tilery.system.resources import Resources


@click.command("rank")
@click.argument("file")
@rule_options
@work_options
def command(file: str, question: Question, resources: Resources) -> None:
    """Print the rank of each tiling in FILE, one to a line.

    FILE may be - for standard input. The board is that of the tiling.
    """
    batches = list(stacked(read_batches(file, question.wrap)))
    wrap, *others = {batch.traits.wrap for batch in batches}
    if others:
        raise InputError("some of these tilings cross a rim that others do not: name their board with `wrap`")
    if wrap and not question.wrap:
        resources.reporter.notice(f"ranking on a {wrap}, as the file shows; `wrap` names another board")
    families: dict[Board, Family] = {}
    runs: list[tuple[Family, Labels]] = []
    checked = 0
    # Every tiling is checked before any table is built.
    for labels in (run for batch in batches for run in _same_holes(batch.labels)):
        board = Board.from_mask(labels[0] >= 0, wrap)
        if board not in families:
            families[board] = Family(*question.on(board), resources)
        families[board]._check_members(Batch(labels, traits=Traits(wrap=wrap)), checked + 1)
        checked += len(labels)
        runs.append((families[board], labels))
    ranks = [rank for family, labels in runs for rank in family._table.rank(labels)]
    with open_output(None) as out:
        out.write("\n".join(decimals(ranks)) + "\n")


def _same_holes(labels: Labels) -> list[Labels]:
    """A batch cut wherever the holes change from one tiling to the next."""
    holes = labels < 0
    return np.split(labels, np.flatnonzero((holes[1:] != holes[:-1]).any(axis=(1, 2))) + 1)
