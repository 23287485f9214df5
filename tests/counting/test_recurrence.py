"""The printed equations, evaluated here, against published counts, brute force and the engine."""

import json
import pickle
import re

import brute
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tilery
from tilery.counting.reference.slice_states import slice_state
from tilery.model.ranges import parse_range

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
        (5, 5, {"size": 5}, 4006),  # Harris (2010), table 2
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


@pytest.mark.parametrize(
    "lines", ["rectangles", "no_crossings", "no_cuts", "rectangles no_crossings no_cuts"]
)
@pytest.mark.parametrize(
    ("width", "rows", "rule"),
    [
        (3, 5, {}),
        (5, 8, {"size": 2}),
        (4, 6, {"size": "1..2", "wrap": "cylinder"}),
        (4, 6, {"size": "1..3", "symmetry": "mirror"}),
        (3, 6, {"size": "1..3", "fillomino": True}),
        (4, 6, {"pieces": "I1,I3,L3,O4"}),
        (3, 6, {"pieces": "I1,I2,I3,L4", "orient": "one-sided", "wrap": "cylinder"}),
    ],
)
def test_the_line_rules_agree_with_the_engine(width, rows, rule, lines):
    rule = rule | dict.fromkeys(lines.split(), True)
    assert counts(width, rows, **rule) == [tilery.tilings(n, width, **rule).count for n in range(1, rows + 1)]


def test_a_state_names_the_edges_and_the_lines_that_it_must_remember():
    texts = [state.text for state in tilery.recurrence(2, size=2, no_crossings=True).states]
    assert texts == [".. top", "AB 1,1", ".. open r0c1-r0c2", ".."]
    assert ".. crossed 1" in [state.text for state in tilery.recurrence(2, size=2, no_cuts=True).states]


RANGES = [None, None, None, "0..1", "1", "2", "2..", "1,3", "1..2,4.."]


def numbers(spec):
    return spec and parse_range(spec, least=0).up_to(30)


@pytest.mark.thorough
@settings(max_examples=120)
@given(
    shape=st.sampled_from([(2, None), (3, None), (4, None), (3, "cylinder"), (4, "cylinder")]),
    size=st.sampled_from([None, {2}, {3}, {4}, {1, 2}, {1, 3}, {2, 4}, {1, 5}]),
    regions=st.sampled_from([None, None, None, "2..3", "3..", "1,4"]),
    walls=st.sampled_from([None, None, None, "0..4", "5..", "3,6..7"]),
    fillomino=st.sampled_from([False, False, True]),
    box=st.dictionaries(st.sampled_from(sorted(SHAPES)), st.sampled_from(RANGES), max_size=3),
    orient=st.sampled_from(["free", "one-sided", "fixed"]),
    symmetry=st.sampled_from([None, None, None, "mirror"]),
)
def test_ranges_boxes_and_cylinders_agree_with_brute_force(
    shape, size, regions, walls, fillomino, box, orient, symmetry
):
    width, wrap = shape
    same = {"fillomino": fillomino and bool(size or box), "symmetry": symmetry, "wrap": wrap}
    ours, theirs = (
        {"regions": regions, "walls": walls},
        {"regions": numbers(regions), "walls": numbers(walls)},
    )
    if box:
        box = {"I1": None} | box  # so that most boxes have tilings
        same["orient"] = orient
        ours["pieces"] = {tuple(SHAPES[name]): copies for name, copies in box.items()}
        theirs |= {"pieces": [SHAPES[name] for name in box], "copies": list(map(numbers, box.values()))}
    else:
        same["size"] = size
    try:
        found = counts(width, 9 // width, **ours, **same)
    except tilery.TileryError as error:
        assume(not re.search("too large|the same cells|these pieces make", str(error)))
        raise
    assert found == [len(brute.tilings(n + 1, width, **theirs, **same)) for n in range(len(found))]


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
        (4, {"pieces": "L4,S4,I2", "orient": "one-sided"}),
        (4, {"pieces": "L4=2,J4=0..1,O4", "orient": "one-sided"}),
        (4, {"pieces": "L4,J4,T4", "orient": "one-sided"}),
        (3, {"pieces": "L3,I2,I1=2..", "orient": "fixed"}),
        (4, {"pieces": "L4,I2", "orient": "one-sided", "symmetry": "mirror"}),
        (3, {"size": "2..4", "regions": "3,6.."}),
        (3, {"walls": "4..7"}),
        (3, {"pieces": "L3,I2", "walls": "12.."}),
        (4, {"size": 4, "wrap": "cylinder"}),
        (4, {"size": "2..", "wrap": "cylinder"}),
        (3, {"size": "1,7", "wrap": "cylinder"}),
        (3, {"size": "1..3", "fillomino": True, "wrap": "cylinder"}),
        (5, {"pieces": "L4,I1=0..1", "orient": "one-sided", "wrap": "cylinder"}),
        (4, {"size": 4, "wrap": "cylinder", "symmetry": "mirror"}),
    ],
    ids=str,
)
def test_the_engine_agrees(width, rule):
    table = tilery.count_table("1..14", width, **rule)
    assert any(table.values())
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


def test_the_exact_matrix_has_eigenvalues_and_is_otherwise_a_plain_array():
    matrix = tilery.recurrence(2, size=2).matrix()
    golden = pytest.approx((1 + 5**0.5) / 2)
    assert np.linalg.eigvals(matrix).max() == golden and np.linalg.eig(matrix.T)[0].max() == golden
    assert np.linalg.eigvals(pickle.loads(pickle.dumps(matrix)) @ matrix).max() ** 0.5 == golden
    assert np.linalg.matrix_power(matrix, 99)[0, 0] == 354224848179261915075  # the 100th Fibonacci number
    assert type(matrix.sum()) is int and type(matrix @ (1, 0)) is np.ndarray
    assert repr(matrix) == repr(np.array([[1, 1], [1, 0]], object))


def test_the_output_says_which_images_a_state_stands_for():
    chiral = tilery.recurrence(3, pieces="L4", orient="one-sided")
    assert "mirror" not in chiral.equations() and chiral.as_json()["mirrors"] is False
    cylinder = tilery.recurrence(3, size=3, wrap="cylinder")
    assert "mirror image, shifted" in cylinder.equations() and cylinder.as_json()["shifts"] is True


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
        ("3 --size 3 --wrap torus", 2, "last row must fit its first"),
        ("3 --size 3 --wrap torus --count-states", 2, "last row must fit its first"),
        ("2 --size 2 --wrap cylinder --minimal", 2, "at least 3 columns"),
        ("3 --size 3 --wall r1c1-r1c2 --minimal", 2, "No such option '--wall'"),
        ("3 --size 3 --minimal --count-states", 2, "--minimal and --count-states"),
        ("3 --size 3 --minimal -o a.png", 2, "not a picture"),
        ("22 --size 22 --count-states", 1, "more memory than any machine has"),
        ("8 --size 8 --count-states --memory 70M", 1, "--memory"),
        ("0", 2, "WIDTH"),
        ("1000000", 1, "width 26"),
        ("1 --size 1000000", 1, "more than 10,000 states"),
        ("2 --size 1..1000000 --fillomino", 1, "one row can begin"),
    ],
)
def test_refusals_say_why(arguments, status, cause, cli):
    result = cli("recurrence", *arguments.split())
    assert (result.status, result.out) == (status, "") and cause in result.err
