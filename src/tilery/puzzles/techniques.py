"""The techniques of a kind of puzzle, and the grade and the score that a solving path earns by them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypedDict

from tilery.model.deduction import DIFFICULTIES

LINK_EFFORT = 10  # what each member of a chain adds to the score


class Technique(NamedTuple):
    """One way to make progress in a puzzle."""

    grade: str
    effort: int  # what each use adds to the score
    text: str  # teaches it to someone who knows only the rules
    # A small puzzle whose solving path soon uses this technique: the grids that its class takes, each as
    # rows of digits. Guessing has none, and no puzzle that is made here needs that.
    example: tuple[str, ...] = ()


Techniques = Mapping[str, Technique]  # by name, easiest first


class Rating(TypedDict):
    """The fields of a `Puzzle` or a `Verdict` that grading gives."""

    difficulty: str
    techniques: tuple[str, ...]
    chains: tuple[int, ...]
    score: int


def rate_path(techniques: Techniques, steps: Iterable[tuple[str, int]], depth: int = 0) -> Rating:
    """The rating of a solving path. Each step is the name of its technique, and its chain's length or 0.

    `depth` is the length of the longest run of steps in which each rests on the one before, if that is known.
    """
    path = list(steps)
    used = {name for name, _ in path}
    return Rating(
        difficulty=hardest_grade(techniques, used),
        techniques=tuple(name for name in techniques if name in used),
        chains=tuple(length for _, length in path if length),
        score=depth + sum(techniques[name].effort + LINK_EFFORT * length for name, length in path),
    )


def hardest_grade(techniques: Techniques, names: Iterable[str]) -> str:
    return max((techniques[name].grade for name in names), key=DIFFICULTIES.index, default=DIFFICULTIES[0])
