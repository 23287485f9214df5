"""Solving a Star Battle: by a short search, or else by SAT. The techniques that people use then grade it."""

from __future__ import annotations

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from tilery.model.words import counted
from tilery.puzzles.puzzle import Grid, Verdict, as_grid
from tilery.puzzles.starbattle import _starbattle
from tilery.puzzles.starbattle.formula import StarFormula
from tilery.puzzles.starbattle.techniques import NAMES, TECHNIQUES
from tilery.puzzles.starbattle.words import deduction
from tilery.puzzles.techniques import rate_path

if TYPE_CHECKING:
    from tilery.puzzles.starbattle.puzzle import StarBattle

# Backtracking gives way to SAT after about as long as it takes to write down the formula.
GUESSES = 50


def star_grid(cells: list[int], size: int) -> Grid:
    return as_grid(np.bincount(cells, minlength=size * size).reshape(size, size), "solution")


def lack_of_room(size: int, stars: int) -> str | None:
    """Why no grid of this size has room for the stars, whatever its regions are."""
    # The 2k stars of two neighbouring rows need 4k - 1 columns, and then every other column is empty.
    if 1 < size < 4 * stars:
        return f"with {counted(stars, 'star')} in each row, a grid needs {4 * stars} rows or more"
    return None


def solve(puzzle: StarBattle, timeout: float | None, steps: bool = False) -> Verdict:
    if reason := lack_of_room(puzzle.size, puzzle.stars):
        return Verdict(puzzle, "none", reason=reason)
    rules = puzzle.size, puzzle.stars, puzzle.regions.ravel().tolist()
    deadline = time.monotonic() + (timeout or math.inf)
    complete, found = _starbattle.search(*rules, GUESSES, deadline - time.monotonic())
    if not complete:
        complete, found = StarFormula(puzzle.regions, puzzle.stars).solutions(2, deadline)
    grids = [star_grid(cells, puzzle.size) for cells in found]
    verdict = Verdict._of_search(puzzle, grids, complete, "the stars cannot all be placed in these regions")
    if verdict.status != "unique":
        return verdict
    if (path := _starbattle.reason(*rules, found[0], deadline - time.monotonic())) is None:
        return verdict
    rating = rate_path(TECHNIQUES, [(NAMES[step.technique], len(step.chain[1:])) for step in path])
    return replace(
        verdict, steps=tuple(deduction(step, puzzle) for step in path) if steps else None, **rating
    )
