"""`tilery render`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click

from tilery.api.files import TILING_FORMATS, data_subject
from tilery.api.puzzle_checks import holds_claims, puzzle_subject
from tilery.api.puzzle_files import rechecked
from tilery.api.tiling import tilings_of
from tilery.cli.messages import notice
from tilery.cli.output import PICTURE_FORMATS, choose_format, output_options, write_batches
from tilery.cli.pictures import picture_options
from tilery.cli.puzzle_output import PuzzleOutput
from tilery.formats.detect import parse
from tilery.formats.puzzle_readers import puzzles_in, tilings_or_puzzles
from tilery.formats.text import at, decode
from tilery.formats.tiling_readers import NPY_MARK, parse_tilings, tilings_in
from tilery.model.batch import Batch
from tilery.model.board import WRAPS
from tilery.model.errors import InputError
from tilery.model.puzzle import KINDS, PuzzleRecord
from tilery.render.files import check_amount, check_picture, save_figures
from tilery.render.style import Style
from tilery.render.subjects import check_options, tilings_subject
from tilery.system.files import check_writable, name_of, read_bytes

FORMATS = (*TILING_FORMATS, "html")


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
@click.option(
    "--wrap",
    type=click.Choice(WRAPS, case_sensitive=False),
    help="Opposite sides of the tilings' board meet.",
)
@output_options(*FORMATS)
@picture_options
def command(
    file: str,
    kind: str | None,
    wrap: str | None,
    cut: int | None,
    output: Path | None,
    format: str | None,
    style: Style,
) -> None:
    """Draw the tilings or puzzles in FILE (- for standard input).

    Several make a sheet, or a booklet if they are puzzles in a PDF. Without -o, the drawing is text.

    \b
    tilery render layouts.txt -o layouts.png
    tilery render puzzles.jsonl -o book.pdf --title "Sunday puzzles"
    """
    chosen = choose_format(output, format, (*FORMATS, *PICTURE_FORMATS))
    picture = output if chosen in PICTURE_FORMATS else None
    if cut is not None and picture is None:
        raise InputError("--cut needs -o with a .png, .svg, .pdf or .tex file")
    data = read_bytes(file)
    with at(name_of(file)):
        batches, puzzles = _read(data, kind, wrap, picture is not None)
        if puzzles and wrap:
            raise InputError("--wrap is for tilings, but these are puzzles")
        if batches and chosen == "html":
            raise InputError("a .html page plays puzzles, but these are tilings: draw them as .svg or .png")
    count = sum(len(batch.labels) for batch in batches)
    if cut is not None and picture:
        if count != 1:
            raise InputError(f"--cut draws one tiling, but {name_of(file)} holds {count or 'puzzles'}")
        next(tilings_of(batches[0])).cut(cut).write(picture, style)
    elif puzzles:
        to_file = PuzzleOutput(output, chosen, style)
        to_file.check(puzzles, subject=replace(puzzle_subject(chosen, style, puzzles), tolerates=frozenset()))
        to_file.write(rechecked(puzzles, notice) if holds_claims(chosen) else puzzles)
    elif picture:
        check_picture(
            picture, style, tilings_subject(any(batch.traits.numbered for batch in batches)), warn=notice
        )
        check_amount(count, sum(batch.labels.size for batch in batches))
        save_figures((figure for batch in batches for figure in batch.figures()), picture, style)
    else:
        tolerated = frozenset({"solutions"} if chosen == "text" else ())
        check_options(style, replace(data_subject(chosen), tolerates=tolerated), warn=notice)
        if output:
            check_writable(output, count)
        write_batches(batches, output, chosen)


def _read(
    data: bytes, kind: str | None, wrap: str | None, for_picture: bool
) -> tuple[list[Batch], list[PuzzleRecord]]:
    """What the file holds; one of the two lists is empty."""
    if data.startswith(NPY_MARK):
        if kind not in (None, "tiling"):
            raise InputError(f"a .npy file holds tilings, so it takes no --kind {kind}")
        return parse_tilings(data, wrap), []
    items = list(parse(decode(data), check_amount if for_picture else None))
    if kind:
        return (tilings_in(items, wrap), []) if kind == "tiling" else ([], puzzles_in(items, kind))
    return tilings_or_puzzles(items, wrap)
