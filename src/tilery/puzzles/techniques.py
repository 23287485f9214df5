"""The techniques of a kind of puzzle, and the grade and the score that a solving path earns by them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypedDict

from tilery.model.deduction import DIFFICULTIES

LINK_EFFORT = 10  # what each member of a chain adds to the score


class Technique(NamedTuple):
    """One way to make progress in a puzzle."""

    grade: str
    effort: int  # what each use adds to the score
    text: str  # teaches it to someone who knows only the rules
    # A small puzzle whose solving path soon uses this technique, as `Puzzle._example` takes it. Guessing has
    # none, and no puzzle that is made here needs that.
    example: tuple[str, ...] = ()
    lender: str = ""  # the kind of that puzzle, if the technique is borrowed from another kind


Techniques = Mapping[str, Technique]  # by name, easiest first, and with guessing last
# The number of uses of each technique, the length of each chain, and the length of the longest run of steps
# in which each rests on the one before, or 0 if that is not known.
Effort = tuple[Sequence[int], Sequence[int], int]


class Rating(TypedDict):
    """The fields of a `Puzzle` or a `Verdict` that grading gives."""

    difficulty: str
    techniques: tuple[str, ...]
    chains: tuple[int, ...]
    score: int


def rate_effort(techniques: Techniques, effort: Effort) -> Rating:
    """The rating of a solving path that took this effort."""
    uses, chains, depth = effort
    used = {name: count for name, count in zip(techniques, uses, strict=True) if count}
    return Rating(
        difficulty=hardest_grade(techniques, used),
        techniques=tuple(used),
        chains=tuple(chains),
        score=depth + sum(techniques[name].effort * used[name] for name in used) + LINK_EFFORT * sum(chains),
    )


def rate_path(techniques: Techniques, steps: Sequence[tuple[str, int]]) -> Rating:
    """The rating of a solving path. Each step is the name of its technique, and its chain's length or 0."""
    uses, chains = Counter(name for name, _ in steps), [length for _, length in steps if length]
    return rate_effort(techniques, ([uses[name] for name in techniques], chains, 0))


def span(techniques: Techniques, grade: str) -> range:
    """The indices of the techniques that earn this grade, without guessing."""
    indices = [
        index for index, each in enumerate(techniques.values()) if each.grade == grade and each.example
    ]
    return range(indices[0], indices[-1] + 1)


def hardest_grade(techniques: Techniques, names: Iterable[str]) -> str:
    return max((techniques[name].grade for name in names), key=DIFFICULTIES.index, default=DIFFICULTIES[0])
