"""Rows of labelled grids, for books and booklets. In a book every digit and line stays printable."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tilery.model.figure import Figure
from tilery.render.book.design import DARKENING, LARGE_PRINT, LEAST_LINE, MM, Design
from tilery.render.book.flow import Block
from tilery.render.figures.grid import extent, figure_marks, smallest_digit
from tilery.render.scene.colours import BLUE_INK, INK, SOFT_INK, mix
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import shortened, text_width
from tilery.render.scene.marks import Boxes, Curve, Lines, Link, Mark, Text, plain_marks

GAP, ROW_GAP = 7 * MM, 4 * MM
OVERLINE = 4 * MM  # the height of a line above the label
Choice = tuple[int, int]


class LabelledGrid(NamedTuple):
    figure: Figure
    label: str
    anchor: tuple[str, int] = "", 0
    # The words at the right of the label and where they lead, which are known only when all pages are.
    aside: Callable[[], tuple[str, str]] | None = None
    overline: str = ""


class Slots:
    """A page divided into equal slots, in whichever of several ways suits some grids best.

    Each of `choices` is a number of grids to a page and a number of columns. The best is the one with the
    most grids whose cells have the `wanted` size or, if none reaches that size, with the largest cells.
    """

    def __init__(
        self, grids: list[LabelledGrid], choices: list[Choice], wanted: float, depth: float, design: Design
    ) -> None:
        self.design = design
        self.band = design.label_height + OVERLINE * any(grid.overline for grid in grids)  # above each grid
        needs = {(*extent(grid.figure), least_cell(grid.figure, design)) for grid in grids}

        def room(count: int, columns: int) -> tuple[float, float]:
            height = (depth + ROW_GAP) / math.ceil(count / columns) - ROW_GAP - self.band
            return height, (design.room + GAP) / columns - GAP

        def merit(choice: Choice) -> tuple[bool, float, int, float]:
            height, width = room(*choice)
            cells = [(min(height / rows, width / cols), least) for rows, cols, least in needs]
            share = min(cell / max(least, wanted) for cell, least in cells)
            return all(cell > least for cell, least in cells), min(share, 1), choice[0], share

        self.per_page, self.columns = best = max(choices, key=merit)
        (self.height, self.width), self.fits = room(*best), merit(best)[0]

    def rows(self, grids: Sequence[LabelledGrid], largest: float) -> Iterator[Block]:
        """A block for each row of `grids`, as high as its grids, whose cells are at most `largest`."""

        def cell(figure: Figure) -> float:
            (rows, cols), limit = extent(figure), max(largest, least_cell(figure, self.design))
            return min(self.height / rows, self.width / cols, limit)

        def draw(row: Sequence[LabelledGrid], x: float, y: float) -> Iterator[Mark]:
            for column, grid in enumerate(row):
                middle, side = x + column * (self.width + GAP) + self.width / 2, cell(grid.figure)
                width, top = extent(grid.figure)[1] * side, y + self.band
                yield from self._label_marks(grid, middle, top, width)
                yield from printed_marks(grid.figure, Frame(middle - width / 2, top, side), self.design)

        for start in range(0, len(grids), self.columns):
            row = grids[start : start + self.columns]
            height = self.band + max(extent(grid.figure)[0] * cell(grid.figure) for grid in row)
            yield Block(height, partial(draw, row), ROW_GAP, [grid.anchor for grid in row])

    def _label_marks(self, grid: LabelledGrid, middle: float, top: float, width: float) -> Iterator[Mark]:
        design, style, size = self.design, self.design.style, self.design.sizes.body
        words, target = grid.aside() if grid.aside else ("", "")
        if design.links and grid.figure.link and not words:
            words, target = design.words("play_online"), grid.figure.link
        # The label of a narrow grid may be wider than the grid, but stays in the slot. An aside fits 7 ems.
        needed = text_width(grid.label, size, style) + (7 * bool(words) + 0.1) * size
        room = min(self.width, max(width, needed))
        x, y = middle - room / 2, top - design.label_height + size
        size = size if design.for_press else min(size, max(room / 15, 0.6 * size))
        small = size * design.sizes.small / design.sizes.body
        if grid.overline:
            yield Text(grid.overline, x, y - OVERLINE, small, SOFT_INK, "left")
        length = text_width(words, small, style)
        left = room - length - size / 2 if words else room
        yield Text(shortened(grid.label, size, max(left, 3 * size), style), x, y, size, INK, "left")
        if words and left >= min(3 * size, text_width(grid.label, size, style)):
            ink = INK if design.for_press else BLUE_INK if style.style == "colour" else SOFT_INK
            yield Text(words, x + room, y, small, ink, "right")
        if words and design.links:
            yield Link((x + room - length, y - small, x + room, y + small / 3), target)


def least_cell(figure: Figure, design: Design) -> float:
    """The size of cell at which the figure's smallest digit is just large enough."""
    return design.sizes.least / smallest_digit(figure) if design.for_press else 0


def printed_marks(figure: Figure, frame: Frame, design: Design) -> Iterator[Mark]:
    """The marks of a figure. For a press no line is too thin, and no grey too light.

    Nor is a digit grey, which prints as dots. Large print also gets darker lines between its cells.
    """
    for mark in plain_marks(figure_marks(figure, frame, design.style)):
        if design.for_press and isinstance(mark, Lines | Curve):
            least = design.sizes.least_wall if math.isclose(mark.width, frame.wall_width) else LEAST_LINE
            darken = design.sizes == LARGE_PRINT and isinstance(mark, Lines)
            colour = min(mark.colour, SOFT_INK, key=sum) if darken else mark.colour
            mark = mark._replace(width=max(mark.width, least), colour=colour)
        elif design.for_press and isinstance(mark, Text) and mark.colour == SOFT_INK:
            mark = mark._replace(colour=INK)
        elif design.for_press and isinstance(mark, Boxes) and design.style.style != "colour":
            mark = mark._replace(colour=mix(mark.colour, INK, DARKENING))
        yield mark
