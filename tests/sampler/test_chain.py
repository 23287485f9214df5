"""Approximate sampling as users meet it: first tilings, seeds, refusals and the mark on the results."""

import json

import brute
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rules import board_and_rule, rule_from

import tilery
from tilery.model.board import Board
from tilery.model.errors import InputError, NoTilingError
from tilery.sampler.chain.chain import Chain
from tilery.sampler.chain.plan import default_sweeps
from tilery.sampler.chain.served import rule_for_chain

SIZES = [None, {2}, {3}, {4}, {2, 3}, {3, 4}, {1, 4}, {2, 5}, {1, 2, 3}]
GROUPS = ["half-turn,mirror", "half-turn,diagonal", "mirror,diagonal"]


def short_chain(board, rule):
    return Chain(board, rule_for_chain(board, rule), sweeps=3)


def aztec_diamond(order):
    offsets = np.abs(np.arange(2 * order) - order + 0.5)
    return offsets[:, None] + offsets <= order


def ring(side, hole):
    mask = np.ones((side, side), dtype=bool)
    rim = (side - hole) // 2
    mask[rim:-rim, rim:-rim] = False
    return mask


@st.composite
def small_families(draw):
    symmetry = draw(st.sampled_from([None, None, None, None, *brute.MOVES, *GROUPS]))
    maps = symmetry.split(",") if symmetry else []
    rows = draw(st.integers(1, 4))
    cols = rows if {"quarter-turn", "diagonal"} & set(maps) else draw(st.integers(1, 4))
    mask = np.ones((rows, cols), dtype=bool)
    for hole in draw(st.lists(st.sampled_from(list(np.ndindex(rows, cols))), max_size=3)):
        mask[hole] = False
    for name in 3 * maps:
        mask &= brute.MOVES[name](brute.frozen(mask))
    size = draw(st.sampled_from(SIZES))
    assume(0 < mask.sum() <= (8 if size is None or 1 in size else 12))
    options = {
        "size": size,
        "regions": draw(st.sampled_from([None, None, None, None, 2, 3, 4, {2, 3}, {1, 4}, range(3, 13)])),
        "walls": draw(st.sampled_from([None, None, None, None, 4, range(6), range(5, 20), {2, 7}])),
        "fillomino": draw(st.booleans()),
        "symmetry": symmetry,
    }
    cells = set(map(tuple, np.argwhere(mask).tolist()))
    edges = sorted(
        (cell, other) for cell in cells for other in brute.neighbours(cell) & cells if cell < other
    )
    if edges and draw(st.booleans()):
        chosen = draw(st.lists(st.sampled_from(edges), max_size=5, unique=True))
        walls = draw(st.integers(0, len(chosen)))
        options |= {"wall": chosen[:walls], "no_wall": chosen[walls:]}
    return Board.from_mask(mask), options


@pytest.mark.kernels
@settings(max_examples=200)
@given(small_families())
def test_a_tiling_is_found_whenever_there_is_one_and_runs_stay_in_the_family(family):
    board, options = family
    tilings = set(brute.tilings(board.rows, board.cols, board.holes, **options))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tilery.sampler.chain.chain.SEARCH_PATIENCE", 100_000)
        if not tilings:
            with pytest.raises((NoTilingError, InputError), match="no tiling|givens contradict"):
                short_chain(*board_and_rule(board, options))
            return
        chain = short_chain(*board_and_rule(board, options))
    assert set(brute.frozen(chain.sample(np.arange(10, dtype=np.uint64)))) <= tilings


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("16x16", {"size": 16}),
        ("100x100", {"size": 5}),
        ("20x20", {"size": 200}),
        ("3x400", {"size": 6}),
        ("1x500", {"fillomino": True}),
        ("20x25", {"size": "1..9", "fillomino": True}),
        ("15x15", {"size": "1..3", "fillomino": True}),
        ("14x20", {"size": "8..10"}),
        ("60x60", {}),
        ("20x20", {"regions": 5}),
        ("20x20", {"regions": "5..8"}),
        ("20x20", {"regions": "150..", "size": "2..9"}),
        ("20x20", {"regions": 4, "size": "80..120", "walls": "..100"}),
        ("12x12", {"size": 12, "walls": "..80"}),
        ("12x12", {"size": 12, "walls": "126.."}),
        *(("12x12", {"size": 12, "symmetry": group}) for group in GROUPS),
        ("1x1", {}),
        (ring(20, 8), {"size": 7}),
        (ring(20, 8), {"size": 12, "symmetry": "quarter-turn"}),
        (aztec_diamond(30), {"size": 2}),
        *(("12x12", {"size": 12, "symmetry": symmetry}) for symmetry in brute.MOVES),
        *(("13x13", {"size": "1..9", "fillomino": True, "symmetry": symmetry}) for symmetry in brute.MOVES),
    ],
    ids=lambda value: "shaped" if isinstance(value, np.ndarray) else str(value),
)
def test_large_boards_give_members_of_the_family(board, options):
    family = tilery.tilings(board, **options)
    for grid in family.sample_array(2, seed=1, approximate=True, sweeps=4):
        assert grid in family


