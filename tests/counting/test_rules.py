"""Every rule and every mix of rules, against brute force: the tilings, their order, ranks, classes, walls."""

import itertools
import random
from functools import cache

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilery
from tilery.counting.blocks.engine import BlocksEngine

SYMMETRIES = [None, "half-turn", "quarter-turn", "mirror", "diagonal"]


def cells(drawing):
    return [(r, c) for r, row in enumerate(drawing.split("/")) for c, mark in enumerate(row) if mark == "#"]


I1, I2, I3, L3 = map(cells, ["#", "##", "###", "##/#."])
I4, L4, O4, S4, T4 = map(cells, ["####", "###/#..", "##/##", "##./.##", "###/.#."])
P5, U5, X5, RING = map(cells, ["###/##.", "#.#/###", ".#./###/.#.", "###/#.#/###"])


def as_mask(board):
    if isinstance(board, str):
        return np.array([[mark == "#" for mark in row] for row in board.split("/")])
    return np.ones(board, bool) if isinstance(board, tuple) else board


def by_brute_force(mask, **rule):
    return brute.tilings(*mask.shape, map(tuple, np.argwhere(~mask).tolist()), **rule)


def check(board, **rule):
    """Compare all that a family offers with brute force, and return its count."""
    mask = as_mask(board)
    expected = by_brute_force(mask, **rule)
    count = len(expected)
    family = tilery.tilings(mask, **rule)
    assert family.count == count  # before any table is open
    listed = family.enumerate_array()
    assert sorted(brute.frozen(listed)) == sorted(expected)
    assert brute.frozen(listed) == expected
    assert family.count == count
    firsts = brute.first_of_each_class(expected)
    assert family.count_up_to_symmetry() == len(firsts)
    assert brute.frozen(family.enumerate_array(up_to_symmetry=True)) == firsts
    if not count:
        with pytest.raises(tilery.NoTilingError):
            family.sample(seed=0)
        return 0
    ranks = random.Random(0).sample(range(count), min(count, 150))
    assert np.array_equal(family.unrank_array(ranks), listed[ranks])
    assert family.ranks(listed[ranks]) == ranks
    assert np.array_equal(family.enumerate_array(ranks[0], limit=9), listed[ranks[0] :][:9])
    right, below = family.wall_counts()
    assert right.tolist() == (listed[:, :, :-1] != listed[:, :, 1:]).sum(axis=0).tolist()
    assert below.tolist() == (listed[:, :-1] != listed[:, 1:]).sum(axis=0).tolist()
    return count


def named(value):
    if isinstance(value, dict):
        return ",".join(key if key == "pieces" else f"{key}={item}" for key, item in value.items())
    return "x".join(map(str, value)) if isinstance(value, tuple) else value


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("shape", "size"),
    [((rows, cols), size) for rows, cols, size in [(1, 1, 1), (1, 6, 2), (2, 2, 2), (2, 7, 2), (3, 3, 3)]]
    + [((3, 4), size) for size in (1, 2, 3, 4, 6, 12)]
    + [
        ((4, 4), 4),
        ((4, 4), 8),
        ((3, 7), 7),
        ((3, 8), 3),
        ((4, 5), 4),
        ((4, 5), 5),
        ((5, 5), 5),
        ((4, 6), 6),
    ],
    ids=named,
)
def test_rectangles_in_one_size(shape, size):
    assert all(check(board, size=size) for board in {shape, shape[::-1]})


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("board", "rule"),
    [
        ((3, 3), {}),
        ((2, 5), {}),
        ((4, 3), {"size": range(2, 4)}),
        ((3, 4), {"size": range(3, 13)}),
        ((4, 4), {"size": {1, 7}}),
        ((4, 3), {"regions": 3}),
        ((4, 4), {"regions": 3, "size": range(4, 7)}),
        ((1, 12), {"fillomino": True}),
        ((3, 3), {"fillomino": True}),
        ((3, 4), {"fillomino": True, "size": range(1, 4)}),
        ((5, 2), {"fillomino": True, "regions": 4}),
        ((4, 5), {"pieces": [I2, L3]}),
        ((6, 4), {"pieces": [L4, T4, O4]}),
        ((4, 5), {"pieces": [L3, L4, T4, S4, P5], "once": True}),
        ((3, 5), {"pieces": [I1, I2, I3, L3], "fillomino": True}),
        # A region can close round another, or round a hole, and must not meet itself across a wall.
        ((4, 4), {"size": {1, 2, 14, 15}}),
        ((3, 5), {"size": {1, 13}}),
        ((3, 4), {"pieces": [RING, I1, I3]}),
        ("###/#.#/###", {"size": 8}),
        ("###/#.#/##.", {"size": 7}),
        ("######/#.##.#/######", {"size": 8}),
        ("####/#.##/##.#/####", {"size": 7}),
        ("#####/#.#.#/#####", {"regions": 2}),
        ("####/#..#/####", {"fillomino": True}),
        # Islands, empty rows and empty columns.
        ("##.##/##.##", {}),
        ("###/.../###/#..", {"size": range(1, 4), "regions": 4}),
        ("..../.##./.##./....", {"fillomino": True}),
        (".###./#####/#####/#####/.###.", {"pieces": [X5, I4, L4, I2], "symmetry": "half-turn"}),
    ],
    ids=named,
)
def test_chosen_boards_and_rules(board, rule):
    assert check(board, **rule)


