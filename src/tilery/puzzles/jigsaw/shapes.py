"""Conditions on the looks of a layout. Passing over the layouts that fail leaves the rest equally likely."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Labels
from tilery.model.errors import NoTilingError
from tilery.model.labels import wall_totals
from tilery.model.options import Settings
from tilery.model.ranges import Range


@dataclass(frozen=True)
class Shapes:
    no_bars: bool = False  # no region is a whole row or column
    no_boxes: bool = False  # no region is a square
    no_cuts: bool = False  # no grid line is a wall from rim to rim
    perimeter: Range = Range()  # of every region
    walls: Range | None = None  # their number in the whole layout

    @classmethod
    def of(cls, settings: Settings) -> Shapes:
        return cls(settings.no_bars, settings.no_boxes, settings.no_cuts, settings.perimeter or Range())

    def check(self, size: int) -> None:
        """Refuse perimeters that no region can have."""
        least = 2 * math.ceil(2 * math.sqrt(size)) + 2 * (self.no_boxes and _is_square(size))
        most = 2 * size + 2
        if not any(length in self.perimeter for length in range(least, most + 1, 2)):
            but = " that is no square" * (self.no_boxes and _is_square(size))
            raise NoTilingError(
                f"no layout has perimeters {self.perimeter}: that of a region of {size} cells{but} "
                f"is an even number from {least} to {most}"
            )

    def faults(self, layouts: Labels) -> list[str]:
        """For each of a batch of layouts, the first condition that it fails, or an empty string."""
        size = layouts.shape[1]
        across, down = layouts[:, :, 1:] == layouts[:, :, :-1], layouts[:, 1:] == layouts[:, :-1]
        failed: dict[str, Any] = {}
        if self.walls:
            allowed = self.walls.up_to(2 * size * size)
            failed[f"a number of walls outside {self.walls}"] = np.isin(
                wall_totals(layouts), allowed, invert=True
            )
        if self.no_bars:
            failed["a straight bar"] = across.all(2).any(1) | down.all(1).any(1)
        if self.no_cuts:
            failed["a cut"] = ~(across.any(1).all(1) & down.any(2).all(1))
        if self.no_boxes and _is_square(size):  # the square alone has the least perimeter
            failed["a square box"] = (_perimeters(layouts, across, down) == 4 * math.isqrt(size)).any(1)
        if self.perimeter != Range():
            fits = np.isin(_perimeters(layouts, across, down), self.perimeter.up_to(2 * size + 2))
            failed[f"a perimeter outside {self.perimeter}"] = ~fits.all(1)
        first = np.argmax([*failed.values(), np.ones(len(layouts), bool)], axis=0)
        names = [*failed, ""]
        return [names[index] for index in first.tolist()]


def _is_square(size: int) -> bool:
    return math.isqrt(size) ** 2 == size


def _perimeters(layouts: Labels, across: NDArray[np.bool_], down: NDArray[np.bool_]) -> NDArray[np.intp]:
    """By layout and region: four sides for each cell, less two for each open edge."""
    count, size, _ = layouts.shape
    regions = layouts + size * np.arange(count)[:, None, None]
    inner = np.concatenate([regions[:, :, 1:][across], regions[:, 1:][down]])
    open_edges = np.bincount(inner, minlength=count * size).reshape(count, size)
    return np.asarray(4 * size - 2 * open_edges, np.intp)
