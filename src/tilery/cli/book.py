"""The command that makes a book."""

import tilery
from tilery.cli.flags import Invocation, command, file_argument


@command(tilery.book, formats=tilery.Book.formats)
@file_argument
def book_command(call: Invocation, file: str) -> None:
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
    if call.given.get("output", "-") == "-" and "format" not in call.given:
        raise tilery.InputError("say where the book goes: -o BOOK.pdf, -o BOOK.html or -o PUZZLES.jsonl")
    call.output.write(call(tilery.book, file))
