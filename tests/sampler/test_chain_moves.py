"""The chain's transition matrices, in exact fractions, from following every branch of the kernel's moves."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import brute
import numpy as np
import pytest
from rules import board_and_rule, rule_from
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.stats import binomtest, chisquare

from tilery.model.board import Board
from tilery.sampler.chain._chain import Move, MoveKind, MoveSchedule, Site
from tilery.sampler.chain.chain import NO_LIMIT, Chain

RING = ((1, 1),)
FAMILIES = {
    "one size": (3, 4, (), {"size": 3}),
    "one larger size": (4, 3, (), {"size": 4}),
    "dominoes round a hole": (3, 3, RING, {"size": 2}),
    "shaped board": (3, 4, ((0, 0), (0, 1), (2, 3)), {"size": 3}),
    "two islands": (2, 6, ((0, 2), (1, 2)), {"size": 2}),
    "regions that pass between islands": (1, 6, ((0, 3),), {"regions": 3}),
    "range": (2, 4, (), {"size": {2, 3}}),
    "range from 1": (2, 3, (), {"size": {1, 2, 3}}),
    "minimum": (3, 3, (), {"size": range(4, 10)}),
    "set": (3, 3, (), {"size": {1, 4}}),
    "any size": (2, 3, (), {}),
    "two regions, one may enclose the other": (3, 3, (), {"regions": 2}),
    "regions and sizes": (2, 4, (), {"regions": 3, "size": {2, 3, 4}}),
    "fillomino": (2, 3, (), {"fillomino": True}),
    "fillomino in one row": (1, 8, (), {"fillomino": True}),
    "fillomino with few sizes": (3, 3, (), {"fillomino": True, "size": {1, 2, 3}}),
    "fillomino round a hole": (3, 3, RING, {"fillomino": True, "size": {1, 2, 3, 4}}),
    "half-turn": (4, 4, (), {"size": 4, "symmetry": "half-turn"}),
    "half-turn about a cell": (3, 3, (), {"size": {1, 2, 3, 8}, "symmetry": "half-turn"}),
    "half-turn about an edge": (3, 4, (), {"size": {2, 4}, "symmetry": "half-turn"}),
    "quarter-turn": (4, 4, (), {"size": {2, 4, 12}, "symmetry": "quarter-turn"}),
    "quarter-turn about a cell": (3, 3, (), {"symmetry": "quarter-turn"}),
    "mirror": (4, 4, (), {"size": 4, "symmetry": "mirror"}),
    "mirror through cells": (3, 3, (), {"size": {1, 2, 3}, "symmetry": "mirror"}),
    "mirror with regions": (2, 4, (), {"regions": 3, "symmetry": "mirror"}),
    "diagonal": (4, 4, (), {"size": {3, 4}, "symmetry": "diagonal"}),
    "symmetric fillomino": (3, 3, (), {"fillomino": True, "symmetry": "diagonal"}),
    "range of regions": (2, 3, (), {"regions": {2, 3, 4}}),
    "regions with a gap": (2, 3, (), {"regions": {2, 5}}),
    "range of regions and sizes": (2, 5, (), {"regions": {3, 4}, "size": {2, 3, 4}}),
    "few walls": (3, 4, (), {"size": 4, "walls": range(8)}),
    "one number of walls": (2, 4, (), {"walls": 4}),
    "walls with a gap": (2, 3, (), {"walls": {2, 6}}),
    "walls under a mirror": (3, 4, (), {"size": {2, 4}, "walls": range(9, 11), "symmetry": "mirror"}),
    "given wall": (3, 4, (), {"size": 3, "wall": [((1, 1), (1, 2))]}),
    "given open edges": (3, 4, (), {"size": 4, "no_wall": [((1, 1), (1, 2)), ((0, 2), (0, 3))]}),
    "given wall that a region could go round": (2, 3, (), {"wall": [((0, 0), (0, 1))]}),
    "givens and fillomino": (2, 4, (), {"fillomino": True, "no_wall": [((0, 1), (1, 1))]}),
    "given wall across a mirror": (2, 4, (), {"wall": [((0, 1), (0, 2))], "symmetry": "mirror"}),
    "givens with images": (3, 3, (), {"no_wall": [((0, 0), (0, 1))], "symmetry": "half-turn"}),
    "two mirrors": (2, 4, (), {"symmetry": "half-turn,mirror"}),
    "two mirrors through cells": (3, 3, (), {"symmetry": "half-turn,mirror"}),
    "two mirrors with regions": (3, 4, (), {"regions": {4, 5, 6}, "symmetry": "half-turn,mirror"}),
    "two diagonals": (4, 4, (), {"size": {2, 3, 4, 6}, "symmetry": "half-turn,diagonal"}),
    "all eight maps": (4, 4, (), {"size": {2, 3, 4, 12}, "symmetry": "mirror,diagonal"}),
    "all eight maps about a cell": (3, 3, (), {"symmetry": "mirror,diagonal"}),
}


def family(rows, cols, holes, options):
    chain = Chain(*board_and_rule(Board(rows, cols, frozenset(holes)), options), sweeps=1)
    return chain, brute.tilings(rows, cols, holes, **options)


def shortened(move):
    """The move with few enough branches to follow. The full one can make every step that this one can."""
    limit = {MoveKind.RELAY: min(move.limit, 4), MoveKind.DETOUR: 2}.get(move.kind, move.limit)
    count = min(move.count, {MoveKind.SCATTER: 3, MoveKind.RELAY: 1}.get(move.kind, move.count))
    return Move(move.kind, limit, move.reach, count, move.site, move.penalties)


def row_of(chain, tiling, move):
    """The chance of each tiling after one attempt at `move`."""
    start = np.array(tiling, dtype=np.int32)
    return {
        brute.frozen(np.reshape(end, start.shape)): sum(Fraction(n, d) for d, n in branches.items())
        for end, branches in chain.kernel.outcomes(start, move)
    }


def reversible_steps(chain, tilings, move):
    """The steps that `move` can make, once its matrix is shown to be stochastic and symmetric."""
    rows = {tiling: row_of(chain, tiling, move) for tiling in tilings}
    for tiling, row in rows.items():
        assert sum(row.values()) == 1
        assert row.keys() <= rows.keys(), "the move left the family"
        assert all(rows[other].get(tiling) == chance for other, chance in row.items())
    return {(tiling, other) for tiling, row in rows.items() for other in row}


def parts(tilings, steps):
    index = {tiling: number for number, tiling in enumerate(tilings)}
    ends = np.array([(index[one], index[other]) for one, other in steps]).T
    return connected_components(coo_array((np.ones(len(steps)), ends)), connection="strong")[0]


def ends_of_runs(chain, start, attempts, runs):
    labels = np.array([start] * runs, dtype=np.int32)
    schedule, seeds = MoveSchedule(attempts, 1), np.arange(runs, dtype=np.uint64)
    chain.kernel.run(0, schedule, schedule, seeds, 1, NO_LIMIT, labels)
    return Counter(brute.frozen(labels))


# One family of each kind is small enough for the quick tests.
QUICK = (
    "dominoes round a hole",
    "fillomino",
    "regions that pass between islands",
    "range of regions",
    "walls with a gap",
    "givens with images",
    "given wall that a region could go round",
    "all eight maps about a cell",
    "shaped board",
)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.thorough) for name in FAMILIES]
)
def test_every_move_keeps_the_uniform_distribution_and_together_they_connect_the_family(name):
    """A symmetric stochastic matrix has columns that sum to 1, which is to say that it keeps uniformity."""
    chain, tilings = family(*FAMILIES[name])
    assert len(tilings) > 1
    # A move at two places has so many branches that they are followed only on the smaller boards.
    moves = [
        move for move, _ in chain.schedule.attempts if move.site != Site.TWO_PLACES or chain.board.area <= 8
    ]
    steps = set().union(*(reversible_steps(chain, tilings, shortened(move)) for move in moves))
    assert parts(tilings, steps) == 1
    assert all((tiling, tiling) in steps for tiling in tilings), "the chain could be periodic"


@pytest.mark.parametrize(
    ("rows", "cols", "options"),
    [
        (1, 6, {"size": {2, 3}}),
        (2, 2, {"size": {2, 4}}),
        (1, 6, {"size": {1, 2, 3}, "fillomino": True}),
        (2, 2, {"size": {1, 4}, "symmetry": "mirror"}),
        (2, 3, {"regions": 3, "symmetry": "mirror"}),
        (1, 5, {"regions": {2, 4}}),
        (1, 5, {"walls": {1, 3}}),
        (2, 2, {"no_wall": [((0, 0), (0, 1))], "walls": range(3)}),
        (2, 3, {"size": {1, 2, 6}, "symmetry": "half-turn,mirror"}),
    ],
)
def test_longer_detours_are_reversible_and_change_the_regions(rows, cols, options):
    chain, tilings = family(rows, cols, (), options)
    steps = reversible_steps(chain, tilings, Move(MoveKind.DETOUR, 4, 6, 3, penalties=[2, 5, 3, 2, 3, 7]))
    sizes = {tiling: sorted(np.bincount(np.ravel(tiling))) for tiling in tilings}
    assert any(sizes[one] != sizes[other] for one, other in steps)


@pytest.mark.kernels
def test_a_series_of_relays_is_reversible_and_passes_through_too_many_walls():
    chain, tilings = family(2, 3, (), {"regions": 2, "walls": 2})
    single, series = (
        reversible_steps(chain, tilings, Move(MoveKind.RELAY, 1, count=count)) for count in (1, 3)
    )
    assert single < series


@pytest.mark.kernels
def test_a_redraw_that_often_gives_up_is_still_reversible():
    chain, tilings = family(*FAMILIES["one larger size"])
    hasty, patient = (
        reversible_steps(chain, tilings, Move(MoveKind.WINDOW, budget, 3)) for budget in (25, 10**6)
    )
    assert len(tilings) < len(hasty) < len(patient)


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (MoveKind.RELAY, "one larger size"),
        (MoveKind.DETOUR, "range"),
        (MoveKind.DETOUR, "set"),
        (MoveKind.DETOUR, "mirror"),
        (MoveKind.DETOUR, "mirror with regions"),
        (MoveKind.DETOUR, "half-turn about an edge"),
        (MoveKind.DETOUR, "given open edges"),
        (MoveKind.DETOUR, "few walls"),
        (MoveKind.DETOUR, "regions with a gap"),
        (MoveKind.DETOUR, "all eight maps about a cell"),
    ],
)
def test_walks_of_full_length_are_uniform_without_help_from_other_moves(kind, name):
    chain, tilings = family(*FAMILIES[name])
    move = next(move for move, _ in chain.schedule.attempts if move.kind == kind)
    move = Move(
        kind, move.limit, move.reach, move.count, penalties=[min(penalty, 3) for penalty in move.penalties]
    )
    seen = ends_of_runs(chain, tilings[0], [(move, 1500)], 10 * len(tilings))
    assert seen.keys() <= set(tilings)
    assert chisquare([seen[tiling] for tiling in tilings]).pvalue > 0.001


@pytest.fixture(scope="module")
def trominoes():
    """All tilings of 6x6 by trominoes, and the locked ones, in which no two can be cut in another way."""
    board = frozenset(np.ndindex(6, 6))

    @cache
    def rigid(cells):
        return len(brute.tilings(6, 6, board - cells, size=3)) == 1

    def is_locked(tiling):
        regions = [[] for _ in range(12)]
        for row, col in board:
            regions[tiling[row][col]].append((row, col))
        return all(rigid(frozenset(one + other)) for one, other in combinations(regions, 2))

    tilings = brute.tilings(6, 6, size=3)
    return tilings, set(filter(is_locked, tilings))


@pytest.mark.thorough
def test_windows_lead_to_every_locked_tromino_tiling_of_6x6_where_pair_moves_cannot(trominoes):
    chain, (_, locked) = Chain(Board(6, 6), rule_from({"size": 3})), trominoes
    (window,) = (move for move, _ in chain.schedule.attempts if move.kind == MoveKind.WINDOW)
    assert len(locked) == 50
    for tiling in locked:
        assert row_of(chain, tiling, Move(MoveKind.SCATTER, 10**6, reach=6, count=2)).keys() == {tiling}
        row = row_of(chain, tiling, window)
        free = min(row.keys() - locked)
        assert row_of(chain, free, window)[tiling] == row[free]


@pytest.mark.parametrize(
    ("runs", "sweeps"),
    [
        pytest.param(25_000, 20, marks=pytest.mark.thorough),
        pytest.param(240_000, None, marks=pytest.mark.slow),
    ],
)
def test_runs_from_straight_bars_end_in_locked_tilings_as_often_as_they_should(trominoes, runs, sweeps):
    tilings, locked = trominoes
    chain = Chain(Board(6, 6), rule_from({"size": 3}), sweeps, start=np.arange(36).reshape(6, 6) // 3)
    seen = Counter(brute.frozen(chain.sample(np.arange(runs, dtype=np.uint64), threads=2)))
    hits = sum(seen[tiling] for tiling in locked)
    assert hits > 0 and binomtest(hits, runs, len(locked) / len(tilings)).pvalue > 0.001
    if sweeps is None:
        assert chisquare([seen[tiling] for tiling in tilings]).pvalue > 0.001
