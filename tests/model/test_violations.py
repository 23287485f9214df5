"""The checks of a rule, against the tilings that the engines list."""

import numpy as np
import pytest

import tilery
from tilery.model.board import Board
from tilery.model.check import first_violation
from tilery.model.ranges import Range
from tilery.model.rule import Rule


@pytest.mark.parametrize("wrap", [None, "cylinder", "torus"])
@pytest.mark.parametrize(
    "rule",
    [
        {"size": "1,3..5"},
        {"regions": "3,5"},
        {"walls": "7..9"},
        {"fillomino": True},
        {"pieces": "I1,I2,L3"},
        {"pieces": "I1,I2=1,L3=..1", "orient": "fixed"},
        {"symmetry": "half-turn"},
        {"symmetry": "diagonal"},
        {"wall": ((0, 0), (0, 1)), "no_wall": ((1, 1), (2, 1))},
    ],
    ids=str,
)
def test_just_the_tilings_outside_the_family_are_found(rule, wrap):
    if wrap == "cylinder" and rule.get("symmetry") == "diagonal":
        rule = {"symmetry": "mirror"}
    family = tilery.tilings(3, 3, **rule, wrap=wrap)
    members = {tiling.regions.tobytes() for tiling in family}
    labels = np.concatenate([family.sample_array(10, 1), tilery.tilings(3, 3, wrap=wrap).sample_array(60, 1)])
    np.random.default_rng(0).shuffle(labels)
    outside = [grid.tobytes() not in members for grid in labels]
    assert any(outside)

    def found(batch):
        return first_violation(batch, family._board, family._rule)

    alone = [found(grid[None]) for grid in labels]
    assert [violation is not None for violation in alone] == outside
    for start in range(len(labels) + 1):
        later = [(index, violation[1]) for index, violation in enumerate(alone[start:]) if violation]
        assert found(labels[start:]) == (later[0] if later else None)


def test_the_earliest_tiling_is_named_whichever_check_it_fails():
    rule = Rule(sizes=Range.of(1, 2), walls=Range.of(1))
    good, many_walls, too_large = [[0, 0, 1]], [[0, 1, 2]], [[0, 0, 0]]
    assert first_violation(np.array([good, many_walls, too_large]), Board(1, 3), rule) == (
        1,
        "it has 2 walls, but the rule asks for 1",
    )
    assert first_violation(np.array([too_large, many_walls]), Board(1, 3), rule) == (
        0,
        "region A (row 1, column 1) has 3 cells, but the size must be 1..2",
    )
