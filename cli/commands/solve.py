"""`tilery solve`."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

import click

from ...api.puzzle import Verdict
from ...api.puzzle_files import SOLVE_SECONDS
from ...api.puzzles import read_puzzles
from ...formats.puzzle_writers import heading
from ...model.figure import Figure
from ...model.puzzle import Grid
from ...puzzles.common import check_timeout
from ...render.files import save_figures
from ..puzzle_output import PuzzleOutput, kind_option, puzzle_output_options


@click.command("solve")
@click.argument("file")
@kind_option
@click.option(
    "--timeout",
    type=float,
    default=SOLVE_SECONDS,
    metavar="SECONDS",
    help=f"Time for each puzzle; inf for no limit.  [default: {SOLVE_SECONDS:g}]",
)
@functools.partial(puzzle_output_options, formats=("text", "line", "jsonl"))
def command(file: str, kind: str | None, timeout: float, output: PuzzleOutput) -> None:
    """Solve and grade the puzzles in FILE (- for standard input).

    Each verdict is unique, multiple, none, or unknown when time ran out. A bare layout is a jigsaw with no
    clues, so none means that it cannot be filled.
    """
    check_timeout(timeout)
    verdicts = (puzzle.solve(timeout=timeout) for puzzle in read_puzzles(file, kind=kind))
    if output.path and output.is_picture:
        save_figures(_figures(verdicts), output.path, replace(output.style, solutions=False))
    else:
        write = {"text": _as_text, "line": _as_line, "jsonl": _as_json}[output.format]
        output.write_texts(write(number, verdict) + "\n" for number, verdict in enumerate(verdicts, 1))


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
    return json.dumps(verdict.as_json(), separators=(",", ":"))


def _figures(verdicts: Iterable[Verdict]) -> Iterator[Figure]:
    for number, verdict in enumerate(verdicts, 1):
        caption = f"{verdict.puzzle.title or number}: {verdict.status}"
        drawings = [replace(verdict.puzzle, solution=grid)._drawing(True) for grid in _solutions(verdict)]
        for drawing in drawings or [verdict.puzzle._drawing(False)]:
            yield replace(drawing, caption=caption, grade=verdict.difficulty or "")
