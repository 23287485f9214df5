# Grids are flat lists in reading order, with 0 for a blank and -1 for a hole.

from typing import TypeAlias

# A cell, its number, and a cell of the part that needs it or -1.
PlainMove: TypeAlias = tuple[int, int, int]
# Moves, and the cell at which they come to a dead end.
PlainFailure: TypeAlias = tuple[list[PlainMove], int]
# A technique, its move, whether the number is placed rather than struck, and the alternatives that fail.
PlainStep: TypeAlias = tuple[str, PlainMove, bool, list[PlainFailure]]

def solve(
    cols: int, clues: list[int], limit: int, seconds: float, small: int = ...
) -> tuple[list[list[int]], bool]:
    """Up to `limit` solutions, and whether the search ended in time. Sizes up to `small` get variables."""

def rate(
    cols: int, clues: list[int], solution: list[int], seconds: float
) -> tuple[list[PlainStep], bool] | None:
    """The solving path that leads to this solution, and whether it fills the grid; None if time ran out."""

def set_puzzles(
    cols: int,
    solutions: list[list[int]],
    seeds: list[int],
    orbits: list[list[int]],
    fixed_places: bool,
    values: list[int],
    grade: int | None,
    allowed: list[bool],
    aim: int,
    clue_every_region: bool,
    sizes: list[int],
    effort: int,
    threads: int,
    seconds: float,
) -> list[tuple[tuple[list[int], list[int], list[PlainStep]] | None, int, int] | None]:
    """Per solution: a puzzle's clues, solution and path, or None; the fewest clues met; and the ticks.

    A solution that takes longer than `seconds` gets None. native/setter.hpp explains the arguments.
    """
