# Grids are flat lists in reading order, with 0 for a blank and -1 for a hole.

from typing import TypeAlias

# A cell, its number, and a cell of the part that needs it or -1.
Move: TypeAlias = tuple[int, int, int]
# Moves, and the cell at which they come to a dead end.
Failure: TypeAlias = tuple[list[Move], int]
# A technique, its move, whether the number is placed rather than struck, and the alternatives that fail.
Step: TypeAlias = tuple[str, Move, bool, list[Failure]]
# A place in DIFFICULTIES, the names of the techniques used, and the solving path.
Rating: TypeAlias = tuple[int, list[str], list[Step]]

def solve(
    cols: int, clues: list[int], limit: int, seconds: float, small: int = ...
) -> tuple[list[list[int]], bool]:
    """Up to `limit` solutions, and whether the search ended in time. Sizes up to `small` get variables."""

def rate(cols: int, clues: list[int], solution: list[int], seconds: float) -> Rating | None:
    """The rating of a puzzle with this solution, or None if time ran out."""

def set_puzzles(
    cols: int,
    solutions: list[list[int]],
    seeds: list[int],
    orbits: list[list[int]],
    fixed_places: bool,
    grade: int | None,
    allowed: list[bool],
    aim: int,
    clue_every_region: bool,
    sizes: list[int],
    effort: int,
    threads: int,
) -> list[tuple[tuple[list[int], list[int], Rating] | None, int, int]]:
    """Per solution: a puzzle's clues, solution and rating, or None; the fewest clues met; and the ticks.

    native/setter.hpp explains the arguments.
    """
