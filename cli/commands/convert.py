"""`tilery convert`."""

from __future__ import annotations

import click

from ...api.puzzle_files import puzzle_texts, rechecked
from ...api.puzzles import read_puzzles
from ..messages import notice
from ..puzzle_output import PuzzleOutput, kind_option, puzzle_output_options


@click.command("convert")
@click.argument("file")
@kind_option
@puzzle_output_options
def command(file: str, kind: str | None, output: PuzzleOutput) -> None:
    """Rewrite the puzzles in FILE (- for standard input) in another format.

    With --solutions, each is solved first, so that a link can check the player's answer.

    \b
    tilery convert puzzles.txt --format sudokupad
    tilery convert puzzles.txt -o play.html
    """
    puzzles = read_puzzles(file, kind=kind)
    if output.is_picture or output.is_page:
        output.check(puzzles[0].kind, len(puzzles), min(puzzle.clues.size for puzzle in puzzles))
        output.write(puzzles if output.is_page else rechecked(puzzles, notice))  # a page solves them anyway
    else:  # all or nothing, in case the format cannot hold one of them
        output.write_texts(list(puzzle_texts(puzzles, output.format, output.style)))
