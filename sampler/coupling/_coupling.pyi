import numpy as np
from numpy.typing import NDArray

# What `bind_pairs` gives both chains of pieces with two cells.
class _Pairs:
    @property
    def tileable(self) -> bool: ...
    def extremes(self, out: NDArray[np.int32]) -> None:
        """Write the lowest and the highest tiling to `out`."""

    def draw(self, seeds: NDArray[np.uint64], threads: int, out: NDArray[np.int32]) -> None:
        """Write a uniform tiling for each seed to `out`."""

class Dominoes(_Pairs): ...
class Lozenges(_Pairs): ...

def lozenges(mask: NDArray[np.bool_]) -> Lozenges:
    """The same as `dominoes`, for triangles."""

def dominoes(mask: NDArray[np.bool_]) -> Dominoes:
    """The tilings of the true cells of `mask`, which must enclose no hole."""

def draw_t_tetrominoes(seeds: NDArray[np.uint64], threads: int, out: NDArray[np.int32]) -> None:
    """Write a uniform tiling for each seed to `out`, whose grids have sides that are multiples of 4."""
