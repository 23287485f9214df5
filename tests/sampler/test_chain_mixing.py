"""Runs of the default length forget their start. Each comparison is also shown to reject a short run."""

import numpy as np
import pytest
from batches import compare
from rules import rule_from
from scipy.stats import ttest_1samp

import tilery
from tilery.model.board import Board
from tilery.model.symmetry import MAPS, SYMMETRIES
from tilery.sampler.chain.chain import Chain

slow, thorough = pytest.mark.slow, pytest.mark.thorough
BEGUN = "A...../AAB.../..B.../....../...CC./......"
CROSS = "....../..A.../.AAA../..A.../..A.../......"
NONOMINOES = {"size": 9}
FILLOMINO = {"size": "1..9", "fillomino": True}


def runs_from(start, n, sweeps=None, first_seed=0, **options):
    chain = Chain(Board(*start.shape), rule_from(options), sweeps, start=start)
    return chain.sample(np.arange(first_seed, first_seed + n, dtype=np.uint64), threads=2)


def bars(rows, cols, size):
    return np.arange(rows * cols).reshape(rows, cols) // size


@pytest.mark.parametrize(
    ("board", "options", "n"),
    [
        ("6x6", {"size": 6}, 2000),
        ("3x6", FILLOMINO, 1000),
        pytest.param("6x6", {"size": 6, "begun": BEGUN}, 500, marks=thorough),
        ("6x6", {"size": 6, "given": CROSS, "wall": "r5c4-r5c5", "no_wall": "r4c5-r5c5"}, 300),
        pytest.param(
            "6x6",
            {"size": 6, "given": CROSS, "wall": "r5c4-r5c5", "no_wall": "r4c5-r5c5"},
            10_000,
            marks=slow,
        ),
        pytest.param("5x5", {"regions": "2..4"}, 300, marks=thorough),
        pytest.param("6x6", {"size": 6, "walls": "..23"}, 200, marks=thorough),
        pytest.param("7x7", {"size": 7, "walls": "..33"}, 2000, marks=slow),
        pytest.param("7x7", {"size": 7, "walls": "..29"}, 1000, marks=slow),
        pytest.param("9x9", NONOMINOES, 20_000, marks=slow),
        pytest.param("4x8", FILLOMINO, 20_000, marks=slow),
    ],
    ids=str,
)
def test_approximate_samples_cannot_be_told_from_exact_ones(board, options, n, chain_only):
    family = tilery.tilings(board, **options)
    exact = family.sample_array(20_000, seed=1)
    assert not compare(exact, family.sample_array(n, seed=2, approximate=True)).rejected
    assert compare(
        exact, family.sample_array(min(5 * n, 20_000), seed=2, approximate=True, sweeps=1)
    ).rejected


@slow
def test_on_9x9_every_kind_of_statistic_sees_a_short_run_from_stripes_and_none_a_full_one():
    exact = tilery.tilings(9, 9, **NONOMINOES).sample_array(20_000, seed=3)
    kinds = {"walls of each row", "walls of each column", "balance", "perimeters", "straight bars"}
    assert compare(exact, runs_from(bars(9, 9, 9), 20_000, 4, **NONOMINOES)).rejected == kinds
    assert not compare(exact, runs_from(bars(9, 9, 9), 20_000, **NONOMINOES)).rejected


@slow
@pytest.mark.parametrize("symmetry", [*SYMMETRIES, "half-turn,mirror", "half-turn,diagonal"])
def test_symmetric_layouts_cannot_be_told_from_exact_ones(symmetry, chain_only):
    family = tilery.tilings(9, 9, size=9, symmetry=symmetry)
    exact, approximate = (
        family.sample_array(20_000, seed=1),
        family.sample_array(1000, seed=2, approximate=True),
    )
    assert not compare(exact, approximate, MAPS[symmetry.split(",")[-1]]).rejected


@pytest.mark.parametrize("n", [pytest.param(40, marks=thorough), pytest.param(1000, marks=slow)])
def test_runs_from_opposite_stripes_agree_on_16x16(n):
    def both_ways(sweeps):
        stripes = bars(16, 16, 16)
        return compare(runs_from(stripes, n, sweeps, size=16), runs_from(stripes.T, n, sweeps, n, size=16))

    assert "balance" in both_ways(2).rejected
    assert not both_ways(None).rejected


@slow
def test_compact_regions_forget_which_way_they_lay():
    rows, cols = np.indices((16, 16))
    blocks = rows // 2 * 2 + cols // 8

    def both_ways(sweeps):
        options = {"size": 16, "walls": "..130"}
        return compare(
            runs_from(blocks, 20, sweeps, **options), runs_from(blocks.T, 20, sweeps, 20, **options)
        )

    assert "balance" in both_ways(1).rejected
    assert not both_ways(None).rejected


def test_runs_from_too_many_and_too_few_regions_agree():
    """Twenty cells are five regions of 4 or four of 5, so no small patch can change their number."""

    def both_ways(sweeps):
        many, few = (runs_from(bars(4, 20, size), 60, sweeps, 100 * size, size="4..5") for size in (4, 5))
        return compare(many, few)

    assert "sizes" in both_ways(1).rejected
    assert not both_ways(None).rejected


@pytest.mark.parametrize(
    ("order", "n"), [pytest.param(12, 20, marks=thorough), pytest.param(30, 15, marks=slow)]
)
def test_an_aztec_diamond_forgets_which_way_its_dominoes_lay(order, n):
    offsets = np.abs(np.arange(2 * order) - order + 0.5)
    mask = offsets[:, None] + offsets <= order
    level = np.where(mask, (np.cumsum(mask).reshape(mask.shape) - 1) // 2, -1)

    def p_value_of_balance(sweeps):
        chain = Chain(Board.from_mask(mask), rule_from({"size": 2}), sweeps, start=level)
        ends = chain.sample(np.arange(n, dtype=np.uint64), threads=2)
        balance = (ends[:, :, 1:] != ends[:, :, :-1]).sum((1, 2)) - (ends[:, 1:] != ends[:, :-1]).sum((1, 2))
        return ttest_1samp(balance, 0).pvalue

    assert p_value_of_balance(50) < 0.001 < p_value_of_balance(None)
