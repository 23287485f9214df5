"""The houses of a jigsaw, which are the sets of cells that hold each digit once."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tilery.model.board import Labels, cell_name

HouseCells = Sequence[Sequence[int]]  # the cells of each house, which is how the kernels take a layout


class House(NamedTuple):
    """Cells that hold each digit once, as indices in reading order."""

    type: str  # "row", "column", "region" or "diagonal"
    name: str  # empty for a region, which has none that a solver could see
    cells: Sequence[int]


def houses(regions: Labels, diagonals: bool = False) -> list[House]:
    """The rows, the columns, the regions and then the houses of a variant. A cell in no region is -1.

    The checks, the solvers, the makers and the words of a solving path all take the rules from this list.
    """
    size = len(regions)
    members: dict[int, list[int]] = {}
    for cell, region in enumerate(regions.ravel().tolist()):
        members.setdefault(region, []).append(cell)
    found = [*_lines(size), *(House("region", "", cells) for region, cells in members.items() if region >= 0)]
    if diagonals:
        found += [
            House("diagonal", "the falling diagonal", [row * size + row for row in range(size)]),
            House("diagonal", "the rising diagonal", [row * size + size - 1 - row for row in range(size)]),
        ]
    return found


@cache
def _lines(size: int) -> tuple[House, ...]:
    cells = range(size * size)
    return (
        *(House("row", f"row {row + 1}", tuple(cells[row * size :][:size])) for row in range(size)),
        *(House("column", f"column {col + 1}", tuple(cells[col::size])) for col in range(size)),
    )


def clash(houses: Sequence[House], digits: Labels) -> str | None:
    """Name two cells of one house that hold the same digit, if there are any."""
    flat = digits.ravel().tolist()
    for house in houses:
        seen: dict[int, int] = {}
        for cell in house.cells:
            if flat[cell] and (first := seen.setdefault(flat[cell], cell)) != cell:
                names = " and ".join(cell_name(divmod(each, len(digits))) for each in (first, cell))
                return f"{names} are both {flat[cell]} in one {house.type}"
    return None
