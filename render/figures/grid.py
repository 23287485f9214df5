"""The marks of one figure: fills, cell lines, walls and numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Labels
from tilery.model.figure import Figure, Numbers, number_text, walls
from tilery.model.forms import regions_of
from tilery.model.labels import components
from tilery.model.pieces import is_drawing
from tilery.render.figures.edges import given_wall_marks, inlay_marks, overhang, stub_marks
from tilery.render.figures.fills import figure_fills
from tilery.render.figures.hint import hint_marks
from tilery.render.figures.outlines import outlines
from tilery.render.scene.colours import BLUE_INK, INK, SOFT_INK, WHITE, grey_of, mix
from tilery.render.scene.frame import SMALLEST_RULED_CELL, Frame, runs
from tilery.render.scene.lettering import clean
from tilery.render.scene.marks import Boxes, Colour, Curve, Lines, Mark, Regions, Span, Text
from tilery.render.style import Style

HAIRLINE = 0.001  # inches; the drivers of laser cutters cut along a line this thin, and engrave a wider one
DARK_FILL = 110  # on a fill darker than this grey, numbers are white


def extent(figure: Figure) -> tuple[float, float]:
    """The height and width that a figure takes up, in cells."""
    (rows, cols), (down, across) = figure.shape, overhang(figure.wrap)
    return rows + 2 * down, cols + 2 * across


def figure_marks(figure: Figure, corner: Frame, style: Style) -> Iterator[Mark]:
    """The marks of a figure, whose whole `extent` has its top left at `corner`."""
    frame = corner.moved(*overhang(figure.wrap))
    if style.style == "cut":
        yield _cut_marks(figure.labels, frame, HAIRLINE * style.dpi)
        yield from _texts(figure, frame, style)
        return
    labels, (shades, fills) = figure.labels, figure_fills(figure, style)
    # A user's or a hint's fills may change inside a region, and the cell lines are still drawn there.
    painted = bool(style.fills or style.values or figure.path)
    if figure.regions is None:
        yield from _boxes(shades, fills, frame)
    else:
        yield from _region_marks(labels, shades, fills, frame, None if style.transparent else WHITE)
    if not (style.no_grid or painted):
        yield from _cell_lines(shades, fills, frame, figure.dashed)
    if painted and not style.no_grid:
        yield from fill_marks(np.minimum(labels, 0), [None], frame, figure.dashed)
    if figure.wrap:
        yield from stub_marks(labels, figure.wrap, shades, fills, frame)
    if figure.regions is None or style.style != "colour" or painted:
        yield from hatch_marks(labels, frame, figure.wrap)
    if figure.givens:
        board = Board.from_mask(labels >= 0, figure.wrap)
        yield from inlay_marks(figure.givens, board, shades, fills, frame)
        yield from given_wall_marks(figure.givens, board, frame)
    if figure.diagonals:  # pale enough for a digit to be read over them
        for start, stop in ((0, len(labels)), (len(labels), 0)):
            ends = [frame.at(0, start), frame.at(len(labels), stop)]
            yield Curve(ends, 2 * frame.line_width, mix(WHITE, INK, 0.35))
    yield frame.walls(*walls(labels, figure.wrap))
    if figure.path:
        yield from hint_marks(figure.path, frame, style)
    dark = {shade for shade, fill in enumerate(fills) if fill and grey_of(fill)[0] < DARK_FILL}
    for text in _texts(figure, frame, style):
        cell = int((text.y - frame.y) / frame.cell), int((text.x - frame.x) / frame.cell)
        yield text._replace(colour=WHITE) if dark and shades[cell] in dark else text


def _region_marks(
    labels: Labels, shades: Labels, fills: Sequence[Colour | None], frame: Frame, blank: Colour | None
) -> Iterator[Mark]:
    """The fills of the regions. A region with none is `blank`, so that a click inside still selects it."""
    shade_of = np.full(int(labels.max()) + 2, -1)
    shade_of[labels] = shades
    whole = np.array_equal(shade_of[labels], shades)  # whether each region has one fill
    shapes = (
        (rings, whole and fills[shade_of[number]] or blank) for number, rings in outlines(labels, frame)
    )
    yield Regions(shapes, 0, _boxes(shades, fills, frame) if whole else ())
    if not whole:
        yield from _boxes(shades, fills, frame)


def _cut_marks(labels: Labels, frame: Frame, width: float) -> Regions:
    shapes = ((rings, None) for _, rings in outlines(labels, frame))
    curves = (
        Curve([*ring, ring[0]], width, (0, 0, 0)) for _, rings in outlines(labels, frame) for ring in rings
    )
    return Regions(shapes, width, curves)


def fill_marks(
    shades: Labels, fills: Sequence[Colour | None], frame: Frame, dashed: bool = False
) -> Iterator[Mark]:
    """Fill each cell with `fills[shade]`, and rule light lines between cells of one shade; -1 is a hole."""
    yield from _boxes(shades, fills, frame)
    yield from _cell_lines(shades, fills, frame, dashed)


def _boxes(shades: Labels, fills: Sequence[Colour | None], frame: Frame) -> Iterator[Boxes]:
    boxes: dict[int, list[Span]] = defaultdict(list)
    for row, start, stop, shade in runs(shades):
        boxes[shade].append(frame.span(row, start, row + 1, stop))
    yield from (Boxes(spans, fill) for shade, spans in boxes.items() if (fill := fills[shade]))


def _cell_lines(
    shades: Labels, fills: Sequence[Colour | None], frame: Frame, dashed: bool
) -> Iterator[Lines]:
    if frame.cell < SMALLEST_RULED_CELL:
        return
    lines: dict[int, list[Span]] = defaultdict(list)
    for row, start, stop, shade in runs(np.where(shades[1:] == shades[:-1], shades[1:], -1)):
        lines[shade].append(frame.span(row + 1, start, row + 1, stop))
    for col, start, stop, shade in runs(np.where(shades[:, 1:] == shades[:, :-1], shades[:, 1:], -1).T):
        lines[shade].append(frame.span(start, col + 1, stop, col + 1))
    for shade, spans in lines.items():
        fill = fills[shade]
        if dashed:
            spans = [dash for span in spans for dash in _dashes(span, frame)]
        yield Lines(spans, frame.line_width, mix(fill, INK, 0.25) if fill else mix(WHITE, INK, 0.4))


def _dashes(line: Span, frame: Frame) -> Iterator[Span]:
    """A line along whole cells as dashes. One is centred on each corner, so that crossings show."""
    x, y, far_x, far_y = line
    periods = round((far_x - x + far_y - y) / frame.cell) * (4 if frame.cell >= 32 else 2)
    across, down = (far_x - x) / periods, (far_y - y) / periods
    for middle in range(periods + 1):
        start, stop = max(middle - 0.24, 0), min(middle + 0.24, periods)
        yield x + start * across, y + start * down, x + stop * across, y + stop * down


def enclosed_holes(labels: Labels, wrap: str | None = None) -> NDArray[np.bool_]:
    """The holes that the board surrounds."""
    # A ring of holes stands for the outside, which is only above and below a cylinder. A torus has none.
    ring = (1, 1), (0, 0) if wrap else (1, 1)
    areas = components(np.pad(labels < 0, ring, constant_values=True).astype(np.int32), wrap)
    inner = areas[1:-1] if wrap else areas[1:-1, 1:-1]
    return (labels < 0) & ((wrap == "torus") | ~np.isin(inner, areas[[0, -1], 0]))


def hatch_marks(labels: Labels, frame: Frame, wrap: str | None = None) -> Iterator[Curve]:
    """Hatch the holes that the board surrounds, which among pale cells would look like regions."""
    if labels.min() >= 0:
        return
    for row, col in np.argwhere(enclosed_holes(labels, wrap)).tolist():
        for step in range(1, 8):
            near, far = max(step / 4 - 1, 0), min(step / 4, 1)
            ends = [frame.at(row + near, col + far), frame.at(row + far, col + near)]
            yield Curve(ends, frame.line_width, SOFT_INK)


def cell_text(text: str, row: float, col: float, frame: Frame, colour: Colour, size: float) -> Text:
    """Text in the middle of a cell; `size` is its share of the cell, less where it would not fit."""
    return frame.text(text, row + 0.5, col + 0.5, _fitting(text, size), colour)


def _fitting(text: str, size: float) -> float:
    return min(size, 0.5 if len(text) > 1 else 1, 1.2 / len(text))


def _number_size(largest: int, is_clue: bool) -> float:
    return (0.6 if largest < 10 else 0.5) * (1 if is_clue else 0.84)


def smallest_digit(figure: Figure) -> float:
    """The least size of type, as a share of a cell, that the figure's numbers can have."""
    largest = 1 if figure.numbers is None else max(1, int(figure.numbers.max()))
    return _fitting(str(largest), _number_size(largest, figure.answers is None))


