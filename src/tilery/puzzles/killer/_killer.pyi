"""Kernels for Killer sudoku. They take grids and houses as those of jigsaws do.

`cages` has for each cell an index into `sums`, or -1. A sum of 0 is not shown. In a step by a technique of
sums, `numbers` has the sum of some empty cells, and then those cells.
"""

from collections.abc import Sequence

from tilery.puzzles.jigsaw._jigsaw import Step
from tilery.puzzles.techniques import Effort

_Numbers = Sequence[int]
_Houses = Sequence[_Numbers]

def reason(
    houses: _Houses,
    cages: _Numbers,
    sums: _Numbers,
    clues: _Numbers,
    limit: int,
    seconds: float,
    solution: _Numbers,
    /,
) -> tuple[bool, list[int], list[Step], Effort]:
    """The same as for a jigsaw, with the techniques of techniques.py."""

def search(
    houses: _Houses, cages: _Numbers, sums: _Numbers, clues: _Numbers, guesses: int, seconds: float, /
) -> tuple[bool, list[list[int]]]:
    """Whether backtracking found two solutions or all there are within the limits, and those found."""

def set_puzzles(
    layouts: Sequence[_Houses],
    fillings: Sequence[_Numbers],
    seeds: _Numbers,
    setting: object,
    seconds: float,
    threads: int,
    /,
) -> list[tuple[tuple[list[int], list[int], list[int], Effort] | None, bool]]:
    """For each filling, a puzzle as the `Setting` asks or else None, and whether time ran out.

    A puzzle is its clues, its cages, their sums, and the effort of its solving path.
    """
