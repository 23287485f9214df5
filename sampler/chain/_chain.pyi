from collections.abc import Sequence
from enum import Enum

import numpy as np
from numpy.typing import NDArray

class Kind(Enum):
    RELAY = 0  # regions pass cells along; see relay.hpp
    SCATTER = 1  # a redraw around a few nearby cells; see redraw.hpp
    WINDOW = 2  # a redraw of all regions that meet a rectangle
    DETOUR = 3  # a walk through tilings with a few flaws; see detour.hpp

class Move:
    def __init__(
        self,
        kind: Kind,
        limit: int,
        reach: int = 0,
        count: int = 0,
        on_seam: bool = False,
        tolls: Sequence[int] = (),
    ) -> None:
        """`limit` is a redraw's budget, or the patience of the other moves.

        A scatter with `count` anchors, or a detour with up to `count` flaws, stays within `reach` of a random
        cell, which lies on the axis or at the centre of the symmetry if `on_seam`.
        """

    @property
    def kind(self) -> Kind: ...
    @property
    def limit(self) -> int: ...
    @property
    def reach(self) -> int: ...
    @property
    def count(self) -> int: ...
    @property
    def on_seam(self) -> bool: ...
    @property
    def tolls(self) -> list[int]: ...

class Kernel:
    def __init__(
        self, images: NDArray[np.int32], spans: Sequence[tuple[int, int]], regions: int, fillomino: bool, /
    ) -> None:
        """`images` holds the flat index of each cell's image, -1 in a hole; `regions` is 0 for any number."""

    def find_first(self, seed: int, patience: int, out: NDArray[np.int32]) -> bool:
        """Write some tiling to `out`, or give up after `patience` steps without progress."""

    def run(
        self,
        start: NDArray[np.int32],
        patience: int,
        schedule: Sequence[tuple[Move, int]],
        sweeps: int,
        seeds: NDArray[np.uint64],
        threads: int,
        out: NDArray[np.int32],
    ) -> None:
        """Write to `out` where each seed's run ends; `schedule` gives each move's attempts in a whole run.

        A run searches for a first tiling of its own with `patience`, and failing that takes `start`.
        """

    def outcomes(self, start: NDArray[np.int32], move: Move, /) -> list[tuple[list[int], dict[int, int]]]:
        """Follow every branch of one attempt at `move`.

        Each result is a flat tiling with {d: n}, and the sum of these n/d is the chance of ending in it.
        """
