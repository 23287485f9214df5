"""Boards as users give them: a size, a name, a drawing, a file, a mask or a graph."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tilery.formats.graphs import is_graph, parse_graph
from tilery.formats.text import read_text
from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.model.lattice import Lattice
from tilery.model.lattices import SQUARE
from tilery.model.named_boards import BOARD_NAMES, named_board
from tilery.model.numbers import whole_number
from tilery.system.files import PathLike, name_of


class GraphLike(Protocol):
    """A graph of NetworkX or of GerryChain."""

    def is_directed(self) -> bool: ...


BoardLike = (
    Board | GraphLike | int | PathLike | tuple[int, int] | NDArray[np.bool_] | Sequence[Sequence[bool]]
)
_RECTANGLE = re.compile(r"\s*(-?[0-9]{1,18})\s*[xX×*]\s*(-?[0-9]{1,18})\s*")
_NAMED = re.compile(rf"(?i)\s*({'|'.join(BOARD_NAMES)})\s*:((?:\s*-?[0-9]{{1,18}}\s*(?:[,x×*]|$))+)")


def parse_board(spec: BoardLike, cols: int | None = None, lattice: Lattice | None = None) -> Board:
    """The board given as rows and `cols`, a side, text, a pair, a file, a mask or a graph."""
    if cols is None and is_graph(spec):
        if lattice:
            raise InputError("a graph has its own edges, so it takes no `lattice`")
        graph = parse_graph(spec)
        return Board(1, len(graph.nodes), geometry=graph)
    board = _flat_board(spec, cols, lattice or SQUARE)
    return replace(board, geometry=lattice) if lattice else board


def parse_square_board(spec: BoardLike, cols: int | None = None) -> Board:
    """The board of a puzzle."""
    if (
        is_graph(spec)
        or isinstance(spec, str)
        and (named := _NAMED.fullmatch(spec))
        and named[1].lower() != "aztec"
    ):
        raise InputError("a puzzle needs a board of squares, and not a graph or another lattice")
    return parse_board(spec, cols)


def _flat_board(spec: Any, cols: int | None, lattice: Lattice) -> Board:
    if isinstance(spec, str) and re.fullmatch(r"\s*[0-9]{1,18}\s*", spec) and not Path(spec).is_file():
        spec = int(spec)
    if cols is not None or isinstance(spec, int | np.integer):
        return Board(whole_number(spec, "rows"), whole_number(spec if cols is None else cols, "columns"))
    if isinstance(spec, Board):
        return spec
    if isinstance(spec, str):
        if rectangle := _RECTANGLE.fullmatch(spec):
            return Board(int(rectangle[1]), int(rectangle[2]))
        if named := _NAMED.fullmatch(spec):
            name = named[1].lower()
            noun = "the order of an Aztec diamond" if name == "aztec" else f"a side of a {name}"
            lengths = [whole_number(int(length), noun) for length in re.findall("-?[0-9]+", named[2])]
            return named_board(name, lengths, lattice)
        if re.fullmatch(r"[#./\s]*#[#./\s]*", spec):
            return _drawn_board(spec, "the drawing", lattice)
        if spec != "-" and not (spec and len(spec) < 4000 and os.path.exists(spec)):  # noqa: PTH110
            names = "aztec:N" if lattice.has_squares else "hexagon:N, rhombus:RxC or triangle:N"
            raise InputError(
                f"the board {spec[:200]!r} is neither ROWSxCOLS, such as 9x9, nor {names}, nor a file"
            )
    if isinstance(spec, str | os.PathLike):
        return _drawn_board(read_text(spec), name_of(spec), lattice)
    if isinstance(spec, tuple | list) and len(spec) == 2 and not isinstance(spec[0], Iterable):
        return Board(whole_number(spec[0], "rows"), whole_number(spec[1], "columns"))
    return _masked_board(spec)


def _masked_board(spec: Any) -> Board:
    try:
        mask = np.asarray(spec)
    except ValueError:
        raise InputError("the rows of the board differ in length") from None
    if mask.ndim != 2 or mask.dtype.kind not in "biu" or not np.isin(mask, (0, 1)).all():
        raise InputError(
            "a board is rows and columns, 'ROWSxCOLS', a file, a graph, or a 2-D array of booleans"
        )
    return Board.from_mask(mask.astype(bool))


def _drawn_board(text: str, source: str, lattice: Lattice) -> Board:
    from tilery.formats.drawings import drawn_board  # Most boards are a size, and need no reader.
    from tilery.formats.staggered import unstaggered

    return drawn_board(unstaggered(text, lattice), source)
