"""The statistics by which a count is split, as users name them."""

from collections.abc import Iterable
from typing import Annotated

from tilery.families.box import parse_piece
from tilery.model.board import Geometry
from tilery.model.errors import InputError
from tilery.model.lattice import Lattice
from tilery.model.options import Option, ValueType
from tilery.model.pieces import canonical
from tilery.model.rule import Statistic

_WORDS = ("walls", "regions", "seats")
By = Annotated[
    str | Iterable[str],
    Option(
        "Counts",
        ValueType("WHAT", words=_WORDS, several=True),
        "Count by walls, regions, seats, or copies of a piece such as T4; or by several: walls,regions.",
    ),
]


def parse_statistics(by: object, orient: str, geometry: Geometry) -> dict[Statistic, str]:
    """Each statistic in a list, or in text where commas separate them, with the name that it has there."""
    names = by if isinstance(by, Iterable) and not isinstance(by, str) else str(by).split(",")
    statistics: dict[Statistic, str] = {}
    for name in (str(name).strip() for name in names):
        if (key := name.lower()) in _WORDS:
            statistic: Statistic = key
        elif isinstance(geometry, Lattice) and (piece := parse_piece(key, geometry)):
            statistic = canonical(piece, orient, geometry)
        else:
            pieces = ", or the name of one piece" * isinstance(geometry, Lattice)
            raise InputError(f"cannot count by {name!r}: choose walls, regions, seats{pieces}")
        if statistic in statistics:
            raise InputError(f"{statistics[statistic]} and {name} are the same statistic: count by it once")
        statistics[statistic] = name
    return statistics
