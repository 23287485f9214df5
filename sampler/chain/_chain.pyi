from collections.abc import Sequence
from enum import Enum

import numpy as np
from numpy.typing import NDArray

class MoveKind(Enum):
    RELAY = 0  # regions pass cells along; see relay.hpp
    SCATTER = 1  # a redraw around a few nearby cells; see redraw.hpp
    WINDOW = 2  # a redraw of all regions that meet a rectangle
    DETOUR = 3  # a path through tilings with a few flaws; see detour.hpp

class Site(Enum):
    ANYWHERE = 0
    AXES = 1  # on an axis of the symmetry, or at its centre
    GIVENS = 2  # at a given edge
    TWO_PLACES = 3  # at two cells anywhere, so that one place can lose a region while the other gains one

class Bias:
    def __init__(self, direction: int = 0, size: int = 0) -> None:
        """A search goes in one of eight directions. It tries regions of `size` first, unless that is 0."""

class Move:
    def __init__(
        self,
        kind: MoveKind,
        limit: int,
        reach: int = 0,
        count: int = 0,
        site: Site = ...,
        penalties: Sequence[int] = (),
    ) -> None:
        """`limit` is a redraw's budget, or the patience of the other moves.

        A scatter with `count` anchors, or a detour with up to `count` flaws, stays within `reach` of a random
        cell of its `site`. detour.hpp explains the `penalties`. For a relay, `count` is the longest series
        that may follow when the walls leave their range.
        """

    @property
    def kind(self) -> MoveKind: ...
    @property
    def limit(self) -> int: ...
    @property
    def reach(self) -> int: ...
    @property
    def count(self) -> int: ...
    @property
    def site(self) -> Site: ...
    @property
    def penalties(self) -> list[int]: ...

class MoveSchedule:
    def __init__(self, attempts: Sequence[tuple[Move, int]], sweeps: int) -> None:
        """Each move, with the number of times that it is attempted in all the `sweeps` together."""

    @property
    def attempts(self) -> list[tuple[Move, int]]: ...
    @property
    def sweeps(self) -> int: ...

class Kernel:
    def __init__(
        self,
        images: NDArray[np.int32],
        stabilisers: Sequence[Sequence[int]],
        sizes: Sequence[tuple[int, int]],
        regions: Sequence[tuple[int, int]],
        walls: Sequence[tuple[int, int]],
        fillomino: bool,
        given_walls: Sequence[tuple[int, int]],
        given_open: Sequence[tuple[int, int]],
        given_sizes: NDArray[np.int32],
    ) -> None:
        """A family, with the places of its rectangle numbered in reading order.

        `images` has a grid for each map of the symmetry group, the identity first, which holds the image of
        each cell and -1 in a hole. symmetry.hpp explains the `stabilisers`. `sizes`, `regions` and `walls`
        are spans of allowed numbers, none above what the board can hold. The given edges are pairs of cells.
        In a hole that stands for a whole given region, `given_sizes` has that region's size.
        """

    def search(
        self,
        patience: int,
        annealing: MoveSchedule,
        biases: Sequence[Bias],
        seeds: NDArray[np.uint64],
        threads: int,
        most_steps: int,
        out: NDArray[np.int32],
    ) -> list[int]:
        """Look for some tiling with each seed and bias. The result has a 1 for each that is written to `out`.

        A search gives up after looking at `patience` cells without progress, or if `annealing` leaves the
        walls wrong or takes more than `most_steps`.
        """

    def run(
        self,
        patience: int,
        annealing: MoveSchedule,
        schedule: MoveSchedule,
        seeds: NDArray[np.uint64],
        threads: int,
        most_steps: int,
        tilings: NDArray[np.int32],
    ) -> list[int]:
        """Replace each of `tilings` by the end of its seed's run, and return the steps that each run took.

        If `patience` is not 0, a run first searches for a tiling of its own to start from. A run that passes
        `most_steps` is cut short, and its end is no fair sample.
        """

    def outcomes(self, start: NDArray[np.int32], move: Move, /) -> list[tuple[list[int], dict[int, int]]]:
        """Follow every branch of one attempt at `move`.

        Each result is a flat tiling with {d: n}, and the sum of these n/d is the chance of ending in it.
        """
