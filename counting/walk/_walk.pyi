from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]

class Painter: ...

class WallPainter(Painter):
    def __init__(self, deciders: NDArray[np.int32], cols: int, /) -> None: ...

class PiecePainter(Painter):
    def __init__(
        self, shapes: Sequence[Sequence[int]], cell_of: NDArray[np.int32], images: NDArray[np.int32], /
    ) -> None: ...

# What `bind_table` gives the table of every engine.
class _Table:
    def __init__(self, arrays: Mapping[str, _Bytes], /) -> None: ...
    def count(self) -> int: ...
    def turns(self) -> int: ...
    def paint(
        self, painter: Painter, ranks: NDArray[np.uint64], run: int, out: NDArray[Any], threads: int, /
    ) -> None: ...
    def rank(self, choices: NDArray[np.uint32], limbs: int, threads: int, /) -> _Bytes: ...
