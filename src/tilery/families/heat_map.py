"""The chance of a wall at each edge of a family, as a picture or as numbers."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from tilery.model.board import Board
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
        right, below, total = self._counts()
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
                    wraps = walls.shape == self._board.mask.shape
                    note = f" (the last {line} meets the first)" if wraps else ""
                    yield f"Chance of a wall {place} each cell{note}"
                    yield from (" ".join(f"{n / total:.4f}" for n in row) for row in walls.tolist())
