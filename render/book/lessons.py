"""The page that explains one kind of puzzle, with a worked example."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tilery.model.figure import Figure
from tilery.render.book.design import MM, Design
from tilery.render.book.flow import Block, heading_blocks, text_blocks
from tilery.render.book.grids import GAP, least_cell, printed_marks
from tilery.render.scene.colours import INK
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Mark, Text


class Lesson(NamedTuple):
    kind: str
    rules: str
    example: Figure  # with its solution
    steps: Sequence[str]  # the first steps of solving the example, in words


def lesson_blocks(lesson: Lesson, design: Design) -> Iterator[Block]:
    size = design.sizes.body
    yield from text_blocks(lesson.rules, size, design, size)
    yield from text_blocks("Each puzzle has exactly one solution.", size, design, size / 2)
    yield from heading_blocks("A worked example", 1.25 * size, design, 1.2 * size)
    yield from _example_blocks(lesson.example, design)
    for number, step in enumerate(lesson.steps, 1):
        yield from text_blocks(step, size, design, size / 2 if number > 1 else size, bullet=f"{number}.")
    yield from text_blocks("Go on in this way until the grid is full.", size, design, size / 2)


def _example_blocks(example: Figure, design: Design) -> Iterator[Block]:
    """The puzzle and its solution, side by side if they fit, with their rows and columns numbered."""
    assert example.solution is not None
    grids = [("The puzzle", example), ("Its solution", example.solution)]
    (rows, cols), small = example.shape, design.sizes.small
    edge, least = 1.4 * small, least_cell(example.solution, design)
    half = (design.room + GAP) / 2
    cell = max(least, min((half - GAP - edge) / cols, max(10 * MM, design.sizes.wanted_cell)))
    above, digit = design.label_height + edge, small / cell

    def draw(shown: Sequence[tuple[str, Figure]], x: float, y: float) -> Iterator[Mark]:
        for place, (label, figure) in enumerate(shown):
            frame = Frame(x + place * half + edge, y + above, cell)
            yield Text(label, frame.x, y + design.sizes.body, design.sizes.body, INK, "left")
            yield from (frame.text(str(n + 1), n + 0.5, -0.98 * digit, digit) for n in range(rows))
            yield from (frame.text(str(n + 1), -0.84 * digit, n + 0.5, digit) for n in range(cols))
            yield from printed_marks(figure, frame, design)

    for shown in [grids] if edge + cols * cell <= half - GAP + 1 else [grids[:1], grids[1:]]:
        yield Block(above + rows * cell, partial(draw, shown), design.sizes.body / 2)
