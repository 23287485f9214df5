"""The statistics by which a count is split, as users name them."""

from collections.abc import Iterable
from typing import Annotated

from tilery.families.box import parse_piece
from tilery.model.errors import InputError
from tilery.model.options import Option, ValueType
from tilery.model.pieces import canonical
from tilery.model.rule import Statistic

_WORDS = ("walls", "regions")
By = Annotated[
    str | Iterable[str],
    Option(
        "Counts",
        ValueType("WHAT", words=_WORDS, several=True),
        "Count by the number of walls, of regions, or of a piece such as T4; or by several: walls,regions.",
    ),
]


def parse_statistics(by: object, orient: str) -> dict[Statistic, str]:
    """Each statistic in a list, or in text where commas separate them, with the name that it has there."""
    names = by if isinstance(by, Iterable) and not isinstance(by, str) else str(by).split(",")
    statistics: dict[Statistic, str] = {}
    for name in (str(name).strip() for name in names):
        if (key := name.lower()) in _WORDS:
            statistic: Statistic = key
        elif piece := parse_piece(key):
            statistic = canonical(piece, orient)
        else:
            raise InputError(f"cannot count by {name!r}: choose walls, regions, or the name of one piece")
        if statistic in statistics:
            raise InputError(f"{statistics[statistic]} and {name} are the same statistic: count by it once")
        statistics[statistic] = name
    return statistics
