"""A puzzle of any kind, the verdict on it, and a hint for it."""

import json
import re
from abc import ABC, abstractmethod
from base64 import b32encode
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilery.formats.box_writers import text_drawing
from tilery.formats.json_values import with_other_keys
from tilery.model.board import cell_name
from tilery.model.deduction import DIFFICULTIES, Deduction, needs_text
from tilery.model.errors import InputError, TileryError
from tilery.model.figure import Figure
from tilery.model.numbers import whole_number
from tilery.model.options import SECONDS, SWITCH, Option, UnknownOptionError
from tilery.model.words import counted, listed
from tilery.puzzles.kind import puzzle_kind, puzzle_kinds
from tilery.puzzles.stream import PuzzleStream, hint_subject
from tilery.puzzles.writing import playable_link, write_puzzle
from tilery.saving.picture import Picture
from tilery.saving.stream import Figures
from tilery.system.callers import public_call
from tilery.system.resources import Progress, current_reporter

Grid = NDArray[np.int32]
MAX_TITLE = 1000
ID_LENGTH = 12
USUAL: Any = None  # the default of a field whose value then follows from the others

SOLVING = partial(Option, "Solving")
TIMEOUT = SOLVING(SECONDS, "Give up on a puzzle that is not solved by then; inf for never.")
Steps = Annotated[bool, SOLVING(SWITCH, "Show the solving path: in words, or as a picture of each step.")]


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


