"""Ranking all the tilings of a file, each in the family of its own board."""

from dataclasses import replace
from functools import cache
from typing import Unpack

import numpy as np

from tilery.families.family import Family, ranks_in
from tilery.families.options import FamilyOptions, on_board, rule_of
from tilery.families.reading import GraphOption, read_batches
from tilery.families.tiling import asked_for
from tilery.model.batch import stacked
from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.model.options import read_options
from tilery.system.callers import public_call
from tilery.system.files import PathLike
from tilery.system.resources import make_resources


@public_call
def rank_file(path: PathLike, *, graph: GraphOption = None, **options: Unpack[FamilyOptions]) -> list[int]:
    """The rank of each tiling in a file, in the family that the options make on that tiling's own board."""
    settings = read_options(FamilyOptions, options)
    resources = make_resources(settings)
    batches = list(stacked(read_batches(path, asked_for(settings.wrap, settings.lattice, graph))))
    wrap, *others = {batch.traits.wrap for batch in batches}
    if others:
        raise InputError("some of these tilings cross a rim that others do not: name their board with `wrap`")
    geometry, *more = {batch.traits.geometry for batch in batches}
    if more:
        raise InputError("these tilings lie on several lattices: rank those of each in a file of their own")
    if wrap and not settings.wrap:
        resources.reporter.notice(f"ranking on a {wrap}, as the file shows; `wrap` names another board")
    rule = rule_of(settings, geometry, by_weight=settings.weights is not None)
    family_on = cache(lambda board: Family(board, on_board(rule, board, settings), resources))
    runs = []
    for batch in batches:
        holes = batch.labels < 0
        for labels in np.split(batch.labels, np.flatnonzero((holes[1:] != holes[:-1]).any(axis=(1, 2))) + 1):
            runs.append(
                (family_on(Board.from_mask(labels[0] >= 0, wrap, geometry)), replace(batch, labels=labels))
            )
    return ranks_in(runs, numbered=True)
