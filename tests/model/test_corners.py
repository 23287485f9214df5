"""The checks of the rules at corners and of cuts, against brute force."""

import brute
import numpy as np
import pytest

import tilery
from tilery.model.board import Board
from tilery.model.check import first_violation
from tilery.model.rule import Rule


@pytest.mark.parametrize("name", ["rectangles", "no_crossings", "no_cuts"])
@pytest.mark.parametrize(
    ("rows", "cols", "holes", "wrap"),
    [
        (1, 3, (), None),
        (2, 3, (), "cylinder"),
        (3, 3, ((1, 1),), None),
        (3, 3, ((0, 0), (2, 1)), "torus"),
        (4, 2, ((1, 0), (1, 1)), None),
    ],
)
def test_a_check_passes_the_tilings_that_brute_force_keeps(name, rows, cols, holes, wrap):
    board, rule = Board(rows, cols, frozenset(holes), wrap), Rule(**{name: True})
    every = brute.tilings(rows, cols, holes, wrap=wrap)
    passed = [grid for grid in every if not first_violation(np.array([grid]), board, rule)]
    assert passed == brute.tilings(rows, cols, holes, wrap=wrap, **{name: True})


@pytest.mark.parametrize(
    ("line", "options", "reason"),
    [
        ("AB/BB", {"rectangles": True}, r"region B \(row 1, column 2\) is not a rectangle"),
        ("AAB/CCD", {"no_crossings": True}, "four walls meet at the lower right corner of row 1, column 2"),
        ("AAB/CCB", {"no_cuts": True}, "a wall runs all the way between columns 2 and 3"),
        ("AAB/ABB", {"no_cuts": True, "wrap": "cylinder"}, "between columns 3 and 1"),
    ],
)
def test_a_tiling_outside_the_family_is_told_why(line, options, reason):
    with pytest.raises(tilery.TileryError, match=reason):
        tilery.tilings(2, line.index("/"), **options).rank(tilery.Tiling(line))
