"""What puzz.link and Tatham's puzzles share: cells in reading order, with a letter for each run of blanks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from tilery.model.board import cell_name
from tilery.model.errors import InputError


def read_runs(
    text: str, rows: int, cols: int, blanks: str, clue: str, value: Callable[[str], int]
) -> tuple[list[list[int]], str]:
    """The grid whose cells begin `text`, and the text that is left. `clue` is the pattern of a clue."""
    cells: list[int] = []
    token, place = re.compile(f"([{blanks}])|{clue}"), 0
    while len(cells) < rows * cols:
        if place == len(text):
            raise InputError(f"it ends after {len(cells)} of its {rows * cols} cells")
        if not (match := token.match(text, place)):
            raise InputError(
                f"it has {text[place]!r} where the cell {cell_name(divmod(len(cells), cols))} should be"
            )
        cells += [0] * (blanks.index(match[1]) + 1) if match[1] else [value(match[0])]
        place = match.end()
    if len(cells) > rows * cols:
        raise InputError(f"it holds more than the {rows * cols} cells of its board")
    return [cells[start : start + cols] for start in range(0, len(cells), cols)], text[place:]


def write_runs(cells: Iterable[int], blanks: str, clue: Callable[[int], str], between: str = "") -> str:
    runs = groupby(cells, bool)
    return "".join(
        between.join(map(clue, run)) if given else letters(len(list(run)), blanks) for given, run in runs
    )


def letters(count: int, blanks: str) -> str:
    full, rest = divmod(count, len(blanks))
    return blanks[-1] * full + (blanks[rest - 1] if rest else "")
