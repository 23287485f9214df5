"""The description of Killer sudoku."""

from typing import Any

from tilery.families.tiling import Tiling
from tilery.puzzles.jigsaw.calls import DIAGONALS
from tilery.puzzles.jigsaw.puzzle import has_boxes
from tilery.puzzles.killer.calls import killers
from tilery.puzzles.killer.formats import FORMATS
from tilery.puzzles.killer.puzzle import CAGE_RULE, DIAGONAL_RULE, Killer
from tilery.puzzles.killer.techniques import TECHNIQUES
from tilery.puzzles.kind import Example, Kind, StudioUse, on_demand, square_side

HELP = """Make NxN Killer sudoku that have exactly one solution. N is 9, or the size of a layout.

A cage shows its sum and repeats no digit. The cages are shaped to give one solution, so they are not a
uniform draw. There are no clues unless you ask for some. Without --difficulty, --score or --needs, a puzzle
is easy or medium.

\b
tilery killer --difficulty hard --symmetry half-turn -o puzzle.png
tilery killer 6 --jigsaw --size 2..3 -n 12 -o booklet.pdf
"""
# A puzzle's own rules name its size, but one page of a book serves the Killers of every size.
_RULES = (
    "Fill the grid so that every row, column and outlined region holds each number once. A grid with four "
    f"rows takes the numbers 1 to 4, one with nine rows 1 to 9, and so on. {CAGE_RULE}"
)
_EXAMPLE = "0112 0322 3345 6645", "4231 3142 2413 1324"
_STEPS = (
    "Three different digits make 7 only as 1, 2 and 4. So the cage at the top right has no 3, and that "
    "region needs its 3 in row 1, column 3.",
    "That cell is in a cage of 5, so write 2 in row 1, column 2.",
    "Two digits make 7 only as 3 and 4. Row 1 has a 3, so write 4 in row 1, column 1, and 3 below it.",
)


def _studio_keywords(mask: Any, options: dict[str, Any], layout: Any) -> dict[str, Any]:
    side = square_side(mask, options, "Killer")
    if options.get("size") != str(side):
        return {"board": side} | ({} if has_boxes(side) else {"jigsaw": True})
    return {"board": side} | ({"jigsaw": True} if layout is None else {"layout": Tiling(layout)})


_SOURCE = (
    "With cages of its own. If the size is the side of the board, on {}, and otherwise in the usual boxes"
)

KIND = Kind(
    puzzle=Killer,
    make=killers,
    help=HELP,
    examples=lambda: [Example(Killer._example(*_EXAMPLE), _STEPS, _RULES, DIAGONAL_RULE)],
    techniques=TECHNIQUES,
    formats=FORMATS,
    reader=on_demand("killer.reader.KillerReader"),
    rules={"diagonals": DIAGONALS},
    studio=StudioUse(
        "Killer",
        _studio_keywords,
        {side: {"size": "2..3"} for side in (6, 9)},
        sources=(_SOURCE.format("a random layout"), _SOURCE.format("the layout that is open")),
    ),
)
