"""A rule compiled for one board, in the form that the listed engine runs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tilery.counting.listed import _listed
from tilery.counting.walk.notation import Notation


@dataclass(frozen=True)
class CompiledRule:
    """A rule's steps on one board. If `periodic`, the kernel holds one period of the `turns`."""

    kernel: _listed.StepRule
    periodic: bool
    turns: int
    notation: Notation
    frontiers: Sequence[int] = ()  # the cells that a state describes before each turn, where that varies
