"""`tilery book`."""

from __future__ import annotations

from pathlib import Path

import click

from tilery.api.book import BOOK_FORMATS, Book
from tilery.cli.options import report_seed, seed_option, work_options
from tilery.cli.output import choose_format, open_binary_output, output_options
from tilery.model.errors import InputError
from tilery.system.resources import Resources


@click.command("book")
@click.argument("file")
@output_options(*BOOK_FORMATS)
@seed_option
@work_options
def command(
    file: str, output: Path | None, format: str | None, seed: int | None, resources: Resources
) -> None:
    """Make the book that the TOML file FILE describes: a .pdf to print, a .html to play, or a .jsonl.

    \b
    tilery book book.toml -o book.pdf

    \b
    title = "Jigsaws for the Train"
    author = "A. Setter"
    paper = "6x9in"
    seed = 1
    [[section]]
    title = "Warming up"
    kind = "jigsaw"
    count = 20
    size = 6
    difficulty = "easy"

    A section has a `file` of puzzles, or `kind`, `count` and any option of that kind's maker. A book may also
    have `subtitle`, `large_print`, `links`, `style` and `font`. --seed replaces the seed in the file.
    """
    if output is None and format is None:
        raise InputError("say where the book goes: -o BOOK.pdf, -o BOOK.html or -o PUZZLES.jsonl")
    chosen = choose_format(output, format, BOOK_FORMATS, "pdf")
    book = Book(file, seed, resources)
    book._check(chosen)
    if unused := book._unused_keys(chosen):
        resources.reporter.notice(f"These keys have no effect on this .{chosen} file: {', '.join(unused)}.")
    if seed is None and book._request.seed is None and book._uses_seed:
        report_seed(book.seed)
    with open_binary_output(output) as stream:
        book._write(stream, chosen)