@pytest.mark.parametrize("symmetry", SYMMETRIES[1:])
@pytest.mark.parametrize(
    ("board", "rule"),
    [
        ((4, 4), {"size": range(2, 9)}),
        ((4, 4), {"regions": 4}),
        ((5, 5), {"size": 5}),
        ((5, 5), {"size": range(1, 5), "fillomino": True}),
        ((6, 6), {"size": 4}),
        ((6, 6), {"size": 6}),
        ((6, 6), {"pieces": [L3, O4, T4]}),
        ("#####/#####/##.##/#####/#####", {"size": {3, 4, 6}}),
    ],
    ids=named,
)
def test_larger_symmetric_families(board, rule, symmetry):
    check(board, **rule, symmetry=symmetry)


@pytest.mark.kernels
@pytest.mark.parametrize("symmetry", ["half-turn", "mirror"])
@pytest.mark.parametrize(
    ("shape", "size"), [((3, 4), None), ((4, 5), 4), ((5, 6), 5), ((3, 7), 3)], ids=named
)
def test_symmetric_families_of_oblongs(shape, size, symmetry):
    assert all(check(board, size=size, symmetry=symmetry) for board in (shape, shape[::-1]))


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("board", "size", "symmetry"),
    [
        *((shape, 3, None) for shape in [(3, 3), (3, 4), (7, 3)]),
        *((shape, 4, None) for shape in [(4, 3), (4, 4), (4, 5)]),
        *((shape, 5, None) for shape in [(3, 5), (5, 4), (5, 5)]),
        ((4, 6), 2, None),
        ((3, 6), 9, None),
        ((4, 4), 8, None),
        (".###./#####/#####/.###.", 4, None),
        ("####/####/#.##/####", 3, None),
        *((shape, 5, symmetry) for shape in [(5, 5), (5, 6), (6, 5)] for symmetry in ("half-turn", "mirror")),
        ((6, 6), 6, "half-turn"),
    ],
    ids=named,
)
def test_the_fast_path_on_boards_too_small_to_need_it(board, size, symmetry, monkeypatch, tmp_path):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))
    monkeypatch.setattr(BlocksEngine, "suits", lambda self, request: True)
    assert check(board, size=size, symmetry=symmetry)


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", SYMMETRIES[1:])
def test_symmetric_layouts_of_side_seven(symmetry):
    check((7, 7), size=7, symmetry=symmetry)


@pytest.mark.parametrize("symmetry", SYMMETRIES[1:])
def test_the_brute_force_finds_just_the_tilings_that_a_symmetry_keeps(symmetry):
    for side, size in ((3, None), (4, {2, 4})):
        everything = brute.tilings(side, side, size=size)
        kept = [grid for grid in everything if brute.numbered(brute.MOVES[symmetry](grid)) == grid]
        assert sorted(brute.tilings(side, side, size=size, symmetry=symmetry)) == sorted(kept)


def random_mask(rng, symmetry):
    """A board with that symmetry, of few enough cells to list its tilings in regions of any size."""
    rows, cols = rng.choices([1, 2, 3, 3, 4, 4, 5], k=2)
    cols = rows if symmetry in ("quarter-turn", "diagonal") else cols
    move, most = brute.cell_map(rows, cols, symmetry), rng.randint(9, 13) if symmetry else rng.randint(7, 10)
    mask = np.ones((rows, cols), bool)
    while mask.sum() > most:
        for (cell,) in brute.orbit(frozenset([(rng.randrange(rows), rng.randrange(cols))]), move):
            mask[cell] = False
    return mask


@cache
def boards_with_tilings(symmetry):
    rng = random.Random(str(symmetry))
    masks = [random_mask(rng, symmetry) for _ in range(25)]
    return [(mask, by_brute_force(mask, symmetry=symmetry)) for mask in masks if mask.sum() > 3]


