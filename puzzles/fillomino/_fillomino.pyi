# Grids are flat lists in reading order, with 0 for a blank and -1 for a hole.
# A rating is a place in DIFFICULTIES and the names of the techniques used.

def solve(
    cols: int, clues: list[int], limit: int, seconds: float, small: int = ...
) -> tuple[list[list[int]], bool]:
    """Up to `limit` solutions, and whether the search ended in time. Sizes up to `small` get variables."""

def rate(cols: int, clues: list[int], solution: list[int], seconds: float) -> tuple[int, list[str]] | None:
    """The rating of a puzzle with this solution, or None if time ran out."""

def dig(
    cols: int,
    solutions: list[list[int]],
    seeds: list[int],
    orbits: list[list[int]],
    grade: int | None,
    clue_every_region: bool,
    tries: int,
    threads: int,
) -> list[tuple[list[int], tuple[int, list[str]]] | None]:
    """Per solution, the clues and rating of a puzzle, or None if no try gave the grade."""
