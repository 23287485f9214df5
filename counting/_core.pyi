from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]
_Watch = Callable[[int, int, int], None]  # turns done, states in the layer, bytes held

class Rule: ...

def region_rule(
    turns: Sequence[tuple[Any, ...]],
    allowed: Sequence[int],
    unbounded: bool,
    regions: int,
    fillomino: bool,
    local: bool,
    /,
) -> Rule: ...
def piece_rule(
    placements: Sequence[tuple[int, int, int, bytes, bytes]],
    turns: Sequence[tuple[Any, ...]],
    window: int,
    planes: int,
    width: int,
    once: int,
    regions: int,
    least: int,
    divisor: int,
    /,
) -> Rule: ...
def count_forward(
    rule: Rule, periodic: bool, ends: Sequence[int], threads: int, watch: _Watch, /
) -> list[int]: ...
def build_table(
    rule: Rule, periodic: bool, turns: int, spacing: int, threads: int, watch: _Watch, /
) -> dict[str, list[_Bytes]]: ...

class Painter: ...

class WallPainter(Painter):
    def __init__(self, deciders: NDArray[np.int32], cols: int, /) -> None: ...

class PiecePainter(Painter):
    def __init__(
        self, shapes: Sequence[Sequence[int]], cell_of: NDArray[np.int32], image: NDArray[np.int32], /
    ) -> None: ...

class _Table:
    def __init__(self, arrays: Mapping[str, _Bytes], /) -> None: ...
    def count(self) -> int: ...
    def turns(self) -> int: ...
    def paint(
        self, painter: Painter, ranks: NDArray[np.uint64], run: int, out: NDArray[Any], threads: int, /
    ) -> None: ...
    def rank(self, choices: NDArray[np.uint32], limbs: int, threads: int, /) -> _Bytes: ...

class StateTable(_Table):
    def tally(self, limbs: int, /) -> list[dict[int, int]]: ...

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
