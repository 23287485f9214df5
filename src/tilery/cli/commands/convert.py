"""`tilery convert`."""

from __future__ import annotations

from collections.abc import Iterable

import click

from tilery.api.puzzle_checks import holds_claims
from tilery.api.puzzle_files import puzzle_texts, rechecked
from tilery.api.puzzles import read_puzzles
from tilery.cli.messages import notice
from tilery.cli.puzzle_output import PuzzleOutput, kind_option, puzzle_output_options
from tilery.model.puzzle import PuzzleRecord


@click.command("convert")
@click.argument("file")
@kind_option
@puzzle_output_options
def command(file: str, kind: str | None, output: PuzzleOutput) -> None:
    """Rewrite the puzzles in FILE (- for standard input) in another format.

    With --solutions, each is solved first, so that a link can check the player's answer. A grade or
    a solution that FILE claims is checked before it is written.

    \b
    tilery convert puzzles.txt --format sudokupad
    tilery convert puzzles.txt -o play.html
    """
    puzzles = read_puzzles(file, kind=kind)
    output.check(puzzles)
    checked: Iterable[PuzzleRecord] = rechecked(puzzles, notice) if holds_claims(output.format) else puzzles
    if output.is_picture or output.is_page:
        output.write(checked)
    else:  # all or nothing, in case the format cannot hold one of them
        output.write_texts(list(puzzle_texts(checked, output.format, output.style)))
