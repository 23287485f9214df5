"""Sets of whole numbers, written as `9`, `2..3`, `3..`, `..4` or `1,4`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tilery.model.errors import InputError
from tilery.model.numbers import whole_number

NumberSpan = tuple[int, int | None]  # from the first number to the second, inclusive; None is no end


@dataclass(frozen=True)
class Range:
    """A set of whole numbers, as sorted spans that neither overlap nor touch. The default is 1 and up."""

    spans: tuple[NumberSpan, ...] = ((1, None),)

    @classmethod
    def of(cls, *numbers: int) -> Range:
        return cls.covering((number, number) for number in numbers)

    @classmethod
    def covering(cls, spans: Iterable[NumberSpan]) -> Range:
        """The numbers in any of `spans`, which may overlap."""
        merged: list[NumberSpan] = []
        for low, high in sorted(spans, key=lambda span: span[0]):
            if not merged or (end := merged[-1][1]) is not None and low > end + 1:
                merged.append((low, high))
            elif end is not None:
                merged[-1] = (merged[-1][0], None if high is None else max(end, high))
        return cls(tuple(merged))

    def __contains__(self, number: int) -> bool:
        return any(low <= number and (high is None or number <= high) for low, high in self.spans)

    def __and__(self, other: Range) -> Range:
        """The numbers that are in both ranges. Only this operation can give an empty range."""
        overlaps = (
            (max(one[0], two[0]), min((end for end in (one[1], two[1]) if end is not None), default=None))
            for one in self.spans
            for two in other.spans
        )
        return Range.covering((low, high) for low, high in overlaps if high is None or low <= high)

    def __add__(self, other: Range) -> Range:
        """All the sums of one number from each range."""
        return Range.covering(
            (low + start, None if high is None or end is None else high + end)
            for low, high in self.spans
            for start, end in other.spans
        )

    def between(self, least: int, most: int) -> Range:
        return self & Range(((least, most),))

    def up_to(self, limit: int) -> list[int]:
        """The numbers that are at most `limit`, in ascending order."""
        ends = ((low, limit if high is None else min(high, limit)) for low, high in self.spans)
        return [number for low, high in ends for number in range(low, high + 1)]

    @property
    def least(self) -> int:
        return self.spans[0][0] if self.spans else 1

    @property
    def most(self) -> int | None:
        """The largest number, or None if there is no bound. An empty range gives 0, below its `least`."""
        return self.spans[-1][1] if self.spans else 0

    @property
    def only(self) -> int | None:
        """The number, if there is just one."""
        return self.least if len(self.spans) == 1 and self.least == self.most else None

    def __str__(self) -> str:
        spans = (
            str(low) if low == high else f"{low}..{'' if high is None else high}" for low, high in self.spans
        )
        return ",".join(spans) or "none"


ANY_NUMBER = Range(((0, None),))

RangeLike = Range | str | int | Iterable[int] | None
_SPAN = re.compile(r"([0-9]{1,18})?(?:(\.\.|…|-|–)([0-9]{1,18})?)?")


def parse_range(spec: RangeLike, name: str = "size", least: int = 1) -> Range:
    """The numbers given as text, an int, a range or a collection of ints. None is `least` and up."""
    if spec is None:
        return Range(((least, None),))
    if isinstance(spec, Range):
        return spec
    spans: list[NumberSpan]
    if isinstance(spec, str):
        spans = [_span(part, name, least) for part in spec.split(",")]
    elif isinstance(spec, range) and spec.step == 1 and spec:
        spans = [(whole_number(spec.start, name, least), spec.stop - 1)]
    else:
        several = isinstance(spec, Iterable) and getattr(spec, "ndim", None) != 0
        numbers = [whole_number(item, name, least) for item in (spec if several else [spec])]  # type: ignore[union-attr]
        spans = [(number, number) for number in numbers]
    if not spans:
        raise InputError(f"no {name} is allowed: the collection is empty")
    return Range.covering(spans)


def _span(text: str, name: str, least: int) -> NumberSpan:
    match = _SPAN.fullmatch(re.sub(r"\s*(\.\.|-)\s*", r"\1", text.strip()))
    if not match or not (match[1] or (match[3] and match[2] in "..…")):
        raise InputError(f"cannot read the {name} {text[:40]!r}: write it as 9, 2..3, 3.. or 1,4")
    low = whole_number(int(match[1] or least), name, least)
    high = low if not match[2] else int(match[3]) if match[3] else None
    if high is not None and high < low:
        raise InputError(f"the {name} range {text.strip()} is empty: put the smaller number first")
    return low, high
