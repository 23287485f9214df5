"""The options about what regions add up: weights, a tolerance, votes and seats."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Annotated, Any, TypedDict

from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.model.options import Option, Settings, ValueType, numbers
from tilery.model.ranges import RangeLike
from tilery.model.rule import Rule
from tilery.model.weights import within


def _read_tolerance(value: object, name: str) -> Fraction:
    """A float stands for the decimal that it prints as, so that 0.05 is exactly 5%."""
    text = str(value).strip().replace(",", ".")
    if percent := re.fullmatch(r"([0-9]{1,9}\.?[0-9]{0,30}|\.[0-9]{1,30})\s*%", text):
        return Fraction(percent[1]) / 100
    if text == "0" or isinstance(value, Real) and 0 <= float(value) < 1:
        return Fraction(text)
    raise InputError(f"{name} must be a percentage, such as 5% or 0.5%, not {value!r:.40}")


def _read_votes(value: Any, name: str) -> tuple[Any, ...]:
    if isinstance(value, str):
        value = [side.strip() for side in value.split(",")]
    sides = tuple(value) if isinstance(value, Iterable) and not isinstance(value, os.PathLike) else ()
    if len(sides) != 2:
        raise InputError(f"{name} takes two attributes or files, one for each side, as in A,B")
    return sides


_sums = partial(Option, "Weights and votes")
_TOLERANCE = ValueType("PERCENT", _read_tolerance, example="5%")


class SumOptions(TypedDict, total=False):
    weights: Annotated[
        Any,
        _sums(ValueType("NAME|FILE"), "A size is then a sum of this attribute, or of this grid's numbers."),
    ]
    tolerance: Annotated[
        str | float | Fraction | None,
        Option("Rule", _TOLERANCE, "How far each size may be from an equal share among the regions."),
    ]
    votes: Annotated[
        Any,
        _sums(ValueType("A,B", _read_votes), "Two attributes or files. A region with more of A is a seat."),
    ]
    seats: Annotated[RangeLike, _sums(numbers("number of seats", 0), "The number of seats.")]


def with_sums(rule: Rule, board: Board, settings: Settings) -> Rule:
    """`rule` with these options added. If there are weights, it must have the sizes that they are to give."""
    if settings.weights is not None or settings.votes:
        from tilery.formats.cell_values import parse_values

    if settings.weights is not None:
        assert rule.weights
        rule = replace(
            rule, weights=replace(rule.weights, values=parse_values(settings.weights, board, "weight"))
        )
    if settings.votes:
        won, lost = (parse_values(side, board, "vote") for side in settings.votes)
        margins = tuple(one - other for one, other in zip(won, lost, strict=True))
        if rule.margins not in ((), margins):
            raise InputError("this family has other `votes`: give these to tilings()")
        rule = replace(rule, margins=margins)
    if settings.seats:
        rule = replace(rule, seats=settings.seats & (rule.seats or settings.seats))
    if settings.tolerance is None:
        return rule
    if not (regions := rule.regions and rule.regions.only):
        raise InputError("`tolerance` needs one number of `regions`, among which the total is shared")
    if weights := rule.weights:
        sums = weights.sums & within(settings.tolerance, weights.total, regions)
        return replace(rule, weights=replace(weights, sums=sums))
    return replace(
        rule, sizes=rule.sizes & within(settings.tolerance, board.area, regions)
    ).with_fitting_box()
