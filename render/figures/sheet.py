"""Layout of one picture: a drawing or a sheet of figures, between a title and a caption."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain

from tilery.model.errors import InputError, TileryError
from tilery.model.figure import Figure
from tilery.model.lattices import SQUARE
from tilery.render.figures.edges import overhang
from tilery.render.figures.fills import KEY_HEIGHT, key_marks, with_region_types
from tilery.render.figures.grid import check_cuttable, extent, figure_marks
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import fitted_size, paragraph, wrap
from tilery.render.scene.marks import Mark, Scene
from tilery.render.style import DEFAULT_DPI, Style

MAX_CAPTION = 300  # characters; a figure's own caption or rank is cut short past this
Layout = Callable[[Style], Scene]
DrawMarks = Callable[[Frame], Iterator[Mark]]  # a generator, so that nothing is drawn until a writer reads it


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


def mounted(draw: DrawMarks, height: float, width: float, cell: float, style: Style) -> Scene:
    """A drawing of this size in pixels, with a margin around it, the title above and the caption below."""
    size = max(cell * 0.4, min(width, 3 * height) / 55)
    margin = math.ceil(max(cell * 0.2, min(width, height) / 80))
    room = max(width, 16 * size) if style.heading or style.caption else width
    title = paragraph(style.heading, size * 1.3, room, style)
    caption = paragraph(style.caption or "", size, room, style)
    top = margin + (round(title.height + size * 0.7) if title.lines else 0)
    frame = Frame(margin + round((room - width) / 2), top, cell)
    caption_top, wide = top + height + size * 0.6, math.ceil(room) + 2 * margin
    bottom = caption_top + caption.height if caption.lines else top + height
    marks = chain(title.marks(wide / 2, margin), draw(frame), caption.marks(wide / 2, caption_top))
    return Scene(wide, math.ceil(bottom) + margin, marks, frame)


def diagram_scene(draw: DrawMarks, rows: float, cols: float, style: Style, smallest: int = 28) -> Scene:
    """A mounted drawing whose size is given in cells."""
    cell = cell_size(rows, cols, style, smallest=smallest)
    return mounted(draw, rows * cell, cols * cell, cell, style)


def arrangement(count: int, height: float, width: float, style: Style) -> tuple[int, int]:
    """Rows and columns for `count` things: a little wider than high, with a full last row if possible."""
    ideal = min(count, max(1.0, math.sqrt(1.4 * count * height / width)))
    choices = range(max(1, math.floor(ideal * 0.75)), min(count, math.ceil(ideal * 1.3)) + 1)
    best = min(choices, key=lambda columns: (-count % columns > 0, abs(columns - ideal)))
    columns = min(count, style.columns or best)
    return math.ceil(count / columns), columns


def sheet_scene(figures: Sequence[Figure], style: Style) -> Scene:
    if style.solutions:
        figures = [solution_of(figure, number) for number, figure in enumerate(figures, style.first_number)]
    if style.style == "cut":
        check_cuttable(figures[0])
    style = with_region_types(figures, style)
    own_captions = style.caption is None or (style.caption != "" and len(figures) > 1)
    texts = [label_of(figure, n, style, own_captions) for n, figure in enumerate(figures, style.first_number)]
    rows, cols = map(max, zip(*map(extent, figures), strict=True))
    lines, columns = arrangement(len(figures), rows + 1, cols + 1, style)
    lettered = (
        any(texts) or {"sizes", "pieces"} & set(style.labels) or any(f.numbers is not None for f in figures)
    )
    cell = cell_size(lines * (rows + 1) - 1, columns * (cols + 1) - 1, style, smallest=28 if lettered else 12)

    gap = round(cell * max(0.7, min(rows, cols) / 10))
    size = cell * max(0.4 if len(figures) == 1 else 0.6, min(rows, cols) / 24)
    slot = math.ceil(max(cols * cell, 4 * size if any(texts) else 0))
    size = fitted_size(texts, size, slot, style)
    captions = [wrap(text, size, slot, style) for text in texts]
    below = math.ceil(max(caption.height for caption in captions) + size * 0.35) if any(texts) else 0
    step_x, step_y = slot + gap, math.ceil(rows * cell) + below + gap
    width, height = columns * step_x - gap, lines * step_y - gap
    key_size = min(max(cell * 0.35, width / 45), width / 12) if style.values else 0

    def in_slot(figure: Figure, x: float, y: float) -> Frame:
        down, across = extent(figure)
        return Frame(x + (slot - across * cell) // 2, y + (rows - down) * cell, cell)

    def draw(page: Frame) -> Iterator[Mark]:
        for index, (figure, caption) in enumerate(zip(figures, captions, strict=True)):
            x, y = page.x + index % columns * step_x, page.y + index // columns * step_y
            yield from figure_marks(figure, in_slot(figure, x, y), style)
            yield from caption.marks(x + slot / 2, y + rows * cell + size * 0.35)
        if key_size:
            key = Frame(page.x + width / 2, page.y + height + key_size, key_size)
            yield from key_marks(key, min(8, width / key_size / 2), style)

    scene = mounted(draw, height + (1 + KEY_HEIGHT) * key_size, width, cell, style)
    rim = overhang(figures[0].wrap if figures[0].geometry is SQUARE else None)
    return scene._replace(origin=in_slot(figures[0], *scene.origin[:2]).moved(*rim))


def solution_of(figure: Figure, number: int) -> Figure:
    """A puzzle's solution, labelled as the puzzle is. Any other figure is returned as it is."""
    if figure.solution is not None:
        return replace(figure.solution, caption=figure.caption, grade=figure.grade)
    if figure.puzzle and figure.answers is None:
        raise TileryError(f"puzzle {number} has no single known solution to draw")
    return figure


def label_of(figure: Figure, number: int, style: Style, own_caption: bool = True) -> str:
    """The line of text that goes with one figure."""
    parts = [str(number)] if "numbers" in style.labels else []
    if own_caption:
        parts.append(figure.caption if figure.path else _abridged(figure.caption))
    if "ranks" in style.labels:
        if figure.rank is None:
            raise InputError(
                f"figure {number} has no rank to label it with: only one from a table has a rank"
            )
        parts.append(_abridged(str(Decimal(figure.rank))))  # str() refuses an int of over 4,300 digits
    if "grades" in style.labels:
        parts.append(figure.grade)
    return " · ".join(part for part in parts if part)


def _abridged(text: str) -> str:
    return text if len(text) <= MAX_CAPTION else f"{text[: MAX_CAPTION - 21]}…{text[-20:]}"
