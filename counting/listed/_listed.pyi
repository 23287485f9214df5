from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.counting.walk._walk import _Table

_Bytes = NDArray[np.uint8]
_Watch = Callable[[int, int, int], None]  # turns done, states in the layer, bytes held

LISTED_TALLY_BITS: int

class StepRule:
    words: int
    turns: int
    has_lists: bool

class Tallies:
    def __init__(self, terms: Sequence[tuple[Sequence[int], bool, int]], /) -> None: ...

def region_rule(
    turns: Sequence[tuple[Any, ...]], terms: tuple[Any, ...], tallies: Tallies, /
) -> StepRule: ...
def piece_rule(
    placements: Sequence[tuple[Any, ...]],
    turns: Sequence[tuple[Any, ...]],
    window: int,
    planes: int,
    width: int,
    least: int,
    divisor: int,
    /,
) -> StepRule: ...
def clause_rule(inner: StepRule, turns: Sequence[tuple[Any, ...]], bits: int, /) -> StepRule: ...
def guided_rule(inner: StepRule, wider: StepRule, most_states: int, /) -> StepRule | None: ...
def tallied_rule(
    inner: StepRule, tallies: Tallies, moves: Sequence[tuple[Any, ...]], turns: Sequence[tuple[Any, ...]], /
) -> StepRule: ...
def count_backward(rule: StepRule, turns: int, threads: int, watch: _Watch, /) -> int: ...
def count_forward(
    rule: StepRule, periodic: bool, ends: Sequence[int], threads: int, watch: _Watch, /
) -> list[dict[int, int]]: ...
def build_table(
    rule: StepRule, periodic: bool, turns: int, spacing: int, threads: int, watch: _Watch, /
) -> dict[str, list[_Bytes]]: ...

class Survey:
    states: list[float]
    steps: list[float]
    live_states: list[float]
    live_steps: list[float]
    bits: list[float]
    work: float
    keyed: float
    finished: bool

def survey(rule: StepRule, periodic: bool, turns: int, most_work: float, /) -> Survey: ...

class StateTable(_Table):
    def choice_counts(self, limbs: int, /) -> list[dict[int, int]]: ...
