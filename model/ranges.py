"""Sets of whole numbers, written as `9`, `2..3`, `3..` or `1,4`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .errors import InputError
from .numbers import whole_number


@dataclass(frozen=True)
class Sizes:
    """Allowed region sizes, as sorted inclusive spans that neither overlap nor touch; None is no end."""

    spans: tuple[tuple[int, int | None], ...] = ((1, None),)

    def __contains__(self, size: int) -> bool:
        return any(low <= size and (high is None or size <= high) for low, high in self.spans)

    def up_to(self, limit: int) -> list[int]:
        """The allowed sizes that are at most `limit`, rising."""
        return [size for low, high in self.spans for size in range(low, min(high or limit, limit) + 1)]

    @property
    def only(self) -> int | None:
        """The size, if just one is allowed."""
        low, high = self.spans[0]
        return low if len(self.spans) == 1 and low == high else None

    def __str__(self) -> str:
        return ",".join(str(low) if low == high else f"{low}..{high or ''}" for low, high in self.spans)


SizesLike = Sizes | str | int | Iterable[int] | None
_SPAN = re.compile(r"([0-9]{1,18})?(?:(\.\.|…|-|–)([0-9]{1,18})?)?")


def parse_sizes(spec: SizesLike, name: str = "size") -> Sizes:
    """The sizes given as `9`, `2..3`, `3..`, `..4`, `1,4`, an int, a range or any collection of ints."""
    if spec is None:
        return Sizes()
    if isinstance(spec, Sizes):
        return spec
    spans: list[tuple[int, int | None]]
    if isinstance(spec, str):
        spans = [_span(part, name) for part in spec.split(",")]
    elif isinstance(spec, range) and spec.step == 1 and spec:
        spans = [(whole_number(spec.start, name), spec.stop - 1)]
    else:
        several = isinstance(spec, Iterable) and getattr(spec, "ndim", None) != 0
        numbers = [whole_number(item, name) for item in (spec if several else [spec])]  # type: ignore[union-attr]
        spans = [(number, number) for number in numbers]
    if not spans:
        raise InputError(f"no {name} is allowed: the collection is empty")
    return Sizes(_merged(spans))


def _span(text: str, name: str) -> tuple[int, int | None]:
    match = _SPAN.fullmatch(re.sub(r"\s*(\.\.|-)\s*", r"\1", text.strip()))
    if not match or not (match[1] or (match[3] and match[2] in "..…")):
        raise InputError(f"cannot read the {name} {text[:40]!r}: write it as 9, 2..3, 3.. or 1,4")
    low = whole_number(int(match[1] or 1), name)
    high = low if not match[2] else int(match[3]) if match[3] else None
    if high is not None and high < low:
        raise InputError(f"the {name} range {text.strip()} is empty: put the smaller number first")
    return low, high


def _merged(spans: list[tuple[int, int | None]]) -> tuple[tuple[int, int | None], ...]:
    merged: list[tuple[int, int | None]] = []
    for low, high in sorted(spans, key=lambda span: span[0]):
        if not merged or (end := merged[-1][1]) is not None and low > end + 1:
            merged.append((low, high))
        elif end is not None:
            merged[-1] = (merged[-1][0], None if high is None else max(end, high))
    return tuple(merged)