def digit_grid(rows: str) -> Grid:
    """The grid of some rows of digits, which spaces separate. Letters go on from a = 10."""
    return as_grid([[int(digit, 36) for digit in row] for row in rows.split()], "example")


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle(Picture, ABC):
    """A grid of `clues`, 0 where blank, with its `solution` and grade when they are known.

    `techniques` names what a person needs, `chains` has the length of each chain, and `score` measures the
    effort of the whole solving path. `exact` says whether the tiling behind the puzzle was drawn exactly
    uniformly, and is None for a puzzle made elsewhere. `motif` has 1 in the cells that pictures mark, and
    `other_keys` has what else its JSON held. Puzzles are equal when they ask the same question, whatever is
    known of the answer.
    """

    kind: ClassVar[str]
    site: ClassVar[str] = ""  # the name of a web site that plays this kind, if there is one
    site_format: ClassVar[str] = ""  # the format that `convert` takes to give a link to that site
    needs_heading: ClassVar[bool] = False  # whether its drawing in text could be taken for something else

    clues: Grid
    _: KW_ONLY
    solution: Grid | None = None
    difficulty: str | None = None
    techniques: tuple[str, ...] = ()
    exact: bool | None = None
    title: str | None = None
    author: str | None = None
    chains: tuple[int, ...] = ()  # the length of each chain on the solving path
    score: int | None = None
    motif: Grid | None = None
    other_keys: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", as_grid(self.clues, "clues"))
        object.__setattr__(self, "techniques", tuple(self.techniques))
        if self.difficulty not in (None, *DIFFICULTIES):
            raise InputError(f"unknown difficulty {self.difficulty!r}: choose from {', '.join(DIFFICULTIES)}")
        if not isinstance(self.chains, list | tuple) or not all(
            type(n) is int and n > 0 for n in self.chains
        ):
            raise InputError("the chains must be a list of their lengths")
        object.__setattr__(self, "chains", tuple(self.chains))
        if self.motif is not None:
            object.__setattr__(self, "motif", motif := as_grid(self.motif, "motif"))
            if motif.shape != self.clues.shape or not np.isin(motif, (0, 1)).all():
                raise InputError("the motif must have 0 or 1 for each cell")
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

    # What each kind supplies

    @abstractmethod
    def _solve(self, timeout: float | None, steps: bool = False) -> "Verdict":
        """Solve and grade the puzzle from its clues alone."""

    @abstractmethod
    def _drawing(self, solved: bool) -> Figure:
        """The bare grid with its name and its rules, or with the solution filled in if `solved`."""

    @abstractmethod
    def _regions(self) -> Grid | None:
        """Region numbers from 0 by first appearance, when they are known."""

    @abstractmethod
    def _player_data(self, verdict: "Verdict") -> dict[str, Any]:
        """`largest`, the last number on the player's pad, and anything that the kind's rules.js needs."""

    @property
    def partition(self) -> Grid | None:
        """The regions or the cages that make the puzzle, if they are known. `distinct` compares these."""
        return self._regions()

    @classmethod
    def _example(cls, *grids: str) -> Self:
        """The puzzle of a `Technique`: the grids that the class takes, each as for `digit_grid`."""
        return cls(*map(digit_grid, grids))

    def _own_json(self) -> dict[str, Any]:
        """The keys that follow `regions`."""
        return {"clues": self.clues.tolist()}

    def _text(self) -> str:
        """The bare grid in box characters."""
        return text_drawing(self._drawing(False))

    @property
    def _name(self) -> str:
        """What a heading calls it. The last word is its kind."""
        return self.kind

    def _amount(self) -> str:
        """The number that a heading gives after the name of the kind."""
        return counted(int(np.count_nonzero(self.clues)), "clue")

    @property
    def _highest(self) -> int:
        """A number that every solution is sure to reach, and that a printed cell must have room for."""
        return 1

    # What all kinds share

    @classmethod
    def _made(cls, **fields: Any) -> Self:
        """A puzzle from a maker, whose fields are in their final form. To check them would take longer."""
        puzzle = object.__new__(cls)
        vars(puzzle).update(fields)
        return puzzle

    @property
    def id(self) -> str:
        """A short name that follows from the question alone, and is the same in every version."""
        return b32encode(sha256(self._question_text().encode()).digest())[:ID_LENGTH].decode().lower()

    @public_call
    def solve(
        self,
        *,
        timeout: Annotated[float | None, TIMEOUT] = None,
        steps: Steps = False,
        progress: Progress = None,
        **rules: bool,
    ) -> "Verdict":
        """Solve and grade the puzzle from its clues alone, giving up after `timeout` seconds.

        With `steps`, the verdict has the solving path. If time runs out during the grading, the verdict may
        be `unique` with no difficulty. The `rules`, such as `diagonals=True`, are added to the puzzle's own.
        """
        puzzle, reporter = self._with_rules(rules), current_reporter(progress)
        reporter.progress("Solving", 0, 1)
        verdict = puzzle._solve(timeout, steps)
        reporter.progress("Solving", 1, 1)
        return verdict

    def hint(self, number: int = 1, *, timeout: float | None = None, progress: Progress = None) -> "Hint":
        """The step of the solving path with this `number`, from 1, to print or to `save` as a picture."""
        return self.solve(timeout=timeout, steps=True, progress=progress)._hint(number)

    def convert(self, format: str) -> str:
        """The puzzle as text in one of the formats of `tilery convert`."""
        return write_puzzle(self, format)

    def _with_rules(self, rules: Mapping[str, bool]) -> Self:
        """The puzzle with further rules. What was known of its answer under the old ones is dropped."""
        for name, wanted in rules.items():
            owners = [kind for kind in puzzle_kinds() if name in puzzle_kind(kind).rules]
            if not owners:
                raise UnknownOptionError(f"unknown option {name!r}")
            if wanted and self.kind not in owners:
                raise InputError(
                    f"`{name}` is a rule of {listed(owners)} puzzles, and this is a {self._summary()}"
                )
        added: dict[str, Any] = {name: True for name in rules if rules[name] and not getattr(self, name)}
        return replace(self._unsolved(), **added) if added else self

    def _unsolved(self) -> Self:
        return replace(self, solution=None, difficulty=None, techniques=(), chains=(), score=None)

    def _content(self) -> PuzzleStream[Self]:
        return PuzzleStream.of([self])

    def _figure(self, book_title: str = "") -> Figure:
        """The puzzle's picture. Its link carries the title of the book, if it has none of its own."""
        caption, motif = self.title or "", None if self.motif is None else self.motif > 0
        return replace(
            self._drawing(False),
            caption=caption,
            motif=motif,
            grade=self.difficulty or "",
            link=playable_link(replace(self, title=book_title) if book_title and not caption else self),
            puzzle=True,
            solution=None
            if self.solution is None
            else replace(self._drawing(True), caption=caption, motif=motif),
        )

    def _blank_figure(self) -> Figure:
        """A figure that needs no more room than any puzzle on this grid does, or than its solution."""
        answers = Figure(answers=np.full(self.clues.shape, self._highest))
        return replace(self._drawing(False), puzzle=True, solution=answers)

    def as_json(self) -> dict[str, Any]:
        """The object that `--format jsonl` writes; what is not known is left out."""
        regions = self._regions()
        fields = {
            "kind": self.kind,
            "id": self.id,
            "title": self.title,
            "author": self.author,
            "regions": None if regions is None else regions.tolist(),
            **self._own_json(),
            "solution": None if self.solution is None else self.solution.tolist(),
            "motif": None if self.motif is None else self.motif.tolist(),
            "difficulty": self.difficulty,
            "score": self.score,
            "techniques": list(self.techniques) or None,
            "chains": list(self.chains) or None,
            "exact": self.exact,
        }
        known = {key: value for key, value in fields.items() if value is not None}
        known |= dict.fromkeys(self._further_rules(), True)
        return with_other_keys(known, self.other_keys or {})

    def _further_rules(self) -> list[str]:
        return [rule for rule in puzzle_kind(self.kind).rules if getattr(self, rule)]

    def _question(self) -> list[Any]:
        """What the puzzle asks, apart from its further rules. Users keep the ids that follow from this."""
        return [self.kind, self.clues.tolist()]

    def _question_text(self) -> str:
        return json.dumps([*self._question(), *sorted(self._further_rules())], separators=(",", ":"))

    def __eq__(self, other: object) -> bool:
        return (
            self._question_text() == other._question_text() if isinstance(other, Puzzle) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._question_text())

    def __str__(self) -> str:
        return self.convert("text")

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _summary(self) -> str:
        rows, cols = self.clues.shape
        grade = f", {self.difficulty}" if self.difficulty else ""
        return f"{rows}x{cols} {self._name}, {self._amount()}{grade}"


