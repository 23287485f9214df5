"""The chance of a wall at each edge of a family, as a picture or as numbers."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from tilery.model.board import Board
from tilery.model.givens import Givens
from tilery.model.numbers import decimal
from tilery.render.style import Style
from tilery.saving.output import Output
from tilery.saving.picture import Diagram
from tilery.saving.subjects import ANY_PICTURE, DIAGRAM_TOLERATES, PICTURE_FORMATS, Subject, data_subject

if TYPE_CHECKING:
    from tilery.render.scene.marks import Scene

# How many tilings have a wall to the right of each cell, how many have one below it, and how many there are.
WallCounts = tuple[NDArray[Any], NDArray[Any], int]


class HeatMap(Diagram):
    """A diagram that can also be saved as numbers, in the formats of `tilery heatmap`."""

    formats: Sequence[str] = ("text", "json", "csv", *PICTURE_FORMATS)

    def __init__(self, start: Callable[[], WallCounts], board: Board, givens: Givens) -> None:
        self._board, self._givens = board, givens
        super().__init__(start, Subject("a heat map", ANY_PICTURE, DIAGRAM_TOLERATES), self._draw_blank)

    def _draw(self, style: Style) -> "Scene":
        from tilery.render.figures.heat import heat_scene

        return heat_scene(self._started, self._board, self._givens, style)

    def _draw_blank(self, style: Style) -> "Scene":
        from tilery.render.figures.heat import heat_scene

        return heat_scene(None, self._board, Givens(), style)

    def _check(self, output: Output) -> None:
        if output.is_picture:
            super()._check(output)
        else:
            output._check_options(data_subject(output.format))

    def _write(self, output: Output) -> None:
        if output.is_picture:
            super()._write(output)
        else:
            output.write_lines(self._lines(output.format))

    def _lines(self, format: str) -> Iterator[str]:
        right, below, total = self._started
        sides = {"right": right.tolist(), "below": below.tolist()}
        if format == "json":
            counts = {side: [list(map(decimal, row)) for row in rows] for side, rows in sides.items()}
            wrap = {"wrap": self._board.wrap} if self._board.wrap else {}
            yield json.dumps({"count": decimal(total), **wrap, **counts})
        elif format == "csv":
            yield "row,col,side,tilings,chance"
            for side, rows in sides.items():
                for row, line in enumerate(rows):
                    yield from (f"{row},{col},{side},{decimal(n)},{n / total}" for col, n in enumerate(line))
        else:
            for walls, place, line in ((right, "to the right of", "column"), (below, "below", "row")):
                if walls.size:
                    wraps = walls.shape == (self._board.rows, self._board.cols)
                    yield (
                        f"Chance of a wall {place} each cell" + f" (the last {line} meets the first)" * wraps
                    )
                    yield from (" ".join(f"{n / total:.4f}" for n in row) for row in walls.tolist())
