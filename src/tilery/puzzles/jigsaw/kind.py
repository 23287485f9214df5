"""The description of jigsaw sudoku."""

from typing import Any

from tilery.families.tiling import Tiling
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.calls import DIAGONALS, jigsaw_layouts, jigsaws
from tilery.puzzles.jigsaw.formats import FORMATS
from tilery.puzzles.jigsaw.puzzle import Jigsaw
from tilery.puzzles.jigsaw.techniques import TECHNIQUES
from tilery.puzzles.kind import Example, Kind, StudioUse, on_demand, square_side
from tilery.puzzles.puzzle import digit_grid
from tilery.system.callers import options_of

HELP = """Make NxN jigsaw sudoku that have exactly one solution. N is 9, or the size of a drawing.

Every layout that can be filled is equally likely. From size 10 to 16 that holds only nearly. Without
--difficulty, --score or --needs, a puzzle is easy or medium.

\b
tilery jigsaw --difficulty hard --symmetry half-turn --clue-symmetry half-turn -o puzzle.png
tilery jigsaw 6 -n 12 --no-bars -o booklet.pdf
tilery jigsaw --given motif.txt --mark-given --walls 52..58 -o puzzle.png
"""
# A puzzle's own rules name its size, but one page of a book serves the jigsaws of every size.
_RULES = (
    "Fill the grid so that every row, column and outlined region{} holds each number once. "
    "A grid with five rows takes the numbers 1 to 5, one with nine rows 1 to 9, and so on."
)


def _examples() -> list[Example]:
    plain = Jigsaw(digit_grid("05040 20030 00500 00103 00001"), digit_grid("00001 02331 22311 24331 24444"))
    plain_steps = (
        "The region in the middle lacks 2 and 4. Row 2 has a 2 already, so write 4 in row 2, column 3, "
        "and 2 in row 4, column 4.",
        "Row 2 now lacks 1 and 5. Column 2 has a 5, so write 1 in row 2, column 2, and 5 in row 2, column 5.",
        "Column 3 lacks 2 and 3. The top left region has a 2, so write 3 in row 1, column 3, and 2 in "
        "row 5, column 3.",
    )
    diagonal = Jigsaw(
        digit_grid("10005 04000 00030 23000 00003"),
        digit_grid("00111 00211 02223 44233 44433"),
        diagonals=True,
    )
    diagonal_steps = (
        "The diagonal from the top left lacks 2 and 5. Row 4 has a 2 already, so write 5 in row 4, "
        "column 4, and 2 in row 3, column 3.",
        "The other diagonal now lacks 1 and 4. Row 2 has a 4, so write 1 in row 2, column 4, and 4 in "
        "row 5, column 1.",
        "Column 1 lacks 3 and 5. Row 3 has a 3, so write 5 in row 3, column 1, and 3 in row 2, column 1.",
    )
    return [
        Example(plain, plain_steps, _RULES.format("")),
        Example(diagonal, diagonal_steps, _RULES.format(", and each of the two marked diagonals,")),
    ]


def _studio_keywords(mask: Any, options: dict[str, Any], layout: Any) -> dict[str, Any]:
    side = square_side(mask, options, "jigsaw")
    if layout is not None:
        return {"layout": Tiling(layout)}
    if options.get("size") != str(side):
        raise InputError(f"a {side}x{side} jigsaw has regions of {side} cells: set the size to {side}")
    if others := [name for name in options if name not in options_of(jigsaws)]:
        raise InputError(f"to make a jigsaw under `{others[0]}`, first open one of the tilings")
    return options


KIND = Kind(
    puzzle=Jigsaw,
    make=jigsaws,
    help=HELP,
    examples=_examples,
    techniques=TECHNIQUES,
    formats=FORMATS,
    reader=on_demand("jigsaw.reader.JigsawReader"),
    other_calls={"layout_only": (jigsaw_layouts, "Write layouts that can be filled, with no clues.")},
    rules={"diagonals": DIAGONALS},
    studio=StudioUse(
        "jigsaw",
        _studio_keywords,
        {side: {"size": str(side)} for side in range(4, 10)},
        "size",
        ("On a random layout that keeps the drawing", "On the layout that is open"),
    ),
)
