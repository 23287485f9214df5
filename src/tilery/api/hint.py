"""One step of a solving path as a picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tilery.model.deduction import Deduction
from tilery.model.figure import Figure
from tilery.model.puzzle import PuzzleRecord
from tilery.render.display import Drawable


@dataclass(frozen=True, eq=False, repr=False)
class Hint(Drawable):
    """The last step of `path`, drawn on `puzzle` as the earlier steps leave it."""

    puzzle: PuzzleRecord
    path: Sequence[Deduction]

    @property
    def step(self) -> Deduction:
        return self.path[-1]

    def _figure(self) -> Figure:
        answers = np.zeros_like(self.puzzle.clues)
        for earlier in self.path[:-1]:
            for row, col, number in earlier.placed:
                answers[row, col] = number
        return replace(self.puzzle._drawing(False), answers=answers, path=self.path, caption=str(self))

    def __str__(self) -> str:
        return f"{len(self.path)}. {self.step}"

    def __repr__(self) -> str:
        return f"<hint {self}>"
