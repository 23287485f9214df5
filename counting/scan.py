"""The order in which the engines visit a board: one cell after another, in rows or along a graph."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.counting.frontier import MAX_FRONTIER, too_wide
from tilery.counting.node_order import node_order
from tilery.model.board import Board
from tilery.model.givens import Givens
from tilery.model.labels import encloses_holes
from tilery.model.lattice import NO_CELL as NO_CELL
from tilery.model.rule import Rule
from tilery.model.symmetry import group_of, moved_grids

ScanEdge = tuple[int, int]  # two neighbouring cells by their numbers in a scan, the earlier first
ABOVE, LEFT = 0, 1  # the two edges that a cell of the square lattice decides


@dataclass(frozen=True)
class Scan:
    """The cells of `board` row by row, or column by column if `transposed`. A graph has an order of its own.

    Rows, columns and cell numbers here are those of the scan. Tilings must keep the `symmetries` and the
    `givens`, which refer to the board as the user gave it.
    """

    board: Board
    symmetries: tuple[str, ...] = ()
    transposed: bool = False
    givens: Givens = Givens()  # with their images under the symmetries
    any_order: bool = (
        False  # whether the scan is for a count, so that a rule may take its cells in another order
    )

    @classmethod
    def in_rank_order(cls, board: Board, rule: Rule) -> Scan:
        return cls(board, rule.symmetries, ranks_by_columns(board), rule.symmetric_givens(board))

    @classmethod
    def cheapest(cls, board: Board, rule: Rule) -> Scan:
        """The scan with the shorter frontier. It is only for counts, which do not depend on the order."""
        if not board.is_square:
            return cls.in_rank_order(board, rule)
        group = group_of(rule.symmetries)
        across = board.cols / (2 if "mirror" in group else 1)
        down = board.rows / (2 if "flip" in group else 1) * (2 if board.wrap == "cylinder" else 1)
        return cls(board, rule.symmetries, across > down, rule.symmetric_givens(board), any_order=True)

    @property
    def rows(self) -> int:
        return self.board.cols if self.transposed else self.board.rows

    @property
    def cols(self) -> int:
        return self.board.rows if self.transposed else self.board.cols

    @property
    def plain(self) -> bool:
        """Whether this is a rectangle of squares with no holes, wrap, symmetry or givens."""
        return self.board.is_square and not (
            self.board.holes or self.board.wrap or self.symmetries or self.givens
        )

    @cached_property
    def period(self) -> tuple[int, int]:
        """The rows and the columns after which the lattice repeats."""
        rows, cols = self.board.lattice.period
        return (cols, rows) if self.transposed else (rows, cols)

    def orient(self, grids: NDArray[Any]) -> NDArray[Any]:
        """Take grids from the board's orientation to the scan's, or back."""
        return grids.swapaxes(-2, -1) if self.transposed else grids

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        return self.orient(self.board.mask)

    @cached_property
    def numbers(self) -> NDArray[np.int32]:
        """The scan's number for each place of the board as the user gave it."""
        numbers = np.empty_like(self.places)
        numbers[self.places] = np.arange(len(numbers))
        return numbers.reshape(self.board.rows, self.board.cols)

    @cached_property
    def places(self) -> NDArray[np.int32]:
        """For each cell of the scan, its number on the board."""
        if graph := self.board.graph:
            return np.array(node_order(graph), np.int32)
        return self.orient(self.board.numbers).ravel()

    def in_order(self, values: Sequence[int]) -> list[int]:
        """A value for each place of the board, put in the order of the scan."""
        return [values[place] for place in self.places.tolist()]

    @cached_property
    def before(self) -> NDArray[np.int32]:
        """A row for each cell, with the neighbours that lie before it, in order, and NO_CELL for any others.

        On the square lattice they are ABOVE and to the LEFT. On a board that wraps, those of the first row or
        column lie on the far side. The cell decides the edges to these neighbours.
        """
        board, numbers = self.board, self.numbers.ravel()
        if board.graph:
            earlier, later = np.sort(numbers[board.edges], axis=1).T
            order = np.lexsort((earlier, later))
            sides = np.arange(len(order)) - np.searchsorted(later[order], later[order])
            if sides.max(initial=0) >= MAX_FRONTIER:
                raise too_wide(is_graph=True)
            before = np.full((board.cols, sides.max(initial=0) + 1), NO_CELL, np.int32)
            before[later[order], sides] = earlier[order]
            return before
        way = -1 if self.transposed else 1
        backward = {
            phase: sorted((step for step in steps if step[::way] < (0, 0)), key=lambda step: step[::way])
            for phase, steps in board.lattice.steps.items()
        }
        places = board.lattice.follow(backward, board.rows, board.cols, board.wrap)[self.places]
        cells = np.append(np.where(board.mask.ravel(), numbers, NO_CELL), np.int32(NO_CELL))
        return np.where(self.mask.reshape(-1, 1), cells[places], np.int32(NO_CELL))

    def place_of(self, edge: ScanEdge) -> tuple[int, int]:
        """The cell that decides `edge`, and the place of the other cell in its row of `before`."""
        cell, other = edge[::-1] if edge[0] in self.before[edge[1]].tolist() else edge
        return cell, self.before[cell].tolist().index(other)

    def by_edge(self, values: NDArray[Any]) -> NDArray[Any]:
        """Values that are laid out like `before`, in the order of the board's `edges`."""
        cells, sides = np.nonzero(self.before != NO_CELL)
        ends = np.sort([self.places[cells], self.places[self.before[cells, sides]]], axis=0)
        return np.asarray(values[cells, sides][np.lexsort(ends[::-1])])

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
        """Each cell, with two sets of edges that it decides. One with more than two comes several times.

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
            sets = [tied(cell, other) for other in before[cell]]
            if len(sets) > 2:
                sets = [edges for edges in sets if edges] or [[]]
            for first, second in zip_longest(sets[::2], sets[1::2]):
                yield cell, first, second or []

    @cached_property
    def images(self) -> list[list[int]]:
        """For each symmetry, the cell that it brings to each place."""
        moved = (moved_grids(self.board, name, self.numbers) for name in self.symmetries)
        return [self.orient(numbers).ravel().tolist() for numbers in moved]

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


def can_enclose(scan: Scan, least: int, most: int) -> bool:
    """Whether a region of at most `most` cells might go round a hole, or round one of at least `least`."""
    if scan.board.wrap or not scan.board.is_square:  # On a wrap, a region can go round the board itself.
        return True
    half_perimeter = isqrt(4 * least - 1) + 1  # the least that `least` cells can have
    return most >= 2 * half_perimeter + 3 or (most >= 8 and encloses_holes(scan.board))


def ranks_by_columns(board: Board) -> bool:
    """Whether the order of tilings follows the board's columns. It takes the way with the shorter frontier.

    A scan along the columns of a cylinder must also remember the first of them until the last one meets it.
    """
    if board.graph:
        return False
    # Only the cells that have a neighbour below stay on the frontier of a row.
    steps = board.lattice.steps.values()
    staying = sum(any(down > 0 for down, _ in some) for some in steps)
    return board.cols * staying > board.rows * len(steps) * (2 if board.wrap == "cylinder" else 1)
