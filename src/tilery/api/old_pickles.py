"""Families as the first release pickled them. `_moved.py` leads such pickles here."""

from __future__ import annotations

from tilery.api.family import Family
from tilery.model.board import Board
from tilery.model.pieces import Piece
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.system.resources import Resources


class FirstRule:
    """The fields that a rule had then."""

    sizes: Range
    regions: int | None
    fillomino: bool
    pieces: tuple[Piece, ...]
    once: bool
    symmetry: str | None


def family(board: Board, old: FirstRule, resources: Resources) -> Family:
    rule = Rule(
        sizes=old.sizes,
        regions=None if old.regions is None else Range.of(old.regions),
        fillomino=old.fillomino,
        pieces=old.pieces,
        copies=(Range.of(1),) * len(old.pieces) if old.once else (),
        symmetries=(old.symmetry,) if old.symmetry else (),
    )
    return Family(board, rule, resources)
