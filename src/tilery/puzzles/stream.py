"""Puzzles that come one by one, and their files. A solution is found here when a file needs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tilery.formats.text import at
from tilery.model.figure import Figure
from tilery.puzzles.page import check_page, page_texts
from tilery.puzzles.writing import described_drawing, details_held, puzzle_formats, separator, write_puzzle
from tilery.render.style import Style
from tilery.saving.output import Output
from tilery.saving.stream import Stream
from tilery.saving.subjects import (
    FILLED_FIGURES,
    NEEDS_PICTURE,
    TEXT_TOLERATES,
    Subject,
    is_booklet,
    shows_solutions,
)
from tilery.system.resources import Reporter

if TYPE_CHECKING:
    from tilery.puzzles.puzzle import Puzzle

AnyPuzzle = TypeVar("AnyPuzzle", bound="Puzzle")

SOLVE_SECONDS = 60.0  # what each puzzle is allowed where the caller does not say
RECHECK_SECONDS = 10.0  # what it is allowed where solving is only a check
_PAGE = Subject(
    "a .html page",
    frozenset({"credits", "caption", "solutions"}),
    advice="it is for pictures, and a page takes `title`, `author`, `caption` and `solutions`",
)


class PuzzleStream(Stream[AnyPuzzle], Generic[AnyPuzzle]):
    """An iterator of puzzles. Those that are being made come as they are needed."""

    _has = FILLED_FIGURES | {"grades", "solutions"}

    def __init__(
        self, start: Callable[[], Iterable[AnyPuzzle]], blanks: Sequence[Puzzle] = (), copies: int = 0
    ) -> None:
        """Each of the `blanks` has the grid of so many `copies` of the puzzles, but may lack their clues."""
        self.formats = puzzle_formats(blanks[0].kind if blanks else None)
        self._blanks, self._at_hand, self._recheck, self._seconds = blanks, False, False, SOLVE_SECONDS
        super().__init__(start, copies)

    @staticmethod
    def of(
        puzzles: Sequence[Puzzle], recheck: bool = False, seconds: float = SOLVE_SECONDS
    ) -> PuzzleStream[Any]:
        """Puzzles that are at hand. With `recheck`, no file of them repeats a false grade or solution."""
        stream = PuzzleStream(lambda: puzzles, puzzles, 1)
        stream._at_hand, stream._recheck, stream._seconds = True, recheck, seconds
        stream.formats = puzzle_formats()  # They may be of several kinds.
        return stream

    def _blank_figures(self) -> Sequence[Figure]:
        return [blank._blank_figure() for blank in self._blanks]

    def _to_write(self, output: Output) -> Iterator[Puzzle]:
        """The puzzles, checked if the output repeats their claims, and solved if it shows solutions."""
        style, format = output._style, output.format
        puzzle: Puzzle
        for place, puzzle in enumerate(self._items(), 1):
            if self._recheck and (output.is_picture or format != "html" and details_held(format)):
                puzzle = _rechecked(puzzle, place, output._reporter)
            if puzzle.solution is None and format != "html" and shows_solutions(style, format):
                verdict = puzzle._solve(self._seconds)
                puzzle = verdict.solved if verdict.status == "unique" else puzzle
            if self._at_hand:
                output._reporter.progress("Writing puzzles", place, len(self._blanks))
            yield puzzle

    def _figures(self, output: Output) -> Iterator[Figure]:
        style = output._style
        for puzzle in self._to_write(output):
            own = replace(puzzle, author=style.author) if style.author else puzzle
            yield own._figure(style.title * is_booklet(style, output.format))

    def _check_data(self, output: Output) -> None:
        if output.format == "html":
            output._check_options(_PAGE)
            if not output._singly:
                check_page(
                    self._copies * len(self._blanks), self._copies * sum(p.clues.size for p in self._blanks)
                )
            return
        held = details_held(output.format, self._blanks)
        advice = NEEDS_PICTURE if held else "that format holds only the grid and its clues"
        if held and "solutions" not in held:
            advice = "at this size, it holds only `title` and `author`"
        tolerates = TEXT_TOLERATES if output.format == "text" else frozenset()
        output._check_options(Subject(f"the {output.format} format", held, tolerates, advice))
        for blank in () if self._at_hand else dict.fromkeys(self._blanks):
            _text(blank, output)  # The format must be able to hold such a grid.

    def _write_data(self, output: Output) -> None:
        if output.format == "html":
            return output._write_texts(page_texts(self._to_write(output), output, self._seconds))
        texts = self._texts(output)
        # If the format cannot hold one of the puzzles that are at hand, none is written.
        return output._write_texts(
            list(texts) if self._at_hand else texts, separator(output.format, self._blanks)
        )

    def _texts(self, output: Output) -> Iterator[str]:
        for place, puzzle in enumerate(self._to_write(output), 1):
            with at(f"puzzle {place}"):
                text = _text(puzzle, output)
            yield text


def credited(puzzle: Puzzle, style: Style) -> Puzzle:
    """`puzzle` with the title and the author that the options give it."""
    if not (style.title or style.author):
        return puzzle
    return replace(puzzle, title=style.title or puzzle.title, author=style.author or puzzle.author)


def _text(puzzle: Puzzle, output: Output) -> str:
    style = output._style
    puzzle = credited(replace(puzzle, solution=None) if style.solutions is False else puzzle, style)
    if output.format == "text":
        return described_drawing(puzzle, bool(style.solutions))
    return write_puzzle(puzzle, "jsonl" if output.format == "json" else output.format)


def _rechecked(puzzle: Puzzle, place: int, reporter: Reporter) -> Puzzle:
    """The puzzle, solved again if it claims a grade or a solution, because its clues may have been edited."""
    if puzzle.solution is None and not (puzzle.difficulty or puzzle.techniques):
        return puzzle
    name = f"warning: puzzle {place}" + (f" ({puzzle.title[:40]!r})" if puzzle.title else "")
    found = puzzle._solve(RECHECK_SECONDS)
    if found.status in ("multiple", "none"):
        reporter.alert(f"{name} {found._fault(0)}, so the grade and the solution in its file are left out")
        return puzzle._unsolved()
    if found._regraded:
        reporter.alert(f"{name} {found._regraded}")
        return replace(found.solved, solution=puzzle.solution)
    if found.difficulty and (puzzle.techniques or puzzle.chains):
        # An edit may keep the grade and still change the solving path.
        return replace(puzzle, techniques=found.techniques, chains=found.chains)
    if found.status == "unknown" or (puzzle.difficulty and not found.difficulty):
        reporter.alert(f"{name} could not be checked in {RECHECK_SECONDS:g} s")
    return puzzle
