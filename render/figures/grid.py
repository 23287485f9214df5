"""The marks of one figure: fills, cell lines, walls and numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Cell, Labels
from tilery.model.errors import InputError
from tilery.model.figure import Figure, Numbers, number_text, walls
from tilery.model.forms import regions_of
from tilery.model.graph import Graph
from tilery.model.labels import components
from tilery.model.lattices import SQUARE
from tilery.model.pieces import is_drawing
from tilery.model.weights import region_totals
from tilery.render.figures.cages import CONTENT, SUM_SIZE, cage_lines, content_frame, sum_texts
from tilery.render.figures.edges import given_wall_marks, inlay_marks, overhang, stub_marks
from tilery.render.figures.fills import figure_fills
from tilery.render.figures.hint import hint_marks
from tilery.render.figures.nodes import node_marks
from tilery.render.figures.outlines import outlines
from tilery.render.figures.plane import Plane
from tilery.render.figures.polygons import polygon_marks, polygon_outlines
from tilery.render.figures.stars import COUNT_HEIGHT, COUNT_SIZE, count_marks, star
from tilery.render.scene.colours import BLUE_INK, INK, SOFT_INK, WHITE, cell_line, grey_of, mix
from tilery.render.scene.frame import SMALLEST_RULED_CELL, Frame, runs
from tilery.render.scene.lettering import clean
from tilery.render.scene.marks import Boxes, Colour, Curve, Lines, Mark, Regions, Ring, Span, Text
from tilery.render.style import Style

HAIRLINE = 0.001  # inches; the drivers of laser cutters cut along a line this thin, and engrave a wider one
WIDEST_TEXT = 1.2  # in a cell, the size of the type times the number of characters is at most this
DARK_FILL = 110  # on a fill darker than this grey, numbers are white


def extent(figure: Figure) -> tuple[float, float]:
    """The height and width that a figure takes up, in cells."""
    if figure.geometry is not SQUARE:
        return Plane(figure.board).extent
    (rows, cols), (down, across) = figure.shape, overhang(figure.wrap)
    return rows + 2 * down + COUNT_HEIGHT * _shows_count(figure), cols + 2 * across


def _shows_count(figure: Figure) -> bool:
    """Whether it says how many stars a region takes. In a solution they can be counted."""
    return bool(figure.stars) and (figure.answers is None or bool(figure.path))


def figure_marks(figure: Figure, corner: Frame, style: Style) -> Iterator[Mark]:
    """The marks of a figure, whose whole `extent` has its top left at `corner`."""
    plane = None if figure.geometry is SQUARE else Plane(figure.board)
    frame = corner if plane else corner.moved(*overhang(figure.wrap))
    texts = _texts(
        figure, partial(plane.cell_frame, frame=frame) if plane else lambda cell: frame.moved(*cell), style
    )
    if style.style == "cut":
        check_cuttable(figure)
        rings = polygon_outlines(plane, figure.labels, frame) if plane else outlines(figure.labels, frame)
        yield _cut_marks(rings, HAIRLINE * style.dpi)
        yield from (text for _, text in texts)
        return
    shades, fills = figure_fills(figure, style)
    if plane:
        yield from (node_marks if plane.board.graph else polygon_marks)(
            figure, plane, shades, fills, frame, style
        )
    else:
        yield from _square_marks(figure, shades, fills, frame, style)
    dark = {shade for shade, fill in enumerate(fills) if fill and grey_of(fill)[0] < DARK_FILL}
    yield from _rule_marks(figure, frame, lambda cell: WHITE if shades[cell] in dark else INK)
    yield from (
        text._replace(colour=WHITE) if dark and shades[cell] in dark else text for cell, text in texts
    )


def _rule_marks(figure: Figure, frame: Frame, ink: Callable[[Cell], Colour]) -> Iterator[Mark]:
    """Its cages and its stars."""
    if figure.cages is not None:
        yield from cage_lines(figure.cages, figure.sums, frame, ink)
    if figure.stars and figure.answers is not None:
        yield from (
            star(row + 0.5, col + 0.5, frame, ink((row, col)))
            for row, col in np.argwhere(figure.answers).tolist()
        )
    if _shows_count(figure):
        yield from count_marks(figure.stars, figure.shape, frame)


def check_cuttable(figure: Figure) -> None:
    if isinstance(figure.geometry, Graph):
        raise InputError("the regions of a graph have no outlines, so it takes no `style` cut")


def _square_marks(
    figure: Figure, shades: Labels, fills: Sequence[Colour | None], frame: Frame, style: Style
) -> Iterator[Mark]:
    labels = figure.labels
    # The fills of a user, a motif or a hint may change inside a region. The cell lines are still drawn there.
    painted = bool(style.fills or style.values or figure.path) or figure.motif is not None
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
        yield from inlay_marks(figure.givens, figure.board, shades, fills, frame)
        yield from given_wall_marks(figure.givens, figure.board, frame)
    if figure.diagonals:  # pale enough for a digit to be read over them
        for start, stop in ((0, len(labels)), (len(labels), 0)):
            ends = [frame.at(0, start), frame.at(len(labels), stop)]
            yield Curve(ends, 2 * frame.line_width, mix(WHITE, INK, 0.35))
    yield frame.walls(*walls(labels, figure.wrap))
    if figure.path:
        yield from hint_marks(figure, frame, style)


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


def _cut_marks(regions: Iterable[tuple[int, list[Ring]]], width: float) -> Regions:
    shapes = [(rings, None) for _, rings in regions]
    curves = (Curve([*ring, ring[0]], width, (0, 0, 0)) for rings, _ in shapes for ring in rings)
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
        if dashed:
            spans = [dash for span in spans for dash in _dashes(span, frame)]
        yield Lines(spans, frame.line_width, cell_line(fills[shade]))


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
    size = min(size, 0.5 if len(text) > 1 else 1, WIDEST_TEXT / len(text))
    return frame.text(text, row + 0.5, col + 0.5, size, colour)


def _number_size(figure: Figure, largest: int, number: int) -> float:
    """Clues and answers have one size, so that they stand level. Only a number too long for it is smaller."""
    size = figure.digit_size if largest < 10 else min(figure.digit_size * 5 / 6, WIDEST_TEXT / 2)
    return min(size, WIDEST_TEXT / len(number_text(number)))


def smallest_digit(figure: Figure) -> float:
    """The least size of type, as a share of a cell, that the figure's numbers can have."""
    largest = 1 if figure.numbers is None else max(1, int(figure.numbers.max()))
    size = _number_size(figure, largest, largest) * (1 if figure.cages is None else CONTENT.cell)
    return min(size, SUM_SIZE) if figure.sums else min(size, COUNT_SIZE) if _shows_count(figure) else size


