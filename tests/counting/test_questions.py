"""Boxes of pieces, givens, tallies and wraps, against counts from programs that share nothing with Tilery."""

import json
import shlex

import numpy as np
import pytest

import tilery

CROSS = "...../..A../.AAA./..A../....."


@pytest.mark.parametrize(
    ("request_", "count"),
    [
        ("4x5 --pieces T4=2,L4=2,O4=1", 4),
        ("4x5 --pieces tetrominoes,O4=1", 112),
        ("5x8 --pieces tetrominoes=2", 3106),
        ("5x6 --pieces pentominoes --copies 0..1", 2164),
        ("3x5 --pieces L4,T4,S4,I1=3 --once", 112),
        ("4x6 --pieces L4 --orient one-sided", 5),
        ("4x4 --pieces L4,J4,I4,Z4 --once --orient one-sided", 8),
        ("3x30 --pieces pentominoes --once --orient one-sided", 184),
        ("3x30 --pieces pentominoes --once --orient one-sided --up-to-symmetry", 46),
        ("4x5 --pieces L3,P5,L5,T4,I3 --once --given AA.../A..../...../.....", 10),
        (f"5x5 --size 5 --given {CROSS}", 20),
        ("5x5 --size 5 --begun A..../AAB../..B../...../.....", 462),
        ("5x5 --size 5 --wall r2c3-r2c4 --no-wall r2c3-r3c3", 1106),
        ("4x4 --size 4 --symmetry mirror,diagonal", 1),
        ("4x4 --size 2 --wrap torus", 272),
        ("6x6 --size 2 --wrap torus", 90_176),
        ("8x8 --size 2 --wrap torus", 311_853_312),
        ("5x5 --size 5 --wrap cylinder", 101_232),
        ("5x5 --size 5 --wrap torus", 1_664_402),
        pytest.param(
            "9x9 --size 9 --given " + "AAA....../" * 3 + "........./" * 6,
            3_931_576_504_704,
            marks=pytest.mark.thorough,
        ),
    ],
)
def test_count(request_, count, cli):
    result = cli("count", *shlex.split(request_))
    assert (result.out, result.err) == (f"{count}\n", "")


def test_counts_by_a_statistic():
    assert tilery.tilings(5, 5, size=5).count_by("walls") == {16: 170, 17: 296, 18: 1164, 19: 1432, 20: 944}
    assert tilery.tilings(3, 3).count_by("regions") == dict(
        enumerate([1, 53, 258, 440, 395, 208, 66, 12, 1], 1)
    )
    assert tilery.tilings(4, 5, size=4).count_by("O4")[1] == 112
    assert tilery.tilings(4, 4, pieces="T4").count_by("O4") == {0: 2}
    classes = tilery.tilings(4, 4, size=4).count_by("walls", up_to_symmetry=True)
    firsts = tilery.tilings(4, 4, size=4).enumerate_array(up_to_symmetry=True)
    walls = sum((np.diff(firsts, axis=axis) != 0).sum(axis=(1, 2)) for axis in (1, 2))
    assert classes == dict(zip(*np.unique(walls, return_counts=True), strict=True))


