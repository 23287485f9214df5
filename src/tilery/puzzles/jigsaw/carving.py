"""Which clues a jigsaw is to have, in the terms of native/carve.hpp."""

from dataclasses import dataclass

import numpy as np

from tilery.model.board import Board, cell_name
from tilery.model.errors import InputError, TileryError
from tilery.model.options import Settings
from tilery.puzzles.clues import clue_plan
from tilery.puzzles.jigsaw.houses import clash, houses
from tilery.puzzles.making import Series

# Published 9x9 jigsaws have a median of 24 clues, and the easy ones of about 30.
USUAL_CLUES = {"easy": 30, "medium": 26, "hard": 24, "expert": 22}
# Singles are stuck only if every row and column with a blank has two. The fewest such blanks are a rectangle,
# whose digits could then be swapped, and the next fewest are six.
FEWEST_HARD_BLANKS = 6


@dataclass(frozen=True)
class Carving:
    wanted: str  # the puzzle in words, for messages
    orbits: list[list[int]]  # cells that are clues or blank together
    fixed: bool  # whether all the orbits are clues
    values: list[int]  # for each cell, the digit that its clue must have or 0; empty if all are free
    counts: list[int]  # the numbers of clues that will do; empty if any will
    aim: int  # the number of clues to aim for, as far as the grade allows
    least: int  # the hardest technique needed is in range(least, limit)
    limit: int
    tries: int  # the number of fillings of one layout to try before it is passed over
    may_be_vain: bool  # whether the tries can be long and find nothing, so that the timeout must end them
    most_chains: int = 3
    longest_chain: int = 8


def usual_clues(size: int, grade: str | None) -> int:
    """A larger grid needs a larger share of clues, so their number grows faster than that of the cells."""
    return max(size - 1, round(USUAL_CLUES[grade or "medium"] * (size / 9) ** 2.5))


def carving_for(size: int, diagonals: bool, grade: str | None, series: Series, settings: Settings) -> Carving:
    """The carving that the settings of `ClueOptions` ask for. Clues that are impossible are refused."""
    plan = clue_plan(Board(size, size), settings)
    techniques, wanted = series.hardest(grade)
    aim, counts = usual_clues(size, grade), []
    # Each layout that is passed over makes the draw less uniform, so small sizes try far longer.
    tries = 1000 if size <= 9 else 30
    if plan.counts is not None:
        asked = plan.counts[0] if plan.fixed else settings.clues
        counts = _possible(plan.counts, size, grade, f"no {size}x{size} {wanted} has {asked} clues")
        wanted += " with clues in these places" if plan.fixed else f" with {asked} clues"
        aim = min(counts, key=lambda count: abs(count - aim))
        # Few clues suit some layouts far better than others, and each try at them is long.
        tries = 4 if plan.fixed or aim < 0.8 * usual_clues(size, "expert") else min(tries, 100)
    values = checked_values(plan.values, size, diagonals)
    least, limit, may_be_vain = techniques.start, techniques.stop, bool(counts or series.needs)
    return Carving(wanted, plan.orbits, plan.fixed, values, counts, aim, least, limit, tries, may_be_vain)


def checked_values(values: list[int], size: int, diagonals: bool) -> list[int]:
    """The values of a `CluePlan`, if they are digits that keep the rules; an empty list if there are none."""
    if not any(values):
        return []
    digits = np.reshape(values, (size, size))
    for row, col in np.argwhere(digits > size)[:1]:
        place = cell_name((row, col))
        raise InputError(f"`clue_places` has {digits[row, col]} at {place}, but digits run from 1 to {size}")
    if reason := clash(houses(np.full_like(digits, -1), diagonals), digits):
        raise InputError(f"`clue_places` breaks the rules: {reason}")
    return values


def _possible(counts: list[int], size: int, grade: str | None, refusal: str) -> list[int]:
    if not (counts := [count for count in counts if count >= size - 1]):
        raise TileryError(
            f"{refusal}: with fewer than {size - 1}, two digits are in no clue and can be swapped"
        )
    if grade not in (None, "easy"):
        counts = [count for count in counts if size * size - count >= FEWEST_HARD_BLANKS]
        if not counts:
            raise TileryError(f"{refusal}: one with fewer than {FEWEST_HARD_BLANKS} blanks is easy")
    return counts