def rule_around(rng, parts, options):
    """A rule with just these options that the regions `parts` keep, if there is one."""
    shapes = [brute.shape(part) for part in parts]
    if "once" in options and len(set(shapes)) < len(shapes):
        return None
    if "fillomino" in options and brute.equal_regions_touch(parts):
        return None
    spare = [] if "once" in options else rng.sample([I1, I2, I3, L3, T4, O4], 2)
    rule = {
        "size": {*map(len, parts), rng.randint(1, 5)},
        "regions": len(parts),
        "fillomino": True,
        "pieces": [*shapes, *spare],
        "once": True,
    }
    return {option: rule[option] for option in options}


MIXES = [
    "+".join(filter(None, mix))
    for mix in itertools.product(
        ["", "size"], ["", "regions"], ["", "fillomino"], ["", "pieces", "pieces+once"]
    )
]


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("mix", MIXES)
def test_every_mix_of_options_on_random_boards(mix, symmetry):
    rng = random.Random(f"{mix} {symmetry}")
    checked = 0
    while checked < 4:
        mask, tilings = rng.choice(boards_with_tilings(symmetry))
        rule = rule_around(rng, brute.regions_of(rng.choice(tilings)), list(filter(None, mix.split("+"))))
        if rule is None:
            continue
        assert check(mask, **rule, symmetry=symmetry), (mask, rule)
        family = tilery.tilings(mask, **rule, symmetry=symmetry)
        members = set(brute.frozen(family.enumerate_array()))
        for grid in rng.choices(tilings, k=10):
            assert (grid in family) == (grid in members)
        checked += 1


@pytest.mark.thorough
@pytest.mark.kernels
@settings(max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    size=st.none() | st.sets(st.integers(1, 8), min_size=1, max_size=4),
    regions=st.none() | st.integers(1, 7),
    fillomino=st.booleans(),
    pieces=st.none()
    | st.lists(st.sampled_from([I1, I2, I3, L3, L4, S4, T4, O4, U5]), min_size=1, max_size=4),
    symmetry=st.sampled_from(SYMMETRIES),
)
def test_arbitrary_rules_which_may_have_no_tiling(seed, symmetry, **rule):
    mask = random_mask(random.Random(seed), symmetry)
    misfit = rule["pieces"] and rule["size"] and rule["size"].isdisjoint(map(len, rule["pieces"]))
    if misfit or not mask.any():
        with pytest.raises(tilery.InputError):
            tilery.tilings(mask, **rule, symmetry=symmetry)
    else:
        check(mask, **rule, symmetry=symmetry)


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("board", "rule"),
    [
        ((7, 7), {"size": 7}),
        ((5, 100), {"size": 5}),
        ((70, 3), {}),
        ((4, 40), {"size": range(2, 6), "regions": 50}),
        ((1, 1000), {"fillomino": True}),
        ((40, 2), {"fillomino": True, "size": range(1, 7)}),
        ((6, 60), {"pieces": [I2, L3]}),
        ((120, 4), {"size": 4, "symmetry": "half-turn"}),
        ((4, 120), {"size": 4, "symmetry": "mirror"}),
    ],
    ids=named,
)
def test_ranks_in_families_too_large_to_list(board, rule):
    family = tilery.tilings(*board, **rule)
    count = family.count
    rng = random.Random(1)
    # Around the word boundaries, a lost carry would show.
    edges = [2**bits + step for bits in (32, 64, 128) for step in (-1, 0) if 2**bits < count]
    ranks = sorted({0, count - 1, *edges, *(rng.randrange(count) for _ in range(8))})
    grids = family.unrank_array(ranks)
    assert family.ranks(grids) == ranks
    assert family.count == count
    keys = list(map(brute.cell_lists if "pieces" in rule else brute.wall_bits, brute.frozen(grids)))
    assert all(earlier < later for earlier, later in itertools.pairwise(keys))
    for grid in brute.frozen(grids):
        assert grid == brute.numbered(grid) and all(map(brute.is_connected, brute.regions_of(grid)))
    for start in (*edges, ranks[len(ranks) // 2]):
        assert family.ranks(family.enumerate_array(start, limit=3)) == [start, start + 1, start + 2]


@pytest.mark.parametrize(
    "rule",
    [
        {},
        {"size": 3},
        {"size": {1, 4}},
        {"regions": 3},
        {"fillomino": True},
        {"pieces": [I2, L3]},
        {"pieces": [I1, I2, L3], "once": True},
        {"size": range(2, 5), "symmetry": "half-turn"},
        {"size": range(2, 5), "symmetry": "mirror"},
    ],
    ids=named,
)
def test_a_table_holds_the_count_of_each_board(rule):
    for rows, cols in ((range(1, 4), range(1, 4)), (range(1, 3), (4, 5)), ((2, 5), (2,))):
        expected = {shape: len(brute.tilings(*shape, **rule)) for shape in itertools.product(rows, cols)}
        assert tilery.count_table(rows, cols, **rule) == expected
