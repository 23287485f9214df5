"""A field that is added to a rule or a board later cannot be ignored by an engine, a check or the cache."""

from dataclasses import dataclass, fields, replace

import numpy as np
import pytest

import tilery
from tilery.counting import engine
from tilery.counting.storage.keys import family_key
from tilery.model.board import Board
from tilery.model.check import first_violation
from tilery.model.givens import Givens
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.model.weights import Weights
from tilery.sampler.draw import draw_tilings
from tilery.sampler.search.finder import Finder
from tilery.system.resources import Resources


@dataclass(frozen=True)
class LaterRule(Rule):
    corners: int | None = None


BOARD, LATER = Board(8, 8), LaterRule(Range.of(8), corners=3)


def test_no_engine_takes_a_rule_with_a_field_that_it_does_not_know():
    for work in (engine.count, engine.open_table, engine.estimate):
        with pytest.raises(tilery.LimitError, match="no engine serves"):
            work(BOARD, LATER, Resources())
    with pytest.raises(tilery.InputError, match="corners"):
        draw_tilings(BOARD, LATER, Resources(), seed=0, approximate=True)
    with pytest.raises(AssertionError, match="every field"):
        Finder(BOARD, LATER, Resources(), 0, 1)
    with pytest.raises(AssertionError, match="needs a check"):
        first_violation(np.arange(64).reshape(1, 8, 8) // 8, BOARD, LATER)


def test_the_general_engine_honours_every_field():
    assert engine.ENGINES[-1].conditions == {field.name for field in fields(Rule)}


def test_every_field_changes_the_key():
    edge, domino = frozenset({((0, 0), (0, 1))}), ((0, 0), (0, 1))
    changes = {
        "sizes": [Range.of(2), Range.of(2, 4)],
        "regions": [Range.of(2), Range.of(2, 3)],
        "fillomino": [True],
        "pieces": [(((0, 0),),)],
        "copies": [(Range.of(1),), (Range.of(2),), (Range.of(0, 1),)],
        "orient": ["fixed", "one-sided"],
        "symmetries": [("mirror",), ("diagonal",), ("mirror", "diagonal")],
        "walls": [Range.of(0), Range.of(2)],
        "weights": [Weights((1, 2)), Weights((2, 1)), Weights((1, 2), Range.of(3))],
        "margins": [(1, -1), (-1, 1)],
        "seats": [Range.of(0), Range.of(1)],
        "givens": [Givens(walls=edge), Givens(open=edge)],
        "rectangles": [True],
        "no_crossings": [True],
        "no_cuts": [True],
        "corners": [0, 3],
    }
    assert changes.keys() == {field.name for field in fields(LaterRule)}
    base = LaterRule(pieces=(domino,))
    rules = [base, *(replace(base, **{name: value}) for name, values in changes.items() for value in values)]
    boards = [
        BOARD,
        Board(8, 9),
        Board(8, 8, frozenset({(0, 0)})),
        *(replace(BOARD, wrap=w) for w in ("cylinder", "torus")),
    ]
    keys = {
        family_key(name, board, rule) for name in ("blocks", "states") for board in boards for rule in rules
    }
    assert len(keys) == 2 * len(boards) * len(rules)