def _number_marks(figure: Figure, numbers: Numbers, frame: Frame, style: Style) -> Iterator[Text]:
    answer_ink, largest = BLUE_INK if style.style == "colour" else SOFT_INK, int(numbers.max())
    for row, col in np.argwhere((numbers != 0) & (figure.labels >= 0)).tolist():
        is_clue = figure.clues is not None and figure.clues[row, col] == numbers[row, col]
        ink, size = INK if is_clue else answer_ink, _number_size(largest, is_clue)
        yield cell_text(number_text(int(numbers[row, col])), row, col, frame, ink, size)


def _texts(figure: Figure, frame: Frame, style: Style) -> Iterator[Text]:
    """The numbers in the cells, and each region's label: in its most central cell, or else in its corner."""
    if (numbers := figure.numbers) is not None:
        yield from _number_marks(figure, numbers, frame, style)
    if figure.regions is None or not {"sizes", "pieces"} & set(style.labels):
        return
    for cells, name in zip(regions_of(figure.labels), figure.names or repeat(""), strict=False):
        name = "" if is_drawing(name) else clean(name)  # A drawing is the region itself.
        text = f"{name} {len(cells) if 'sizes' in style.labels else ''}".strip()
        if text and numbers is not None:
            x, y = frame.at(cells[0][0] + 0.27, cells[0][1] + 0.08)
            yield Text(text, x, y, frame.cell * 0.22, INK, "left")
        elif text:
            row, col = (sum(axis) / len(cells) for axis in zip(*cells, strict=True))
            central = min(cells, key=lambda cell: (cell[0] - row) ** 2 + (cell[1] - col) ** 2)
            yield cell_text(text, *central, frame, INK, 0.5)
