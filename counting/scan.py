"""The order in which the engines visit a board: one cell after another, in rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, neighbour_pairs
from tilery.model.givens import Givens
from tilery.model.labels import join_cells
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS, group_of

ScanEdge = tuple[int, int]  # two neighbouring cells by their numbers in a scan, the earlier first
ABOVE, LEFT = 0, 1  # the two edges that a cell decides
NO_CELL = -1


@dataclass(frozen=True)
class Scan:
    """The cells of `board` row by row, or column by column if `transposed`.

    Rows, columns and cell numbers here are those of the scan. Tilings must keep the `symmetries` and the
    `givens`, which refer to the board as the user gave it.
    """

    board: Board
    symmetries: tuple[str, ...] = ()
    transposed: bool = False
    givens: Givens = Givens()  # with their images under the symmetries

    @classmethod
    def in_rank_order(cls, board: Board, rule: Rule) -> Scan:
        return cls(board, rule.symmetries, ranks_by_columns(board), rule.symmetric_givens(board))

    @classmethod
    def cheapest(cls, board: Board, rule: Rule) -> Scan:
        """The scan with the shorter frontier. It is only for counts, which do not depend on the order."""
        group = group_of(rule.symmetries)
        across = board.cols / (2 if "mirror" in group else 1)
        down = board.rows / (2 if "flip" in group else 1) * (2 if board.wrap == "cylinder" else 1)
        return cls(board, rule.symmetries, across > down, rule.symmetric_givens(board))

    @property
    def rows(self) -> int:
        return self.board.cols if self.transposed else self.board.rows

    @property
    def cols(self) -> int:
        return self.board.rows if self.transposed else self.board.cols

    @property
    def plain(self) -> bool:
        """Whether this is a rectangle with no holes, wrap, symmetry or givens, so that all rows are alike."""
        return not (self.board.holes or self.board.wrap or self.symmetries or self.givens)

    def orient(self, grids: NDArray[Any]) -> NDArray[Any]:
        """Take grids from the board's orientation to the scan's, or back."""
        return grids.swapaxes(-2, -1) if self.transposed else grids

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        return self.orient(self.board.mask)

    @cached_property
    def numbers(self) -> NDArray[np.int32]:
        """The scan's number for each place of the board as the user gave it."""
        return self.orient(np.arange(self.rows * self.cols, dtype=np.int32).reshape(self.rows, self.cols))

    @cached_property
    def before(self) -> NDArray[np.int32]:
        """For each cell, its neighbours ABOVE and to the LEFT, or NO_CELL: (cells, 2).

        On a board that wraps, those of the first row or column lie on the far side.
        """
        before = np.full((self.rows * self.cols, 2), NO_CELL, dtype=np.int32)
        across, down = neighbour_pairs(np.where(self.board.mask, self.numbers, NO_CELL), self.board.wrap)
        sides = (ABOVE, LEFT) if self.transposed else (LEFT, ABOVE)
        for side, (first, second) in zip(sides, (across, down), strict=True):
            before[second[second != NO_CELL], side] = first[second != NO_CELL]
        return before

    def place_of(self, edge: ScanEdge) -> tuple[int, int]:
        """The cell that has `edge` above it or to its left, and which of the two."""
        return next(
            (cell, side)
            for cell, other in (edge[::-1], edge)
            for side in (ABOVE, LEFT)
            if self.before[cell, side] == other
        )

    @cached_property
    def given_edges(self) -> dict[ScanEdge, bool]:
        """Each edge that the givens fix, and whether it is a wall."""
        edges = {}
        for edge in self.givens.walls | self.givens.open:
            first, second = sorted(int(self.numbers[cell]) for cell in edge)
            edges[first, second] = edge in self.givens.walls
        return edges

    def allowed_choices(self, above: Sequence[ScanEdge], left: Sequence[ScanEdge]) -> int:
        """The choices that the givens leave to a turn which decides these two sets of edges.

        A choice is 2 for walls on the first set plus 1 for walls on the second. Bit k allows choice k.
        """
        allowed = 0b1111
        for edges, with_walls in ((above, 0b1100), (left, 0b1010)):
            for edge in edges:
                if (wall := self.given_edges.get(edge)) is not None:
                    allowed &= with_walls if wall else ~with_walls
        return allowed

    def edge_sets(self) -> Iterator[tuple[int, list[ScanEdge], list[ScanEdge]]]:
        """Each cell, with the edges that are decided along with the one above it and the one to its left.

        A symmetry ties an edge to its images. All are decided when the first comes up, so that sorting
        tilings by their choices sorts them by their wall bits.
        """
        decided: set[frozenset[int]] = set()

        def tied(cell: int, other: int) -> list[ScanEdge]:
            if other == NO_CELL or (edge := frozenset((cell, other))) in decided:
                return []
            decided.update(orbit := self.orbit(edge))
            return [(min(pair), max(pair)) for pair in orbit]

        before = self.before.tolist()
        for cell in np.flatnonzero(self.mask).tolist():
            yield cell, tied(cell, before[cell][ABOVE]), tied(cell, before[cell][LEFT])

    @cached_property
    def images(self) -> list[list[int]]:
        """For each symmetry, the cell that it brings to each place."""
        return [self.orient(MAPS[name](self.numbers)).ravel().tolist() for name in self.symmetries]

    @property
    def maps(self) -> set[str]:
        """The symmetries by the names that they have in the scan's orientation."""
        swapped = {"mirror": "flip", "flip": "mirror"} if self.transposed else {}
        return {swapped.get(name, name) for name in self.symmetries}

    def orbit(self, cells: frozenset[int]) -> list[frozenset[int]]:
        """The set `cells` and its other images under the symmetries."""
        orbit = [cells]
        for member in orbit:
            for image in self.images:
                if (moved := frozenset(image[cell] for cell in member)) not in orbit:
                    orbit.append(moved)
        return orbit

    @property
    def encloses_holes(self) -> bool:
        """Whether a ring of cells can go round some hole."""
        if not self.board.holes:
            return False
        # At twice the scale, a hole covers the corners it touches, so that holes meeting at a corner join.
        outside = np.ones((2 * self.rows + 1, 2 * self.cols + 1), dtype=bool)
        outside[1:-1, 1:-1] = False
        for row, col in np.argwhere(~self.mask).tolist():
            outside[2 * row : 2 * row + 3, 2 * col : 2 * col + 3] = True
        parts = join_cells(outside[:, 1:] & outside[:, :-1], outside[1:] & outside[:-1], outside)
        return bool(parts.max() > 0)


def can_enclose(scan: Scan, least: int, most: int) -> bool:
    """Whether a region of at most `most` cells might go round a hole, or round one of at least `least`."""
    if scan.board.wrap:  # a region can go round the board itself
        return True
    half_perimeter = isqrt(4 * least - 1) + 1  # the least that `least` cells can have
    return most >= 2 * half_perimeter + 3 or (most >= 8 and scan.encloses_holes)


def ranks_by_columns(board: Board) -> bool:
    """Whether the order of tilings follows the board's columns. It takes the way with the shorter frontier.

    A scan along the columns of a cylinder must also remember the first of them until the last one meets it.
    """
    return board.cols > board.rows * (2 if board.wrap == "cylinder" else 1)
