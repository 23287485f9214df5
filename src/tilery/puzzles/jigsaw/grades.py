"""The techniques that people use, and the grade that each earns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilery.model.deduction import Deduction
from tilery.puzzles.puzzle import Rating

if TYPE_CHECKING:
    from tilery.puzzles.jigsaw._jigsaw import Step

# Easiest first, in the order of `Technique` in native/grader.hpp.
GRADES = {
    "easy": ("hidden single", "naked single"),
    "medium": ("locked candidates", "law of leftovers", "naked pair", "hidden pair"),
    "hard": (
        "common neighbours",
        "naked triple",
        "hidden triple",
        "X-wing",
        "XY-wing",
        "naked quad",
        "hidden quad",
        "swordfish",
        "jellyfish",
    ),
    "expert": ("chain",),
}
TECHNIQUES = tuple(name for names in GRADES.values() for name in names)
# This is for when no technique applies. A puzzle from elsewhere may need it, but one made here never does.
GUESSING = "trial and error"
NAMES = (*TECHNIQUES, GUESSING)


def span(difficulty: str) -> range:
    """The indices of the techniques that earn this grade."""
    names = GRADES[difficulty]
    return range(TECHNIQUES.index(names[0]), TECHNIQUES.index(names[-1]) + 1)


def needed_indices(steps: Sequence[Step | Deduction]) -> list[int]:
    """The steps that lead somewhere: those that place a digit, and all that these depend on."""
    needed = {index for index, step in enumerate(steps) if step.placed}
    for index in reversed(range(len(steps))):
        if index in needed:
            needed.update(steps[index].rests_on)
    return sorted(needed)


def rate(steps: Sequence[Step]) -> Rating:
    """The grade, techniques and chains of a solving path, without the steps that lead nowhere."""
    needed = [steps[index] for index in needed_indices(steps)]
    used = sorted({step.technique for step in needed})
    hardest = max(used, default=0)
    return Rating(
        difficulty=next((grade for grade in GRADES if hardest in span(grade)), "expert"),
        techniques=tuple(NAMES[index] for index in used),
        chains=tuple(length for step in needed if (length := len(step.chain))),
    )