def test_counts_by_several_statistics(cli):
    # Dominoes on 2x2 have two walls, and each that is cut into single cells adds one.
    line = ["count", "2x2", "--size", "1..2", "--by", "walls, I1"]
    assert cli(*line).out == "2 0 2\n3 2 4\n4 4 1\n"
    assert cli(*line, "--format", "csv").out == "walls,I1,count\n2,0,2\n3,2,4\n4,4,1\n"
    assert json.loads(cli(*line, "--format", "json").out)["counts"] == {"2,0": "2", "3,2": "4", "4,4": "1"}
    assert cli(*line, "--up-to-turns").out == "2 0 1\n3 2 1\n4 4 1\n"
    assert tilery.tilings(2, 2, size=2).count_by(["regions"]) == {(2,): 2}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4x4 --by walls,Walls", "same statistic"),
        ("4x4 --size 4 --by L4,J4", "same statistic"),
        ("4x4 --by walls,", "cannot count by ''"),
        ("4x4 --by walls,regions -o chart.png", "one statistic"),
        ("4x4 --up-to-turns --up-to-symmetry", "keep one"),
        ("4x4 --up-to-turns --estimate", "leave out --up-to-turns"),
        (f"30x30 --size 1..5 --by {','.join(f'{letter}5' for letter in 'FILNPTUVWXYZ')}", "count by fewer"),
    ],
)
def test_statistics_and_classes_that_cannot_be_counted(line, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("count", *line.split())
    assert result.status and cause in result.err


def test_a_table_up_to_turns():
    assert tilery.count_table("3,4", size="n", up_to_turns=True) == {(3, 3): 3, (4, 4): 37}


def test_pieces_and_givens_in_files(tmp_path, cli):
    (pieces := tmp_path / "pieces.txt").write_text("#.\n##\n\n##\n.#\n\n###\n")
    assert cli("count", "4x6", "--orient", "fixed", "--pieces", pieces).out == "44\n"
    pieces.write_text("###\n.#.\n\n.#.\n###\n\n###\n#..\n\n###\n..#\n\n##\n##\n")
    assert cli("count", "4x5", "--pieces", pieces, "--once").out == "4\n"
    (given := tmp_path / "given.txt").write_text(CROSS.replace("/", "\n").replace(".", "#"))
    assert cli("count", "5x5", "--size", 5, "--given", given).out == "20\n"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"pieces": "T4,T4,L4", "copies": "0..1"}, {"pieces": "T4=0..2,L4=0..1"}),
        ({"pieces": "L4=1,J4=1"}, {"pieces": "L4=2"}),
        (
            {"pieces": "tetrominoes=2,O4=1,3,I4=..1"},
            {"pieces": {"L4": 2, "S4": 2, "T4": 2, "O4": {1, 3}, "I4": "0..1"}},
        ),
        ({"pieces": "I2,L3", "once": True}, {"pieces": "L3=1 I2=1"}),
        (
            {"pieces": "J4,Z4,P5m", "orient": "fixed"},
            {"pieces": [".#/.#/##", "##./.##", "##/##/.#"], "orient": "fixed"},
        ),
        ({"pieces": "L4m", "orient": "one-sided"}, {"pieces": "#../###", "orient": "one-sided"}),
        ({"symmetry": "diagonal,mirror"}, {"symmetry": ["quarter-turn", "mirror"]}),
        ({"symmetry": "half-turn,quarter-turn"}, {"symmetry": "quarter-turn"}),
        ({"begun": "AA../B.../..../...."}, {"wall": "r1c1-r2c1", "no_wall": [((0, 0), (0, 1))]}),
    ],
)
def test_two_ways_to_say_one_thing(one, other):
    assert tilery.tilings(4, 4, **one) == tilery.tilings(4, 4, **other)


@pytest.mark.parametrize(
    ("orient", "shapes"), [("free", (5, 12)), ("one-sided", (7, 18)), ("fixed", (19, 63))]
)
def test_a_set_holds_every_distinct_shape(orient, shapes):
    for size, number, name in zip((4, 5), shapes, ("tetrominoes", "pentominoes"), strict=True):
        with pytest.raises(tilery.NoTilingError, match=f"the pieces cover {size * number} cells"):
            tilery.tilings(1, 1, pieces=name, orient=orient, once=True).sample()


@pytest.mark.parametrize(
    ("wide", "further"),
    [
        ({"size": "3..5"}, {"size": "4..", "regions": "..5", "walls": "14.."}),
        ({"size": 4, "wall": "r1c1-r1c2"}, {"no_wall": "r2c2-r3c2", "symmetry": "half-turn"}),
        ({"size": 4, "symmetry": "mirror"}, {"symmetry": "half-turn"}),
        ({"pieces": "tetrominoes"}, {"copies": "..2"}),
        ({"pieces": "tetrominoes,O4=1"}, {"pieces": "O4,L4=2..,T4"}),
        ({"pieces": "I2,L3,T4"}, {"size": "3.."}),
        ({"size": "2..3", "wrap": "cylinder"}, {"wall": "r1c1-r1c5", "given": "...../...../...../A...A"}),
    ],
)
def test_a_narrower_family_keeps_its_tilings_in_order(wide, further):
    family = tilery.tilings(4, 5, **wide)
    other = tilery.tilings(4, 5, **{name: wide[name] for name in {"pieces", "wrap"} & wide.keys()} | further)
    narrow = family.where(**further)
    ranks = family.ranks(narrow.enumerate(limit=50))
    assert ranks and ranks == sorted(ranks)
    assert all(tiling in other for tiling in narrow.samples(20, seed=0))
    for tiling in family.samples(60, seed=0):
        assert (tiling in narrow) == (tiling in other)


