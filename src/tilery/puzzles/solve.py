"""Solving a puzzle of either kind."""

from __future__ import annotations

from tilery.model.fillomino import FillominoRecord
from tilery.model.jigsaw import JigsawRecord
from tilery.model.puzzle import PuzzleRecord
from tilery.puzzles.common import Outcome
from tilery.puzzles.fillomino import solver as fillomino
from tilery.puzzles.jigsaw import solver as jigsaw


def solve(puzzle: PuzzleRecord, timeout: float | None, steps: bool = False) -> Outcome:
    if isinstance(puzzle, JigsawRecord):
        return jigsaw.solve(puzzle, timeout, steps)
    assert isinstance(puzzle, FillominoRecord)
    return fillomino.solve(puzzle, timeout, steps)
