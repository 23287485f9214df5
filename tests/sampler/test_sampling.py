"""Samples are uniform, and a seed or a rank means the same tiling for ever."""

import random
from collections import Counter

import brute
import numpy as np
import pytest
from scipy.stats import binomtest, chisquare

import tilery
from tilery.sampler.seeds import draw_below

LEVEL = 0.001


def uniformity(samples, everything):
    """The p-value of a chi-square test that `samples` are drawn evenly from `everything`."""
    seen = Counter(samples)
    assert set(seen) <= set(everything)
    return chisquare([seen[item] for item in everything]).pvalue


@pytest.mark.parametrize(
    ("shape", "rule"),
    [
        ((4, 4), {"size": 4}),
        ((3, 5), {"size": 3}),
        ((2, 3), {}),
        ((4, 3), {"size": range(3, 6), "regions": 3}),
        ((3, 3), {"fillomino": True}),
        ((3, 4), {"pieces": [[(0, 0), (0, 1)], [(0, 0), (0, 1), (1, 0)]]}),
        ((5, 5), {"size": 5, "symmetry": "half-turn"}),
    ],
    ids=str,
)
def test_samples_are_uniform(shape, rule):
    everything = brute.tilings(*shape, **rule)
    samples = tilery.tilings(*shape, **rule).sample_array(100 * len(everything), seed=1)
    assert uniformity(brute.frozen(samples), everything) > LEVEL


def test_first_samples_of_consecutive_seeds_are_uniform():
    family = tilery.tilings(3, 3, size=3)
    samples = [brute.frozen(family.sample(seed).regions) for seed in range(500)]
    assert uniformity(samples, brute.tilings(3, 3, size=3)) > LEVEL


def test_the_same_test_rejects_biased_samplers():
    everything, rng = brute.tilings(4, 4, size=4), random.Random(1)

    def by_remainder():
        return everything[rng.getrandbits(8) % len(everything)]

    def row_by_row():
        """Takes each way to fill the next row as equally likely, however many tilings it leads to."""
        left = everything
        for row in range(4):
            chosen = rng.choice(sorted({grid[row] for grid in left}))
            left = [grid for grid in left if grid[row] == chosen]
        return left[0]

    def missing_the_last():
        return rng.choice(everything[:-1])

    for sampler in (by_remainder, row_by_row, missing_the_last):
        assert uniformity([sampler() for _ in range(100 * len(everything))], everything) < LEVEL


