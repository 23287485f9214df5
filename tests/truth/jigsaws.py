"""Sample jigsaws, and checks written from the rules that share no code with the package."""

from functools import cache
from itertools import combinations

import numpy as np

import tilery

J4 = tilery.Jigsaw(
    [[0, 0, 4, 3], [0, 0, 0, 1], [0, 2, 0, 0], [0, 0, 0, 0]],
    [[0, 0, 0, 1], [0, 1, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]],
)
J4_LINE = "..43...1.2......AAABABBBCCDDCCDD"
J4_SOLUTION = [[2, 1, 4, 3], [3, 4, 2, 1], [1, 2, 3, 4], [4, 3, 1, 2]]
GRADES = ("easy", "medium", "hard", "expert")


@cache
def made(size, count=1, difficulty=None, **options):
    """Puzzles that need no large table."""
    return list(
        tilery.jigsaws(count, size, seed=size, difficulty=difficulty, approximate=size > 6, **options)
    )


def houses(regions, diagonals=False):
    cells = np.arange(np.size(regions)).reshape(np.shape(regions))
    groups = [*cells, *cells.T, *(cells[regions == k] for k in np.unique(regions))]
    return [house.tolist() for house in groups + [cells.diagonal(), np.fliplr(cells).diagonal()] * diagonals]


def is_filling(regions, digits, diagonals=False):
    flat = np.ravel(digits)
    return all(
        sorted(flat[house]) == list(range(1, len(regions) + 1)) for house in houses(regions, diagonals)
    )


def fillings(regions, clues=None, diagonals=False):
    """Every filling, as a flat list, by plain backtracking."""
    regions = np.asarray(regions)
    digits = [0] * regions.size if clues is None else np.ravel(clues).tolist()
    peers = [set() for _ in digits]
    for house in houses(regions, diagonals):
        for one, other in combinations(house, 2):
            if digits[one] and digits[one] == digits[other]:
                return
            peers[one].add(other)
            peers[other].add(one)
    everything = set(range(1, len(regions) + 1))

    def extend():
        blanks = [(everything - {digits[p] for p in peers[at]}, at) for at, d in enumerate(digits) if not d]
        if not blanks:
            yield list(digits)
            return
        options, at = min(blanks, key=lambda blank: len(blank[0]))
        for digits[at] in sorted(options):
            yield from extend()
        digits[at] = 0

    yield from extend()


def first_row_given(size):
    clues = np.zeros((size, size), int)
    clues[0] = range(1, size + 1)
    return clues


def is_fillable(regions, diagonals=False):
    return next(fillings(regions, first_row_given(len(regions)), diagonals), None) is not None
