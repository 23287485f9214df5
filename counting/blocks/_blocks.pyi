from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..walk._walk import _Table

_Bytes = NDArray[np.uint8]

class BlockTable(_Table): ...

class Seam:
    def __init__(self, image: Sequence[int], edges: Sequence[Sequence[tuple[int, int]]], /) -> None: ...

class Stop:
    def set(self) -> None: ...

class Plan:
    def __init__(self, cells: NDArray[np.bool_], size: int, seam: Seam | None, /) -> None: ...
    def add_join(self, top: int, bottom: int, /) -> tuple[int, int]: ...
    def describe(self, stage: int, /) -> tuple[int, int, int, int, int]: ...
    def forward(
        self,
        stop: Stop,
        stage: int,
        task: int,
        parcels: Sequence[_Bytes],
        receivers: Sequence[int],
        modulus: int,
        /,
    ) -> list[list[_Bytes]]: ...
    def backward(
        self,
        stop: Stop,
        stage: int,
        task: int,
        parcels: Sequence[_Bytes],
        modulus: int,
        shelving: Shelving | None,
        ways: Sequence[_Bytes] | None,
        /,
    ) -> tuple[list[_Bytes], int, _Bytes, _Bytes, list[dict[int, int]]]: ...
    def join_jobs(self, top: int, bottom: int, /) -> list[tuple[int, ...]]: ...
    def join(
        self,
        stop: Stop,
        top: int,
        upper_task: int,
        above: Sequence[_Bytes],
        bottom: int,
        lower_task: int,
        below: Sequence[_Bytes],
        /,
    ) -> int: ...

class Shelving:
    def __init__(self, plan: Plan, limits: Sequence[int], /) -> None: ...
    def states(self) -> int: ...
    def packs(self) -> int: ...
    def arrays(self) -> dict[str, _Bytes]: ...

def drain_pool() -> None: ...
def has_wide_vectors() -> bool: ...
