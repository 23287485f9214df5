"""Listing by heads and tails, and batches of walks, against each other and the definition of the order."""

import numpy as np
import pytest

import tilery
from tilery.model.labels import components, renumber
from tilery.sampler.listing import wall_bits

pytestmark = pytest.mark.kernels

HOLED = np.ones((40, 4), dtype=bool)
HOLED[[0, 20, 38, 39], [0, 1, 3, 3]] = False
# Most of these have more turns, and more cells, than a tail may have; some have ranks of several limbs.
FAMILIES = {
    "square": ("5x5", {"size": 5}),
    "long": ("60x3", {"size": "2..3"}),
    "wide": ("3x60", {"size": "2..3"}),
    "holes": (HOLED, {"size": 3}),
    "half-turn": ("70x4", {"size": 4, "symmetry": "half-turn"}),
    "mirror": ("4x40", {"size": "..2", "symmetry": "mirror"}),
    "quarter-turn": ("6x6", {"size": "3..4", "symmetry": "quarter-turn"}),
    "torus": ("45x3", {"size": "..2", "wrap": "torus"}),
    "fillomino": ("50x3", {"size": "..3", "fillomino": True}),
    "pieces": ("4x39", {"pieces": "I2,L3"}),
    "symmetric pieces": ("40x4", {"pieces": "I2,O4", "symmetry": "half-turn"}),
    "wrapped pieces": ("4x6", {"pieces": "L3,I3", "wrap": "cylinder"}),
    "one tiling": ("30x30", {"size": 1}),
}


@pytest.mark.parametrize("name", FAMILIES)
def test_listing_unranking_and_ranking_agree(name):
    board, rule = FAMILIES[name]
    family = tilery.tilings(board, **rule, threads=2)
    count = family.count
    for start in {0, count // 3, max(count - 150, 0)}:
        ranks = range(start, min(start + 150, count))
        listed = family.enumerate_array(start, limit=150)
        assert np.array_equal(listed, family.unrank_array(ranks))
        assert np.array_equal(listed, components(listed, rule.get("wrap")))
        assert np.array_equal(listed, renumber(listed))
        assert family.ranks(listed) == list(ranks)
        if "pieces" not in rule:
            bits = [row.tobytes() for row in wall_bits(listed, family._board)]
            assert bits == sorted(set(bits))


@pytest.mark.thorough
def test_tails_that_are_remembered_from_batch_to_batch_give_every_tiling_once():
    family = tilery.tilings(6, 6, size=6, threads=2)
    lengths = [1, 2, 47, 48, 49, 200_000]
    lengths.append(451_206 - sum(lengths))  # Harris's count
    listed = np.concatenate(list(family._table.runs(0, lengths)))
    keys = np.packbits(wall_bits(listed, family._board), axis=1).view("S9").ravel()
    assert (keys[1:] > keys[:-1]).all()
    assert (np.sort(listed.reshape(-1, 36), axis=1) == np.arange(36) // 6).all()
    assert np.array_equal(listed[::97], family.unrank_array(range(0, 451_206, 97)))
