"""Kernels for Star Battle. A cell is an index in reading order, and techniques are as in techniques.py.

A house is a row, a column or a region. With n rows they are numbered from 0, from n and from 2n.
"""

from collections.abc import Sequence

class Step:
    """One deduction of the grader."""

    technique: int  # one past the last for a star that was taken from the solution
    # The house that it looks at, and for a shared line the second house. For a count or a squeeze, the lines.
    houses: list[int]
    need: int  # the stars that the first house lacks, or all the lines
    cells: list[int]  # the open cells there
    # In a count of regions, each with the stars that it lacks. In a count of room, first the region that it
    # is about, with the least that it holds in the lines. The others follow, with the most that they can hold
    # there. If the count is `outside`, the first holds that least outside, and the others at least so many
    # inside.
    shares: list[tuple[int, int]]
    outside: bool  # whether the step rules out cells outside the lines, or counts the room there
    stars: list[int]
    crosses: list[int]
    chain: list[Step]  # the star that is supposed, and what follows from it up to a house that lacks room

def search(
    size: int, stars: int, regions: Sequence[int], guesses: int, seconds: float, /
) -> tuple[bool, list[list[int]]]:
    """Whether backtracking found two solutions or all there are within the limits, and the stars of each."""

def reason(
    size: int, stars: int, regions: Sequence[int], solution: Sequence[int], seconds: float, /
) -> list[Step] | None:
    """A solving path, or None if time ran out. Where it is stuck, it takes a star of the `solution`."""

def set_puzzles(
    seeds: Sequence[int], setting: object, seconds: float, threads: int, /
) -> list[tuple[tuple[list[int], list[int], list[tuple[int, int]]] | None, bool, bool]]:
    """For each seed, a puzzle as the `Setting` asks or else None, and two reasons for None.

    Those are that time ran out, and that the stars cannot have the symmetry.
    A puzzle is its regions, its stars, and for each step its technique and the length of its chain.
    """
