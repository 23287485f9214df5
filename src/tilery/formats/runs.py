"""Cells in reading order with a letter for each run of blanks, as in puzz.link and Tatham's puzzles."""

import re
from collections.abc import Callable
from itertools import groupby
from string import ascii_lowercase

import numpy as np

from tilery.model.board import cell_name
from tilery.model.errors import InputError
from tilery.model.figure import Numbers


def read_runs(
    text: str, shape: tuple[int, int], blanks: str, clue: str, value: Callable[[str], int]
) -> tuple[Numbers, str]:
    """The grid whose cells begin `text`, and the text that is left.

    The nth letter of `blanks` stands for n blank cells. `clue` is the pattern of a clue.
    """
    cells: list[int] = []
    token, place, area = re.compile(f"([{blanks}])|{clue}"), 0, shape[0] * shape[1]
    while len(cells) < area:
        if place == len(text):
            raise InputError(f"it ends after {len(cells)} of its {area} cells")
        if not (match := token.match(text, place)):
            cell = cell_name(divmod(len(cells), shape[1]))
            raise InputError(f"it has {text[place]!r} where the cell {cell} should be")
        cells += [0] * (blanks.index(match[1]) + 1) if match[1] else [value(match[0])]
        place = match.end()
    if len(cells) > area:
        raise InputError(f"it holds more than the {area} cells of its board")
    return np.reshape(cells, shape), text[place:]


def write_runs(
    grid: Numbers, blanks: str = ascii_lowercase, clue: Callable[[int], str] = str, between: str = ""
) -> str:
    """The text that `read_runs` reads, with `between` between two clues that follow each other."""
    return "".join(
        between.join(map(clue, run)) if given else run_letters(len(list(run)), blanks)
        for given, run in groupby(grid.ravel().tolist(), bool)
    )


def run_letters(count: int, blanks: str = ascii_lowercase) -> str:
    full, rest = divmod(count, len(blanks))
    return blanks[-1] * full + (blanks[rest - 1] if rest else "")


def tatham_cells(text: str, shape: tuple[int, int], clue: str) -> Numbers:
    """The grid that is all of `text`, in a game ID. `clue` is the pattern of a clue."""
    grid, rest = read_runs(text, shape, ascii_lowercase, clue, lambda number: int(number.rstrip("_")))
    if rest:
        raise InputError(f"it holds more than the {grid.size} cells of its board")
    return grid
