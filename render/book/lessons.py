"""The pages that explain one kind of puzzle: its rules, a worked example, and its techniques."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tilery.model.figure import Figure
from tilery.render.book.design import MM, Design
from tilery.render.book.flow import Block, heading_blocks, text_blocks
from tilery.render.book.grids import GAP, least_cell, printed_marks
from tilery.render.figures.grid import extent
from tilery.render.scene.colours import INK
from tilery.render.scene.frame import Frame
from tilery.render.scene.lettering import shortened, wrap
from tilery.render.scene.marks import Mark, Text

STEP_CELL = 7.5 * MM  # in the figure of a technique, unless its pencil marks need more
EDGE = 1.4  # the room for the numbers of the rows and columns, in sizes of their type


class TechniqueLesson(NamedTuple):
    name: str
    text: str
    step: Figure | None  # a hint that uses the technique
    reason: str  # that hint in words


class Lesson(NamedTuple):
    kind: str
    rules: str
    example: Figure  # with its solution
    steps: Sequence[str]  # the first steps of solving the example, in words
    techniques: Sequence[TechniqueLesson]


def lesson_blocks(lesson: Lesson, design: Design) -> Iterator[Block]:
    size, words = design.sizes.body, design.words
    yield from text_blocks(lesson.rules, size, design, size)
    yield from text_blocks(words("one_solution"), size, design, size / 2)
    yield from heading_blocks(words("worked_example"), 1.25 * size, design, 1.2 * size)
    yield from _example_blocks(lesson.example, design)
    for number, step in enumerate(lesson.steps, 1):
        yield from text_blocks(step, size, design, size / 2 if number > 1 else size, bullet=f"{number}.")
    yield from text_blocks(words("go_on"), size, design, size / 2)
    if lesson.techniques:
        yield from heading_blocks(words("techniques"), 1.25 * size, design, 1.2 * size)
        marks = "" if lesson.example.stars else f" {words('pencil_marks')}"
        yield from text_blocks(words("techniques_text") + marks, size, design, size / 2)
    for technique in lesson.techniques:
        yield from _technique_blocks(technique, design)


def _numbered_marks(figure: Figure, frame: Frame, design: Design) -> Iterator[Mark]:
    """A figure with its rows and columns numbered."""
    (rows, cols), digit = figure.shape, design.sizes.small / frame.cell
    yield from (frame.text(str(n + 1), n + 0.5, -0.98 * digit, digit) for n in range(rows))
    yield from (frame.text(str(n + 1), -0.84 * digit, n + 0.5, digit) for n in range(cols))
    yield from printed_marks(figure, frame, design)


def _example_blocks(example: Figure, design: Design) -> Iterator[Block]:
    """The puzzle and its solution, side by side if they fit."""
    assert example.solution is not None
    grids = [(design.words("example_puzzle"), example), (design.words("example_solution"), example.solution)]
    (rows, cols), size = extent(example), design.sizes.body
    edge, least = EDGE * design.sizes.small, least_cell(example.solution, design)
    half = (design.room + GAP) / 2
    cell = max(least, min((half - GAP - edge) / cols, max(10 * MM, design.sizes.wanted_cell)))
    above = design.label_height + edge

    def draw(shown: Sequence[tuple[str, Figure]], x: float, y: float) -> Iterator[Mark]:
        for place, (label, figure) in enumerate(shown):
            frame, room = Frame(x + place * half + edge, y + above, cell), design.room / len(shown) - edge
            yield Text(shortened(label, size, room, design.style), frame.x, y + size, size, INK, "left")
            yield from _numbered_marks(figure, frame, design)

    for shown in [grids] if edge + cols * cell <= half - GAP + 1 else [grids[:1], grids[1:]]:
        yield Block(above + rows * cell, partial(draw, shown), size / 2)


def step_cell(step: Figure, design: Design) -> float | None:
    """The side of a cell in the figure of a technique, or None if its pencil marks cannot be printed."""
    sizes = (mark.size for mark in printed_marks(step, Frame(0, 0, 1), design) if isinstance(mark, Text))
    cell, edge = max(STEP_CELL, design.sizes.least / min(sizes)), EDGE * design.sizes.small
    rows, cols = extent(step)
    return (
        cell
        if cols * cell + edge <= design.room and rows * cell + edge <= design.bottom - design.top
        else None
    )


def _technique_blocks(technique: TechniqueLesson, design: Design) -> Iterator[Block]:
    """The name and the text, and then the figure. Its reason stands beside it if there is room."""
    size, step, edge = design.sizes.body, technique.step, EDGE * design.sizes.small
    opening = heading_blocks(technique.name, 1.1 * size, design, 1.2 * size)
    opening += text_blocks(technique.text, size, design, size / 4)
    if step is None or (cell := step_cell(step, design)) is None:
        yield from opening
        return
    height, width = (edge + cells * cell for cells in extent(step))
    room = design.room - width - GAP
    reason = wrap(technique.reason, size, room, design.style)
    beside = room >= 12 * size and reason.height <= 1.2 * height

    def draw(x: float, y: float) -> Iterator[Mark]:
        yield from _numbered_marks(step, Frame(x + edge, y + edge, cell), design)
        yield from reason.marks(x + width + GAP, y + edge - size / 4, "left") if beside else ()

    # A small figure stays on the page of its text.
    keep = height < (design.bottom - design.top) / 2
    yield from (block._replace(keep=block.keep or keep) for block in opening)
    yield Block(max(height, (edge + reason.height) * beside), draw, size / 2)
    yield from () if beside else text_blocks(technique.reason, size, design, size / 2)
