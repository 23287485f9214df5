"""The colouring in which neighbouring regions differ."""

import itertools

import numpy as np
import pytest
from read_back import random_tiling

import tilery
from tilery.model.labels import components
from tilery.render.figures import neighbours
from tilery.render.figures.neighbours import colour_regions

TURNS = [lambda grid, k=k: np.rot90(grid, k) for k in range(4)]
MOVES = TURNS + [lambda grid, turn=turn: turn(grid).T for turn in TURNS]


def test_six_colours_suffice_where_reading_order_fails():
    # A row of single cells uses up the colours, and the bar below it touches them all.
    tilings = [random_tiling(40, 40, seed) for seed in range(3)]
    for labels in tilings:
        labels[0], labels[1] = 10_000 + np.arange(40), 20_000
    tilings = [components(labels) for labels in tilings]
    assert max(neighbours._greedy(tilings[0], range(tilings[0].max() + 1), True)) == 6
    for labels, spread in itertools.product(tilings, (True, False)):
        shades = neighbours.colour_regions(labels, spread=spread)
        assert shades.min() == 0 and shades.max() < 6
        assert np.array_equal(components(shades), labels)


@pytest.mark.parametrize("spread", [True, False])
def test_a_symmetric_tiling_gets_a_symmetric_colouring_where_one_exists(spread):
    tilings = [*tilery.tilings(4, 4, size=4), *tilery.tilings(2, 4)]
    for symmetry in ("half-turn", "quarter-turn", "mirror", "diagonal"):
        tilings += tilery.tilings(5, 5, size="1..3", symmetry=symmetry).samples(15, seed=1)
    kept = 0
    for tiling in tilings:
        labels = tiling.regions
        shades = colour_regions(labels, spread=spread)
        assert shades.max() < 6 and np.array_equal(components(shades), labels)
        moves = [move for move in MOVES if np.array_equal(components(move(labels)), labels)]
        # One exists just if no region touches an image of itself.
        orbits = np.min([move(labels) for move in moves], axis=0) if len(moves) > 1 else labels
        if np.array_equal(components(orbits), labels):
            assert all(np.array_equal(move(shades), shades) for move in moves), tiling
            kept += len(moves) > 1
    assert kept > 50


@pytest.mark.parametrize("wrap", ["cylinder", "torus"])
def test_neighbours_across_the_rim_differ(wrap):
    for seed in range(20):
        labels = components(random_tiling(5, 6, seed), wrap)
        for spread in (True, False):
            shades = neighbours.colour_regions(labels, spread=spread, wrap=wrap)
            assert np.array_equal(components(shades, wrap), labels)
