"""Rows of labelled grids, at a size that leaves every digit and line printable."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.render.book.booklet import GAP, MM, PLAY, POINT
from tilery.render.book.design import LEAST_LINE, LEAST_WALL, Design
from tilery.render.book.flow import Block
from tilery.render.figures.grid import figure_marks
from tilery.render.scene.colours import INK, SOFT_INK
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import shortened, text_width
from tilery.render.scene.marks import Curve, Lines, Link, Mark, Text
from tilery.render.style import Style

ROW_GAP = 4 * MM


@dataclass(frozen=True)
class Entry:
    figure: Figure
    label: str
    anchor: tuple[str, int]
    # The words at the right of the label and where they lead, which are known only when all pages are.
    aside: Callable[[], tuple[str, str]] | None = None


class Slots(NamedTuple):
    """How a page is divided, and the room for each grid."""

    columns: int
    rows: int
    width: float
    height: float

    def cell(self, figure: Figure) -> float:
        rows, cols = figure.shape
        return min(self.width / cols, self.height / rows)


def label_height(design: Design) -> float:
    return 1.3 * design.sizes.body + 1.2 * MM


def least_cell(figure: Figure, design: Design) -> float:
    """The size of cell at which the figure's smallest digit is just large enough."""
    numbers = figure.numbers
    largest = 1 if numbers is None else max(1, int(numbers.max()))
    return design.sizes.least / _digit_share(largest, figure.answers is not None)


@cache
def _digit_share(number: int, answer: bool) -> float:
    """The size of type, as a share of the cell, in which `number` is drawn as a clue or as an answer."""
    grid = np.array([[number]])
    marks = figure_marks(Figure(clues=None if answer else grid, answers=grid), Frame(0, 0, 1), Style())
    return min(mark.size for mark in marks if isinstance(mark, Text))


def choose_slots(
    figures: Sequence[Figure], counts: Sequence[int], wanted_cell: float, depth: float, design: Design
) -> Slots:
    """The first of `counts` grids to a page that leaves cells as large as wanted, or else the last."""
    hardest: dict[tuple[int, int], tuple[float, Figure]] = {}  # of each shape, the one with the least digits
    for figure in figures:
        if (least := least_cell(figure, design)) > hardest.get(figure.shape, (0,))[0]:
            hardest[figure.shape] = least, figure

    def divided(columns: int, rows: int) -> Slots:
        height = (depth + ROW_GAP) / rows - ROW_GAP - label_height(design)
        return Slots(columns, rows, (design.room + GAP) / columns - GAP, height)

    def spare(slots: Slots, wanted: float = 0) -> float:
        return min(slots.cell(figure) / max(least, wanted) for least, figure in hardest.values())

    for count in counts:
        slots = max((divided(n, count // n) for n in range(1, count + 1) if count % n == 0), key=spare)
        if spare(slots, wanted_cell) >= 1:
            return slots
    if spare(slots) < 1:
        rows, cols = max(hardest, key=max)
        key = (
            "`paper` is too small" if counts[-1] == 1 else f"`per_page` = {counts[-1]} leaves too little room"
        )
        raise InputError(
            f"key {key} for a {rows}x{cols} grid with digits of {design.sizes.least / POINT:.0f} pt or more"
            + ", which `large_print` needs" * design.large_print
        )
    return slots


def grid_rows(entries: Sequence[Entry], slots: Slots, largest: float, design: Design) -> Iterator[Block]:
    """A block for each row of `entries`, as high as its grids, whose cells are at most `largest`."""

    def cell(entry: Entry) -> float:
        return min(slots.cell(entry.figure), max(largest, least_cell(entry.figure, design)))

    def draw(row: Sequence[Entry], x: float, y: float) -> Iterator[Mark]:
        for column, entry in enumerate(row):
            width = entry.figure.shape[1] * cell(entry)
            left = x + column * (slots.width + GAP)
            frame = Frame(left + (slots.width - width) / 2, y + label_height(design), cell(entry))
            # The label of a narrow grid may be wider than it, but stays in the slot.
            room = min(slots.width, max(width, _label_width(entry, design)))
            yield from _label(entry, left + (slots.width - room) / 2, y + design.sizes.body, room, design)
            yield from printed_marks(entry.figure, frame, design)

    for start in range(0, len(entries), slots.columns):
        row = entries[start : start + slots.columns]
        height = label_height(design) + max(entry.figure.shape[0] * cell(entry) for entry in row)
        yield Block(height, partial(draw, row), ROW_GAP, [entry.anchor for entry in row])


def _label_width(entry: Entry, design: Design) -> float:
    aside = 7 if entry.aside or design.links else 0  # in ems, which is enough for either kind
    return text_width(entry.label, design.sizes.body, design.style) + (aside + 0.1) * design.sizes.body


def _label(entry: Entry, x: float, y: float, room: float, design: Design) -> Iterator[Mark]:
    size, small = design.sizes.body, design.sizes.small
    words, target = (PLAY, entry.figure.link) if design.links and entry.figure.link else ("", "")
    if entry.aside:
        words, target = entry.aside()
    length = text_width(words, small, design.style)
    left = room - length - size / 2 if words else room
    yield Text(shortened(entry.label, size, max(left, 3 * size), design.style), x, y, size, INK, "left")
    if words and left >= min(3 * size, text_width(entry.label, size, design.style)):
        yield Text(words, x + room, y, small, INK, "right")
        if design.links:
            yield Link((x + room - length, y - small, x + room, y + small / 3), target)


def printed_marks(figure: Figure, frame: Frame, design: Design) -> Iterator[Mark]:
    """The marks of a figure, with no line too thin to print and no grey digit, which a press makes of dots.

    Large print also gets darker lines between its cells.
    """
    for mark in figure_marks(figure, frame, design.style):
        if isinstance(mark, Lines | Curve):
            is_wall = math.isclose(mark.width, frame.wall_width)
            darken = design.large_print and isinstance(mark, Lines)
            colour = min(mark.colour, SOFT_INK, key=sum) if darken else mark.colour
            yield mark._replace(width=max(mark.width, LEAST_WALL if is_wall else LEAST_LINE), colour=colour)
        elif isinstance(mark, Text) and mark.colour == SOFT_INK:
            yield mark._replace(colour=INK)
        else:
            yield mark
