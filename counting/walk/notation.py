"""The interface between the choices of a walk and the tiling that they encode."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tilery.counting.walk import _walk
from tilery.model.board import Labels

# For each turn of a scan, how many tilings make each choice.
ChoiceCounts = Sequence[Mapping[int, int]]


class Notation(ABC):
    """How the choices along a path of steps encode a tiling."""

    @abstractmethod
    def painter(self) -> _walk.Painter:
        """The kernel that turns choices into region numbers."""

    @abstractmethod
    def choices(self, labels: Labels) -> NDArray[np.uint32]:
        """The choice on each turn, for each of a batch of the family's tilings."""

    @abstractmethod
    def joins(self, choice_counts: ChoiceCounts) -> NDArray[np.object_]:
        """How many tilings join each cell to each of its neighbours, laid out like the scan's `before`."""
