"""The listed engine lays out its states in several ways. Each gives the same counts."""

from collections import Counter
from dataclasses import replace
from math import comb

import brute
import pytest

import tilery
from tilery.counting.listed import _listed
from tilery.counting.listed.rules import compile_rule
from tilery.counting.scan import Scan

pytestmark = pytest.mark.kernels


def ignore(*progress):
    pass


def scan_by_rows(family):
    return Scan(family._board, givens=family._rule.symmetric_givens(family._board))


def count_of(scan, rule):
    steps = compile_rule(scan, rule)
    [counts] = _listed.count_forward(steps.kernel, steps.periodic, [steps.turns], 1, ignore)
    return counts.get(0, 0)


@pytest.mark.parametrize("width", [7, 8, 15, 16, 31, 32, 62])
@pytest.mark.parametrize("size", ["1..4", "3,6", "2..", "1.."])
def test_frontiers_on_both_sides_of_each_width_of_word(width, size):
    # Each column but the last three is a given region, so the highest bits of a word do all the work.
    walls = [((row, col), (row, col + 1)) for row in range(3) for col in range(width - 3)]
    joins = [((row, col), (row + 1, col)) for row in range(2) for col in range(width - 3)]
    family = tilery.tilings(3, width, size=size, wall=walls, no_wall=joins)
    assert count_of(scan_by_rows(family), family._rule) == tilery.tilings(3, 3, size=size).count


@pytest.mark.parametrize("scale", [1, 400, 4095, 4096, 70_000, 100_000_000])
def test_weights_on_both_sides_of_each_width_of_word(scale):
    weighted = tilery.tilings(4, 4, weights=[[scale] * 4] * 4, size=4 * scale)
    assert weighted.count == 117  # OEIS A172477


@pytest.mark.parametrize("length", [63, 64, 65, 126])
def test_fillomino_sizes_that_take_two_words(length):
    family = tilery.tilings(length, 1, fillomino=True)
    assert count_of(scan_by_rows(family), family._rule) == family.count


@pytest.mark.parametrize("board", [(5, 5), (7, 4), (4, 4)])
@pytest.mark.parametrize(
    "rule", [{"size": "4..7", "regions": 4}, {"size": "2,9"}, {"size": 5, "walls": "..19"}]
)
def test_a_slanted_frontier_counts_what_rows_count(board, rule):
    family = tilery.tilings(*board, **rule)
    rows = scan_by_rows(family)
    assert count_of(replace(rows, any_order=True), family._rule) == count_of(rows, family._rule)


@pytest.mark.parametrize("rule", [{}, {"size": "2..3"}, {"regions": 3}, {"pieces": "L3,I2"}])
def test_both_passes_agree_on_counts_of_many_words(rule):
    family = tilery.tilings(90, 4, **rule)
    steps = compile_rule(scan_by_rows(family), family._rule)
    assert steps.periodic
    assert _listed.count_backward(steps.kernel, steps.turns, 2, ignore) == count_of(
        scan_by_rows(family), family._rule
    )


@pytest.mark.parametrize("bits", [1, 5, 16])
def test_tallies_may_be_in_lists_or_in_keys(bits, monkeypatch):
    monkeypatch.setattr(_listed, "LISTED_TALLY_BITS", bits)
    expected = Counter()
    for tiling in tilery.tilings(3, 4, size="1..3").enumerate():
        regions = brute.regions_of(brute.frozen(tiling.regions))
        sizes = Counter(map(len, regions))
        if sizes[1] >= 2 and sizes[2] <= 3:
            expected[len(regions), brute.wall_count(regions, (None, None)), sizes[2]] += 1
    family = tilery.tilings(3, 4, pieces="I1=2..,I2=0..3,I3,L3")
    assert family.count_by("regions,walls,I2") == expected


def test_lists_hold_counts_of_many_words():
    # Each inner edge of one row is a wall or not, freely.
    by_walls = tilery.tilings(1, 400).count_by("walls")
    assert by_walls == {walls: comb(399, walls) for walls in range(400)}
    assert tilery.tilings(1, 400, walls="150..").count == sum(comb(399, walls) for walls in range(150, 400))
