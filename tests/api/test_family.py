"""Families and tilings as Python objects."""

import doctest
import pickle

import brute
import numpy as np
import pytest
import tilery
from tilery import InputError, LimitError, NoTilingError, TileryError, Tiling, _family, _strips


@pytest.fixture(scope="module")
def family():
    return tilery.tilings(4, 4, size=4)


@pytest.mark.parametrize("module", [tilery, _family, _strips], ids=lambda module: module.__name__)
def test_examples_in_docstrings(module):
    failed, tried = doctest.testmod(module, extraglobs={"tilings": tilery.tilings})
    assert tried and not failed


def test_every_public_name_loads():
    assert all(callable(getattr(tilery, name)) for name in tilery.__all__)
    assert not hasattr(tilery, "tiling")


def test_a_family_is_a_sequence_without_a_length(family):
    listed = list(family)
    assert [tiling.rank for tiling in listed] == list(range(117))
    assert [family[0], family[np.int64(5)], family[-1]] == [listed[0], listed[5], listed[116]]
    assert list(family.enumerate(110, limit=20)) == listed[110:]
    assert list(family.enumerate(117)) == list(family.enumerate(limit=0)) == []
    assert family.unrank_array([]).shape == family.sample_array(0, 1).shape == (0, 4, 4)
    with pytest.raises(TypeError):
        len(family)
    with pytest.raises(TypeError, match="enumerate"):
        family[2:5]


@pytest.mark.parametrize("rank", [117, -118, 10**5000], ids=["end", "negative", "huge"])
def test_a_rank_out_of_range(family, rank):
    with pytest.raises(IndexError, match="the ranks run from 0 to 116"):
        family[rank]


def test_classes_can_be_listed_from_any_rank(family):
    firsts = list(family.enumerate(up_to_symmetry=True))
    assert len(firsts) == 22  # OEIS A328020
    assert all(family[tiling.rank] == tiling for tiling in firsts)
    assert list(family.enumerate(firsts[9].rank + 1, limit=5, up_to_symmetry=True)) == firsts[10:15]


def test_listing_crosses_the_joins_between_batches():
    family = tilery.tilings(5, 5, size=5)
    assert np.array_equal(list(family.enumerate(7)), family.enumerate_array()[7:])


def test_any_form_of_a_tiling_has_its_rank(family):
    regions = [[0, 0, 0, 1], [0, 1, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]
    forms = ["AAAB/ABBB/CCDD/CCDD", ["zzzy", "zyyy", "xxww", "xxww"], regions, 9 - np.array(regions)]
    assert family.ranks(forms) == [brute.tilings(4, 4, size=4).index(tuple(map(tuple, regions)))] * 4
    assert all(form in family for form in forms)
    assert not any(other in family for other in (None, 3, "AB/AB", "ABAB/ABAB/CDCD/CDCD", [[1, 2], [3]]))


@pytest.mark.parametrize(
    ("tiling", "rule", "cause"),
    [
        ("AAB/AAB", {"size": 3}, r"region A \(row 1, column 1\) has 4 cells, but the size must be 3"),
        ("AAB/AAB", {"size": "3.."}, r"region B \(row 1, column 3\) has 2 cells"),
        ("AAB/AAB", {"regions": 3}, "it has 2 regions, but the rule asks for 3"),
        ("AAA/BBB", {"fillomino": True}, "region A .* and region B .* both have size 3"),
        ("AAB/AAB", {"pieces": "I2,L4"}, "region A .* is O4, which is not one of the pieces"),
        ("ABC/ABC", {"pieces": "I2,L4", "once": True}, "region A .* and region B .* are both I2"),
        ("AAB/AAB", {"symmetry": "mirror"}, "region A .* no counterpart under the mirror"),
        ("AB/AB/AB", {}, "it is 3x2, but the board is 2x3"),
        ("AA./AAA", {}, "its holes are not those of the board"),
    ],
)
def test_a_tiling_outside_the_family_is_told_why(tiling, rule, cause):
    with pytest.raises(TileryError, match=cause):
        tilery.tilings(2, 3, **rule).rank(tiling)


@pytest.mark.parametrize(
    "sizes",
    [
        ["2..3", "2,3", "3, 2", "2-3", range(2, 4), {2, 3}, np.array([2, 3])],
        ["3..", "3..5,4.."],
        [4, "4", [4]],
    ],
    ids=lambda sizes: str(sizes[0]),
)
def test_ways_to_give_sizes(sizes):
    assert len({tilery.tilings(4, 4, size=size) for size in sizes}) == 1


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ((4,), {}, "both rows and columns"),
        ((4, 0), {}, "columns must be at least 1"),
        ((4.0, 4), {}, "rows must be a whole number"),
        (([[1, 1], [1]],), {}, "differ in length"),
        ((np.zeros((2, 2), bool),), {}, "no cells"),
        ((4, 4), {"size": True}, "whole number"),
        ((4, 4), {"size": 2.5}, "whole number"),
        ((4, 4), {"size": []}, "empty"),
        ((4, 4), {"pieces": [[(0, 0), (1, 1)]]}, "piece 1 is not connected"),
        ((4, 4), {"pieces": 5}, "pieces must be"),
        ((4, 4), {"threads": 0}, "threads"),
    ],
    ids=str,
)
def test_bad_arguments_name_their_cause(board, options, cause):
    with pytest.raises(InputError, match=cause):
        tilery.tilings(*board, **options)


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="'sizes'"):
        tilery.tilings(4, 4, sizes=4)


def test_an_empty_family():
    family = tilery.tilings(5, 5, size=4)
    assert (family.count, family.count_up_to_symmetry(), list(family)) == (0, 0, [])
    with pytest.raises(NoTilingError, match="25 is no multiple of 4"):
        family.sample()


def test_an_array_that_memory_cannot_hold_is_refused():
    family = tilery.tilings(5, 30, size=5)
    for request in (family.enumerate_array, lambda: family.sample_array(10**13, 1)):
        with pytest.raises(LimitError, match="fewer tilings"):
            request()


def test_a_family_does_no_work_until_asked():
    family = tilery.tilings(30, 30, size=30)
    assert np.repeat(range(30), 30).reshape(30, 30) in family
    assert repr(family) == "<Family of tilings of 30x30, size 30>"


def test_families_and_tilings_can_be_pickled(family):
    tiling = family[40]
    family_again, tiling_again = pickle.loads(pickle.dumps((family, tiling)))
    assert family_again == family and family_again[40] == tiling_again
    assert tiling_again.as_json() == {"regions": tiling.regions.tolist(), "rank": "40", "exact": True}


def test_a_tiling_is_an_immutable_value():
    source = np.array([[7, 7, -5], [3, 7, 4]])
    tiling = Tiling(source)
    source[:] = 0
    assert (tiling.line, tiling.sizes, tiling.numbers.tolist()) == (
        "AA./BAC",
        [3, 1, 1],
        [[3, 3, 0], [1, 3, 1]],
    )
    assert len({tiling, Tiling("xx./yxz"), Tiling("AA./BBC")}) == 2
    with pytest.raises(ValueError, match="read-only"):
        tiling.regions[0, 0] = 1


def test_wall_chances_are_the_shares_of_all_tilings():
    right, below = tilery.tilings(2, 3, size=2).wall_chances()  # AAB/CCB, ABB/ACC and ABC/ABC
    assert right.tolist() == [[2 / 3, 2 / 3]] * 2
    assert below.tolist() == [[1 / 3, 2 / 3, 1 / 3]]
