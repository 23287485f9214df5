"""The chance of a wall at each edge of a family, as a picture or as numbers."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, cell_name, edge_name
from tilery.model.givens import Givens
from tilery.model.numbers import decimal
from tilery.render.style import Style
from tilery.saving.output import Output
from tilery.saving.picture import Diagram
from tilery.saving.subjects import ANY_PICTURE, DIAGRAM_TOLERATES, PICTURE_FORMATS, Subject

if TYPE_CHECKING:
    from tilery.render.figures.heat import WallCounts
    from tilery.render.scene.marks import Scene


class HeatMap(Diagram):
    """A diagram that can also be saved as numbers, in the formats of `tilery heatmap`."""

    formats = ("text", "json", "csv", *PICTURE_FORMATS)

    def __init__(self, count: Callable[[], "WallCounts"], board: Board, givens: Givens) -> None:
        def draw(found: "WallCounts | None", style: Style) -> "Scene":
            from tilery.render.figures.heat import heat_scene

            return heat_scene(found, board, givens, style)

        self._counts = counts = cache(count)
        self._board = board
        subject = Subject("a heat map", ANY_PICTURE, DIAGRAM_TOLERATES)
        super().__init__(lambda: partial(draw, counts()), subject, partial(draw, None))

    def _check(self, output: Output) -> None:
        if output.is_picture:
            super()._check(output)
        else:
            output.check_options(Subject(f"the {output.format} format"))

    def _write(self, output: Output) -> None:
        if output.is_picture:
            super()._write(output)
        else:
            output.write_lines(self._lines(output.format))

    def _lines(self, format: str) -> Iterator[str]:
        counts, total = self._counts()
        lines = _lines_by_side if self._board.is_square else _lines_by_edge
        yield from lines(self._board, counts, total, format)


def named_edges(board: Board) -> list[tuple[Any, Any]]:
    """Each of a board's edges, as its two nodes or cells."""
    if graph := board.graph:
        return [(graph.nodes[one], graph.nodes[other]) for one, other in graph.edges]
    return board.edge_list()


def walls_by_side(board: Board, counts: NDArray[Any], total: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The `counts` to the right of each square, and below it. Beside a hole, all tilings have a wall."""
    places, sides = board.mask.size, []
    keys = board.edges.astype(np.int64) @ (places, 1)
    for (one, other), ends in zip(
        board.pairs(board.mask), board.pairs(board.numbers.astype(np.int64)), strict=True
    ):
        walls, edges = (one ^ other).astype(object) * total, np.minimum(*ends) * places + np.maximum(*ends)
        walls[one & other] = counts[np.searchsorted(keys, edges[one & other])]
        sides.append(walls)
    return sides[0], sides[1]


def _lines_by_side(board: Board, counts: NDArray[Any], total: int, format: str) -> Iterator[str]:
    right, below = walls_by_side(board, counts, total)
    sides = {"right": right.tolist(), "below": below.tolist()}
    if format == "json":
        texts = {side: [list(map(decimal, row)) for row in rows] for side, rows in sides.items()}
        wrap = {"wrap": board.wrap} if board.wrap else {}
        yield json.dumps({"count": decimal(total), **wrap, **texts})
    elif format == "csv":
        yield "row,col,side,tilings,chance"
        for side, rows in sides.items():
            for row, line in enumerate(rows):
                yield from (f"{row},{col},{side},{decimal(n)},{n / total}" for col, n in enumerate(line))
    else:
        for walls, place, line in ((right, "to the right of", "column"), (below, "below", "row")):
            if walls.size:
                wraps = walls.shape == board.mask.shape
                note = f" (the last {line} meets the first)" if wraps else ""
                yield f"Chance of a wall {place} each cell{note}"
                yield from (" ".join(f"{n / total:.4f}" for n in row) for row in walls.tolist())


def _lines_by_edge(board: Board, counts: NDArray[Any], total: int, format: str) -> Iterator[str]:
    edges = board.edge_list()
    if format == "json":
        # A node that JSON cannot hold is written as text.
        listed = [
            {"between": edge, "tilings": decimal(n)}
            for edge, n in zip(named_edges(board), counts, strict=True)
        ]
        wrap = {"wrap": board.wrap} if board.wrap else {}
        fields = {"count": decimal(total), "lattice": board.geometry.name, **wrap, "edges": listed}
        yield json.dumps(fields, default=str)
    elif format == "csv":
        yield "one,other,tilings,chance"
        for edge, n in zip(edges, counts, strict=True):
            one, other = (_csv_field(cell_name(cell, board.geometry)) for cell in edge)
            yield f"{one},{other},{decimal(n)},{n / total}"
    else:
        yield "Chance of a wall at each edge"
        names = [re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", edge_name(edge, board.geometry)) for edge in edges]
        yield from (f"{name} {n / total:.4f}" for name, n in zip(names, counts, strict=True))


def _csv_field(text: str) -> str:
    """A node's name, which a spreadsheet must not take for a formula."""
    is_formula = re.match(r"\s*[-+=@]", text) and not re.fullmatch("-?[0-9]+", text)
    csv.writer(field := io.StringIO()).writerow([f"'{text}" if is_formula else text])
    return field.getvalue().removesuffix("\r\n")