@pytest.mark.parametrize("count", [1, 3, 2**32 + 1, 3 * 2**62, 2**64, 2**64 + 1, 3 * 2**200])
@pytest.mark.parametrize("source", [np.random.PCG64, np.random.MT19937])
def test_ranks_are_drawn_evenly_at_every_width(count, source):
    ranks = list(map(int, draw_below(count, source(5), 3000)))
    assert len(ranks) == 3000 and min(ranks) >= 0 and max(ranks) < count
    if count > 1:
        assert uniformity([3 * rank // count for rank in ranks], range(3)) > LEVEL
        assert uniformity([rank % 3 for rank in ranks], range(3)) > LEVEL


def ranks_as_documented(seed, count):
    bits, width = np.random.PCG64(seed), (count - 1).bit_length()
    while True:
        words = [int(bits.random_raw()) << at for at in range(0, width, 64)]
        if (rank := sum(words) % 2**width) < count:
            yield rank


@pytest.mark.parametrize(("shape", "size"), [((4, 4), 4), ((5, 100), 5)], ids=str)
def test_a_sample_is_the_tiling_at_the_documented_rank(shape, size):
    family = tilery.tilings(*shape, size=size)
    for sample, rank in zip(family.samples(20, seed=7), ranks_as_documented(7, family.count), strict=False):
        assert (sample.rank, sample.exact) == (rank, True)
        assert sample == family[rank]


def test_the_kth_sample_depends_on_the_seed_alone():
    family = tilery.tilings(6, 6, size=6)
    many = family.sample_array(1000, seed=3)
    assert np.array_equal(family.sample(3), many[0])
    assert np.array_equal(list(family.samples(300, 3)), many[:300])
    for work in ({"threads": 1}, {"threads": 3}, {"cache": False}, {"memory": "2G"}):
        assert np.array_equal(tilery.tilings(6, 6, size=6, **work).sample_array(1000, 3), many)
    generator = np.random.Generator(np.random.PCG64(3))
    assert np.array_equal(np.concatenate([family.sample_array(n, generator) for n in (1, 0, 599, 400)]), many)


@pytest.mark.parametrize(
    ("board", "rule", "rank", "line"),
    [
        ("4x4", {"size": 4}, 102, "ABBC/ABBC/ADCC/ADDD"),
        ("5x5", {"size": 5}, 1279, "AAABB/ACABB/DCCCB/DDDCE/DEEEE"),
        ("7x7", {"size": 7}, 153281791, "ABBCCCD/AABBCDD/ABBCCDD/AEBECDD/AEEEFGG/AEEFFGG/FFFFGGG"),
        ("4x7", {}, 256646490214, "AABCCCD/EEFCGGG/HHFCGIG/HJJKKII"),
        ("5x6", {"size": "2..5", "regions": 8}, 19064063, "AABBBC/ADEEBC/ADEEEC/FDGGCC/FFHHHH"),
        ("1x30", {"fillomino": True}, 2286847, "AAABBBBBCDDDDDEFFFFGGGGGHIIJKK/"),
        ("3x4", {"fillomino": True}, 1279, "ABBC/ABBB/ADBE"),
        ("5x6", {"pieces": "I2,L3"}, 189695, "AABCCD/EEBCFD/EGGHFF/IIHHJJ/KKLLMM"),
        (
            "6x10",
            {"pieces": "pentominoes", "once": True},
            6349,
            "ABBBBCDEEE/AAABCCDDEF/GHACCDDIEF/GHJJJKIIIF/GHHJJKLILF/GGHKKKLLLF",
        ),
        ("####/#..#/####/.###", {"size": "2.."}, 255, "AAAB/A..B/AAAC/.ACC"),
        ("6x6", {"size": 4, "symmetry": "half-turn"}, 102, "ABBBCD/AABCCD/EAFFCD/EGFFHD/EGGIHH/EGIIIH"),
        ("6x6", {"size": 4, "symmetry": "quarter-turn"}, 6, "AAABCC/ADDBBC/DDEEBC/FGEEHH/FGGHHI/FFGIII"),
        ("6x6", {"size": 4, "symmetry": "mirror"}, 255, "AABCDD/AABCDD/EBBCCF/EEGGFF/EHGGIF/HHHIII"),
        ("6x6", {"size": 4, "symmetry": "diagonal"}, 6, "AABBCC/AABBDC/EEFFDC/EEFFDD/GHHHII/GGGHII"),
        pytest.param(
            "9x9",
            {"size": 9},
            447208123181158,
            "AABBBBBBB/ABBCCCCCD/AECCCDDDD/AEEECFFDD/AGGEFFFDH/AGEEFFFDH/AGEEIFHHH/AGGIIIIIH/GGGIIIHHH",
            marks=pytest.mark.thorough,
        ),
    ],
)
def test_pinned_seeds_and_ranks(board, rule, rank, line):
    """Users cite these. If one changes, the change is wrong: never edit the expected values."""
    family = tilery.tilings(board, **rule)
    sample = family.sample(seed=1)
    assert (sample.rank, sample.line) == (rank, line)
    assert family.rank(line) == rank


def test_rank_zero_of_dominoes():
    assert [tiling.line for tiling in tilery.tilings(2, 2, size=2)] == ["AA/BB", "AB/AB"]


def test_a_long_board_is_sampled_evenly_along_its_length():
    # A tiling with a wall all along a grid line is a pair of tilings of the two sides (Harris 2010, table 3).
    samples = tilery.tilings(5, 10, size=5).sample_array(40_000, seed=2)
    counts = [1, 1, 5, 56, 501, 4006, 27950, 214689, 1696781, 13205354, 101698212]
    for line in range(1, 10):
        cut = (samples[:, :, line - 1] != samples[:, :, line]).all(axis=1).sum()
        assert binomtest(int(cut), len(samples), counts[line] * counts[10 - line] / counts[10]).pvalue > LEVEL


@pytest.mark.thorough
def test_the_share_of_9x9_layouts_whose_first_row_is_one_region():
    samples = tilery.tilings(9, 9, size=9).sample_array(100_000, seed=1)
    assert (np.sort(samples.reshape(-1, 81)) == np.repeat(range(9), 9)).all()
    for edge in (samples[:, 0], samples[:, -1], samples[:, :, 0], samples[:, :, -1]):
        bars = int((edge == edge[:, :1]).all(axis=1).sum())
        assert binomtest(bars, len(samples), 8812020831683 / 706152947468301).pvalue > LEVEL


@pytest.mark.thorough
def test_those_layouts_are_exactly_the_first_ranks():
    last, following = tilery.tilings(9, 9, size=9).enumerate_array(8812020831683 - 1, limit=2)
    assert not last[0].any() and following[0].any()
