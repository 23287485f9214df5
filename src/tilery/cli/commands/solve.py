"""`tilery solve`."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

import click

from tilery.api.hint import Hint
from tilery.api.puzzle import Puzzle, Verdict
from tilery.api.puzzle_checks import puzzle_subject
from tilery.api.puzzle_files import SOLVE_SECONDS, credited
from tilery.api.puzzles import read_puzzles
from tilery.cli.puzzle_output import PuzzleOutput, diagonals_option, kind_option, puzzle_output_options
from tilery.formats.puzzle_writers import heading
from tilery.model.deduction import Deduction
from tilery.model.errors import InputError, TileryError
from tilery.model.figure import Figure
from tilery.model.jigsaw import with_diagonals
from tilery.model.puzzle import Grid
from tilery.puzzles.common import check_timeout
from tilery.render.files import save_figures
from tilery.render.subjects import NEEDS_PICTURE, Subject, hints_subject


@click.command("solve")
@click.argument("file")
@kind_option
@diagonals_option
@click.option(
    "--timeout",
    type=float,
    default=SOLVE_SECONDS,
    metavar="SECONDS",
    help=f"Time for each puzzle; inf for no limit.  [default: {SOLVE_SECONDS:g}]",
)
@click.option("--steps", is_flag=True, help="Show the solving path: in words, or a picture of each step.")
@click.option(
    "--hint", type=click.IntRange(min=1), metavar="N", help="Show only step N, in words or as a picture."
)
@functools.partial(puzzle_output_options, formats=("text", "line", "jsonl", "json", "html"))
def command(
    file: str,
    kind: str | None,
    diagonals: bool,
    timeout: float,
    steps: bool,
    hint: int | None,
    output: PuzzleOutput,
) -> None:
    """Solve and grade the puzzles in FILE (- for standard input).

    Each verdict is unique, multiple, none, or unknown when time ran out. A bare layout is a jigsaw with no
    clues, so none means that it cannot be filled.
    """
    check_timeout(timeout)
    if steps and hint:
        raise InputError("--steps shows every step and --hint just one: choose one of them")
    if (steps or hint) and output.format == "line":
        raise InputError("the line format has no room for steps: choose text or jsonl")
    if (steps or hint) and output.is_page:
        raise InputError("a .html page gives every hint as it is needed, so it takes no --hint or --steps")
    puzzles = read_puzzles(file, kind=kind)
    if diagonals:
        puzzles = [with_diagonals(puzzle) for puzzle in puzzles]
    output.check(puzzles, subject=_subject(output, puzzles, steps, hint))
    if output.is_page:
        output.write_pages(puzzles, timeout)
        return
    if not output.is_picture:  # a picture has the title above it
        puzzles = [credited(puzzle, output.style) for puzzle in puzzles]
    verdicts = (puzzle.solve(timeout=timeout, steps=steps or bool(hint)) for puzzle in puzzles)
    if output.path and output.is_picture:
        figures = (hint._figure() for hint in _hints(verdicts, hint)) if steps or hint else _figures(verdicts)
        save_figures(figures, output.path, output.style)
    elif hint:
        hints = _hints(verdicts, hint)
        output.write_texts(f"{_json(one.step) if output.item_format == 'jsonl' else one}\n" for one in hints)
    else:
        write = {"text": _as_text, "line": _as_line, "jsonl": _as_json}[output.item_format]
        output.write_texts(write(number, verdict) + "\n" for number, verdict in enumerate(verdicts, 1))


def _subject(output: PuzzleOutput, puzzles: list[Puzzle], steps: bool, hint: int | None) -> Subject:
    """What the output shows: a page, hints, or verdicts, which always come with their solutions."""
    if output.is_picture and (steps or hint):
        return hints_subject({puzzle.kind for puzzle in puzzles})
    subject = puzzle_subject(output.format, replace(output.style, solutions=True), puzzles)
    if output.is_page:
        return subject
    if hint:
        return Subject("a hint in words", advice=NEEDS_PICTURE)
    if output.is_picture:
        advice = "it always shows its solution, and has no rank"
    elif output.format == "line":
        advice = "its line holds only the status, the grade and the solutions"
    else:
        advice = "it always has its solution, and in text or JSON it takes only `title` and `author`"
    return replace(subject.without("solutions"), name="a verdict", advice=advice, puzzles=False)


def _hints(verdicts: Iterable[Verdict], step: int | None) -> Iterator[Hint]:
    """This step of each puzzle, or all of them."""
    for number, verdict in enumerate(verdicts, 1):
        try:
            yield from map(verdict._hint, [step] if step else range(1, len(verdict.steps or [None]) + 1))
        except TileryError as error:
            raise type(error)(f"puzzle {number}: {error}") from None


def _solutions(verdict: Verdict) -> list[Grid]:
    return [grid for grid in (verdict.solution, verdict.second) if grid is not None]


def _as_text(number: int, verdict: Verdict) -> str:
    puzzle = replace(verdict.puzzle, difficulty=None)  # the verdict has the grade that counts
    return "\n" * (number > 1) + f"puzzle {number}: {heading(puzzle)}\n{verdict}"


def _as_line(_number: int, verdict: Verdict) -> str:
    grids = [
        "/".join(("," if grid.max() > 9 else "").join(map(str, row)) for row in grid.tolist())
        for grid in _solutions(verdict)
    ]
    return " ".join([verdict.status, verdict.difficulty or "-", *grids])


def _as_json(_number: int, verdict: Verdict) -> str:
    return _json(verdict)


def _json(item: Verdict | Deduction) -> str:
    return json.dumps(item.as_json(), separators=(",", ":"))


def _figures(verdicts: Iterable[Verdict]) -> Iterator[Figure]:
    for number, verdict in enumerate(verdicts, 1):
        caption = f"{verdict.puzzle.title or number}: {verdict.status}"
        drawings = [replace(verdict.puzzle, solution=grid)._drawing(True) for grid in _solutions(verdict)]
        for drawing in drawings or [verdict.puzzle._drawing(False)]:
            yield replace(drawing, caption=caption, grade=verdict.difficulty or "")
