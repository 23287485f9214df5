"""The blocks of the fast path, against listed states, brute force and published counts."""

import os
import random
import subprocess
import sys
from collections import Counter

import brute
import numpy as np
import pytest

import tilery
from tilery.counting import engine
from tilery.counting.blocks.engine import BlocksEngine
from tilery.counting.blocks.runner import Runner
from tilery.counting.listed.engine import ListedEngine

pytestmark = pytest.mark.kernels


def use(monkeypatch, fast):
    monkeypatch.setattr(engine, "ENGINES", (BlocksEngine() if fast else ListedEngine(),))


CROSS = "....../..A.../.AAA../..A.../..A.../......"


@pytest.mark.parametrize(
    ("board", "rule"),
    [
        ("6x5", {"size": 6}),
        ("4x11", {"size": 11}),
        ("5x7", {"size": 5, "symmetry": "half-turn"}),
        ("5x11", {"size": 5, "symmetry": "mirror"}),
        ("######/######/##.###/######/######/######", {"size": 5}),
        ("6x6", {"size": 6, "given": CROSS}),
        ("5x6", {"size": 5, "wall": ["r3c4-r4c4", "r2c4-r3c4"]}),  # its own image in the scan's mirror
        ("5x7", {"size": 5, "no_wall": ["r1c6-r1c7"], "walls": "27,29..30"}),
        ("7x5", {"size": 5, "symmetry": "half-turn", "wall": ["r4c1-r4c2"]}),
        ("5x11", {"size": 5, "symmetry": "mirror", "wall": ["r1c6-r2c6"]}),  # only the seam is lopsided
        ("5x11", {"size": 5, "symmetry": "mirror", "no_wall": ["r2c3-r2c4"], "walls": "..46"}),
        ("5x5", {"size": 5, "walls": "18.."}),
        *(
            pytest.param(*case, marks=pytest.mark.thorough)
            for case in [
                ("5x8", {"size": 10}),
                ("6x8", {"size": 8, "symmetry": "half-turn"}),
                (".####./######/######/######/######/.####.", {"size": 8}),
                ("6x6", {"size": 9, "walls": "..14"}),
            ]
        ),
    ],
)
def test_blocks_and_listed_states_agree(board, rule, monkeypatch):
    found = []
    for fast in (True, False):
        use(monkeypatch, fast)
        family = tilery.tilings(board, **rule, cache=False)
        count, by_walls = family.count, family.count_by("walls")
        ranks = [random.Random(seed).randrange(count) for seed in range(40)] + [0, count - 1]
        tilings = family.unrank_array(ranks)
        assert (family.ranks(tilings), family._table.count) == (ranks, count)
        run = family.enumerate_array(count // 2, limit=200)
        walls = [side.tolist() for side in family.wall_counts()]
        found.append((count, by_walls, tilings.tolist(), run.tolist(), walls))
    assert found[0] == found[1]


def test_five_by_five_by_walls(monkeypatch):
    use(monkeypatch, fast=True)
    grids = np.array(brute.tilings(5, 5, size=5))
    walls = sum((np.diff(grids, axis=axis) != 0).sum(axis=(1, 2)) for axis in (1, 2))
    expected = {16: 170, 17: 296, 18: 1164, 19: 1432, 20: 944}
    assert tilery.tilings(5, 5, size=5).count_by("walls") == Counter(walls.tolist()) == expected


@pytest.mark.slow
def test_givens_on_nine_by_nine():
    family = tilery.tilings(9, 9, size=9)
    assert family.where(wall=[((6, 2), (6, 3))]).count == family.wall_counts()[0][6, 2]
    assert family.where(given="AAA....../" * 3 + "/".join(["." * 9] * 6)).count == 3_931_576_504_704


def test_holes_in_the_middle_row_alone_make_a_board_lopsided(monkeypatch):
    use(monkeypatch, fast=True)
    family = tilery.tilings("#########/" * 6 + "####.####/####.####", size=7, symmetry="mirror", cache=False)
    tilings = family.enumerate_array()
    assert len({tiling.tobytes() for tiling in tilings}) == len(tilings) == family.count == 125_253
    assert family.rank(family[1000]) == 1000
    assert round(family.wall_counts()[0][0, 1] / family.count, 4) == 0.2858


def test_a_ring_round_a_hole_is_not_counted_once_for_each_slit(monkeypatch):
    monkeypatch.setattr(BlocksEngine, "suits", lambda *_: True)
    assert tilery.tilings("###/#.#/###", size=8).count == 1
    ring = tilery.tilings("#####/#.###/#####/#####/#####", size=8)
    assert ring.count == len(brute.tilings(5, 5, [(1, 1)], size=8))


@pytest.mark.parametrize(
    ("board", "rule"),
    [
        ("60x4", {}),
        ("61x4", {}),
        ("70x4", {"symmetry": "half-turn"}),
        ("####/" * 40 + "....", {}),
        pytest.param("70x4", {"wall": "r9c1-r9c2"}, marks=pytest.mark.thorough),
    ],
)
def test_counts_past_a_word_come_from_remainders(board, rule, monkeypatch):
    def counts():
        family = tilery.tilings(board, size=4, **rule)
        return family.count, family.count_by("walls") if board == "60x4" or "wall" in rule else None

    use(monkeypatch, fast=False)
    expected = counts()
    use(monkeypatch, fast=True)
    moduli, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda self, modulus: moduli.append(modulus) or run(self, modulus))
    assert counts() == expected
    assert len(set(moduli)) > 2


def test_a_table_whose_counts_outgrow_a_word_lists_its_states_instead(monkeypatch):
    monkeypatch.setattr(BlocksEngine, "suits", lambda *_: True)
    monkeypatch.setattr("tilery.counting.blocks.engine.WORD_CELLS", 1000)
    family = tilery.tilings(50, 4, size=4)
    assert family.rank(family[-5]) == family.count - 5 > 2**64


def test_one_pass_counts_every_length(monkeypatch):
    tables = []
    for fast in (True, False):
        use(monkeypatch, fast)
        tables.append(tilery.count_table("6..13", 6, size=6))
    assert tables[0] == tables[1]
    assert tables[0][6, 6] == 451206  # Harris 2010, table 2


@pytest.mark.thorough
def test_the_portable_kernels_give_the_same_results():
    script = (
        "import tilery; from tilery.counting.blocks import _blocks;"
        "family = tilery.tilings(8, 8, size=8, cache=False);"
        "print(_blocks.has_wide_vectors(), family.count, family.sample(seed=3).regions.tolist())"
    )
    env = {**os.environ, "TILERY_PORTABLE": "1"}
    out = subprocess.run(
        [sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True
    ).stdout
    sample = tilery.tilings(8, 8, size=8).sample(seed=3)
    assert out == f"False 187497290034 {sample.regions.tolist()}\n"


@pytest.mark.parametrize(("shape", "size"), [((1, 22), None), ((23, 1), "2.."), ((1, 24), "1,3..21")])
def test_a_long_fillomino_row_agrees_with_slice_states(shape, size, monkeypatch):
    found = []
    for few in (20, 100):
        monkeypatch.setattr("tilery.counting.row_fillomino.FEW_SIZES", few)
        family = tilery.tilings(*shape, size=size, fillomino=True)
        count = family.count
        ranks = list(range(0, count, count // 50))
        tilings = family.unrank_array(ranks)
        assert family.ranks(tilings) == ranks
        assert (type(family._table).__name__ == "RowTable") == (few == 20)
        found.append((count, tilings.tolist(), [walls.tolist() for walls in family.wall_counts()]))
    assert found[0] == found[1]
