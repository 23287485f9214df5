"""The blocks of the fast path, against listed states, brute force and published counts."""

import os
import random
import subprocess
import sys

import brute
import pytest
import tilery
from tilery.counting import engine
from tilery.counting.blocks import count as blocks
from tilery.counting.blocks.engine import BlocksEngine
from tilery.counting.listed.engine import ListedEngine

pytestmark = pytest.mark.kernels


def use(monkeypatch, fast):
    monkeypatch.setattr(engine, "ENGINES", (BlocksEngine(), ListedEngine())[not fast :])
    monkeypatch.setattr(BlocksEngine, "suits", lambda *_: True)


@pytest.mark.parametrize(
    ("board", "size", "symmetry"),
    [
        ("6x6", 6, None),
        ("7x6", 7, None),
        ("5x8", 10, None),
        ("4x11", 11, None),
        ("7x7", 7, "half-turn"),
        ("6x8", 8, "half-turn"),
        ("7x6", 6, "half-turn"),
        ("6x7", 6, "mirror"),
        (".#####/######/######/######/######/######", 7, None),
        (".####./######/######/######/######/.####.", 8, None),
        ("######/######/##.###/######/######/######", 5, None),
    ],
)
def test_blocks_and_listed_states_agree(board, size, symmetry, monkeypatch):
    found = []
    for fast in (True, False):
        use(monkeypatch, fast)
        family = tilery.tilings(board, size=size, symmetry=symmetry, cache=False)
        count = family.count
        ranks = [random.Random(seed).randrange(count) for seed in range(40)] + [0, count - 1]
        tilings = family.unrank_array(ranks)
        assert (family.ranks(tilings), family.count) == (ranks, count)
        assert type(family._table._kernel).__name__ == ("BlockTable" if fast else "StateTable")
        run = family.enumerate_array(count // 2, limit=200)
        found.append(
            (count, tilings.tolist(), run.tolist(), [walls.tolist() for walls in family.wall_counts()])
        )
    assert found[0] == found[1]


def test_holes_in_the_middle_row_alone_make_a_board_lopsided():
    family = tilery.tilings("#########/" * 6 + "####.####/####.####", size=7, symmetry="mirror", cache=False)
    tilings = family.enumerate_array()
    assert type(family._table._kernel).__name__ == "BlockTable"
    assert len({tiling.tobytes() for tiling in tilings}) == len(tilings) == family.count == 125_253
    assert family.rank(family[1000]) == 1000
    assert round(family.wall_counts()[0][0, 1] / family.count, 4) == 0.2858


def test_a_ring_round_a_hole_is_not_counted_once_for_each_slit(monkeypatch):
    use(monkeypatch, fast=True)
    assert tilery.tilings("###/#.#/###", size=8).count == 1
    ring = tilery.tilings("#####/#.###/#####/#####/#####", size=8)
    assert ring.count == len(brute.tilings(5, 5, [(1, 1)], size=8))


@pytest.mark.parametrize(
    ("board", "symmetry"),
    [("60x4", None), ("61x4", None), ("70x4", "half-turn"), ("####/" * 40 + "....", None)],
)
def test_counts_past_a_word_come_from_remainders(board, symmetry, monkeypatch):
    use(monkeypatch, fast=False)
    expected = tilery.tilings(board, size=4, symmetry=symmetry).count
    use(monkeypatch, fast=True)
    moduli = []
    run = blocks._run_pass
    monkeypatch.setattr(blocks, "_run_pass", lambda *given: moduli.append(given[-2]) or run(*given))
    assert tilery.tilings(board, size=4, symmetry=symmetry).count == expected
    assert len(set(moduli)) > 2


def test_a_table_whose_counts_outgrow_a_word_lists_its_states_instead(monkeypatch):
    use(monkeypatch, fast=True)
    monkeypatch.setattr("tilery.counting.blocks.engine.WORD_CELLS", 1000)
    family = tilery.tilings(50, 4, size=4)
    assert family.rank(family[-5]) == family.count - 5 > 2**64


def test_one_pass_joins_every_length(monkeypatch):
    tables = []
    for fast in (True, False):
        use(monkeypatch, fast)
        tables.append(tilery.count_table("6..13", 6, size=6))
    assert tables[0] == tables[1]
    assert tables[0][6, 6] == 451206  # Harris 2010, table 2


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