def _number_marks(
    figure: Figure, numbers: Numbers, frame_of: Callable[[Cell], Frame], style: Style
) -> Iterator[tuple[Cell, Text]]:
    answer_ink, largest = BLUE_INK if style.style == "colour" else SOFT_INK, int(numbers.max())
    for row, col in np.argwhere((numbers != 0) & (figure.labels >= 0)).tolist():
        number = int(numbers[row, col])
        ink = INK if figure.clues is not None and figure.clues[row, col] == number else answer_ink
        size = _number_size(figure, largest, number)
        frame = frame_of((row, col)) if figure.cages is None else content_frame(frame_of((row, col)))
        yield (row, col), frame.text(number_text(number), 0.5, 0.5, size, ink)


def _texts(figure: Figure, frame_of: Callable[[Cell], Frame], style: Style) -> Iterator[tuple[Cell, Text]]:
    """The numbers in the cells, and each region's label: in its most central cell, or else in its corner."""
    if (numbers := figure.numbers) is not None and not figure.stars:
        yield from _number_marks(figure, numbers, frame_of, style)
    if figure.cages is not None:
        yield from sum_texts(figure.cages, figure.sums, frame_of((0, 0)))
    if figure.regions is None or not {"sizes", "pieces"} & set(style.labels):
        return
    labels, sizes = figure.labels, region_totals(figure.labels, figure.weights)
    for cells, name in zip(regions_of(labels), figure.names or repeat(""), strict=False):
        name = "" if is_drawing(name) else clean(name)  # A drawing is the region itself.
        text = f"{name} {sizes[labels[cells[0]]] if 'sizes' in style.labels else ''}".strip()
        if text and numbers is not None:
            frame = frame_of(cells[0])
            yield (
                cells[0],
                Text(
                    text,
                    *frame.at(0.84 if figure.sums else 0.27, 0.15 if figure.sums else 0.08),
                    frame.cell * 0.22,
                    INK,
                    "left",
                ),
            )
        elif text:
            frames = list(map(frame_of, cells))
            x, y = np.mean([frame[:2] for frame in frames], axis=0).tolist()
            distances = [
                round(((frame.x - x) ** 2 + (frame.y - y) ** 2) / frame.cell**2, 6) for frame in frames
            ]
            central = distances.index(min(distances))
            yield cells[central], cell_text(text, 0, 0, frames[central], INK, 0.5)
