"""Drawings on a lattice whose odd rows are shifted by half a cell. People type those rows indented."""

import re
from itertools import groupby

from tilery.model.board import Geometry
from tilery.model.lattice import Lattice

_SPACED_ROW = re.compile(r" *[^\s,;/|](?: +[^\s,;/|])* *")


def is_staggered(geometry: Geometry) -> bool:
    return isinstance(geometry, Lattice) and geometry.centre((1, 0))[0] != geometry.centre((0, 0))[0]


def unstaggered(text: str, geometry: Geometry) -> str:
    """`text`, in which each drawing whose rows interlock has become plain rows, with a dot in each gap."""
    if not is_staggered(geometry):
        return text
    lines: list[str] = []
    for spaced, run in groupby(text.split("\n"), lambda line: bool(_SPACED_ROW.fullmatch(line))):
        rows = list(run)
        lines += _plain_rows(rows) if spaced else rows
    return "\n".join(lines)


def _plain_rows(lines: list[str]) -> list[str]:
    marks = [
        {mark.start() - number % 2: mark[0] for mark in re.finditer(r"\S", line)}
        for number, line in enumerate(lines)
    ]
    places = sorted({place for row in marks for place in row})
    if len(lines) < 2 or any((place - places[0]) % 2 for place in places):
        return lines
    return [" ".join(row.get(place, ".") for place in range(places[0], places[-1] + 1, 2)) for row in marks]
