"""Givens as users write them: a grid of labels, or edges such as `r2c3-r2c4`; and the like on a graph."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from tilery.formats.cells import NO_LABEL, CellRows
from tilery.formats.staggered import unstaggered
from tilery.formats.text import at, read_text
from tilery.model.board import Cell, Geometry
from tilery.model.errors import InputError
from tilery.model.graph import Graph
from tilery.model.lattices import SQUARE
from tilery.system.files import PathLike, name_of

if TYPE_CHECKING:
    from tilery.formats.grids import TextGrid

LabelsLike = PathLike | ArrayLike | Mapping[Any, Any]
EdgesLike = str | tuple[Hashable, Hashable] | Iterable[str | tuple[Hashable, Hashable]]

UNDECIDED = NO_LABEL | {"#"}
_EDGE = re.compile(r"r(\d{1,7})c(\d{1,7})[-–:]r(\d{1,7})c(\d{1,7})")


@dataclass(frozen=True)
class PartialGrid:
    """A grid in which some cells have a label. `source` names it in messages."""

    source: str
    shape: tuple[int, int]
    labels: dict[Cell, str]


def parse_partial_grid(spec: Any, source: str, geometry: Geometry = SQUARE) -> PartialGrid:
    """The grid in a file, in text such as `AA./A..`, or in rows of labels, where negatives are undecided.

    A graph has one row, which may also be a flat list, or a mapping from some nodes to their labels.
    """
    if isinstance(spec, PartialGrid):
        return spec
    if isinstance(geometry, Graph) and isinstance(spec, Mapping):
        labels = {_node(node, geometry): str(label) for node, label in spec.items()}
        return PartialGrid(source, (1, len(geometry.nodes)), labels)
    if isinstance(spec, os.PathLike) or isinstance(spec, str) and _names_file(spec):
        rows = _written_rows(unstaggered(read_text(spec), geometry), source := name_of(spec))
    elif isinstance(geometry, Graph) and not isinstance(spec, str) and np.size(spec) == len(geometry.nodes):
        rows = _array_rows(np.reshape(np.asarray(spec, object), (1, -1)), source)
    elif isinstance(spec, str | list | tuple) and all(isinstance(row, str) for row in spec):
        rows = _written_rows(
            unstaggered(spec if isinstance(spec, str) else "\n".join(spec), geometry), source
        )
    else:
        rows = _array_rows(spec, source)
    labels = {
        (r, c): label for r, row in enumerate(rows) for c, label in enumerate(row) if label not in UNDECIDED
    }
    names = set(labels.values())
    small = [name for name in names if name != name.upper() and name.upper() in names]
    if small and len(names) < 26:  # With more labels, the capital letters may have run out.
        raise InputError(
            f"{source}: {min(small)} and {min(small).upper()} could be one label or two: use one case"
        )
    return PartialGrid(source, (len(rows), len(rows[0])), labels)


def _names_file(spec: str) -> bool:
    """Whether `spec` is a path, even a mistyped one. A drawing has several rows of one length."""
    rows = re.split(r"[/\n]", spec.strip("/\n"))
    is_drawing = "\n" in spec or len(set(map(len, rows))) == 1 and not re.search(r"\w\.[a-z]{3}$", spec)
    # Some drawings also name a folder: `../..` does anywhere, and `AA/..` does on Windows.
    is_file = os.path.exists(spec) and not os.path.isdir(spec)  # noqa: PTH110, PTH112
    return spec == "-" or is_file or not is_drawing


def drawn_grid(text: str) -> "TextGrid":
    """The one grid of a drawing in which some cells are left undecided."""
    from tilery.formats.grids import joined, split_grids, unpadded
    from tilery.formats.headers import under_headers

    grids = list(split_grids(text))
    # With no mark for an undecided cell, the empty fields around a drawing are those cells.
    if any(grid.marks & (UNDECIDED - {""}) for grid in grids):
        grids = unpadded(grids)
    if not (grids := list(under_headers(grids))):
        raise InputError("the drawing is empty")
    # A blank line is ignored. If it does separate two drawings, their rows will not fit the board.
    return joined(grids).checked()


def _written_rows(text: str, source: str) -> CellRows:
    with at(source):
        labels = (grid := drawn_grid(text)).marks
        # X is an ordinary label if W is one too.
        marks = labels & {"0", "?", "*"} or (set() if labels & {"w", "W"} else labels & {"x", "X"})
        if marks and not labels & NO_LABEL:
            raise InputError(
                f"{min(marks)!r} could mark the undecided cells or be the label of a region: "
                "write . in an undecided cell, or give that region another label"
            )
        return grid.rows


def _array_rows(spec: Any, source: str) -> CellRows:
    grid = np.asarray(spec, dtype=object)
    are_labels = all(isinstance(label, str | int | np.integer) for label in grid.flat)
    if grid.ndim != 2 or not grid.size or not are_labels:
        raise InputError(f"{source} must be a file, a drawing, or rows of equal length that hold labels")
    return [
        [label.strip() if isinstance(label, str) else "." if label < 0 else str(label) for label in row]
        for row in grid
    ]


def parse_edges(spec: EdgesLike, geometry: Geometry = SQUARE) -> list[tuple[Cell, Cell]]:
    """The edges in text, which counts from 1, in a pair of (row, column) from 0, or in a list of those."""
    if isinstance(geometry, Graph):
        return _graph_edges(spec, geometry)
    if isinstance(spec, str):
        return [_written_edge(word) for word in re.split(r"[,;\s]+", re.sub(r"\s*-\s*", "-", spec)) if word]
    items: list[Any] = list(spec) if isinstance(spec, Iterable) else [spec]
    if edge := _cell_pair(items):
        return [edge]
    edges = []
    for item in items:
        if isinstance(item, str):
            edges += parse_edges(item)
        elif edge := _cell_pair(item):
            edges.append(edge)
        else:
            raise InputError(f"cannot read the edge {item!r}: give two cells, as in ((1, 2), (1, 3))")
    return edges


def _written_edge(word: str) -> tuple[Cell, Cell]:
    if not (match := _EDGE.fullmatch(word.lower())):
        raise InputError(f"cannot read the edge {word[:40]!r}: write two cells, as in r2c3-r2c4")
    a, b, c, d = (int(number) - 1 for number in match.groups())
    return (a, b), (c, d)


def _cell_pair(item: Any) -> tuple[Cell, Cell] | None:
    try:
        (a, b), (c, d) = item
        return (a.__index__(), b.__index__()), (c.__index__(), d.__index__())
    except (AttributeError, TypeError, ValueError):
        return None


def _graph_edges(spec: Any, graph: Graph) -> list[tuple[Cell, Cell]]:
    """The edges in text such as `3-7,7-8`, in a pair of nodes, or in a list of those."""
    if isinstance(spec, str):
        names = {str(node): (0, index) for index, node in enumerate(graph.nodes)}
        # The name of a node may itself hold commas or hyphens.
        words = [spec] if _splits(spec, names) else list(filter(None, re.split(r"[,;]", spec)))
        return [_edge_of_nodes(word, names) for word in words]
    items = list(spec) if isinstance(spec, Iterable) else [spec]
    if len(items) == 2 and all(isinstance(item, Hashable) and item in graph.indices for item in items):
        return [(_node(items[0], graph), _node(items[1], graph))]
    for item in (item for item in items if not isinstance(item, Iterable)):
        _node(item, graph)
        raise InputError(f"cannot read the edge {spec!r:.60}: give two nodes")
    return [edge for item in items for edge in _graph_edges(item, graph)]


def _edge_of_nodes(word: str, names: dict[str, Cell]) -> tuple[Cell, Cell]:
    splits = _splits(word, names)
    if len(splits) != 1:
        fault = "could be several" if splits else "is not two nodes with a hyphen between them"
        raise InputError(f"the edge {word[:60]!r} {fault}")
    return splits[0]


def _splits(text: str, names: dict[str, Cell]) -> list[tuple[Cell, Cell]]:
    halves = (
        (text[: dash.start()].strip(), text[dash.end() :].strip()) for dash in re.finditer("[-–]", text)
    )
    return [(names[one], names[other]) for one, other in halves if one in names and other in names]


def _node(node: Hashable, graph: Graph) -> Cell:
    if node not in graph.indices:
        raise InputError(f"{node!r:.60} is not one of the nodes")
    return 0, graph.indices[node]
