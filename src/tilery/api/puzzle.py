"""The public classes of puzzles. They add solving, text and pictures to the records of the model."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Unpack

from tilery.api.hint import Hint
from tilery.api.puzzle_files import puzzle_figure, puzzle_text, save_puzzles
from tilery.formats.box_writers import text_drawing
from tilery.model.deduction import Deduction, needs_text
from tilery.model.errors import InputError, TileryError
from tilery.model.figure import Figure
from tilery.model.fillomino import FillominoRecord
from tilery.model.jigsaw import JigsawRecord, with_diagonals
from tilery.model.numbers import whole_number
from tilery.model.puzzle import Grid, PuzzleRecord
from tilery.puzzles.common import Status
from tilery.puzzles.solve import solve
from tilery.render.display import Drawable
from tilery.render.style import StyleOptions
from tilery.system.files import Destination


class Puzzle(PuzzleRecord, Drawable):
    """A grid of `clues`, 0 where blank, with its `solution` and grade when they are known.

    `techniques` names what a person needs, and `chains` has the length of each chain. `exact` says whether
    the tiling behind the puzzle was drawn exactly uniformly, and is None for a puzzle made elsewhere. Puzzles
    are equal when they ask the same question, whatever is known of the answer.
    """

    def solve(self, *, timeout: float | None = None, steps: bool = False, diagonals: bool = False) -> Verdict:
        """Solve and grade the puzzle from its clues alone, giving up after `timeout` seconds.

        With `steps`, the verdict has the solving path. If time runs out while a Fillomino is graded, the
        verdict is still `unique`, with no difficulty. `diagonals` adds that rule to a jigsaw.
        """
        puzzle = with_diagonals(self) if diagonals else self
        return Verdict(puzzle, **vars(solve(puzzle, timeout, bool(steps))))

    def hint(self, number: int = 1, *, timeout: float | None = None) -> Hint:
        """The step of the solving path with this `number`, from 1, to print or to `save` as a picture."""
        return self.solve(timeout=timeout, steps=True)._hint(number)

    def convert(self, format: str) -> str:
        """The puzzle as text in one of the formats of `tilery convert`."""
        return puzzle_text(self, format)

    def save(self, path: Destination, *, format: str | None = None, **options: Unpack[StyleOptions]) -> None:
        """Write a picture (.png, .svg, .pdf, .tex), JSON (.json, .jsonl) or a text drawing (.txt).

        A .html file is a page that plays the puzzle. `solutions=True` draws the solution. A .txt file may
        take another `format`, as in `convert`.
        """
        save_puzzles([self], path, format, options)

    def _figure(self) -> Figure:
        return puzzle_figure(self)

    def __str__(self) -> str:
        return puzzle_text(self, "text")


@dataclass(frozen=True, eq=False, repr=False)
class Jigsaw(Puzzle, JigsawRecord):
    """`Jigsaw(clues, regions)`, each as rows of integers. A bare layout has 0 for every clue.

    With `diagonals=True`, both long diagonals hold each digit once too.
    """


@dataclass(frozen=True, eq=False, repr=False)
class Fillomino(Puzzle, FillominoRecord):
    """A Fillomino: `clues` holds region sizes, 0 for a blank, -1 for a "?" and -2 for a hole in the board.

    A `solution` gives each cell the size of its region, and a hole 0.

    >>> Fillomino([[1, 0, 0, 0, 1]]).solve().solution.tolist()
    [[1, 3, 3, 3, 1]]
    """


def public(record: PuzzleRecord) -> Any:
    """The `Jigsaw` or `Fillomino` of a record, which has been checked already."""
    puzzle = object.__new__(Jigsaw if isinstance(record, JigsawRecord) else Fillomino)
    vars(puzzle).update(vars(record))
    return puzzle


@dataclass(frozen=True, eq=False)
class Verdict:
    """What solving `puzzle` showed: `status` is unique, multiple, none, or unknown when time ran out.

    `second` is another solution when there are several, and `reason` says why there is none. Only a puzzle
    with a unique solution is graded. `steps` is its solving path if that was asked for, and `chains` has the
    length of each chain on that path.
    """

    puzzle: Puzzle
    status: Status
    solution: Grid | None = None
    second: Grid | None = None
    difficulty: str | None = None
    techniques: tuple[str, ...] = ()
    reason: str | None = None
    chains: tuple[int, ...] = ()
    steps: tuple[Deduction, ...] | None = None

    @property
    def solved(self) -> Puzzle:
        """The puzzle with the solution and the grade that were found, in place of any it came with."""
        return replace(
            self.puzzle,
            solution=self.solution,
            difficulty=self.difficulty,
            techniques=self.techniques,
            chains=self.chains,
        )

    def as_json(self) -> dict[str, Any]:
        """The object that `solve --format jsonl` writes."""
        fields = {"status": self.status, **self.solved.as_json()}
        if self.second is not None:
            fields["second_solution"] = self.second.tolist()
        if self.reason:
            fields["reason"] = self.reason
        if self.steps is not None:
            fields["steps"] = [step.as_json() for step in self.steps]
        return fields

    def _hint(self, number: int) -> Hint:
        if self.steps is None:
            raise TileryError(
                f"a solving path needs one solution and time to grade it; the verdict is {self._headline}"
            )
        if whole_number(number, "the number of a step", least=1) > len(self.steps):
            raise InputError(f"the solving path has {len(self.steps)} steps, so there is no step {number}")
        return Hint(self.puzzle, self.steps[:number])

    @property
    def _headline(self) -> str:
        if self.difficulty:
            return f"{self.status}: {self.difficulty}{needs_text(self.techniques, self.chains)}"
        return f"{self.status}: {self.reason}" if self.reason else self.status

    def __str__(self) -> str:
        grids = [grid for grid in (self.solution, self.second) if grid is not None]
        drawings = [text_drawing(replace(self.puzzle, solution=grid)._drawing(True)) for grid in grids]
        path = [f"{number}. {step}" for number, step in enumerate(self.steps or (), 1)]
        return "\n".join([self._headline, *path, *drawings])

    def __repr__(self) -> str:
        return f"<verdict {self._headline}>"
