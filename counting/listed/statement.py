"""What a rule must state for the listed engine to run."""

from __future__ import annotations

from dataclasses import dataclass

from tilery.counting.listed import _listed
from tilery.counting.walk.notation import Notation
from tilery.model.errors import LimitError


@dataclass(frozen=True)
class Statement:
    """A rule's steps on one board. If `periodic`, the kernel states one period of the `turns`."""

    kernel: _listed.Rule
    periodic: bool
    turns: int
    notation: Notation


class FrontierError(LimitError):
    """The board is too wide for a state to describe."""
