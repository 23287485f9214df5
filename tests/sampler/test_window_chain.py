"""The chain for chosen pieces and for the rules of corners and cuts, against the exact law."""

import numpy as np
import pytest
from batches import compare
from scipy.stats import chisquare

import tilery

pytestmark = pytest.mark.usefixtures("chain_only")


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("4x3", {"pieces": "I1=..1,I2,O4,###/###"}),
        ("3x6", {"pieces": "L3,I3", "no_wall": "r1c1-r1c2"}),
        ("####/#.##/####", {"size": "1..2", "no_crossings": True}),
        ("4x4", {"size": "2..3", "rectangles": True, "symmetry": "mirror"}),
        ("4x5", {"pieces": "I1=2..6,I2", "no_cuts": True, "symmetry": "half-turn"}),
        ("2x6", {"pieces": "I1,I2,L3", "fillomino": True}),
    ],
)
def test_every_tiling_of_a_small_family_is_as_likely(board, options):
    family = tilery.tilings(board, **options)
    # A sample that starts from one of a few tilings can be uniform only if the move keeps its balance.
    ranks = family.ranks(family.sample_array(8 * family.count, seed=1, approximate=True, sweeps=8))
    assert family.count > 10 and chisquare(np.bincount(ranks, minlength=family.count)).pvalue > 1e-4


@pytest.mark.thorough
def test_a_wide_board_is_drawn_by_the_command(cli):
    result = cli("sample", "20x20", "--pieces", "I1,I2,O4,###/###", "--approximate", "--format", "json")
    (tiling,) = tilery.parse_tilings(result.out)
    assert not tiling.exact and tiling in tilery.tilings(20, pieces="I1,I2,O4,###/###")


@pytest.mark.thorough
def test_a_few_copies_of_a_piece_get_past_a_narrow_place():
    family = tilery.tilings("/".join(["##"] * 9 + [".#", "#.", ".#"] + ["##"] * 5), pieces="I1,I2,I3=2")
    drawn = family.sample_array(200, seed=2, approximate=True)
    assert not compare(family.sample_array(2000, seed=1), drawn).rejected


def test_samples_with_a_cut_are_drawn_again():
    family = tilery.tilings(8, size=8, no_cuts=True)
    drawn = family.sample_array(60, seed=1, approximate=True)
    assert all(grid in family for grid in drawn)
    with_cuts = tilery.tilings(8, size=8).sample_array(60, seed=1, approximate=True)
    assert 40 < (drawn == with_cuts).all(axis=(1, 2)).sum() < 60


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3x20 --pieces pentominoes --once", "hardly ever change"),
        ("20x20 --pieces I1=0,10,I2", "gap in --copies"),
        ("20x20 --rectangles", "a --size of at most 24"),
        ("20x20 --size 10 --no-crossings", "a --size of at most 6"),
        ("7x10 --size 2 --no-crossings", "found no tiling"),
    ],
)
def test_a_refusal_points_to_find(line, cause, cli):
    result = cli("sample", *line.split(), "--approximate")
    assert (result.status, result.out) == (1, "")
    assert cause in result.err and "the command find" in result.err
