from collections.abc import Sequence
from enum import Enum

import numpy as np
from numpy.typing import NDArray

class Kind(Enum):
    RELAY = 0  # regions pass cells along; see relay.hpp
    SCATTER = 1  # a redraw around a few nearby cells; see redraw.hpp
    SEAM = 2  # the same, on the axis or at the centre of the symmetry
    WINDOW = 3  # a redraw of all regions that meet a rectangle

class Move:
    """`limit` is a relay's patience or a redraw's budget; `reach` and `anchors` shape a redraw."""

    def __init__(self, kind: Kind, limit: int, reach: int = 0, anchors: int = 0) -> None: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def limit(self) -> int: ...
    @property
    def reach(self) -> int: ...
    @property
    def anchors(self) -> int: ...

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
        schedule: Sequence[tuple[Move, int]],
        sweeps: int,
        seeds: NDArray[np.uint64],
        threads: int,
        out: NDArray[np.int32],
    ) -> None:
        """Write to `out` where each seed's run ends; `schedule` gives each move's attempts in a whole run."""

    def outcomes(self, start: NDArray[np.int32], move: Move, /) -> list[tuple[list[int], dict[int, int]]]:
        """Follow every branch of one attempt at `move`.

        Each result is a flat tiling with {d: n}, meaning that n branches of chance 1/d end in it.
        """