@pytest.mark.kernels
@pytest.mark.parametrize("share", [0.05, 0.4, 1])
@pytest.mark.parametrize("options", [{"size": 12}, {"size": 2}, {"size": "1..6", "fillomino": True}], ids=str)
def test_any_share_of_the_edges_of_a_tiling_may_be_given(options, share):
    family = tilery.tilings(12, 12, **options)
    grid, rng = family.sample(1, approximate=True, sweeps=10).regions, np.random.default_rng(1)
    edges = [(cell, other) for cell in np.ndindex(12, 12) for other in Board(12, 12).neighbours(cell)]
    edges = [(cell, other) for cell, other in edges if cell < other and rng.random() < share]
    narrower = family.where(
        wall=[(one, other) for one, other in edges if grid[one] != grid[other]],
        no_wall=[(one, other) for one, other in edges if grid[one] == grid[other]],
    )
    assert all(drawn in narrower for drawn in narrower.sample_array(2, 1, approximate=True, sweeps=3))


def test_a_whole_given_region_is_drawn_round_as_a_hole_is():
    given = np.full((10, 10), -1)
    given[4, 2:7] = 0
    around = tilery.tilings(10, 10, size=5, given=given).sample(1, approximate=True).regions
    holed = tilery.tilings(given < 0, size=5).sample(1, approximate=True).regions
    assert brute.numbered(np.where(given < 0, around, -1).tolist()) == brute.frozen(holed)


def test_12x12_in_regions_of_8_does_not_stall(cli):
    result = cli("sample", "12x12", "--size", 8, "--approximate", "--seed", 1, "--format", "jsonl")
    regions = np.array(json.loads(result.out)["regions"])
    assert regions.shape == (12, 12) and regions.max() == 17
    for number in range(18):
        cells = frozenset(map(tuple, np.argwhere(regions == number)))
        assert len(cells) == 8 and cells in set(brute.connected_sets(cells, 8))


def test_results_say_that_they_are_approximate_and_no_table_is_built(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))
    monkeypatch.delattr("tilery.counting.engine.open_table")
    result = cli("sample", "9x9", "--size", 9, "--approximate", "-n", 2, "--seed", 1, "--format", "jsonl")
    lines = [json.loads(line) for line in result.out.splitlines()]
    assert [(line["exact"], "rank" in line) for line in lines] == [(False, False)] * 2
    assert "approximate" in result.err
    assert not tilery.tilings(9, 9, size=9).sample(1, approximate=True).exact
    assert not list(tmp_path.iterdir())


def test_an_exact_request_past_the_limit_is_refused_with_a_pointer_to_the_flag(cli):
    result = cli("sample", "16x16", "--size", 16, "--seed", 1)
    assert (result.status, result.out) == (1, "")
    assert "--approximate" in result.err


@pytest.mark.kernels
@pytest.mark.parametrize(
    "options", [{"size": 6}, {"size": "1..5", "fillomino": True}, {"size": "4..5"}], ids=str
)
def test_the_kth_sample_of_a_seed_depends_on_neither_threads_nor_batch_size(options):
    def draw(n, seed=5, threads=1):
        return tilery.tilings(6, 8, threads=threads, **options).sample_array(
            n, seed, approximate=True, sweeps=10
        )

    batch = draw(30)
    assert len(set(brute.frozen(batch))) == 30
    assert np.array_equal(draw(30, threads=3), batch)
    assert np.array_equal(draw(7, threads=2), batch[:7])
    assert not np.array_equal(draw(7, seed=6), batch[:7])


def test_the_default_length_grows_with_the_board_and_can_be_changed(cli):
    lengths = [default_sweeps(Board(side, side), rule_from({"size": 5})) for side in (5, 10, 30, 100)]
    assert lengths == sorted(set(lengths))
    command = ("sample", "10x10", "--size", 5, "--approximate", "--seed", 1)
    assert cli(*command, "--sweeps", lengths[1]).out == cli(*command).out != cli(*command, "--sweeps", 1).out


def test_all_the_shapes_of_a_size_are_that_size():
    by_pieces, by_size = tilery.tilings(10, 10, pieces="pentominoes"), tilery.tilings(10, 10, size=5)
    assert by_pieces.sample(3, approximate=True) == by_size.sample(3, approximate=True)


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        ("13x13 --size 4", 1, "169 is no multiple of 4"),
        ("12x12 --size 1..2 --fillomino", 1, "has no tiling"),
        ("40x40 --size 1..2 --fillomino", 1, "found no tiling"),
        ("1000x1000 --size 1000", 1, "--sweeps"),
        ("12x12 --size 4 --sweeps 0", 2, "sweeps"),
        ("12x12 --size 4 --sweeps 10000000000", 2, "at most"),
        ("12x12 --size 4 --wrap torus", 2, "a board that wraps"),
        ("4x4 --size 4 --walls ..7", 1, "no tiling"),
        ("12x10 --size 4 --symmetry diagonal", 2, "not square"),
    ],
)
def test_refusals_name_their_cause(cli, args, status, cause):
    result = cli("sample", *args.split(), "--approximate")
    assert (result.status, result.out) == (status, "")
    assert cause in result.err and len(result.err.splitlines()) <= 2


def test_a_board_that_passes_the_quick_proofs_may_have_no_first_tiling():
    # The cells (0, 0) and (0, 2) both have only (0, 1) to pair with.
    holes = frozenset({(1, 0), (1, 2), (0, 3), (9, 9), (9, 11), (9, 13)})
    with pytest.raises(NoTilingError, match="found no tiling"):
        Chain(Board(50, 50, holes), rule_from({"size": 2}))


@pytest.mark.parametrize("start", [[[0, 1], [1, 0]], [[0, 0], [0, 1]], [[0, 0]]])
def test_a_start_must_be_in_the_family(start):
    with pytest.raises(InputError, match="the start is not"):
        Chain(Board(2, 2), rule_from({"size": 2}), start=np.array(start))
