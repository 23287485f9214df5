"""Layout of one picture: a figure or a sheet of them, between a title and a caption."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tilery.model.errors import InputError, TileryError
from tilery.model.figure import Figure
from tilery.render.figures.fills import KEY_HEIGHT, key_marks, with_kinds
from tilery.render.figures.grid import extent, figure_marks
from tilery.render.figures.rim import overhang
from tilery.render.scene.colours import INK
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import fitted_size, paragraph, wrap
from tilery.render.scene.marks import Mark, Scene
from tilery.render.style import DEFAULT_DPI, Style

MAX_CAPTION = 300  # characters; a figure's own caption or rank is cut short past this


def cell_size(rows: float, cols: float, style: Style, *, largest: int = 108, smallest: int = 12) -> float:
    """The side of a cell, in a picture that is `rows` cells high and `cols` wide.

    At 300 dpi a 9x9 board gets 1,000 pixels, or 9 mm cells. Larger pictures grow to 3,000 pixels before
    their cells shrink below 6 mm, and then keep `smallest` for as long as memory reasonably allows.
    """
    if style.cell_pixels:
        return style.cell_pixels
    side = max(rows, cols)
    cell = max(min(largest, max(1000 / side, 72), 3000 / side), smallest)
    cell = min(cell, math.sqrt(60e6 / (rows * cols)))
    return max(2, round(cell * style.dpi / DEFAULT_DPI))


class Mount:
    """The margin, title and caption around a drawing of a given size, whose corner is then at (x, y)."""

    def __init__(self, width: float, height: float, cell: float, style: Style) -> None:
        size = max(cell * 0.4, min(width, 3 * height) / 55)
        margin = math.ceil(max(cell * 0.2, min(width, height) / 80))
        room = max(width, 16 * size) if style.heading or style.caption else width
        self._title = paragraph(style.heading, size * 1.3, room, style)
        self._caption = paragraph(style.caption or "", size, room, style)
        self._margin, self._cell = margin, cell
        self.width = math.ceil(room) + 2 * margin
        self.x = margin + round((room - width) / 2)
        self.y = margin + (round(self._title.height + size * 0.7) if self._title.lines else 0)
        self._caption_top = self.y + height + size * 0.6
        bottom = self._caption_top + self._caption.height if self._caption.lines else self.y + height
        self.height = math.ceil(bottom) + margin

    def scene(self, drawing: Iterator[Mark]) -> Scene:
        def marks() -> Iterator[Mark]:
            yield from self._title.marks(self.width / 2, self._margin, INK)
            yield from drawing
            yield from self._caption.marks(self.width / 2, self._caption_top, INK)

        return Scene(self.width, self.height, marks(), (self.x, self.y, self._cell))


class Places(NamedTuple):
    """Equal slots in rows and columns."""

    columns: int
    rows: int

    @classmethod
    def near_square(cls, count: int, height: float, width: float, style: Style) -> Places:
        """Slots for `count` things of this size: a little wider than high, with a full last row if it can."""
        ideal = min(count, max(1.0, math.sqrt(1.4 * count * height / width)))
        choices = range(max(1, math.floor(ideal * 0.75)), min(count, math.ceil(ideal * 1.3)) + 1)
        best = min(choices, key=lambda columns: (-count % columns > 0, abs(columns - ideal)))
        columns = min(count, style.columns or best)
        return cls(columns, math.ceil(count / columns))


def sheet_scene(figures: Sequence[Figure], style: Style) -> Scene:
    if style.solutions:
        figures = [solution_of(figure, number) for number, figure in enumerate(figures, style.first_number)]
    style = with_kinds(figures, style)
    own_captions = style.caption is None or (style.caption != "" and len(figures) > 1)
    texts = [
        label_of(figure, number, style, own_captions)
        for number, figure in enumerate(figures, style.first_number)
    ]
    rows, cols = largest_shape(figures)
    places = Places.near_square(len(figures), rows + 1, cols + 1, style)
    lettered = any(texts) or "sizes" in style.labels or any(f.numbers is not None for f in figures)
    high, wide = places.rows * (rows + 1) - 1, places.columns * (cols + 1) - 1
    cell = cell_size(high, wide, style, smallest=28 if lettered else 12)

    gap = round(cell * max(0.7, min(rows, cols) / 10))
    size = cell * max(0.4 if len(figures) == 1 else 0.6, min(rows, cols) / 24)
    slot = math.ceil(max(cols * cell, 4 * size if any(texts) else 0))
    size = fitted_size(texts, size, slot, style)
    captions = [wrap(text, size, slot, style) for text in texts]
    below = math.ceil(max(caption.height for caption in captions) + size * 0.35) if any(texts) else 0
    step_x, step_y = slot + gap, math.ceil(rows * cell) + below + gap
    width, height = places.columns * step_x - gap, places.rows * step_y - gap
    key_size = min(max(cell * 0.35, width / 45), width / 12) if style.values else 0
    mount = Mount(width, height + (1 + KEY_HEIGHT) * key_size, cell, style)

    def frame_of(index: int) -> Frame:
        row, col = divmod(index, places.columns)
        down, across = extent(figures[index])
        x, y = mount.x + col * step_x, mount.y + row * step_y
        return Frame(x + (slot - across * cell) // 2, y + (rows - down) * cell, cell)

    def marks() -> Iterator[Mark]:
        for index, (figure, caption) in enumerate(zip(figures, captions, strict=True)):
            row, col = divmod(index, places.columns)
            x, y = mount.x + col * step_x, mount.y + row * step_y
            yield from figure_marks(figure, frame_of(index), style)
            yield from caption.marks(x + slot / 2, y + rows * cell + size * 0.35, INK)
        if key_size:
            length = min(width, 16 * key_size)
            left, top = mount.x + (width - length) / 2, mount.y + height + key_size
            yield from key_marks(left, top, length, key_size, style)

    return mount.scene(marks())._replace(origin=(*frame_of(0).at(*overhang(figures[0].wrap)), cell))


def largest_shape(figures: Sequence[Figure]) -> tuple[float, float]:
    heights, widths = zip(*map(extent, figures), strict=True)
    return max(heights), max(widths)


def solution_of(figure: Figure, number: int) -> Figure:
    """A puzzle's solution, labelled as the puzzle is; anything else stands for itself."""
    if figure.solution is not None:
        return replace(figure.solution, caption=figure.caption, grade=figure.grade)
    if figure.puzzle and figure.answers is None:
        raise TileryError(f"puzzle {number} has no single known solution to draw")
    return figure


def label_of(figure: Figure, number: int, style: Style, own_caption: bool = True) -> str:
    """The line that goes with one figure."""
    parts = [str(number)] if "numbers" in style.labels else []
    if own_caption:
        parts.append(figure.caption if figure.path else _abridged(figure.caption))
    if "ranks" in style.labels:
        if figure.rank is None:
            raise InputError(f"figure {number} has no known rank to label it with")
        parts.append(_abridged(str(Decimal(figure.rank))))  # str() refuses an int of over 4,300 digits
    if "grades" in style.labels:
        parts.append(figure.grade)
    return " · ".join(part for part in parts if part)


def _abridged(text: str) -> str:
    return text if len(text) <= MAX_CAPTION else f"{text[: MAX_CAPTION - 21]}…{text[-20:]}"
