"""`tilery render`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click

from ...api.files import TILING_FORMATS, write_tilings
from ...api.tiling import Tiling, parse_tilings
from ...formats.detect import holds_puzzles, parse_puzzles
from ...formats.text import decode
from ...formats.tiling_readers import NPY_MARK
from ...model.errors import InputError
from ...model.puzzle import KINDS, PuzzleRecord
from ...render.files import save_figures
from ...render.style import Style
from ...system.files import name_of, read_bytes
from ..output import PICTURE_FORMATS, choose_picture_or_text, open_binary_output, output_options
from ..pictures import picture_options
from ..puzzle_output import PuzzleOutput


@click.command("render")
@click.argument("file")
@click.option(
    "--kind",
    type=click.Choice(("tiling", *KINDS), case_sensitive=False),
    help="What a plain grid is.  [default: told from its looks]",
)
@click.option(
    "--cut", type=int, metavar="ROWS", help="Picture: a tiling cut below a row, with its slice state."
)
@output_options(*TILING_FORMATS)
@picture_options
def command(
    file: str, kind: str | None, cut: int | None, output: Path | None, format: str | None, style: Style
) -> None:
    """Draw the tilings or puzzles in FILE (- for standard input).

    Several make a sheet, or a booklet if they are puzzles in a PDF. Without -o, the drawing is text.

    \b
    tilery render layouts.txt -o layouts.png
    tilery render puzzles.jsonl -o book.pdf --title "Sunday puzzles"
    """
    # A text drawing can show solutions too.
    chosen = choose_picture_or_text(output, format, TILING_FORMATS, replace(style, solutions=None))
    picture = output if chosen in PICTURE_FORMATS else None
    if cut is not None and picture is None:
        raise InputError("--cut needs -o with a .png, .svg or .pdf file")
    tilings, puzzles = _read(file, kind)
    if cut is not None and picture:
        if len(tilings) != 1:
            raise InputError(f"--cut draws one tiling, but {name_of(file)} holds {len(tilings) or 'puzzles'}")
        tilings[0].cut(cut).write(picture, style)
    elif puzzles:
        PuzzleOutput(output, chosen, style).write(puzzles)
    elif picture:
        save_figures((tiling._figure() for tiling in tilings), picture, style)
    else:
        with open_binary_output(output) as out:
            write_tilings((tiling._batch() for tiling in tilings), out, chosen)


def _read(file: str, kind: str | None) -> tuple[list[Tiling], list[PuzzleRecord]]:
    """What the file holds; one of the two lists is empty."""
    data = read_bytes(file)
    try:
        if kind == "tiling" or data.startswith(NPY_MARK):
            return parse_tilings(data), []
        text = decode(data)
        if kind or holds_puzzles(text):
            return [], parse_puzzles(text, kind)
        return _presumed_tilings(text), []
    except InputError as error:
        raise InputError(f"{name_of(file)}: {error}") from None


def _presumed_tilings(text: str) -> list[Tiling]:
    """A puzzle with a slip in it no longer looks like one, so a refusal speaks for both readings."""
    try:
        return parse_tilings(text)
    except InputError as error:
        try:
            parse_puzzles(text)
        except InputError as other:
            raise InputError(f"{error}\nRead as puzzles instead: {other}") from None
        raise
