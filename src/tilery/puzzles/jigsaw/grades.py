"""The grader's numbers for the techniques, and the rating of its path."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilery.model.deduction import Deduction
from tilery.puzzles.jigsaw.techniques import TECHNIQUES
from tilery.puzzles.techniques import Rating, rate_path

if TYPE_CHECKING:
    from tilery.puzzles.jigsaw._jigsaw import Step

NAMES = tuple(TECHNIQUES)
REASONED = len(NAMES) - 1  # the number of techniques without guessing


def span(difficulty: str) -> range:
    """The indices of the techniques that earn this grade."""
    indices = [index for index in range(REASONED) if TECHNIQUES[NAMES[index]].grade == difficulty]
    return range(indices[0], indices[-1] + 1)


def needed_indices(steps: Sequence[Step | Deduction]) -> list[int]:
    """The steps that lead somewhere: those that place a digit, and all that these depend on."""
    needed = {index for index, step in enumerate(steps) if step.placed}
    for index in reversed(range(len(steps))):
        if index in needed:
            needed.update(steps[index].rests_on)
    return sorted(needed)


def rate(steps: Sequence[Step]) -> Rating:
    """The rating of a solving path, without the steps that lead nowhere."""
    depths: dict[int, int] = {}
    for index in needed_indices(steps):
        depths[index] = max((depths[earlier] + 1 for earlier in steps[index].rests_on), default=0)
    path = ((NAMES[steps[index].technique], len(steps[index].chain)) for index in depths)
    return rate_path(TECHNIQUES, path, max(depths.values(), default=0))
