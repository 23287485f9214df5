"""The rules of each kind of puzzle in a book, and the example that goes with them.

The examples are explained by hand, for a reader who has never seen the kind. A test solves each.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tilery.api.puzzle import Fillomino, Jigsaw, Puzzle
from tilery.api.puzzle_files import puzzle_figure
from tilery.model.figure import Figure
from tilery.model.puzzle import Grid, as_grid
from tilery.render.book.rules import Lesson
from tilery.render.puzzle_names import DIAGONAL_JIGSAW, FILLOMINO, JIGSAW, kind_name

# A puzzle's own rules name its size, but one page serves the jigsaws of every size.
_NUMBERS = "A grid with five rows takes the numbers 1 to 5, one with nine rows 1 to 9, and so on."
RULES = {
    JIGSAW: f"Fill the grid so that every row, column and outlined region holds each number once. {_NUMBERS}",
    DIAGONAL_JIGSAW: "Fill the grid so that every row, column and outlined region, and each of the two "
    f"marked diagonals, holds each number once. {_NUMBERS}",
}


class Example(NamedTuple):
    clues: str
    regions: str
    steps: tuple[str, ...]


EXAMPLES = {
    JIGSAW: Example(
        "05040 20030 00500 00103 00001",
        "00001 02331 22311 24331 24444",
        (
            "The region in the middle lacks 2 and 4. Row 2 has a 2 already, so write 4 in row 2, column 3, "
            "and 2 in row 4, column 4.",
            "Row 2 now lacks 1 and 5. Column 2 has a 5, so write 1 in row 2, column 2, and 5 in row 2, "
            "column 5.",
            "Column 3 lacks 2 and 3. The top left region has a 2, so write 3 in row 1, column 3, and 2 in "
            "row 5, column 3.",
        ),
    ),
    DIAGONAL_JIGSAW: Example(
        "10005 04000 00030 23000 00003",
        "00111 00211 02223 44233 44433",
        (
            "The diagonal from the top left lacks 2 and 5. Row 4 has a 2 already, so write 5 in row 4, "
            "column 4, and 2 in row 3, column 3.",
            "The other diagonal now lacks 1 and 4. Row 2 has a 4, so write 1 in row 2, column 4, and 4 in "
            "row 5, column 1.",
            "Column 1 lacks 3 and 5. Row 3 has a 3, so write 5 in row 3, column 1, and 3 in row 2, column 1.",
        ),
    ),
    FILLOMINO: Example(
        "4203 0000 4044 1204",
        "",
        (
            "The 4 at the top left can only grow down. Write 4 in row 2, column 1, which joins it to the 4 "
            "below.",
            "That region needs one more cell. Growing along row 3 would join it to three more 4s, so write 4 "
            "in row 2, column 2.",
            "The 2 in the top row has one way left: write 2 in row 1, column 3. Outline each region when it "
            "is complete.",
        ),
    ),
}


@cache
def example_of(kind: str) -> Puzzle:
    """The example of this kind, with its solution."""
    example = EXAMPLES[kind]
    clues = _grid(example.clues)
    if kind == FILLOMINO:
        return Fillomino(clues).solve().solved
    return Jigsaw(clues, _grid(example.regions), diagonals=kind == DIAGONAL_JIGSAW).solve().solved


def _grid(rows: str) -> Grid:
    return as_grid([list(map(int, row)) for row in rows.split()], "example")


def lessons_for(puzzles: Iterable[Figure]) -> list[Lesson]:
    """A lesson for each kind among `puzzles`, in the order in which they first come."""
    fullest: dict[str, str] = {}  # a Fillomino with a "?" has a rule more than the others
    for puzzle in puzzles:
        fullest[kind_name(puzzle)] = max(fullest.get(kind_name(puzzle), ""), puzzle.rules, key=len)
    return [
        Lesson(kind, RULES.get(kind, rules), puzzle_figure(example_of(kind)), EXAMPLES[kind].steps)
        for kind, rules in fullest.items()
    ]
