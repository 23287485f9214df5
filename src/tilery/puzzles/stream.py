"""Puzzles that come one by one, and their files. A solution is found here when a file needs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tilery.formats.text import at
from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.puzzles.page import check_page, page_texts
from tilery.puzzles.writing import described_drawing, details_held, puzzle_formats, separator, write_puzzle
from tilery.render.style import Style
from tilery.saving.output import Output
from tilery.saving.stream import Stream
from tilery.saving.subjects import ANY_FIGURES, DIAGRAM_TOLERATES, FILLED_FIGURES, Subject
from tilery.system.resources import Reporter

if TYPE_CHECKING:
    from tilery.puzzles.puzzle import Puzzle

AnyPuzzle = TypeVar("AnyPuzzle", bound="Puzzle")

SOLVE_SECONDS = 60.0  # the time for solving each puzzle, where the caller gives none
RECHECK_SECONDS = 10.0  # the time for each puzzle, where solving is only a check
TEXT_TOLERATES = DIAGRAM_TOLERATES | {"style", "cell_size", "dpi", "transparent", "caption"}


class PuzzleStream(Stream[AnyPuzzle], Generic[AnyPuzzle]):
    """An iterator of puzzles. Those that are being made come as they are needed."""

    features = FILLED_FIGURES | {"grades", "solutions"}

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

    def _subject(self, output: Output) -> Subject:
        if output.is_picture:
            booklet = _is_booklet(output)
            if self._blanks and not (_shows_solutions(output) or _show_regions(self._blanks)):
                features = self.features - {"regions", "sizes"}
                return Subject("a puzzle whose regions are hidden", features, booklet=booklet)
            return Subject("puzzles", self.features, booklet=booklet)
        if output.format == "html":
            advice = "it is for pictures, and a page takes `title`, `author`, `caption` and `solutions`"
            return Subject("a .html page", frozenset({"credits", "caption", "solutions"}), advice=advice)
        held = details_held(output.format, self._blanks)
        advice = "" if held else "that format holds only the grid and its clues"
        if held and "solutions" not in held:
            advice = "at this size, it holds only `title` and `author`"
        tolerates = TEXT_TOLERATES if output.format == "text" else frozenset()
        return Subject(f"the {output.format} format", held, tolerates, advice)

    def _blank_figures(self) -> Sequence[Figure]:
        return [blank._blank_figure() for blank in self._blanks]

    def _to_write(self, output: Output) -> Iterator[Puzzle]:
        """The puzzles, checked if the output repeats their claims, and solved if it shows solutions."""
        is_page = output.format == "html"  # A page solves its puzzles itself.
        recheck = self._recheck and not is_page and (output.is_picture or details_held(output.format))
        solve = not is_page and _shows_solutions(output)
        puzzle: Puzzle
        for place, puzzle in enumerate(self._items(), 1):
            if recheck:
                puzzle = _rechecked(puzzle, place, output.reporter)
            if solve and puzzle.solution is None:
                verdict = puzzle._solve(self._seconds)
                puzzle = verdict.solved if verdict.status == "unique" else puzzle
            if self._at_hand:
                output.reporter.progress("Writing puzzles", place, len(self._blanks))
            yield puzzle

    def _figures(self, output: Output) -> Iterator[Figure]:
        style = output.style
        for puzzle in self._to_write(output):
            own = replace(puzzle, author=style.author) if style.author else puzzle
            yield own._figure(style.title * _is_booklet(output))

    def _check_data(self, output: Output) -> None:
        copies, blanks = self._copies, self._blanks
        marked = not self._at_hand and any(blank.motif is not None for blank in blanks)
        if marked and output.format not in ("jsonl", "json", "html"):
            raise InputError(
                f"`mark_given` has no effect on the {output.format} format: write a picture, a page or JSON"
            )
        if output.format != "html":
            for blank in () if self._at_hand else dict.fromkeys(blanks):
                _text(blank, output)  # The format must be able to hold such a grid.
        elif not output.singly:
            check_page(copies * len(blanks), copies * sum(blank.clues.size for blank in blanks))

    def _write_data(self, output: Output) -> None:
        if output.format == "html":
            return output.write_texts(page_texts(self._to_write(output), output, self._seconds))
        texts = self._texts(output)
        gap = separator(output.format, self._blanks)
        # If the format cannot hold one of the puzzles that are at hand, none is written.
        return output.write_texts(list(texts) if self._at_hand else texts, gap)

    def _texts(self, output: Output) -> Iterator[str]:
        for place, puzzle in enumerate(self._to_write(output), 1):
            with at(f"puzzle {place}"):
                text = _text(puzzle, output)
            yield text


def _is_booklet(output: Output) -> bool:
    return output.format == "pdf" and output.style.paper != "fit"


def _shows_solutions(output: Output) -> bool:
    """Whether the output has the solutions, as a booklet does by default."""
    return _is_booklet(output) if output.style.solutions is None else bool(output.style.solutions)


def _show_regions(puzzles: Iterable[Puzzle]) -> bool:
    return any(puzzle._drawing(False).regions is not None for puzzle in puzzles)


def hint_subject(puzzles: Iterable[Puzzle]) -> Subject:
    """What a picture of hints for these puzzles shows."""
    advice = "a hint shows one step on the bare puzzle, in colours of its own"
    return Subject("a hint", ANY_FIGURES | ({"sizes"} if _show_regions(puzzles) else set()), advice=advice)


def credited(puzzle: Puzzle, style: Style) -> Puzzle:
    """`puzzle` with the title and the author that the options give it."""
    if not (style.title or style.author):
        return puzzle
    return replace(puzzle, title=style.title or puzzle.title, author=style.author or puzzle.author)


def _text(puzzle: Puzzle, output: Output) -> str:
    style = output.style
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
    if found.difficulty and (puzzle.techniques or puzzle.chains or puzzle.score):
        # An edit may keep the grade and still change the solving path.
        return replace(puzzle, techniques=found.techniques, chains=found.chains, score=found.score)
    if found.status == "unknown" or (puzzle.difficulty and not found.difficulty):
        reporter.alert(f"{name} could not be checked in {RECHECK_SECONDS:g} s")
    return puzzle
