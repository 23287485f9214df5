"""What both kinds of puzzle share: the puzzle itself, a solver's verdict, grades and clue symmetries."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..formats.box_writers import text_drawing
from ..model.errors import InputError, TileryError
from ..model.figure import Figure
from ..model.symmetry import MAPS, SYMMETRIES
from ..render.display import Drawable
from ..render.style import StyleOptions
from ..system.files import Destination

Grid = NDArray[np.int32]
Status = Literal["unique", "multiple", "none", "unknown"]

KINDS = ("jigsaw", "fillomino")
DIFFICULTIES = ("easy", "medium", "hard", "expert")
CLUE_SYMMETRIES = ("none", *SYMMETRIES)
# The ways in which people write a cell with no clue.
BLANKS = frozenset(["", ".", "0", "-", "_", "*"])
MAX_TITLE = 1000


def cell_name(row: int, col: int) -> str:
    """A cell as solvers write it: r1c1 is the top left."""
    return f"r{row + 1}c{col + 1}"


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


@contextmanager
def at_line(line: int, detail: str = "") -> Iterator[None]:
    """Say where in the input the errors of this block arise."""
    try:
        yield
    except TileryError as error:
        raise type(error)(f"line {line}{detail}: {error}") from None


def decode_json(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value at `start`, and where it ends."""
    # A number of a million digits would take minutes to convert, and is too large for any grid however cut.
    decoder = json.JSONDecoder(parse_int=lambda digits: int(digits[:18]))
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise InputError(f"the JSON is broken at line {error.lineno}: {error.msg.lower()}") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


def check_difficulty(difficulty: str | None) -> None:
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise InputError(f"unknown difficulty {difficulty!r}: choose from {', '.join(DIFFICULTIES)}")


def check_timeout(timeout: float | None) -> None:
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")


