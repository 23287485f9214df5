"""The techniques that people use, and the grade that each earns."""

from __future__ import annotations

# Easiest first, in the order of `Technique` in native/marks.hpp.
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
# What is left when every technique is stuck. Other people's puzzles may need it; ours never do.
GUESSING = "trial and error"


def span(difficulty: str) -> range:
    """The indices of the techniques that earn this grade."""
    names = GRADES[difficulty]
    return range(TECHNIQUES.index(names[0]), TECHNIQUES.index(names[-1]) + 1)


def grade(used: int) -> tuple[str, tuple[str, ...]]:
    """The difficulty and the names of the techniques in the mask `used`."""
    difficulty = next(name for name in GRADES if not used >> span(name).stop)
    return difficulty, tuple(name for index, name in enumerate(TECHNIQUES) if used >> index & 1)
