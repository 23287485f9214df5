"""Finding tilings with no table. tests/engines compares the search with brute force on random families."""

import json
import shlex
from collections import Counter

import brute
import numpy as np
import pytest

import tilery

STAIRS = "/".join("#" * row + "." * (20 - row) for row in range(1, 21))
RING = "/".join(["#" * 15] * 6 + ["#####.....#####"] * 3 + ["#" * 15] * 6)


def shapes(grid):
    return Counter(map(brute.shape, brute.regions_of(grid)))


@pytest.mark.parametrize("board", [STAIRS, STAIRS[::-1], RING], ids=["stairs", "stairs turned", "ring"])
def test_the_hexominoes_are_packed(board, cli):
    found = json.loads(
        cli("find", board, "--pieces", "hexominoes", "--once", "--seed", 1, "--format", "json").out
    )
    assert found["exact"] is False and "rank" not in found
    assert ["".join(".#"[label >= 0] for label in row) for row in found["regions"]] == board.split("/")
    assert all(map(brute.is_connected, brute.regions_of(found["regions"])))
    assert [len(shape) for shape in shapes(found["regions"])] == [6] * 35


@pytest.mark.parametrize(
    ("board", "options", "copies"),
    [
        ("15x15", {"pieces": "Y5"}, [45]),
        ("8x8", {"pieces": "pentominoes,I1=4", "once": True}, [1] * 12 + [4]),
        ("6x11", {"pieces": "pentominoes,I1=6", "once": True}, [1] * 12 + [6]),
    ],
)
def test_boxes_are_packed(board, options, copies):
    family = tilery.tilings(board, **options)
    assert (found := family.find(1)) in family
    assert sorted(shapes(found.regions.tolist()).values()) == copies


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("30x30", {"pieces": "L4,T4"}),
        ("40x25", {"size": 25}),
        ("20x24", {"size": "1..9", "fillomino": True}),
        ("25x25", {"size": 25, "symmetry": "mirror,diagonal"}),
        ("20x20", {"regions": 50, "walls": 333}),
        ("24x20", {"regions": 30, "rectangles": True, "no_crossings": True, "no_cuts": True}),
        ("20x30", {"size": "1..2", "no_crossings": True, "wall": "r5c5-r5c6"}),
        ("aztec:12", {"size": 8, "no_wall": "r12c12-r12c13"}),
        ("20x21", {"size": 7, "wrap": "torus"}),
    ],
)
def test_every_rule_is_found_on_a_board_too_large_for_a_table(board, options):
    family = tilery.tilings(board, **options)
    assert family.find(1, timeout=600) in family


@pytest.mark.parametrize("options", [{"pieces": "Y5"}, {"size": "1..7", "fillomino": True}])
def test_a_seed_gives_one_result_for_any_number(options):
    def found(n, seed=1):
        return list(tilery.tilings(10, **options).find_many(n, seed, timeout=600))

    assert len(set(three := found(3))) == 3
    assert found(1) == three[:1] != found(1, seed=2)


def test_a_small_family_is_found_whole(cli):
    result = cli("find", "2x3", "--size", 2, "-n", 5, "--seed", 1, "--format", "line")
    assert (result.status, sorted(result.out.split())) == (0, ["AAB/CCB", "ABB/ACC", "ABC/ABC"])
    assert "only 3 tilings, not 5" in result.err


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("5x5 --size 4", 1, "no tiling under this rule: 25 is no multiple of 4"),
        ("14x15 --pieces hexominoes --once", 1, "chessboard"),
        ("7x10 --size 2 --no-crossings", 1, "ruled out every way"),
        ("42x42 --pieces I4 --timeout 0.05", 1, "time ran out after 0.05 s"),
        ("4x4 --timeout 0", 2, "--timeout must be a positive number"),
        ("4x4 --label ranks -o a.svg", 2, "no rank"),
    ],
)
def test_a_failure_says_what_happened(line, status, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("find", *shlex.split(line))
    assert (result.status, result.out) == (status, "") and cause in result.err


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("14x15", {"pieces": "hexominoes", "once": True}),
        ("4x5", {"pieces": "tetrominoes", "once": True}),
        ("50x50", {"pieces": "T4"}),
        ("/".join(["." + "#" * 49, *["#" * 50] * 48, "#" * 49 + "."]), {"size": 2}),
    ],
    ids=range(4),
)
def test_the_colours_of_a_chessboard_come_before_a_count(board, options):
    family = tilery.tilings(board, **options)
    assert "chessboard" in family.why_empty and family.count == 0


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("sample 30x30 --pieces L4,T4", {"--approximate", "find", "width"}),
        ("sample 60x60 --pieces Y5", {"find", "width"}),
        (f"sample {RING} --pieces hexominoes --once", {"find"}),
        ("enumerate 30x30 --pieces L4,T4", {"find", "width"}),
        ("count 30x30 --pieces L4,T4", {"find", "width"}),
        ("count 30x30 --size 5", {"width"}),
    ],
    ids=range(6),
)
@pytest.mark.thorough
def test_a_refusal_for_size_names_only_what_would_work(line, advice, cli):
    result = cli(*line.split(), "--quiet")
    assert result.status == 1 and len(result.err.splitlines()) <= 2
    assert {word for word in ("--approximate", "find", "width") if word in result.err} == advice


def test_a_generator_may_be_the_seed():
    family = tilery.tilings(12, size=6)
    assert family.find(np.random.default_rng(5)) == family.find(5)
