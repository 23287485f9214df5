"""A graph in the place of a lattice. Its board is one row, with a cell for each node in their order."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tilery.model.lattice import Cell


@dataclass(frozen=True, repr=False)
class Graph:
    nodes: tuple[Hashable, ...]
    edges: tuple[tuple[int, int], ...]  # sorted, each as the indices of two nodes with the smaller first
    attributes: tuple[Mapping[str, Any], ...] = field(compare=False)  # the numbers and text of each node
    positions: tuple[tuple[float, float], ...] | None = field(compare=False)  # x to the right and y down

    name: ClassVar[str] = "graph"

    @cached_property
    def adjacent(self) -> list[list[int]]:
        """The neighbours of each node."""
        adjacent: list[list[int]] = [[] for _ in self.nodes]
        for one, other in self.edges:
            adjacent[one].append(other)
            adjacent[other].append(one)
        return adjacent

    @cached_property
    def indices(self) -> dict[Hashable, int]:
        return {node: index for index, node in enumerate(self.nodes)}

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [(0, other) for other in self.adjacent[cell[1]]]

    def pairs(self, rows: int, cols: int, wrap: str | None = None) -> NDArray[np.int32]:
        return np.array(self.edges, np.int32).reshape(-1, 2)

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self.nodes, self.edges, self.attributes, self.positions)