def test_narrowing_can_leave_nothing_but_cannot_widen():
    family = tilery.tilings(4, 4, pieces="T4")
    assert [family.where(**more).count for more in ({"pieces": "O4"}, {"regions": 3})] == [0, 0]
    assert tilery.tilings(4, 4, size=4).where(size=2).count == 0
    for options in ({"wrap": "torus"}, {"orient": "fixed"}):
        with pytest.raises(tilery.InputError, match="tilings\\(\\)"):
            family.where(**options)


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ("4x5 --pieces T4=2,L4=2", "the pieces cover 16 cells, but the board has 20"),
        ("4x5 --pieces T4=..2,L4=..2", "the pieces cover at most 16 cells"),
        ("2x4 --pieces I3=..2,I5=0,2", "no allowed choice of the pieces covers 8 cells"),
        ("4x4 --pieces T4 --given AA../AA../..../....", "make at r1c1 is none of the pieces"),
        ("4x4 --pieces O4=1,I4 --given AABB/AABB/..../....", "O4 is given 2 times, but the rule allows 1"),
        ("4x4 --size 4 --given ..../.AA./..../....", "make at r2c2 has 2 cells"),
        ("4x4 --size 4 --begun AAAA/A.../..../....", "the part begun at r1c1 has 5 cells"),
        (
            "4x4 --size 4 --given .A../.A../AA../....",
            "a separate part of the board has 2 cells, from r1c1 on",
        ),
        (
            "4x4 --symmetry mirror --wall r1c1-r1c2 --no-wall r1c3-r1c4",
            "under mirror symmetry, the edge r1c1-r1c2",
        ),
        ("4x4 --size 4 --walls 13..", "no tiling has more than 12 walls"),
        ("4x4 --size 4 --regions 3,5", "3,5 regions of the allowed sizes cannot cover 16 cells"),
    ],
)
def test_an_empty_family_says_why(request_, reason, cli):
    result = cli("count", *request_.split())
    assert (result.status, result.out) == (0, "0\n") and reason in result.err


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("count 3x3 --wall r1c1-r1c2 --no-wall r1c2-r1c1", "r1c1-r1c2 is given both as a wall and as open"),
        ("count 2x2 --wall r1c1-r1c2 --no-wall r1c1-r2c1,r2c1-r2c2,r1c2-r2c2", "r1c1-r1c2 is given both"),
        ("count 2x2 --given AA/.. --begun B./B.", "r1c1-r2c1 is given both"),
        ("count 3x3 --wall r3c3-r3c4", "r3c4 lies off the board 3x3"),
        ("count 3x3 --wall r1c1-r1c3", "r1c1-r1c3: those cells do not share a side"),
        ("count ##/#. --wall r2c1-r2c2", "r2c2 is a hole"),
        ("count ##/#. --given ../AA", "A is drawn at r2c2, which is a hole"),
        ("count 3x3 --wall 2,3", "as in r2c3-r2c4"),
        ("count 3x3 --given AA/..", "is 2x2, but the board is 3x3"),
        ("count 3x3 --begun A.A/.../...", "r1c1 is cut off from r1c3"),
        ("count 3x3 --given missing.txt", "cannot read missing.txt"),
        ("count 3x3 --pieces T4=", "cannot read the number of copies of T4"),
        ("count 3x3 --pieces T4 --once --copies 2", "keep one of them"),
        ("count 3x3 --copies 2", "--copies needs --pieces"),
        ("count 3x3 --orient fixed", "--orient needs --pieces"),
        ("count 3x2 --wrap cylinder", "a cylinder needs at least 3 columns"),
        ("count 4x4 --wrap cylinder --symmetry diagonal", "its rows wrap and its columns do not"),
        ("count 4x3 --wrap cylinder --pieces L4=1,T4", "can cover the same cells"),
        ("table --rows 2..3 --wall r1c1-r1c2", "No such option '--wall'"),
    ],
)
def test_bad_options_name_their_cause(request_, cause, cli):
    result = cli(*request_.split())
    assert (result.status, result.out) == (2, "") and cause in result.err


def test_tables_of_boards_under_the_new_options():
    for rule in (
        {"pieces": "L3,I2", "orient": "fixed"},
        {"size": 2, "wrap": "cylinder"},
        {"size": 3, "walls": "..8"},
    ):
        counts = tilery.count_table("2..5", "3..5", **rule)
        assert (
            counts == {shape: tilery.tilings(*shape, **rule).count for shape in counts} and len(counts) == 12
        )


@pytest.mark.parametrize("label", [0, 65, "top left"])
def test_an_array_of_givens_is_not_read_as_text(label):
    blank = "" if isinstance(label, str) else -1
    column = tilery.tilings(4, 1, size="1..2", given=[[blank], [label], [label], [blank]])
    assert [tiling.regions.ravel().tolist() for tiling in column] == [[0, 1, 1, 2]]
