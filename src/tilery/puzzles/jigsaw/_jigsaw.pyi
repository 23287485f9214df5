"""Kernels for jigsaw sudoku. A grid is a flat list in reading order; techniques are as in techniques.py.

A layout is given as the cells of each of its `houses`, in the order of houses.py.
"""

from collections.abc import Sequence

from tilery.puzzles.techniques import Effort

_Houses = Sequence[Sequence[int]]
_Entries = list[tuple[int, int]]  # cells with digits

class Step:
    """One deduction of the grader."""

    technique: int  # one past the last for a digit that was taken from the solution
    placed: _Entries
    removed: _Entries
    chain: _Entries  # false and true by turns
    options: list[tuple[int, _Entries]]  # all the places of a digit in a house, or with -1 a cell's digits
    houses: list[int]  # any others that the argument names
    numbers: list[int]  # any that the argument of a variant names
    rests_on: list[int]

def reason(
    houses: _Houses, clues: Sequence[int], limit: int, seconds: float, solution: Sequence[int], /
) -> tuple[bool, list[int], list[Step], Effort]:
    """Apply the first `limit` techniques until stuck or out of time.

    Unless `solution` is empty, it gives a digit whenever they are stuck. The result says whether they met a
    contradiction, and has the digits placed, the steps that lead to them, and the effort of those.
    """

def search(
    houses: _Houses, clues: Sequence[int], wanted: int, guesses: int, /
) -> tuple[bool, list[list[int]]]:
    """Whether backtracking found `wanted` solutions or all there are within `guesses`, and those found."""

def fill(layouts: Sequence[_Houses], seeds: Sequence[int], runs: int, threads: int, /) -> list[list[int]]:
    """A random filling of each layout; an empty list where `runs` short searches found none."""

def carve(
    layouts: Sequence[_Houses],
    fillings: Sequence[Sequence[int]],
    seeds: Sequence[int],
    carving: object,
    seconds: float,
    threads: int,
    /,
) -> list[tuple[list[int], list[int], bool]]:
    """For each layout: clues as the `Carving` asks, their solution, and whether time ran out.

    The lists are empty if it did, or if every try missed.
    """

def leftovers(houses: _Houses, /) -> list[list[list[int]]]:
    """Pairs of small groups of cells that hold the same digits in every filling."""
