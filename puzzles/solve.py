"""Solving a puzzle of either kind."""

from __future__ import annotations

from ..model.fillomino import FillominoRecord
from ..model.jigsaw import JigsawRecord
from ..model.puzzle import PuzzleRecord
from .common import Outcome
from .fillomino import solver as fillomino
from .jigsaw import solver as jigsaw


def solve(puzzle: PuzzleRecord, timeout: float | None, steps: bool = False) -> Outcome:
    if isinstance(puzzle, JigsawRecord):
        return jigsaw.solve(puzzle, timeout, steps)
    assert isinstance(puzzle, FillominoRecord)
    return fillomino.solve(puzzle, timeout, steps)
