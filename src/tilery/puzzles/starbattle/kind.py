"""The description of Star Battle."""

from typing import Any

from tilery.puzzles.kind import Example, Kind, StudioUse, on_demand, square_side
from tilery.puzzles.starbattle.calls import starbattles
from tilery.puzzles.starbattle.formats import FORMATS
from tilery.puzzles.starbattle.puzzle import RULES, StarBattle
from tilery.puzzles.starbattle.techniques import TECHNIQUES

HELP = """Make NxN Star Battles that have exactly one solution. With one star, the game is also called Queens.

Each row, column and region holds the same number of stars, and no two stars touch. The regions are shaped to
give one solution, so they are not a uniform draw. Without --difficulty, --score or --needs, a puzzle is easy
or medium.

\b
tilery starbattle 8 -n 30 -o queens.html
tilery starbattle 10 --difficulty hard --symmetry half-turn -o puzzle.png
"""
_EXAMPLE = "00000 10002 13332 44333 43333", "1"
_RULES = RULES.format("as many stars as the number below the grid says")
_STEPS = (
    "The small region on the left lies in column 1, so it has the star of that column. Cross out the rest of "
    "column 1. A cell with neither a star nor a cross is open.",
    "The region at the bottom left now has one open cell. Put a star in row 4, column 2, and cross out the "
    "cells that touch it and the rest of its row and column.",
    "The small region on the left has one open cell too, so put a star in row 2, column 1.",
)


def _studio_keywords(mask: Any, options: dict[str, Any], _layout: Any) -> dict[str, Any]:
    return {"board": square_side(mask, options, "Star Battle")}


KIND = Kind(
    puzzle=StarBattle,
    make=starbattles,
    help=HELP,
    examples=lambda: [Example(StarBattle._example(*_EXAMPLE), _STEPS, _RULES)],
    techniques=TECHNIQUES,
    formats=FORMATS,
    reader=on_demand("starbattle.reader.StarBattleReader"),
    studio=StudioUse(
        "Star Battle", _studio_keywords, {side: {"regions": str(side)} for side in (6, 8)}, "regions"
    ),
)
