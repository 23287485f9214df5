"""Approximate draws are near the exact law or are refused, on the families that a chain finds hardest."""

from collections import Counter

import brute
import numpy as np
import pytest
from scipy.stats import binomtest, chisquare

import tilery
from tilery.sampler.chain.trial import LOOKS, Changes

LEVEL = 0.001


def islands(rows, *widths):
    return "/".join([".".join("#" * width for width in widths)] * rows)


def regions_in(cells):
    """The number of regions in each of a batch of parts of tilings."""
    return np.array([len(np.unique(part)) for part in cells])


@pytest.fixture(params=["as users get it", pytest.param("by the chain", marks=pytest.mark.thorough)])
def either_way(request):
    if request.param == "by the chain":
        request.getfixturevalue("chain_only")


@pytest.mark.parametrize(
    ("board", "options", "width", "regions", "n"),
    [
        (islands(1, 6, 6), {"regions": 3}, 6, 1, 400),
        ("3x7", {"regions": 4, "given": "...A.../...A.../...A..."}, 3, 1, 2000),
        (islands(3, 4, 4), {"regions": 7, "size": "3..4"}, 4, 3, 400),
    ],
    ids=["holes", "a given region", "sizes"],
)
def test_two_equal_islands_get_the_extra_region_equally_often(board, options, width, regions, n, either_way):
    drawn = tilery.tilings(board, **options).sample_array(n, seed=1, approximate=True)
    left = Counter(regions_in(drawn[:, :, :width]).tolist())
    assert left.keys() == {regions, regions + 1}
    assert binomtest(left[regions], n).pvalue > LEVEL


@pytest.mark.thorough
def test_unequal_islands_share_their_regions_as_the_exact_counts_say(chain_only):
    left, right = (tilery.tilings(4, width).count_by("regions") for width in (6, 4))
    ways = np.array([left[number] * right[16 - number] for number in range(1, 16)], float)
    drawn = tilery.tilings(islands(4, 6, 4), regions=16).sample_array(300, seed=1, approximate=True)
    assert (
        binomtest(int((regions_in(drawn[:, :, :6]) <= 9).sum()), 300, ways[:9].sum() / ways.sum()).pvalue
        > LEVEL
    )


@pytest.mark.parametrize(
    ("board", "options"),
    [("4x4", {"regions": "1,16"}), ("4x4", {"size": "1,16"}), ("2x4", {"walls": "0,10"})],
    ids=str,
)
def test_the_two_tilings_of_a_small_family_with_a_gap_come_equally_often(board, options):
    seen = Counter(brute.frozen(tilery.tilings(board, **options).sample_array(200, seed=1, approximate=True)))
    assert len(seen) == 2 and chisquare(list(seen.values())).pvalue > LEVEL


def test_both_sides_of_a_gap_in_the_regions_get_their_share():
    family = tilery.tilings(4, 4, regions="2,12")
    counts, drawn = family.count_by("regions"), family.sample_array(4000, seed=1, approximate=True)
    assert sum(counts.values()) == 10_704
    assert binomtest(int((regions_in(drawn) == 2).sum()), 4000, counts[2] / 10_704).pvalue > LEVEL


def test_a_small_table_is_not_kept_and_its_draws_claim_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))
    family = tilery.tilings(7, 7, regions=4)
    drawn = list(family.samples(300, seed=1, approximate=True))
    assert {(tiling.exact, tiling.rank) for tiling in drawn} == {(False, None)}
    assert list(family.samples(7, seed=1, approximate=True)) == drawn[:7]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("20x20 --regions 2,20", "a gap in --regions"),
        ("20x20 --size 4 --walls ..380,440..", "a gap in --walls"),
        ("6x6 --size 1,36", "almost always fail"),
        ("20x20 --size 2,50", "almost always fail"),
        (f"{islands(12, 12, 12)} --regions 3", "the number of regions in each separate part"),
        pytest.param(
            "12x12 --size 12 --walls ..66", "the places of their regions", marks=pytest.mark.thorough
        ),
    ],
    ids=lambda text: text[-25:],
)
def test_a_family_that_the_chain_cannot_mix_is_refused_with_the_reason(cli, args, cause):
    result = cli("sample", *args.split(), "--approximate")
    assert (result.status, result.out) == (1, "")
    assert cause in result.err and "--sweeps" in result.err and "nearly" not in result.err


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ("4x4", {"size": "2,15"}, "no region of size 15"),
        ("3x6", {"walls": 0}, "only one number of regions"),
    ],
    ids=str,
)
def test_runs_that_agree_are_not_believed_if_they_never_met_a_kind_of_tiling(
    board, options, cause, chain_only
):
    with pytest.raises(tilery.LimitError, match=cause):
        tilery.tilings(board, **options).sample(1, approximate=True)


def test_a_length_that_the_user_sets_runs_unchecked_and_says_so(cli):
    result = cli("sample", "20x20", "--regions", "2,20", "--approximate", "--sweeps", 2, "--format", "line")
    assert result.status == 0 and len(result.out.split()) == 1
    assert "not checked" in result.err and "nearly" not in result.err


def test_a_gap_that_the_sizes_close_is_no_reason_to_refuse():
    family = tilery.tilings(12, 12, size=12, regions="2,12")
    assert family.sample(1, approximate=True) in family


def test_an_exact_request_is_not_sent_to_a_chain_that_would_refuse_it(cli, monkeypatch):
    def too_large(*_):
        raise tilery.LimitError("the table is too large")

    monkeypatch.setattr("tilery.counting.engine.open_table", too_large)
    assert "--approximate" in cli("sample", "30x30", "--regions", "2..20").err
    assert "--approximate" not in cli("sample", "30x30", "--regions", "2,20").err


@pytest.mark.kernels
def test_the_trial_has_one_result_for_any_threads(chain_only, monkeypatch):
    def draw(threads):
        monkeypatch.setattr("tilery.sampler.chain.trial._passed", {})
        family = tilery.tilings(islands(2, 4, 3), regions=5, threads=threads)
        return family.sample_array(20, seed=1, approximate=True)

    assert np.array_equal(draw(1), draw(3))


def test_the_trial_is_not_repeated_for_each_sample(chain_only, monkeypatch):
    monkeypatch.setattr("tilery.sampler.chain.trial._passed", {})
    heard = []
    family = tilery.tilings(4, 6, size="3..4", progress=lambda *step: heard.append(step))
    first = family.sample(1, approximate=True)
    assert heard
    heard.clear()
    assert family.sample(1, approximate=True) == first and not heard


def watched(looks):
    changes = Changes(looks[0])
    for values in looks[1:]:
        changes.add(values)
    return changes


def test_independent_looks_pass_and_one_stuck_or_drifting_measure_among_them_does_not():
    rng = np.random.default_rng(1)
    shape = (LOOKS + 1, 8, 500)
    quick = np.dstack([rng.random(shape) < rng.random(500) ** 3, rng.poisson(40, shape)])
    assert watched(quick).is_quick()
    one_run_apart = np.broadcast_to(np.arange(8) == 0, shape[:2])
    all_drifting = np.arange(LOOKS + 1)[:, None] + rng.integers(2, size=shape[:2])
    for slow in (one_run_apart, all_drifting):
        assert not watched(np.dstack([quick, slow])).is_quick()
