"""Shortest recurrences, numbers of slice states, and the sequences that tables give."""

import json
from fractions import Fraction

import brute
import numpy as np
import pytest

import tilery
from tilery.counting.sequences import minimal

HARRIS_STATES = {2: 2, 3: 7, 4: 51, 5: 508, 6: 6758, 7: 108764, 8: 2055081, 9: 44362920}  # 2010, table 2
A172477 = [1, 2, 10, 117, 4006, 451206]


def by_recurrence(found, length):
    terms = list(found.initial)
    while len(terms) < length:
        terms.append(sum(c * terms[-back] for back, c in enumerate(found.coefficients, 1)))
    return terms[:length]


def by_division(found, length):
    terms = []
    for n, term in enumerate([*found.numerator, *[0] * length][:length]):
        terms.append(term - sum(d * terms[n - i] for i, d in enumerate(found.denominator) if 0 < i <= n))
    return terms


def rank(rows):
    rows, found = [list(map(Fraction, row)) for row in rows], 0
    while rows:
        pivot = rows.pop()
        if (col := next((col for col, entry in enumerate(pivot) if entry), None)) is not None:
            rows = [[a - b * row[col] / pivot[col] for a, b in zip(row, pivot, strict=True)] for row in rows]
            found += 1
    return found


def test_the_shortest_recurrence_of_trominoes(cli):
    fields = json.loads(cli("recurrence", 3, "--size", 3, "--minimal", "--format", "json").out)
    assert fields == tilery.recurrence(3, size=3, minimal=True).as_json()
    assert fields["coefficients"] == [1, 2, 6, 1, 0, -1]
    assert (fields["numerator"], fields["denominator"]) == ([1, 0, 0, -1], [1, -1, -2, -6, -1, 0, 1])
    text = cli("recurrence", 3, "--size", 3, "--minimal").out
    assert "a(n) = a(n-1) + 2*a(n-2) + 6*a(n-3) + a(n-4) - a(n-6)\n" in text
    assert "A(x) = (1 - x^3) / (1 - x - 2*x^2 - 6*x^3 - x^4 + x^6)\n" in text and "approximate" in text


@pytest.mark.parametrize(
    ("width", "rule", "coefficients", "initial", "growth"),
    [
        (2, {"size": 2}, (1, 1), (1, 1), (1 + 5**0.5) / 2),
        (3, {"pieces": "I2"}, (0, 4, 0, -1), (1, 0, 3, 0), (2 + 3**0.5) ** 0.5),  # only even lengths
        (4, {"pieces": "T4"}, (0, 0, 0, 3), (1, 0, 0, 0, 2), 3**0.25),
        (1, {}, (2,), (1, 1), 2),  # 1, 1, 2, 4: the doubling starts late
        (1, {"regions": 3}, (3, -3, 1), (1, 0, 0), 1),  # a repeated root
        (1, {"size": "40"}, (0,) * 39 + (1,), (1,) + (0,) * 39, 1),  # a guess from few terms would be 0
        (2, {"size": 2, "regions": 3}, (), (1, 0, 0, 3), 0),  # one length alone
        (3, {"pieces": "X5"}, (), (1,), 0),  # no tilings
        (2, {"size": 3, "regions": 9}, (), (1,), 0),
    ],
    ids=str,
)
def test_periods_late_starts_and_ends(width, rule, coefficients, initial, growth):
    found = tilery.recurrence(width, minimal=True, **rule)
    assert (found.coefficients, found.initial) == (coefficients, initial)
    assert found.growth == pytest.approx(growth, rel=1e-14)
    assert by_division(found, 100) == by_recurrence(found, 100)


@pytest.mark.parametrize(
    ("width", "rule"),
    [
        (4, {"pieces": "tetrominoes"}),
        (3, {"size": "2.."}),
        (2, {"regions": "2..3"}),
        (2, {"walls": "..5"}),
        (2, {"size": "1..3", "fillomino": True}),
        (3, {"pieces": "I1=1,I2"}),
        (4, {"pieces": "L4,O4", "orient": "one-sided"}),
        (3, {"size": 3, "wrap": "cylinder"}),
        (4, {"size": 4, "symmetry": "mirror"}),
    ],
    ids=str,
)
def test_it_gives_the_engine_s_counts_and_none_is_shorter(width, rule):
    found = tilery.recurrence(width, minimal=True, **rule)
    order, start = len(found.coefficients), len(found.initial)
    length = start + 2 * order
    terms = [1, *tilery.count_table(range(1, length), width, **rule).values()]
    assert by_recurrence(found, length) == by_division(found, length) == terms
    # A shorter recurrence would make these runs of counts depend on each other.
    assert rank(terms[start + n : start + n + order] for n in range(order)) == order > 0


