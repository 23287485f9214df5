"""Solving many puzzles, and the files of their verdicts and hints."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from tilery.formats.text import at
from tilery.model.deduction import Deduction
from tilery.model.errors import InputError
from tilery.model.figure import Figure
from tilery.model.options import number
from tilery.puzzles.puzzle import SOLVING, TIMEOUT, Hint, Puzzle, Steps, Verdict
from tilery.puzzles.stream import SOLVE_SECONDS, TEXT_TOLERATES, PuzzleStream, credited, hint_subject
from tilery.puzzles.writing import heading
from tilery.saving.output import Content, Output
from tilery.saving.stream import Stream
from tilery.saving.subjects import FILLED_FIGURES, PICTURE_FORMATS, Subject
from tilery.system.callers import public_call
from tilery.system.resources import Progress, Reporter, current_reporter

Timeout = Annotated[float, TIMEOUT.but(default=SOLVE_SECONDS)]
HintNumber = Annotated[int | None, SOLVING(number(), "Show only step N, in words or as a picture.")]


@public_call
def solve_puzzles(
    puzzles: Iterable[Puzzle],
    *,
    timeout: Timeout = SOLVE_SECONDS,
    steps: Steps = False,
    hint: HintNumber = None,
    progress: Progress = None,
    **rules: bool,
) -> "VerdictStream":
    """The verdict of `Puzzle.solve` on each puzzle. With a `hint`, a file of them holds only that step."""
    if steps and hint:
        raise InputError("`steps` shows every step and `hint` just one: choose one of them")
    chosen = [puzzle._with_rules(rules) for puzzle in puzzles]
    return VerdictStream(chosen, timeout, bool(steps or hint), hint, current_reporter(progress))


def _verdicts(puzzles: list[Puzzle], timeout: float, steps: bool, reporter: Reporter) -> Iterator[Verdict]:
    for done, puzzle in enumerate(puzzles, 1):
        verdict = puzzle._solve(timeout, steps)
        reporter.progress("Solving puzzles", done, len(puzzles))
        yield verdict


class VerdictStream(Stream[Verdict]):
    """An iterator of verdicts. Each puzzle is solved when its verdict is needed."""

    formats = ("text", "line", "jsonl", "json", "html", *PICTURE_FORMATS)
    features = PuzzleStream.features

    def __init__(
        self, puzzles: list[Puzzle], timeout: float, steps: bool, hint: int | None, reporter: Reporter
    ) -> None:
        self._puzzles, self._timeout, self._steps, self._hint = puzzles, timeout, steps, hint
        super().__init__(lambda: _verdicts(puzzles, timeout, steps, reporter), 1)

    def _hints(self) -> Iterator[Hint]:
        """The chosen step of each puzzle, or all of its steps."""
        for place, verdict in enumerate(self._items(), 1):
            steps = [self._hint] if self._hint else range(1, len(verdict.steps or [None]) + 1)
            with at(f"puzzle {place}"):
                yield from map(verdict._hint, steps)

    def _blank_figures(self) -> Sequence[Figure]:
        path = [Deduction("", "")] * self._steps
        return [replace(puzzle._drawing(False), path=path, grade="easy") for puzzle in self._puzzles]

    def _figures(self, output: Output) -> Iterator[Figure]:
        if self._steps:
            yield from (hint._figure() for hint in self._hints())
            return
        for place, verdict in enumerate(self._items(), 1):
            caption = f"{verdict.puzzle.title or place}: {verdict.status}"
            for drawing in verdict._drawings() or [verdict.puzzle._drawing(False)]:
                yield replace(drawing, caption=caption, grade=verdict.difficulty or "")

    def _written_as(self, output: Output) -> Content:
        if self._steps and output.format == "line":
            raise InputError("the line format has no room for steps: choose text or jsonl")
        if self._steps and output.format == "html":
            raise InputError("a .html page gives each hint when it is needed: it takes no `hint` or `steps`")
        # A page solves its puzzles itself.
        return PuzzleStream.of(self._puzzles, seconds=self._timeout) if output.format == "html" else self

    def _subject(self, output: Output) -> Subject:
        if output.is_picture:
            has, advice = FILLED_FIGURES | {"grades", "ranks"}, "it always shows its solution"
            return hint_subject(self._puzzles) if self._steps else Subject("a verdict", has, advice=advice)
        if self._hint:
            return Subject("a hint in words")
        if output.format == "line":
            return Subject("a verdict", advice="its line holds only the status, the grade and the solutions")
        advice = "it always has its solution, and in text or JSON it takes only `title` and `author`"
        tolerates = TEXT_TOLERATES if output.format == "text" else frozenset()
        return Subject("a verdict", frozenset({"credits"}), tolerates, advice)

    def _write_data(self, output: Output) -> None:
        if self._hint and output.format == "text":
            return output.write_texts(map(str, self._hints()))
        verdicts = (replace(each, puzzle=credited(each.puzzle, output.style)) for each in self._items())
        if output.format == "text":
            return output.write_texts((_as_text(*each) for each in enumerate(verdicts, 1)), gap="\n")
        if output.format == "line":
            return output.write_texts(map(_as_line, verdicts))
        items = (hint.step for hint in self._hints()) if self._hint else verdicts
        return output.write_texts(json.dumps(item.as_json(), separators=(",", ":")) for item in items)


def _as_text(place: int, verdict: Verdict) -> str:
    puzzle = replace(verdict.puzzle, difficulty=None)  # The verdict has the grade that counts.
    return f"puzzle {place}: {heading(puzzle)}\n{verdict}"


def _as_line(verdict: Verdict) -> str:
    grids = [
        "/".join(("," if grid.max() > 9 else "").join(map(str, row)) for row in grid.tolist())
        for grid in (verdict.solution, verdict.second)
        if grid is not None
    ]
    return " ".join([verdict.status, verdict.difficulty or "-", *grids])
