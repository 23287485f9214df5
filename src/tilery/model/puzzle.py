"""What both kinds of puzzle share, as a plain value. The public classes in api/puzzle.py build on it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilery.model.board import cell_name
from tilery.model.errors import InputError
from tilery.model.figure import Figure

Grid = NDArray[np.int32]

KINDS = ("jigsaw", "fillomino")
DIFFICULTIES = ("easy", "medium", "hard", "expert")
MAX_TITLE = 1000


def as_grid(rows: ArrayLike, what: str) -> Grid:
    """A read-only copy of a rectangle of whole numbers; `what` names it in an error."""
    try:
        given = np.asarray(rows)
    except ValueError:
        raise InputError(f"the rows of the {what} differ in length") from None
    if given.ndim != 2 or given.size == 0 or given.dtype.kind not in "iu":
        raise InputError(f"the {what} must be rows of whole numbers")
    grid = given.astype(np.int32, order="C")
    if not np.array_equal(grid, given):
        raise InputError(f"a number in the {what} is too large")
    grid.flags.writeable = False
    return grid


def check_difficulty(difficulty: str | None) -> None:
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise InputError(f"unknown difficulty {difficulty!r}: choose from {', '.join(DIFFICULTIES)}")


@dataclass(frozen=True, eq=False, repr=False)
class PuzzleRecord(ABC):
    """The clues of a puzzle, with whatever is known of its answer. Equal records ask the same question."""

    kind: ClassVar[str]

    clues: Grid
    _: KW_ONLY
    solution: Grid | None = None
    difficulty: str | None = None
    techniques: tuple[str, ...] = ()
    exact: bool | None = None
    title: str | None = None
    author: str | None = None
    chains: tuple[int, ...] = ()  # the length of each chain on the solving path

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", as_grid(self.clues, "clues"))
        object.__setattr__(self, "techniques", tuple(self.techniques))
        check_difficulty(self.difficulty)
        if not isinstance(self.chains, list | tuple) or not all(
            type(n) is int and n > 0 for n in self.chains
        ):
            raise InputError("the chains must be a list of their lengths")
        object.__setattr__(self, "chains", tuple(self.chains))
        for name in ("title", "author"):
            if (text := getattr(self, name)) is not None:
                if not isinstance(text, str) or len(text) > MAX_TITLE:
                    raise InputError(f"the {name} must be text of at most {MAX_TITLE:,} characters")
                if re.search("[\ud800-\udfff]", text):  # JSON can hold these, but no file or terminal can
                    raise InputError(f"the {name} is damaged: it holds half of a character")
        if self.solution is not None:
            solution = as_grid(self.solution, "solution")
            object.__setattr__(self, "solution", solution)
            if solution.shape != self.clues.shape:
                raise InputError("the solution and the clues differ in shape")
            for row, col in np.argwhere((self.clues > 0) & (self.clues != solution))[:1]:
                raise InputError(f"the solution disagrees with the clue at {cell_name((row, col))}")

    @abstractmethod
    def _drawing(self, solved: bool) -> Figure:
        """The bare grid, with the solution filled in if `solved`; the unsolved one states the rules."""

    @abstractmethod
    def _regions(self) -> Grid | None:
        """Region numbers from 0 by first appearance, when they are known."""

    def as_json(self) -> dict[str, Any]:
        """The object that `--format jsonl` writes; what is not known is left out."""
        regions = self._regions()
        fields = {
            "kind": self.kind,
            "title": self.title,
            "author": self.author,
            "regions": None if regions is None else regions.tolist(),
            "clues": self.clues.tolist(),
            "solution": None if self.solution is None else self.solution.tolist(),
            "difficulty": self.difficulty,
            "techniques": list(self.techniques) or None,
            "chains": list(self.chains) or None,
            "exact": self.exact,
        }
        return {key: value for key, value in fields.items() if value is not None}

    def _question(self) -> tuple[object, ...]:
        return self.kind, self.clues.shape, self.clues.tobytes()

    def __eq__(self, other: object) -> bool:
        return self._question() == other._question() if isinstance(other, PuzzleRecord) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._question())

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _summary(self) -> str:
        rows, cols = self.clues.shape
        given = int(np.count_nonzero(self.clues))
        grade = f", {self.difficulty}" if self.difficulty else ""
        return f"{rows}x{cols} {self.kind}, {given} clue{'s' * (given != 1)}{grade}"
