from collections.abc import Sequence
from enum import Enum

import numpy as np
from numpy.typing import NDArray

class Outcome(Enum):
    FOUND = 0
    NONE = 1  # it is proven that there is no further tiling
    UNKNOWN = 2

class Problem:
    def __init__(self, described: object, /) -> None:
        """A family, from the `Description` of problem.py."""

    def starts(
        self, seeds: NDArray[np.uint64], threads: int, most_steps: int, out: NDArray[np.int32], /
    ) -> list[int]:
        """Look for a tiling with each seed, in unlike styles. The result has a 1 for each that is written."""

    def redraw(
        self,
        attempts: Sequence[tuple[int, int]],
        sweeps: int,
        seeds: NDArray[np.uint64],
        threads: int,
        tilings: NDArray[np.int32],
        /,
    ) -> list[tuple[int, int]]:
        """Replace each of `tilings` by the end of its seed's run of the chain in windows.hpp.

        `attempts` has the side of each kind of window, and their mean number in 1,000 sweeps. The result has
        the steps of each run, and the number of its windows that had a choice.
        """

    def name_pieces(self, tilings: NDArray[np.int32], /) -> None:
        """Replace the label of each cell by the index of its piece among those of the problem."""

class Searcher:
    def __init__(self, problem: Problem, /) -> None: ...
    def exclude(self, labels: NDArray[np.int32], /) -> None:
        """Never find this tiling again."""

    def attempt(
        self, seed: int, first: int, count: int, seconds: float, threads: int, out: NDArray[np.int32], /
    ) -> Outcome:
        """Make `count` attempts, from the number `first` on. A tiling that is found is written to `out`."""
