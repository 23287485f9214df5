"""The text that names a family in the cache. It comes from every field of the board and of the rule."""

from __future__ import annotations

import json
from dataclasses import fields, is_dataclass
from typing import Any

from tilery.model.board import Board
from tilery.model.graph import Graph
from tilery.model.lattice import Lattice
from tilery.model.rule import Rule


def family_key(engine: str, board: Board, rule: Rule) -> str:
    """A key that differs whenever the board or the rule does.

    The first release wrote its fields in fixed places, and its tables must still be found. So a value that it
    could express goes in its old place, and any other follows under the name of its field.
    """
    regions = rule.regions and rule.regions.only
    symmetry = rule.symmetries[0] if len(rule.symmetries) == 1 else None
    shape = [board.rows, board.cols, sorted(board.holes)]
    terms = [str(rule.sizes), regions, rule.fillomino, rule.pieces, rule.once, symmetry]
    placed = dict.fromkeys(("rows", "cols", "holes", "sizes", "fillomino", "pieces"), True)
    placed |= {"regions": bool(regions), "copies": rule.once, "symmetries": bool(symmetry)}
    others = {
        field.name: getattr(value, field.name)
        for value in (board, rule)
        for field in fields(value)
        if not placed.get(field.name) and getattr(value, field.name) != field.default
    }
    return json.dumps([engine, shape, terms, *[others] * bool(others)], separators=(",", ":"), default=_plain)


def _plain(value: Any) -> object:
    if isinstance(value, Lattice | Graph):
        return value.edges if isinstance(value, Graph) else value.name
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return sorted(value)  # a set
