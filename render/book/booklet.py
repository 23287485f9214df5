"""Layout of a booklet: numbered figures on pages, with the solutions at the back."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.render.figures.grid import extent, figure_marks
from tilery.render.figures.sheet import Places, label_of, largest_shape, solution_of
from tilery.render.scene.colours import BLUE_INK, INK, SOFT_INK
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import Paragraph, paragraph, shortened, text_width, wrap
from tilery.render.scene.marks import Lines, Link, Mark, Scene, Text
from tilery.render.style import Style

PAGE_DPI = 720  # a scene is a whole number of pixels, and at this scale that keeps the paper's size
POINT = PAGE_DPI / 72
MM = PAGE_DPI / 25.4
MARGIN = 17 * MM
GAP = 7 * MM
LABEL_BAND = 6.5 * MM  # above each grid
KIND_BAND = 4 * MM  # and above that, where the puzzles are of several kinds
LARGEST_CELL = 17 * MM
NOTE_SIZE = 8.5 * POINT
PLAY = "Play online"


@dataclass(frozen=True)
class _Section:
    """A run of pages that share a layout."""

    heading: str
    entries: Sequence[tuple[int, Figure]]  # each with its number in the booklet
    per_page: Sequence[int]  # the choices, most first
    wanted_cell: float  # the most figures go on a page that leave cells this large
    columns: int | None = None
    notes: Sequence[str] = ()  # each starts a line


def booklet_pages(figures: Sequence[Figure], style: Style) -> Iterator[Scene]:
    page_number = 0
    for section in _sections(figures, style):
        layout = _Layout(section, style)
        for start in range(0, len(section.entries), layout.per_page):
            page_number += 1
            marks = layout.page(section.entries[start : start + layout.per_page], page_number)
            yield Scene(round(layout.width), round(layout.height), marks)


def _sections(figures: Sequence[Figure], style: Style) -> Iterator[_Section]:
    entries = list(enumerate(figures, 1))
    choices: Sequence[int]
    if any(figure.puzzle for figure in figures):
        heading, choices, cell = "Puzzles", (6, 4, 2, 1), 7.5 * MM
    else:
        heading, choices, cell = "Tilings", (48, 35, 24, 20, 12, 6, 4, 2, 1), 5 * MM
    notes = _rules(figures) if style.caption is None else [style.caption]
    yield _Section(
        heading, entries, [style.per_page] if style.per_page else choices, cell, style.columns, notes
    )
    solved = [(n, solution_of(figure, n)) for n, figure in entries if figure.solution is not None]
    if solved and style.solutions is not False:
        yield _Section("Solutions", solved, (20, 12, 6, 4, 2, 1), 4.5 * MM)


def _rules(figures: Iterable[Figure]) -> list[str]:
    """The rules of each kind of puzzle among `figures`, after its name."""
    return list(dict.fromkeys(f"{figure.kind_name}: {figure.rules}" for figure in figures if figure.rules))


class _Layout:
    """Where everything stands on the pages of one section."""

    def __init__(self, section: _Section, style: Style) -> None:
        self.style = style
        self.width, self.height = (side * MM for side in style.page_size)
        self.room = self.width - 2 * MARGIN
        self.aside = section.heading if style.heading else ""
        self.title = paragraph(style.heading or section.heading, 18 * POINT, self.room - 25 * MM, style)
        self.notes = {note: wrap(note, NOTE_SIZE, self.room, style).lines for note in section.notes}
        self.mixed = len({figure.kind_name for _, figure in section.entries if figure.rules}) > 1
        self.band = LABEL_BAND + KIND_BAND * self.mixed
        self.rule_y = MARGIN + self.title.height + MM
        self.top = self.rule_y + 2 * MM + self._note(section.entries).height + 4 * MM
        self.depth = self.height - MARGIN - 3 * MM - self.top
        self.shape = largest_shape([figure for _, figure in section.entries])

        counts = section.per_page
        if len(counts) > 1:  # a short section is spread over its page
            fewest = min((count for count in counts if count >= len(section.entries)), default=counts[0])
            counts = [count for count in counts if count <= fewest]
        options = [(count, *self._arrange(count, section.columns)) for count in counts]
        enough = min(section.wanted_cell, max(cell for *_, cell in options))
        self.per_page, self.places, self.cell = next(option for option in options if option[2] >= enough)
        if self.cell <= 0:
            raise InputError(f"{self.per_page} figures do not fit on a page in {self.places.columns} columns")

    def _note(self, entries: Sequence[tuple[int, Figure]]) -> Paragraph:
        """The caption, or the rules of just these puzzles."""
        shown = _rules(figure for _, figure in entries) if self.style.caption is None else self.notes
        return Paragraph([line for note in shown for line in self.notes.get(note, ())], NOTE_SIZE)

    def _arrange(self, count: int, columns: int | None) -> tuple[Places, float]:
        """The rows and columns that give `count` figures their largest cells, and that size."""
        choices = [min(columns, count)] if columns else range(1, count + 1)
        places = max((Places(n, math.ceil(count / n)) for n in choices), key=self._cell)
        return places, self._cell(places)

    def _cell(self, places: Places) -> float:
        wide = ((self.room + GAP) / places.columns - GAP) / self.shape[1]
        high = ((self.depth + GAP / 2) / places.rows - GAP / 2 - self.band) / self.shape[0]
        return min(wide, high, LARGEST_CELL)

    def page(self, entries: Sequence[tuple[int, Figure]], page_number: int) -> Iterator[Mark]:
        right = self.width - MARGIN
        yield from self.title.marks(MARGIN, MARGIN, INK, "left")
        if self.aside:
            yield Text(self.aside, right, MARGIN + self.title.size, 11 * POINT, SOFT_INK, "right")
        yield Lines([(MARGIN, self.rule_y, right, self.rule_y)], 0.6 * POINT, INK)
        yield from self._note(entries).marks(MARGIN, self.rule_y + 2 * MM, SOFT_INK, "left")

        height, width = self.shape[0] * self.cell + self.band, self.shape[1] * self.cell
        step_x = (self.room + GAP) / self.places.columns
        step_y = min((self.depth + GAP / 2) / self.places.rows, height + 3 * GAP)
        for index, (number, figure) in enumerate(entries):
            row, col = divmod(index, self.places.columns)
            x = MARGIN + col * step_x + (step_x - GAP - width) / 2
            y = self.top + row * step_y + (step_y - GAP / 2 - height) / 2 + self.band
            # Boards smaller than the largest grow to fill their slot.
            rows, cols = extent(figure)
            cell = min(width / cols, (height - self.band) / rows, LARGEST_CELL)
            frame = Frame(x, y, cell)
            yield from self._label(figure, number, frame)
            yield from figure_marks(figure, frame, self.style)
        yield Text(str(page_number), self.width / 2, self.height - MARGIN + 5 * MM, 9 * POINT, SOFT_INK)

    def _label(self, figure: Figure, number: int, frame: Frame) -> Iterator[Mark]:
        """The number, caption and grade on the left above a grid, and its link on the right."""
        style = self.style.replace(labels=(*self.style.labels, "numbers", "grades"))
        label = label_of(figure, number, style, own_caption=style.caption != "")
        room = max(extent(figure)[1] * frame.cell, min(40 * MM, self.room / self.places.columns - GAP))
        size = min(10 * POINT, max(room / 15, 6 * POINT))
        y = frame.y - frame.wall_width / 2 - 1.6 * MM
        if self.mixed and figure.rules:
            yield Text(figure.kind_name, frame.x, y - KIND_BAND, size * 0.85, SOFT_INK, "left")
        if figure.link:
            right, length = frame.x + room, text_width(PLAY, size * 0.85, style)
            yield Text(
                PLAY, right, y, size * 0.85, BLUE_INK if style.style == "colour" else SOFT_INK, "right"
            )
            yield Link((right - length, y - size, right, y + size / 3), figure.link)
            room -= length + size / 2
        yield Text(shortened(label, size, room, style), frame.x, y, size, INK, "left")
