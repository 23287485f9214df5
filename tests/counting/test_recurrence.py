"""The printed equations, evaluated here, against published counts, brute force and the engine."""

import json
import re

import brute
import numpy as np
import pytest
import tilery
from hypothesis import given, settings
from hypothesis import strategies as st
from tilery.counting.reference.slice_states import slice_state

SHAPES = {
    "I1": [(0, 0)],
    "I2": [(0, 0), (0, 1)],
    "I3": [(0, 0), (0, 1), (0, 2)],
    "L3": [(0, 0), (0, 1), (1, 0)],
    "T4": [(0, 0), (0, 1), (0, 2), (1, 1)],
    "L4": [(0, 0), (0, 1), (0, 2), (1, 0)],
    "U5": [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)],
}


def evaluate(equations, rows):
    """s0(1) to s0(rows), from the text alone."""
    values, sums = {}, {}
    for line in filter(None, re.sub("#.*", "", equations).splitlines()):
        name, argument, right = re.fullmatch(r"(s\d+)\((n|0)\) = (.*)", line).groups()
        if argument == "0":
            values[name] = int(right)
        else:
            terms = [] if right == "0" else right.split(" + ")
            sums[name] = [re.fullmatch(r"(?:(\d+)\*)?(s\d+)\(n-1\)", term).groups("1") for term in terms]
    counts = []
    for _ in range(rows):
        values = {name: sum(int(ways) * values[other] for ways, other in sums[name]) for name in sums}
        counts.append(values["s0"])
    return counts


def counts(width, rows, **rule):
    return evaluate(tilery.recurrence(width, **rule).equations(), rows)


def test_the_command_prints_the_recurrence_of_trominoes(cli):
    result = cli("recurrence", 3, "--size", 3)
    assert evaluate(result.out, 10) == [1, 3, 10, 23, 62, 170, 441, 1173, 3127, 8266]


@pytest.mark.parametrize(("width", "states"), [(2, 2), (3, 7), (4, 51), (5, 508)])
def test_there_are_as_many_states_as_harris_found(width, states):
    assert len(tilery.recurrence(width, size=width).states) == states


@pytest.mark.parametrize(
    ("width", "rows", "rule", "count"),
    [
        (5, 5, {"size": 5}, 4006),  # Harris (2010), table 1
        (5, 5, {}, 19719299768),  # table 4
        (4, 10, {}, 86254456382365422),
        (3, 8, {"size": "2.."}, 26081019),  # table 5
        (3, 8, {"size": "3.."}, 2012822),  # table 6
        (1, 31, {"size": "1..31", "fillomino": True}, 15680073),  # OEIS A003242
        (8, 8, {"pieces": "I2"}, 12988816),  # OEIS A004003
        (3, 20, {"pieces": "pentominoes", "once": True}, 8),  # two, each turned and flipped
    ],
)
def test_published_counts(width, rows, rule, count):
    assert counts(width, rows, **rule)[-1] == count


@settings(max_examples=80)
@given(
    width=st.integers(1, 4),
    size=st.none() | st.sets(st.integers(1, 9), min_size=1, max_size=3),
    regions=st.none() | st.integers(1, 4),
    fillomino=st.booleans(),
    pieces=st.none() | st.sets(st.sampled_from(sorted(SHAPES)), min_size=1, max_size=3),
    once=st.booleans(),
    symmetry=st.sampled_from([None, None, "mirror"]),
)
def test_any_mix_of_rules_agrees_with_brute_force(width, size, regions, fillomino, pieces, once, symmetry):
    rule = {"regions": regions, "fillomino": fillomino and bool(size or pieces), "symmetry": symmetry}
    if pieces:
        rule |= {"pieces": [SHAPES[name] for name in sorted(pieces)], "once": once}
        rule["regions"] = None if once else regions
    else:
        rule["size"] = size
        width = min(width, 3 if size else 4)
    rows = (12 if pieces else 9) // width
    assert counts(width, rows, **rule) == [len(brute.tilings(n, width, **rule)) for n in range(1, rows + 1)]


@pytest.mark.parametrize("size", [{1, 7}, {1, 8}, {1, 2, 9}, {2, 10}])
def test_a_region_that_rings_another_has_no_wall_inside_it(size):
    assert counts(3, 4, size=size)[-1] == len(brute.tilings(4, 3, size=size))


@pytest.mark.parametrize(
    ("width", "rule"),
    [
        (4, {"size": 4}),
        (4, {"size": "2..3"}),
        (4, {"size": "3.."}),
        (3, {"size": "1,8,12"}),
        (4, {"regions": 3}),
        (3, {"size": "1..4", "fillomino": True}),
        (5, {"pieces": "L3,T4"}),
        (5, {"size": 5, "symmetry": "mirror"}),
    ],
    ids=str,
)
def test_the_engine_agrees(width, rule):
    table = tilery.count_table("1..14", width, **rule)
    assert counts(width, 14, **rule) == [table[rows, width] for rows in range(1, 15)]


def test_the_matrix_and_the_json_say_the_same(cli):
    found = tilery.recurrence(3, size="2..")
    expected = evaluate(found.equations(), 40)[-1]
    assert expected > 2**64
    assert (np.linalg.matrix_power(found.matrix(), 40) @ found.ends)[found.start] == expected

    fields = json.loads(cli("recurrence", 3, "--size", "2..", "--format", "json").out)
    assert fields == found.as_json()
    values = fields["ends"]
    for _ in range(40):
        values = [sum(w * values[b] for a, b, w in fields["steps"] if a == n) for n in range(len(values))]
    assert values[fields["start"]] == expected

    growth = np.linalg.eigvals(tilery.recurrence(2, size=2).matrix(float)).max()
    assert growth == pytest.approx((1 + 5**0.5) / 2)


@pytest.mark.parametrize(
    "rule", [{"pieces": "tetrominoes"}, {"size": "1..3", "fillomino": True}, {"size": "2..", "regions": 3}]
)
def test_every_state_is_alive_and_has_its_own_text(rule):
    found = tilery.recurrence(4, **rule)
    texts = {state.text for state in found.states}
    assert len(texts) == len(found.states)
    assert not texts & {state.mirrored().text for state in found.states if state != state.mirrored()}
    alive, matrix = np.array(found.ends, float), found.matrix(float)
    for _ in range(20):
        alive += matrix @ alive
    assert alive.all()


def test_a_rule_with_no_tilings_counts_none():
    assert counts(3, 4, pieces="X5") == counts(2, 4, size=3, regions=9) == [0] * 4


def test_the_cuts_of_tilings_are_the_states():
    states = {state.text for state in tilery.recurrence(3, size=3).states}
    cuts = [slice_state(np.array(grid), n) for grid in brute.tilings(5, 3, size=3) for n in range(1, 6)]
    assert {max(cut, cut.mirrored()).text for cut in cuts} == states
    assert slice_state(tilery.Tiling("AABB/ACCB/ACCB/ADEB/AAAB").regions, 2).text == "ABBC 3,2,3 A|C"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("3 --fillomino", 2, "no finite recurrence"),
        ("4 --size 4 --symmetry half-turn", 2, "no row-to-row recurrence"),
        ("3 --size 3 --states", 2, "--states needs -o"),
        ("0", 2, "WIDTH"),
        ("1000000", 1, "width 26"),
        ("1 --size 1000000", 1, "more than 10,000 states"),
        ("2 --size 1..1000000 --fillomino", 1, "one row can begin"),
    ],
)
def test_refusals_say_why(arguments, status, cause, cli):
    result = cli("recurrence", *arguments.split())
    assert (result.status, result.out) == (status, "") and cause in result.err
