"""Givens: regions, parts and walls that are fixed in advance. Every kind is stored as fixed edges."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tilery.model.board import Board, Cell, Edge, Geometry, cell_name, edge_between, edge_name
from tilery.model.errors import InputError
from tilery.model.lattices import SQUARE
from tilery.model.symmetry import moved_cells
from tilery.model.words import counted, listed


@dataclass(frozen=True)
class Givens:
    """Edges that must be `walls`, and edges that must be `open`. A whole region fixes all of its edges."""

    walls: frozenset[Edge] = frozenset()
    open: frozenset[Edge] = frozenset()

    @classmethod
    def drawn(cls, board: Board, labels: Mapping[Cell, str], whole: bool) -> Givens:
        """The givens in which each label is a `whole` region, or else a connected part of one."""
        walls, inner = set(), set()
        for cell, label in labels.items():
            if cell not in board:
                raise InputError(f"{label} is drawn at {cell_name(cell)}, which is a hole of the board")
            for other in board.neighbours(cell):
                if labels.get(other) == label:
                    inner.add(edge_between(cell, other))
                elif whole or other in labels:
                    walls.add(edge_between(cell, other))
        first_cells = cls(open=frozenset(inner))._first_cells()
        firsts: dict[str, Cell] = {}
        for cell, label in sorted(labels.items()):
            if (first := firsts.setdefault(label, cell)) != first_cells.get(cell, cell):
                one, other_name = (cell_name(each, board.geometry) for each in (first, cell))
                raise InputError(f"{label} is not connected: {one} is cut off from {other_name}")
        return cls(frozenset(walls), frozenset(inner))

    def __bool__(self) -> bool:
        return bool(self.walls or self.open)

    def __or__(self, other: Givens) -> Givens:
        return Givens(self.walls | other.walls, self.open | other.open)

    def moved(self, board: Board, move: str) -> Givens:
        """The image of these givens under one of the board's symmetries."""
        if not self:
            return self
        cells = list({cell for edge in self.walls | self.open for cell in edge})
        image = dict(zip(cells, moved_cells(board, move, cells), strict=True))
        kinds = (self.walls, self.open)
        return Givens(*(frozenset(edge_between(image[a], image[b]) for a, b in edges) for edges in kinds))

    def _first_cells(self) -> dict[Cell, Cell]:
        """For each cell beside a given edge, the first of the cells that open edges join it to."""
        joined: dict[Cell, list[Cell]] = {cell: [] for edge in self.walls | self.open for cell in edge}
        for one, other in self.open:
            joined[one].append(other)
            joined[other].append(one)
        firsts: dict[Cell, Cell] = {}
        for first in sorted(joined):
            waiting = [first]
            while waiting:
                if (cell := waiting.pop()) not in firsts:
                    firsts[cell] = first
                    waiting += joined[cell]
        return firsts

    def parts(self) -> list[list[Cell]]:
        """The cells beside a given edge, in the groups that open edges join. Each group is sorted."""
        parts = defaultdict(list)
        for first, cell in sorted((first, cell) for cell, first in self._first_cells().items()):
            parts[first].append(cell)
        return list(parts.values())

    def regions(self, board: Board) -> list[list[Cell]]:
        """The parts that have walls on every side, and so are whole regions."""
        return [part for part in self.parts() if self._walled(board, set(part))]

    def _walled(self, board: Board, part: set[Cell]) -> bool:
        sides = ((cell, other) for cell in part for other in board.neighbours(cell) if other not in part)
        return all(edge_between(*side) in self.walls for side in sides)

    def contradiction(self, geometry: Geometry = SQUARE) -> str | None:
        """Why no tiling can obey these givens, if a wall stands between cells that are joined."""
        firsts = self._first_cells()
        for one, other in sorted(self.walls):
            if firsts[one] == firsts[other]:
                how = "open" if (one, other) in self.open else "inside a region"
                return f"the edge {edge_name((one, other), geometry)} is given both as a wall and as {how}"
        return None

    def completed(self, board: Board) -> Givens:
        """These givens with the edges that they directly imply, so that equal drawings give equal values.

        An edge within a part is open. Two parts with one wall between them have walls wherever they touch.
        """
        first = self._first_cells()
        apart = {frozenset(first[cell] for cell in edge) for edge in self.walls}
        touching = {
            (cell, other): frozenset((first[cell], first[other]))
            for cell in first
            for other in board.neighbours(cell)
            if other > cell and other in first
        }
        return Givens(
            frozenset(edge for edge, parts in touching.items() if parts in apart),
            frozenset(edge for edge, parts in touching.items() if len(parts) == 1),
        )

    def __str__(self) -> str:
        kinds = {"given wall": self.walls, "given open edge": self.open}
        return listed(counted(len(edges), kind) for kind, edges in kinds.items() if edges)


def checked_edges(board: Board, pairs: Iterable[tuple[Cell, Cell]]) -> frozenset[Edge]:
    """The edges between these pairs of cells, which must be neighbours on `board`."""
    edges = frozenset(edge_between(*pair) for pair in pairs)
    for edge in sorted(edges):
        for cell in edge:
            if cell not in board:
                where = "is a hole of" if cell in board.holes else "lies off"
                raise InputError(f"the edge {edge_name(edge)}: {cell_name(cell)} {where} the board {board}")
        if edge[1] not in board.neighbours(edge[0]):
            fault = "those cells do not share a side" if board.is_square else "those are not neighbours"
            raise InputError(f"the edge {edge_name(edge, board.geometry)}: {fault}")
    return edges
