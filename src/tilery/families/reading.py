"""Tilings from files, from text and from what else a caller gives."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np

from tilery.families.options import LatticeName, Wrap
from tilery.families.tiling import Tiling, asked_for, batch_of, tilings_of
from tilery.formats.boards import GraphLike
from tilery.formats.text import at
from tilery.model.batch import Batch
from tilery.model.board import Board
from tilery.model.graph import Graph
from tilery.model.options import Option, ValueType
from tilery.system.callers import public_call
from tilery.system.files import PathLike, name_of, read_bytes

if TYPE_CHECKING:
    from tilery.formats.tiling_readers import Asked

GraphOption = Annotated[
    GraphLike | PathLike | None,
    Option("Rule", ValueType("FILE"), "The graph that these are tilings of, as a .json file."),
]


@public_call
def parse_tilings(
    data: str | bytes, *, wrap: Wrap = None, lattice: LatticeName = None, graph: GraphOption = None
) -> list[Tiling]:
    """The tilings in the contents of a file: grids, lines, JSON, box drawings or a NumPy array.

    `wrap`, `lattice` and `graph` say what their board is, whatever the file says.
    """
    from tilery.formats import tiling_readers as readers

    batches = readers.parse_tilings(data, asked_for(wrap, lattice, graph))
    return [tiling for batch in batches for tiling in tilings_of(batch)]


@public_call
def read_tilings(
    path: PathLike, *, wrap: Wrap = None, lattice: LatticeName = None, graph: GraphOption = None
) -> list[Tiling]:
    """The tilings in a file, as `parse_tilings` reads them. The path `-` is standard input."""
    batches = read_batches(path, asked_for(wrap, lattice, graph))
    return [tiling for batch in batches for tiling in tilings_of(batch)]


def read_batches(path: PathLike, asked: "Asked") -> list[Batch]:
    from tilery.formats import tiling_readers as readers

    data = read_bytes(path)
    with at(name_of(path)):
        return readers.parse_tilings(data, asked)


def batches_of(tilings: Iterable[Any], board: Board) -> list[Batch]:
    """Tilings as a caller gives them. Those that are not yet a `Tiling` are read as lying on `board`."""
    from tilery.formats import tiling_readers as readers

    asked = readers.Asked(board.wrap, None if board.is_square else board.geometry)
    if (
        isinstance(tilings, np.ndarray)
        and tilings.ndim == 1 + len(board.shape)
        and tilings.dtype.kind in "iu"
    ):
        return readers.checked_batches(tilings[:, None] if board.graph else tilings, asked)

    def batch(tiling: Any) -> Batch:
        if not isinstance(tiling, Tiling):
            return batch_of(tiling, asked)
        # Another graph may have the same nodes in another order.
        own = tiling._traits.geometry
        moved = board.graph and isinstance(own, Graph) and own.nodes != board.graph.nodes
        return batch_of(tiling.assignment, asked) if moved else tiling._batch()

    return list(map(batch, tilings))
