"""Families and tilings as Python objects."""

import io
import pickle
import tomllib
from pathlib import Path

import brute
import numpy as np
import pytest
from packaging.requirements import Requirement

import tilery
from tilery import InputError, LimitError, NoTilingError, TileryError, Tiling


@pytest.fixture(scope="module")
def family():
    return tilery.tilings(4, 4, size=4)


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
        ((4.0,), {}, "a board is rows and columns"),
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


def test_a_seed_sequence_is_a_seed(family):
    seed = np.random.SeedSequence(1)
    assert list(family.samples(5, seed)) == list(family.samples(5, np.random.default_rng(seed)))
    assert tilery.jigsaw(4, seed=seed) == tilery.jigsaw(4, seed=np.random.default_rng(seed))
    assert tilery.fillomino(3, 3, seed=seed) == tilery.fillomino(3, 3, seed=np.random.default_rng(seed))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "call",
    [
        lambda n: tilery.tilings(5, 5, size=5).sample_array(n(200), n(255)),
        lambda n: list(tilery.tilings(5, 5, size=5).samples(n(200), n(255))),
        lambda n: tilery.tilings(n(5), n(5), size=n(5)).enumerate_array(n(200), limit=n(200)),
        lambda n: tilery.tilings(5, 5, size=5).unrank_array([n(255), n(1)]),
        lambda n: tilery.tilings(n(20), n(20), size=n(200)).sample_array(
            n(1), 1, approximate=True, sweeps=n(2)
        ),
        lambda n: tilery.tilings(2, 2)[n(11)].cut(n(2)).image(cell_size=n(100)),
        lambda n: tilery.Tiling(np.zeros((255, 1), int)).cut(n(255)).image(cell_size=n(4)),
    ],
)
def test_small_numpy_integers_do_not_overflow(call):
    assert np.array_equal(call(np.uint8), call(int))


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_every_save_method_takes_an_open_file(format, family, tmp_path):
    puzzle = tilery.jigsaw(4, seed=1)
    for save in (
        family[0].save,
        puzzle.save,
        family.heat_map().save,
        lambda *place, **options: tilery.save([family[0], family[1]], *place, **options),
        lambda *place, **options: tilery.save([puzzle, puzzle], *place, **options),
    ):
        save(path := tmp_path / f"a.{format}", dpi=50, paper="fit")
        save(file := io.BytesIO(), format=format, dpi=50, paper="fit")
        assert file.getvalue() == path.read_bytes()


def test_an_open_file_takes_text_and_arrays_too(family, tmp_path):
    tilery.save(family, file := io.BytesIO(), format="npy")
    assert np.array_equal(np.load(io.BytesIO(file.getvalue())), family.enumerate_array())
    with (tmp_path / "a.jsonl").open("ab") as file:  # its name gives the format
        family[0].save(file)
        family[1].save(file)
    assert [tiling.rank for tiling in tilery.read_tilings(tmp_path / "a.jsonl")] == [0, 1]
    with pytest.raises(InputError, match="open for text"):
        family[0].save(io.StringIO(), format="svg")
    with pytest.raises(InputError, match="needs a `format`"):
        family.chart("walls").save(io.BytesIO())


def test_the_oldest_python_sat_allowed_has_the_solver_that_is_used():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (sat,) = (wanted for wanted in map(Requirement, project["dependencies"]) if wanted.name == "python-sat")
    assert "1.8.dev5" not in sat.specifier and "1.8.dev6" in sat.specifier  # the first with Cadical195
