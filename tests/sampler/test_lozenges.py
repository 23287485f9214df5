"""Exact lozenge tilings with no table."""

import hashlib
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import tilery


def lozenges(board):
    return tilery.tilings(board, lattice="triangle", size=2, cache=False)


# In the wide board, the hexagons that can turn lie on both sides of the end of a word.
WIDE = np.pad(lozenges("hexagon:3,2,2").mask, ((0, 0), (120, 0)))


@pytest.mark.kernels
@pytest.mark.parametrize("board", ["hexagon:2", "hexagon:1,2,3", "hexagon:3,1,2", "###.###/###.###", WIDE])
def test_every_tiling_is_equally_likely(board):
    family = lozenges(board)
    ranks = Counter(family.ranks(family.sample_array(50 * family.count, seed=1, no_table=True)))
    assert len(ranks) == family.count > 1 and chisquare(list(ranks.values())).pvalue > 0.001


def test_the_chances_of_walls_on_a_larger_hexagon():
    family, draws = lozenges("hexagon:4,5,6"), 4000
    grids = family.sample_array(draws, seed=1, no_table=True)
    for (one, other), walls in family.walls_by_edge().items():
        chance, share = walls / family.count, (grids[:, *one] != grids[:, *other]).mean()
        assert abs(share - chance) <= 4.5 * (chance * (1 - chance) / draws) ** 0.5 + 1 / draws


def test_a_large_hexagon_needs_no_table_and_has_frozen_corners():
    family = lozenges("hexagon:40")
    tiling = family.sample(seed=1)
    assert tiling.exact and tiling.rank is None and tiling in family
    assert (
        hashlib.sha256(tiling.regions.astype("<i4")).hexdigest()[:12] == "69d7ff4b900c"
    )  # Seeds keep their meaning.
    # In the left corner, every lozenge stands upright.
    corner = [
        (row, col) for row, col in np.argwhere(family.mask).tolist() if col < 10 and (row + col) % 2 == 0
    ]
    assert all(tiling.regions[row, col] == tiling.regions[row + 1, col] for row, col in corner)


def test_a_long_narrow_hexagon_keeps_its_table():
    assert lozenges("hexagon:100,2,2").sample(seed=1).rank is not None


@pytest.mark.parametrize(
    ("board", "error", "cause"),
    [
        ("triangle:4", tilery.NoTilingError, "has no tiling"),
        ("..#....###/.###....#.", tilery.NoTilingError, "cannot all be paired"),
        (
            "..#######../.#########./####...####/####...####/.#########./..#######..",
            tilery.InputError,
            "encloses a hole",
        ),
    ],
)
def test_boards_that_the_method_cannot_serve(board, error, cause):
    with pytest.raises(error, match=cause):
        lozenges(board).sample(no_table=True)
