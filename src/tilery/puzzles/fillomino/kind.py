"""The description of Fillomino."""

from typing import Any

from tilery.model.errors import InputError
from tilery.puzzles.fillomino.calls import fillominoes
from tilery.puzzles.fillomino.formats import FORMATS
from tilery.puzzles.fillomino.puzzle import UNKNOWN_RULE, Fillomino
from tilery.puzzles.fillomino.techniques import TECHNIQUES
from tilery.puzzles.kind import Example, Kind, StudioUse, on_demand
from tilery.puzzles.puzzle import digit_grid

HELP = """Make Fillomino puzzles that have exactly one solution.

BOARD is ROWSxCOLS, the side of a square, or a file with # for a cell and . for a hole. Past about 5x5 the
solution is shaped for a good puzzle, and is no longer uniform. Without --difficulty, a puzzle has any grade
and as few clues as an expert one.

\b
tilery fillomino 10x10 --difficulty medium --clue-symmetry half-turn
"""
_STEPS = (
    "The 4 at the top left can only grow down. Write 4 in row 2, column 1, which joins it to the 4 below.",
    "That region needs one more cell. Growing along row 3 would join it to three more 4s, so write 4 "
    "in row 2, column 2.",
    "The 2 in the top row has one way left: write 2 in row 1, column 3. Outline each region when it "
    "is complete.",
)


def _studio_keywords(mask: Any, options: dict[str, Any], _layout: Any) -> dict[str, Any]:
    if "wrap" in options:
        raise InputError("a Fillomino needs a board that does not wrap")
    # The sizes of any other rule of tilings would seldom make a Fillomino.
    return {"board": mask} | ({"size": options["size"]} if {"fillomino", "size"} <= options.keys() else {})


KIND = Kind(
    puzzle=Fillomino,
    make=fillominoes,
    help=HELP,
    examples=lambda: [Example(Fillomino(digit_grid("4203 0000 4044 1204")), _STEPS, rare_rule=UNKNOWN_RULE)],
    studio=StudioUse("Fillomino", _studio_keywords, {5: {"size": "1..4", "fillomino": True}}),
    techniques=TECHNIQUES,
    formats=FORMATS,
    reader=on_demand("fillomino.reader.FillominoReader"),
)
