"""Kernels for jigsaw sudoku. A grid is a flat list in reading order; techniques are as in grades.py."""

from collections.abc import Sequence

def reason(
    regions: Sequence[int], clues: Sequence[int], limit: int, seconds: float, /
) -> tuple[bool, list[int], list[int], int]:
    """Apply the first `limit` techniques until stuck or out of time.

    Gives whether they met a contradiction, the digits placed, a mask of each blank cell's candidates, and a
    mask of the techniques used.
    """

def search(
    regions: Sequence[int], clues: Sequence[int], wanted: int, guesses: int, /
) -> tuple[bool, list[list[int]]]:
    """Whether backtracking found `wanted` solutions or all there are within `guesses`, and those found."""

def fill(
    layouts: Sequence[Sequence[int]], seeds: Sequence[int], runs: int, threads: int, /
) -> list[list[int]]:
    """A random filling of each layout; an empty list where `runs` short searches found none."""

def carve(
    layouts: Sequence[Sequence[int]],
    fillings: Sequence[Sequence[int]],
    seeds: Sequence[int],
    orbits: Sequence[Sequence[int]],
    least: int,
    limit: int,
    fewest_clues: int,
    tries: int,
    threads: int,
    /,
) -> list[tuple[list[int], list[int], int]]:
    """For each layout: clues, their solution, and the techniques needed, or 0 if every try missed.

    The hardest technique needed is in `range(least, limit)`.
    """

def leftovers(regions: Sequence[int], /) -> list[list[list[int]]]:
    """Pairs of small groups of cells that hold the same digits in every filling."""