@dataclass(frozen=True, eq=False)
class Verdict:
    """What solving `puzzle` showed: `status` is unique, multiple, none, or unknown when time ran out.

    `second` is another solution when there are several, and `reason` says why there is none. Only a puzzle
    with a unique solution is graded. `steps` is its solving path if that was asked for. `chains` has the
    length of each chain on that path, and `score` measures its effort.
    """

    puzzle: Puzzle
    status: Literal["unique", "multiple", "none", "unknown"]
    solution: Grid | None = None
    second: Grid | None = None
    difficulty: str | None = None
    techniques: tuple[str, ...] = ()
    reason: str | None = None
    chains: tuple[int, ...] = ()
    steps: tuple[Deduction, ...] | None = None
    score: int | None = None

    @classmethod
    def _of_search(cls, puzzle: Puzzle, found: Sequence[Grid], finished: bool, why_none: str) -> Self:
        """The verdict, with no grade, of a search for two solutions that has `found` these."""
        if not finished:
            return cls(puzzle, "unknown", found[0] if found else None)
        if not found:
            return cls(puzzle, "none", reason=why_none)
        if len(found) > 1:
            return cls(puzzle, "multiple", found[0], found[1])
        return cls(puzzle, "unique", found[0])

    @property
    def solved(self) -> Puzzle:
        """The puzzle with the solution and the grade that were found, in place of any it came with."""
        found = {
            name: getattr(self, name) for name in ("solution", "difficulty", "techniques", "chains", "score")
        }
        return replace(self.puzzle, **found)

    def as_json(self) -> dict[str, Any]:
        """The object that `solve --format jsonl` writes."""
        fields = {"status": self.status, **replace(self.solved, other_keys=None).as_json()}
        if self.second is not None:
            fields["second_solution"] = self.second.tolist()
        if self.reason:
            fields["reason"] = self.reason
        if self.steps is not None:
            fields["steps"] = [step.as_json() for step in self.steps]
        return with_other_keys(fields, self.puzzle.other_keys or {})

    def _hint(self, number: int) -> "Hint":
        if self.steps is None:
            raise TileryError(
                f"a solving path needs one solution and time to grade it; the verdict is {self._headline}"
            )
        if whole_number(number, "the number of a step", least=1) > len(self.steps):
            raise InputError(f"the solving path has {len(self.steps)} steps, so there is no step {number}")
        return Hint(self.puzzle, self.steps[:number])

    def _fault(self, seconds: float) -> str:
        """What is wrong with a puzzle whose verdict, after so many `seconds`, is not unique."""
        faults = {"multiple": "has several solutions", "none": "has no solution"}
        return faults.get(self.status, f"could not be solved in {seconds:g} s")

    @property
    def _regraded(self) -> str:
        """Words for a warning if the puzzle claims another grade than the one that was found."""
        if self.puzzle.difficulty and self.difficulty not in (None, self.puzzle.difficulty):
            return f"is {self.difficulty}, not {self.puzzle.difficulty} as its file says"
        return ""

    def _drawings(self) -> list[Figure]:
        grids = [grid for grid in (self.solution, self.second) if grid is not None]
        return [replace(self.puzzle, solution=grid)._drawing(True) for grid in grids]

    @property
    def _headline(self) -> str:
        if self.difficulty:
            return f"{self.status}: {self.difficulty}{needs_text(self.techniques, self.chains)}"
        return f"{self.status}: {self.reason}" if self.reason else self.status

    def __str__(self) -> str:
        path = [f"{number}. {step}" for number, step in enumerate(self.steps or (), 1)]
        return "\n".join([self._headline, *path, *map(text_drawing, self._drawings())])

    def __repr__(self) -> str:
        return f"<verdict {self._headline}>"


@dataclass(frozen=True, eq=False, repr=False)
class Hint(Picture):
    """The last step of `path`, drawn on `puzzle` as the earlier steps leave it."""

    puzzle: Puzzle
    path: Sequence[Deduction]

    @property
    def step(self) -> Deduction:
        return self.path[-1]

    def _content(self) -> Figures:
        return Figures([self._figure()], hint_subject([self.puzzle]))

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