def clue_orbits(rows: int, cols: int, symmetry: str | None) -> list[list[int]]:
    """The groups of cells, as indices in reading order, that are all given or all blank."""
    if symmetry is not None and symmetry not in CLUE_SYMMETRIES:
        raise InputError(f"unknown clue symmetry {symmetry!r}: choose from {', '.join(CLUE_SYMMETRIES)}")
    cells = np.arange(rows * cols).reshape(rows, cols)
    move = MAPS["identity" if symmetry in (None, "none") else str(symmetry)]
    if move(cells).shape != cells.shape:
        raise InputError(f"{symmetry} clue symmetry needs a square board, not {rows}x{cols}")
    # Four steps of any of these maps lead back to the start.
    images = np.stack([cells, move(cells), move(move(cells)), move(move(move(cells)))]).reshape(4, -1)
    return [sorted(set(orbit)) for orbit in images.T.tolist() if orbit[0] == min(orbit)]


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle(Drawable, ABC):
    """A grid of `clues`, 0 where blank, with its `solution` and grade when they are known.

    `techniques` names the steps that a person needs. `exact` says whether the tiling behind the puzzle was
    drawn exactly uniformly, and is None for a puzzle made elsewhere. Puzzles are equal when they ask the
    same question, whatever is known of the answer.
    """

    kind: ClassVar[str]

    clues: Grid
    _: KW_ONLY
    solution: Grid | None = None
    difficulty: str | None = None
    techniques: tuple[str, ...] = ()
    exact: bool | None = None
    title: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", as_grid(self.clues, "clues"))
        object.__setattr__(self, "techniques", tuple(self.techniques))
        check_difficulty(self.difficulty)
        if self.title is not None:
            if not isinstance(self.title, str) or len(self.title) > MAX_TITLE:
                raise InputError(f"the title must be text of at most {MAX_TITLE:,} characters")
            # JSON can hold half a surrogate pair, which no file or terminal can.
            object.__setattr__(self, "title", self.title.encode(errors="replace").decode())
        if self.solution is not None:
            solution = as_grid(self.solution, "solution")
            object.__setattr__(self, "solution", solution)
            if solution.shape != self.clues.shape:
                raise InputError("the solution and the clues differ in shape")
            for row, col in np.argwhere((self.clues > 0) & (self.clues != solution))[:1]:
                raise InputError(f"the solution disagrees with the clue at {cell_name(row, col)}")

    @abstractmethod
    def solve(self, *, timeout: float | None = None) -> Verdict:
        """Solve and grade the puzzle from its clues alone, giving up after `timeout` seconds."""

    @abstractmethod
    def _drawing(self, solved: bool) -> Figure:
        """The bare grid, with the solution filled in if `solved`; the unsolved one states the rules."""

    @abstractmethod
    def _regions(self) -> Grid | None:
        """Region numbers from 0 by first appearance, when they are known."""

    def convert(self, format: str) -> str:
        """The puzzle as text in one of the formats of `tilery convert`."""
        from .exchange import write_puzzle

        return write_puzzle(self, format)

    def save(self, path: Destination, *, format: str | None = None, **options: Unpack[StyleOptions]) -> None:
        """Write a picture (.png, .svg, .pdf), JSON (.json, .jsonl) or a drawing in box characters (.txt).

        `solutions=True` draws the solution. A .txt file may take another `format`, as in `convert`.
        """
        from .files import save_puzzles

        save_puzzles([self], path, format=format, **options)

    def as_json(self) -> dict[str, Any]:
        """The object that `--format jsonl` writes; what is not known is left out."""
        regions = self._regions()
        fields = {
            "kind": self.kind,
            "title": self.title,
            "regions": None if regions is None else regions.tolist(),
            "clues": self.clues.tolist(),
            "solution": None if self.solution is None else self.solution.tolist(),
            "difficulty": self.difficulty,
            "techniques": list(self.techniques) or None,
            "exact": self.exact,
        }
        return {key: value for key, value in fields.items() if value is not None}

    def _figure(self) -> Figure:
        from .exchange import playable_link

        caption = self.title or ""
        solved = None if self.solution is None else replace(self._drawing(True), caption=caption)
        return replace(
            self._drawing(False),
            caption=caption,
            grade=self.difficulty or "",
            link=playable_link(self),
            puzzle=True,
            solution=solved,
        )

    def _question(self) -> tuple[object, ...]:
        return self.kind, self.clues.shape, self.clues.tobytes()

    def __eq__(self, other: object) -> bool:
        return self._question() == other._question() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._question())

    def __str__(self) -> str:
        return text_drawing(self._drawing(False))

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _summary(self) -> str:
        rows, cols = self.clues.shape
        given = int(np.count_nonzero(self.clues))
        grade = f", {self.difficulty}" if self.difficulty else ""
        return f"{rows}x{cols} {self.kind}, {given} clue{'s' * (given != 1)}{grade}"


Found = tuple[int, Puzzle]  # with the line of the input on which it starts


@dataclass(frozen=True, eq=False)
class Verdict:
    """What solving `puzzle` showed: `status` is unique, multiple, none, or unknown when time ran out.

    `second` is another solution when there are several, and `reason` says why there is none. Only a puzzle
    with a unique solution is graded.
    """

    puzzle: Puzzle
    status: Status
    solution: Grid | None = None
    second: Grid | None = None
    difficulty: str | None = None
    techniques: tuple[str, ...] = ()
    reason: str | None = None

    @property
    def solved(self) -> Puzzle:
        """The puzzle with the solution and the grade that were found, in place of any it came with."""
        return replace(
            self.puzzle, solution=self.solution, difficulty=self.difficulty, techniques=self.techniques
        )

    def as_json(self) -> dict[str, Any]:
        """The object that `solve --format jsonl` writes."""
        fields = {"status": self.status, **self.solved.as_json()}
        if self.second is not None:
            fields["second_solution"] = self.second.tolist()
        if self.reason:
            fields["reason"] = self.reason
        return fields

    @property
    def _headline(self) -> str:
        if self.difficulty:
            needs = f" ({', '.join(self.techniques)})" if self.techniques else ""
            return f"{self.status}: {self.difficulty}{needs}"
        return f"{self.status}: {self.reason}" if self.reason else self.status

    def __str__(self) -> str:
        grids = [grid for grid in (self.solution, self.second) if grid is not None]
        drawings = [text_drawing(replace(self.puzzle, solution=grid)._drawing(True)) for grid in grids]
        return "\n".join([self._headline, *drawings])

    def __repr__(self) -> str:
        return f"<verdict {self._headline}>"
