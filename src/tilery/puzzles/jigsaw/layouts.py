"""Which layouts a jigsaw may have, and how they are drawn.

Conditions that a table cannot hold are met by passing over the layouts that fail them. That leaves the rest
equally likely.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.families.options import approximate_notice
from tilery.model.board import Board, Labels
from tilery.model.corners import cuts_of
from tilery.model.errors import NoTilingError
from tilery.model.labels import wall_totals
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.puzzles.jigsaw.formula import refutes
from tilery.puzzles.making import Series
from tilery.puzzles.puzzle import Grid
from tilery.sampler.draw import Draws

MAX_EXACT = 9
# By size, the numbers of walls that at least about one uniform layout in 3,000 has. Smaller tables are cheap.
COMMON_WALLS = {8: (39, 56), 9: (52, 71)}


@dataclass(frozen=True)
class LayoutPlan:
    """What the options ask of a layout."""

    size: int
    diagonals: bool = False  # it can be filled so that both long diagonals hold each digit once
    rule: Rule = Rule()  # its symmetries, walls and givens
    no_bars: bool = False  # no region is a whole row or column
    no_boxes: bool = False  # no region is a square
    no_cuts: bool = False  # no grid line is a wall from rim to rim
    perimeter: Range = Range()  # of every region
    approximate: bool = False
    sweeps: int | None = None
    mark_given: bool = False

    @property
    def motif(self) -> Grid | None:
        """The cells that the givens join, if they are to be marked."""
        if not self.mark_given:
            return None
        cells = np.zeros((self.size, self.size), np.int32)
        for edge in self.rule.givens.open:
            cells[edge[0]] = cells[edge[1]] = 1
        return cells

    @property
    def by_chain(self) -> bool:
        return self.approximate or self.size > MAX_EXACT

    @property
    def _forbids_squares(self) -> bool:
        """Whether a region of this size could be a square, and must not be."""
        return self.no_boxes and math.isqrt(self.size) ** 2 == self.size

    @property
    def _filtered_walls(self) -> Range | None:
        """The numbers of walls that are asked for, if they are too common to need a table of their own."""
        common, walls = COMMON_WALLS.get(self.size), self.rule.walls
        if self.rule.symmetries or self.by_chain:
            return None
        return walls if walls and common and walls.between(*common).spans else None

    def check(self) -> None:
        """Refuse a plan that no layout can meet, as far as that shows without a table."""
        size, rule = self.size, self.rule
        # A quarter turn moves regions in fours, except for one at the centre: a second would enclose it.
        if "quarter-turn" in rule.symmetries and size % 4 > 1:
            raise NoTilingError(
                f"no layout of size {size} has quarter-turn symmetry: its regions must come in fours, "
                "with at most one more at the centre"
            )
        least, most = 2 * math.ceil(2 * math.sqrt(size)) + 2 * self._forbids_squares, 2 * size + 2
        if not any(length in self.perimeter for length in range(least, most + 1, 2)):
            raise NoTilingError(
                f"no layout has perimeters {self.perimeter}: that of a region of {size} cells"
                f"{' that is no square' * self._forbids_squares} is an even number from {least} to {most}"
            )
        if self.diagonals and size < 4:
            raise NoTilingError(
                f"no grid of size {size} holds each digit once on both diagonals: choose 4 or more"
            )
        if refutes(size, rule.symmetric_givens(Board(size, size)).parts(), self.diagonals):
            raise NoTilingError(
                "no layout around this drawing can be filled: its regions and the rows and columns "
                f"{'and diagonals ' * self.diagonals}cannot all hold each digit once"
            )

    def open(self, series: Series, compared: bool = True) -> list[Draws]:
        """A stream of layouts for each grade. They obey the rule, but may have `faults` or no filling."""
        size, walls = self.size, None if self._filtered_walls else self.rule.walls
        rule = replace(self.rule, sizes=Range.of(size), walls=walls)
        try:
            streams = series.open(Board(size, size), rule, self.by_chain, self.sweeps, compared)
        except NoTilingError:
            if self.by_chain or rule.conditions != {"sizes", "symmetries"}:
                raise
            symmetries = " and ".join(rule.symmetries)
            raise NoTilingError(f"no layout of size {size} has {symmetries} symmetry") from None
        if self.by_chain:
            things = "the layouts" if self.approximate else f"past size {MAX_EXACT}, the layouts"
            series.resources.reporter.notice(approximate_notice(things, self.sweeps))
        return streams

    def faults(self, layouts: Labels) -> list[str]:
        """For each of a batch of layouts, the first condition that it fails, or an empty string."""
        size = layouts.shape[1]
        across, down = layouts[:, :, 1:] == layouts[:, :, :-1], layouts[:, 1:] == layouts[:, :-1]
        failed: dict[str, Any] = {}
        if walls := self._filtered_walls:
            fits = np.isin(wall_totals(layouts), walls.up_to(2 * size * size))
            failed[f"a number of walls outside {walls}"] = ~fits
        if self.no_bars:
            failed["a straight bar"] = across.all(2).any(1) | down.all(1).any(1)
        if self.no_cuts:
            failed["a cut"] = np.hstack(cuts_of(layouts)).any(1)
        if self._forbids_squares:  # Only the square has the least perimeter.
            failed["a square box"] = (_perimeters(layouts, across, down) == 4 * math.isqrt(size)).any(1)
        if self.perimeter != Range():
            fits = np.isin(_perimeters(layouts, across, down), self.perimeter.up_to(2 * size + 2))
            failed[f"a perimeter outside {self.perimeter}"] = ~fits.all(1)
        first = np.argmax([*failed.values(), np.ones(len(layouts), bool)], axis=0)
        names = [*failed, ""]
        return [names[index] for index in first.tolist()]


def _perimeters(layouts: Labels, across: NDArray[np.bool_], down: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The perimeter of each region of each layout: four for each cell, less two for each open edge."""
    count, size, _ = layouts.shape
    regions = layouts + size * np.arange(count)[:, None, None]
    inner = np.concatenate([regions[:, :, 1:][across], regions[:, 1:][down]])
    open_edges = np.bincount(inner, minlength=count * size).reshape(count, size)
    return np.asarray(4 * size - 2 * open_edges, np.intp)
