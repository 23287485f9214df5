"""Exact draws with no table: they are uniform, seeds hold, and the request alone says when they serve."""

import hashlib
import json
from collections import Counter
from math import comb

import brute
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rules import rule_from
from scipy.ndimage import label
from scipy.stats import chisquare

import tilery
from tilery.formats.boards import parse_board
from tilery.model.board import Board
from tilery.sampler.coupling.methods import DominoMethod
from tilery.sampler.draw import coupling_method

LEVEL = 0.001
DOMINOES, TEES = {"size": 2}, {"pieces": "T4"}
PINCHED = "####../######/##..##/##..##/####../####.."  # its hole meets the outside at one corner


def all_dominoes(board):
    return brute.tilings(board.rows, board.cols, board.holes, size=2)


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("board", "options"),
    [
        *((board, DOMINOES) for board in ("4x4", "3x6", "5x4", "aztec:3", PINCHED, "###.##/###.##/....##")),
        *((board, TEES) for board in ("4x4", "4x12", "8x8", "12x8")),
        pytest.param("6x6", {"pieces": "I2"}, marks=pytest.mark.thorough),
        pytest.param("12x12", TEES, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_every_tiling_of_the_full_listing_is_equally_likely(board, options):
    family = tilery.tilings(board, **options)
    listed = [grid.tobytes() for grid in family.enumerate_array()]
    seen = Counter(map(np.ndarray.tobytes, family.sample_array(10 * len(listed) + 5000, 1, no_table=True)))
    assert seen.keys() <= set(listed)
    assert chisquare([seen[tiling] for tiling in listed]).pvalue > LEVEL


@pytest.mark.parametrize(("order", "n"), [(8, 1500), pytest.param(35, 200, marks=pytest.mark.thorough)])
def test_half_the_upright_dominoes_of_an_aztec_diamond_are_binomial(order, n):
    """Elkies, Kuperberg, Larsen and Propp (1992)."""
    grids = tilery.tilings(f"aztec:{order}", size=2).sample_array(n, 1, no_table=True)
    halves = ((grids[:, 1:] == grids[:, :-1]) & (grids[:, 1:] >= 0)).sum((1, 2)) // 2
    trials = order * (order + 1) // 2
    chances = np.array([comb(trials, heads) / 2**trials for heads in range(trials + 1)])
    bins = np.unique(np.minimum(np.cumsum(chances) * 10, 9).astype(int), return_inverse=True)[1]
    expected = n * np.bincount(bins, chances)
    assert chisquare(np.bincount(bins[halves], minlength=len(expected)), expected).pvalue > LEVEL


@st.composite
def shaped_boards(draw):
    """Rectangles less some pairs of cells, one of each colour of a chessboard."""
    mask = np.ones((draw(st.integers(2, 5)), 2 * draw(st.integers(1, 3))), dtype=bool)
    for _ in range(draw(st.integers(0, 4))):
        for colour in (0, 1):
            cells = [cell for cell in map(tuple, np.argwhere(mask)) if sum(cell) % 2 == colour]
            assume(len(cells) > 1)
            mask[draw(st.sampled_from(cells))] = False
    return mask.T if draw(st.booleans()) else mask


@pytest.mark.kernels
@settings(max_examples=60)
@given(shaped_boards())
def test_on_any_shape_every_tiling_is_drawn_or_the_cause_is_named(mask):
    board, family = Board.from_mask(mask), tilery.tilings(mask, size=2)
    tilings = set(all_dominoes(board))
    encloses = label(np.pad(~mask, 1, constant_values=True), np.ones((3, 3)))[1] > 1
    if encloses or not tilings:
        with pytest.raises(
            tilery.TileryError, match="encloses a hole" if tilings else "encloses|has no tiling"
        ):
            family.sample(1, no_table=True)
        return
    assume(len(tilings) < 150)
    assert set(brute.frozen(family.sample_array(15 * len(tilings), 1, no_table=True))) == tilings


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("board", "options"),
    [("6x129", DOMINOES), ("64x7", DOMINOES), ("8x64", DOMINOES), ("1x2", DOMINOES), ("40x60", TEES)],
    ids=str,
)
def test_the_kth_sample_of_a_seed_depends_on_neither_threads_nor_batch_size(board, options):
    def draw(n, threads):
        return tilery.tilings(board, threads=threads, **options).sample_array(n, 5, no_table=True)

    batch = draw(14, 1)
    assert batch[0] in tilery.tilings(board, **options)
    assert np.array_equal(draw(14, 3), batch) and np.array_equal(draw(5, 2), batch[:5])


class Xoshiro:
    """xoshiro256++ seeded through SplitMix64, from Blackman and Vigna's description."""

    def __init__(self, seed):
        self.state = []
        for _ in range(4):
            word = seed = (seed + 0x9E3779B97F4A7C15) % 2**64
            word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
            word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
            self.state.append(word ^ word >> 31)

    def __call__(self):
        def rotated(word, by):
            return (word << by | word >> 64 - by) % 2**64

        a, b, c, d = self.state
        self.state = [a ^ d ^ b, b ^ c ^ a, (c ^ a ^ b << 17) % 2**64, rotated(d ^ b, 45)]
        return (rotated((a + d) % 2**64, 23) + a) % 2**64


def dominoes_as_documented(start, word, sweeps):
    """Where the manual's sweeps take the tiling `start`, done one square at a time."""
    grid, seeds = start.tolist(), Xoshiro(word)
    rows, cols = start.shape
    squares = [
        (r, c) for r in range(rows - 1) for c in range(cols - 1) if start[r : r + 2, c : c + 2].min() >= 0
    ]
    for seed in reversed([seeds() for _ in range(sweeps)]):
        words = Xoshiro(seed)
        coins = {group: words() for group in dict.fromkeys((r, c // 64) for r, c in squares)}
        for r, c in sorted(squares, key=lambda square: sum(square) % 2):
            if len(pair := {*grid[r][c : c + 2], *grid[r + 1][c : c + 2]}) == 2:
                one, other = pair
                upright = coins[r, c // 64] >> c % 64 & 1 != (r + c) % 2
                grid[r][c : c + 2] = [one, other if upright else one]
                grid[r + 1][c : c + 2] = [one if upright else other, other]
    return brute.numbered(grid)


@pytest.mark.parametrize("board", ["3x70", "aztec:3"])
def test_the_stream_of_dominoes_is_as_the_manual_says(board):
    family = tilery.tilings(board, size=2)
    start, words = family[0].regions, np.random.PCG64(7).random_raw(2).tolist()
    expected = [dominoes_as_documented(start, word, 300) for word in words]
    assert brute.frozen(family.sample_array(2, 7, no_table=True)) == expected


def lozenges_as_documented(start, word, sweeps):
    grid, seeds = np.pad(start, ((0, 1), (0, 2)), constant_values=-1), Xoshiro(word)
    ups = [(r, c) for r, c in np.argwhere(start >= 0).tolist() if (r + c) % 2 == 0]
    order = sorted(ups, key=lambda up: (up[0], sum(up) // 128, sum(up) // 2 % 2))
    for seed in reversed([seeds() for _ in range(sweeps)]):
        words = Xoshiro(seed)
        coins = {group: words() for group in dict.fromkeys((r, (r + c) // 128) for r, c in ups)}
        for r, c in order:
            hexagon = grid[r : r + 2, c : c + 3]
            if len(three := set(hexagon.flat)) == 3 and -1 not in three:
                a, b, d = three
                upright = coins[r, (r + c) // 128] >> (r + c) // 2 % 64 & 1
                hexagon[:] = [[a, b, b], [a, d, d]] if upright else [[a, a, b], [d, d, b]]
    return brute.numbered(grid[:-1, :-2].tolist())


def test_the_stream_of_lozenges_is_as_the_manual_says():
    mask = np.pad(tilery.tilings("hexagon:3,2,2", lattice="triangle").mask, ((0, 0), (120, 0)))
    family, words = (
        tilery.tilings(mask, lattice="triangle", size=2),
        np.random.PCG64(7).random_raw(3).tolist(),
    )
    expected = [lozenges_as_documented(family[0].regions, word, 150) for word in words]
    assert brute.frozen(family.sample_array(3, 7, no_table=True)) == expected


@pytest.mark.parametrize(
    ("board", "options", "digest"),
    [
        ("8x10", DOMINOES, "ca843734e475e665"),
        ("aztec:20", DOMINOES, "6e3c95f6ac66cafc"),
        ("10x130", {"pieces": "I2"}, "71070c3b954d721c"),
        ("8x12", TEES, "254f5d9d8427b08a"),
        ("100x80", TEES, "926b193d03482dfd"),
    ],
    ids=str,
)
def test_a_seed_keeps_its_tilings(board, options, digest):
    grids = tilery.tilings(board, **options).sample_array(3, 2025, no_table=True)
    assert hashlib.sha256(grids.astype("<i4").tobytes()).hexdigest()[:16] == digest


def test_results_are_exact_with_no_rank_and_no_table_is_built(cli, monkeypatch):
    monkeypatch.delattr("tilery.counting.engine.open_table")
    for args in ("6x6 --size 2 --no-table", "aztec:19 --pieces I2", "80x80 --pieces T4"):
        result = cli("sample", *args.split(), "--seed", 1, "--format", "jsonl")
        line = json.loads(result.out)
        assert (line["exact"], "rank" in line, result.err) == (True, False, "")
    tiling = tilery.tilings(34, 34, size=2).sample(1)
    assert tiling.exact and tiling.rank is None


def test_an_open_table_does_not_change_what_a_seed_means():
    family = tilery.tilings(6, 6, size=2)
    before = family.sample(1, no_table=True)
    assert family.sample(1).rank is not None
    assert family.sample(1, no_table=True) == before


@pytest.mark.parametrize(
    ("board", "options", "unasked"),
    [
        ("34x34", DOMINOES, True),
        ("34x500", {"pieces": "I2", "regions": 8500}, True),
        ("33x500", DOMINOES, False),
        ("aztec:19", DOMINOES, True),
        ("aztec:18", DOMINOES, False),
        (np.eye(60, dtype=bool).repeat(2, axis=1), DOMINOES, False),
        ("80x80", TEES, True),
        ("76x400", TEES, False),
        ("40x40", {"size": 2, "symmetry": "mirror"}, False),
    ],
    ids=lambda value: "shaped" if isinstance(value, np.ndarray) else str(value),
)
def test_they_serve_unasked_only_where_no_table_can_exist(board, options, unasked):
    assert bool(coupling_method(parse_board(board), rule_from(options), no_table=False)) == unasked


def test_a_wide_board_whose_tilings_are_few_keeps_its_table():
    """An Aztec diamond less one of its middle rows has a single tiling, so its table is not ruled out."""
    mask = np.delete(parse_board("aztec:20").mask, 20, axis=0)
    assert coupling_method(Board.from_mask(mask), rule_from({"size": 2}), no_table=False) is None
    assert len(set(brute.frozen(tilery.tilings(mask, size=2).sample_array(5, 1, no_table=True)))) == 1


@pytest.mark.parametrize("board", ["6x4", "4x5", "6x5", "aztec:3", "..##/####/####/####/##.."])
def test_the_crossings_that_bound_a_table_are_those_of_the_full_listing(board):
    board = parse_board(board)
    grids = np.array(all_dominoes(board))
    grids = grids.swapaxes(1, 2) if board.cols > board.rows else grids
    crossed = grids[:, 1:] == grids[:, :-1]
    most = max(len(np.unique(crossed[:, line], axis=0)) for line in range(crossed.shape[1]))
    assert DominoMethod(board).most_crossings(10**9) == most


def test_no_two_tilings_of_four_rows_by_t_tetrominoes_cross_their_middle_alike():
    grids = tilery.tilings(4, 16, **TEES).enumerate_array()
    covered = {np.isin(grid[2:], grid[:2]).tobytes() for grid in grids}
    assert len(covered) == len(grids) == 2 * 3**3


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        ("6x6 --size 3", 2, "this rule allows other regions"),
        ("6x6 --pieces I2 --orient fixed", 2, "this rule allows other regions"),
        ("6x6 --size 2 --symmetry mirror", 2, "also has symmetries"),
        ("6x6 --size 2 --wall r1c1-r1c2", 2, "also has givens"),
        ("6x6 --size 2 --wrap torus", 2, "wraps"),
        ("###/#.#/### --size 2", 2, "encloses a hole"),
        ("####..../####..../########/######## --pieces T4", 2, "has holes"),
        ("6x6 --size 2 --approximate", 2, "keep one"),
        ("6x6 --size 2 --label ranks -o x.svg", 2, "no rank"),
        ("6x6 --size 2 --regions 17", 1, "17 regions"),
        ("6x8 --pieces T4", 1, "multiples of 4"),
        (".#..#./######/.#..#. --size 2", 1, "cannot all be paired"),
        ("aztec:0 --size 2", 2, "at least 1"),
        ("aztec:100000 --size 2", 1, "past the limit"),
    ],
)
def test_refusals_name_their_cause(cli, args, status, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("sample", *args.split(), "--no-table")
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


def test_a_lack_of_memory_is_refused_with_a_pointer_to_the_flag(cli):
    result = cli("sample", "20x20", "--size", 2, "--memory", "1M", "--seed", 1)
    assert (result.status, result.out) == (1, "")
    assert "add --no-table" in result.err
