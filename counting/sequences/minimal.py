"""The shortest linear recurrence of a width's counts, which is proved rather than guessed.

A transfer matrix of s states gives counts that obey a recurrence of order s, by the Cayley-Hamilton theorem.
So does any fixed combination of shifted counts, which is therefore zero for ever if it is zero s times
running. A recurrence of order at most s that holds for the first 2s counts thus holds for all.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import count
from typing import Any, NamedTuple

from flint import fmpq, fmpz, fmpz_mod_poly_ctx, fmpz_poly

from tilery.counting.reference.recurrence import Recurrence
from tilery.model.errors import LimitError
from tilery.model.numbers import decimal
from tilery.system.resources import Resources

MAX_ADDITIONS = 300_000_000  # the number of counts that the proof needs, times the steps for each


@dataclass(frozen=True, repr=False)
class MinimalRecurrence:
    """The shortest recurrence of a(n), the number of tilings of n rows. By convention a(0) is 1.

    The generating function is `numerator` over `denominator`, in lowest terms and each from x^0. `initial`
    has the counts that come before the recurrence takes over. `growth` alone is approximate: it is the
    factor by which one more row multiplies the counts in the long run, and 0 if they come to an end.
    """

    width: int
    numerator: tuple[int, ...]
    denominator: tuple[int, ...]
    initial: tuple[int, ...]
    growth: float

    @property
    def coefficients(self) -> tuple[int, ...]:
        """c_1, c_2 and so on: from n = len(initial) on, a(n) is the sum of c_i a(n - i)."""
        return tuple(-term for term in self.denominator[1:])

    def equations(self) -> str:
        """The recurrence as text, in which each line is an equation or a comment."""
        earlier = [f"a(n-{back})" for back in range(1, len(self.denominator))]
        lines = [
            f"# A board of n rows and width {self.width} has a(n) tilings. By convention, a(0) is 1.",
            f"# The shortest recurrence has order {len(earlier)}, and holds from n = {len(self.initial)} on.",
            f"a(n) = {_sum_text(self.coefficients, earlier)}",
            "",
            *(f"a({rows}) = {decimal(tilings)}" for rows, tilings in enumerate(self.initial)),
            "",
            "# The generating function, which is the sum of a(n)*x^n.",
            f"A(x) = ({_polynomial_text(self.numerator)}) / ({_polynomial_text(self.denominator)})",
            "",
            "# The growth for each row in the long run. This number is approximate.",
            f"growth = {self.growth:.12g}",
        ]
        return "\n".join(lines) + "\n"

    def as_json(self) -> dict[str, Any]:
        """The object that `--format json` writes."""
        lists = ("coefficients", "numerator", "denominator")
        return {
            "width": self.width,
            **{name: list(getattr(self, name)) for name in lists},
            "initial": list(map(decimal, self.initial)),
            "growth": self.growth,
        }

    def __repr__(self) -> str:
        order = len(self.coefficients)
        return f"<MinimalRecurrence of width {self.width}: order {order:,}, growth about {self.growth:.6g}>"


def _sum_text(factors: Sequence[int], names: Sequence[str]) -> str:
    text = ""
    for factor, name in zip(factors, names, strict=True):
        if factor:
            words = [decimal(abs(factor))] * (abs(factor) > 1 or not name) + [name] * bool(name)
            text += (f" {'+-'[factor < 0]} " if text else "-" * (factor < 0)) + "*".join(words)
    return text or "0"


def _polynomial_text(terms: Sequence[int]) -> str:
    return _sum_text(terms, ["", "x", *(f"x^{power}" for power in range(2, len(terms)))][: len(terms)])


class _Walks(NamedTuple):
    """a(n) is the sum, over the walks of n steps, of the weights of the start, the steps and the end."""

    starts: list[int]
    steps: list[dict[int, int]]  # for each source, the ways to each target
    ends: list[int]

    def reversed(self) -> _Walks:
        steps: list[dict[int, int]] = [{} for _ in self.steps]
        for source, targets in enumerate(self.steps):
            for target, ways in targets.items():
                steps[target][source] = ways
        return _Walks(self.ends, steps, self.starts)

    def merged(self) -> _Walks:
        """Walks with the same counts and fewer states. States with equal ends and equal steps are merged."""
        classes, number = self.ends, 0
        while number < (number := len(set(classes))):
            steps = [_totals(targets, classes) for targets in self.steps]
            keys = [(old, frozenset(targets.items())) for old, targets in zip(classes, steps, strict=True)]
            numbers = {key: new for new, key in enumerate(dict.fromkeys(keys))}
            classes = [numbers[key] for key in keys]
        members = {new: state for state, new in enumerate(classes)}.values()
        starts = _totals(dict(enumerate(self.starts)), classes)
        return _Walks(
            [starts[new] for new in range(len(members))],
            [_totals(self.steps[state], classes) for state in members],
            [self.ends[state] for state in members],
        )

    def order_bound(self) -> int:
        """The counts obey a recurrence of this order from a(0) on."""
        longest: dict[int, int] = {}
        try:
            for state in TopologicalSorter(dict(enumerate(self.steps))).static_order():
                longest[state] = 1 + max((longest[target] for target in self.steps[state]), default=0)
        except CycleError:
            return len(self.steps)
        return max(longest.values())  # with no cycle, the counts are 0 past the longest walk

    def counts(self) -> Iterator[int]:
        """a(0), a(1) and so on."""
        values = self.ends
        while True:
            yield sum(start * value for start, value in zip(self.starts, values, strict=True) if start)
            values = self._one_more_step(values)

    def growth_bound(self) -> float:
        """A little more than the growth: no eigenvalue of a matrix power passes its largest row sum."""
        sums, power = [1] * len(self.steps), 64
        for _ in range(power):
            sums = self._one_more_step(sums)
        return 1.001 * math.exp(math.log(max(1, *sums)) / power)

    def _one_more_step(self, values: list[int]) -> list[int]:
        return [
            sum([values[to] if ways == 1 else ways * values[to] for to, ways in targets.items()])
            for targets in self.steps
        ]


def _totals(weights: dict[int, int], classes: list[int]) -> dict[int, int]:
    totals: Counter[int] = Counter()
    for state, weight in weights.items():
        totals[classes[state]] += weight
    return totals


def minimal_recurrence(found: Recurrence, resources: Resources) -> MinimalRecurrence:
    states = range(len(found.states))
    walks = _Walks([int(state == found.start) for state in states], [{} for _ in states], list(found.ends))
    for source, target, ways in found.steps:
        walks.steps[source][target] = ways
    walks = walks.merged().reversed().merged()

    needed, steps = 2 * walks.order_bound(), sum(map(len, walks.steps))
    if needed * steps > MAX_ADDITIONS:
        raise LimitError(
            f"the shortest recurrence of width {found.width} is out of reach: its proof needs {needed:,} "
            f"counts of {steps:,} additions each, and the limit is {MAX_ADDITIONS:,} additions"
        )
    counts = []
    for done, tilings in zip(range(1, needed + 1), walks.counts(), strict=False):
        counts.append(tilings)
        resources.reporter.progress("Counting rows", done, needed)

    numerator, denominator = generating_function(counts)
    numerator += (1 - counts[0]) * denominator  # a(0) is 1 even where the rule asks for some regions
    first = [1, *counts[1:]][: max(denominator.degree(), numerator.length())]
    growth = _growth(denominator, walks.growth_bound())
    return MinimalRecurrence(found.width, _terms(numerator), _terms(denominator), tuple(first), growth)


def _terms(polynomial: fmpz_poly) -> tuple[int, ...]:
    return tuple(map(int, polynomial.coeffs()))


def generating_function(counts: list[int]) -> tuple[fmpz_poly, fmpz_poly]:
    """The numerator and denominator of a sequence that obeys a recurrence of order len(counts) / 2.

    The shortest recurrence is found modulo primes, put together by the Chinese remainder theorem, and then
    checked in whole numbers. None is shorter, because it would be shorter modulo each prime too.
    """
    series = fmpz_poly(counts)
    exact = [fmpz(tilings) for tilings in counts]
    terms: list[int] = []
    modulus = 1
    for prime in _primes():
        residues = list(map(int, fmpz_mod_poly_ctx(prime).minpoly(exact).coeffs()))[::-1]
        if len(residues) < len(terms):  # a few primes allow a recurrence that whole numbers do not
            continue
        if len(residues) > len(terms):
            terms, modulus = [0] * len(residues), 1
        inverse, half = pow(modulus, -1, prime), prime // 2
        changes = [
            ((r - term) * inverse + half) % prime - half for r, term in zip(residues, terms, strict=True)
        ]
        if not any(changes):
            denominator = fmpz_poly(terms)
            numerator = denominator.mul_low(series, len(counts))
            if numerator.length() < len(terms):
                return numerator, denominator
        terms = [term + change * modulus for term, change in zip(terms, changes, strict=True)]
        modulus *= prime
    raise AssertionError("the primes do not run out")


def _primes() -> Iterator[int]:
    return (number for number in count(2**62 + 1, 2) if fmpz(number).is_prime())


def _growth(denominator: fmpz_poly, upper_bound: float) -> float:
    """The largest root of the recurrence's polynomial.

    No count is negative, so that root is real and no other has a larger absolute value. Newton's method then
    falls to it from above and never passes it. The polynomial's values are exact, so no digits cancel.
    """
    if denominator.degree() == 0:
        return 0.0
    polynomial = fmpz_poly(denominator.coeffs()[::-1])
    polynomial //= polynomial.gcd(polynomial.derivative())  # the method is slow at a repeated root
    slope, root = polynomial.derivative(), upper_bound
    while True:
        at = fmpq(*root.as_integer_ratio())
        lower = at - polynomial(at) / slope(at)
        if (rounded := int(lower.p) / int(lower.q)) >= root:
            return root
        root = rounded