def test_tetrominoes_have_order_35():
    found = tilery.recurrence(4, size=4, minimal=True)
    assert len(found.coefficients) == 35
    assert found.growth == pytest.approx(abs(np.linalg.eigvals(tilery.recurrence(4, size=4).matrix())).max())


@pytest.mark.thorough
def test_pentominoes_far_past_the_counts_of_the_proof():
    found = tilery.recurrence(5, pieces="pentominoes", minimal=True)
    assert by_recurrence(found, 1101)[-1] == tilery.tilings(1100, 5, size=5).count


def test_a_prime_that_hides_a_root_is_passed_over():
    primes = minimal._primes()
    first, _, third = next(primes), next(primes), next(primes)
    _, denominator = minimal.generating_function([2**n + first * third * 10 ** (50 * n) for n in range(4)])
    assert denominator.coeffs() == [1, -2 - 10**50, 2 * 10**50]


def test_a_proof_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(minimal, "MAX_ADDITIONS", 1000)
    with pytest.raises(tilery.LimitError, match="its proof needs"):
        tilery.recurrence(4, size=4, minimal=True)


@pytest.mark.parametrize(
    "n", [*range(2, 8), pytest.param(8, marks=pytest.mark.thorough), pytest.param(9, marks=pytest.mark.slow)]
)
def test_the_numbers_of_states_are_harris_s(n, cli):
    assert cli("recurrence", n, "--size", n, "--count-states").out == f"{HARRIS_STATES[n]}\n"


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("width", "size"), [(1, 3), (3, 1), (2, 2), (7, 2), (2, 22), (2, 23), (3, 10), (4, 6), (5, 4), (6, 3)]
)
def test_the_kernel_counts_the_states_that_are_listed(width, size):
    listed = len(tilery.recurrence(width, size=size).states)
    assert [tilery.recurrence(width, size=size, count_states=True, threads=n) for n in (1, 3)] == [listed] * 2


@pytest.mark.parametrize(
    "rule", [{"size": "2..3"}, {"size": 3, "wrap": "cylinder"}, {"size": 3, "regions": 2}]
)
def test_other_rules_have_their_states_counted_too(rule):
    assert tilery.recurrence(3, count_states=True, **rule) == len(tilery.recurrence(3, **rule).states) != 7


def test_squares_in_regions_of_their_side(cli):
    assert list(tilery.count_table("1..6", size="n").values()) == A172477
    b_file = cli("table", "--rows", "1..6", "--size", "n", "--format", "bfile").out
    assert b_file == "".join(f"{n} {count}\n" for n, count in enumerate(A172477, 1))
    refusal = cli("table", "--rows", "1..3", "--size", "n", "--pieces", "I2")
    assert refusal.status == 2 and "--pieces have fixed sizes" in refusal.err


@pytest.mark.parametrize("rule", [{}, {"wrap": "cylinder"}, {"symmetry": "mirror"}], ids=str)
def test_the_size_n_is_the_number_of_columns(rule):
    expected = {(r, c): len(brute.tilings(r, c, size=c, **rule)) for r in (1, 2, 3) for c in (3, 4)}
    assert tilery.count_table("1..3", "3..4", size="n", **rule) == expected


def test_tables_up_to_symmetry(cli):
    result = cli(
        "table", "--rows", "1..4", "--cols", "2..3", "--size", "2..3", "--up-to-symmetry", "--format", "csv"
    )
    assert result.out.splitlines()[1:] == [
        f"{r},{c},{len(brute.first_of_each_class(brute.tilings(r, c, size={2, 3})))}"
        for r in range(1, 5)
        for c in (2, 3)
    ]
    classes = [len(brute.first_of_each_class(brute.tilings(n, n, size=n))) for n in range(1, 5)]
    assert (
        list(tilery.count_table("1..4", size="n", up_to_symmetry=True).values()) == classes == [1, 1, 2, 22]
    )
