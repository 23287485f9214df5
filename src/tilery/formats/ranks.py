"""Lists of ranks, as `tilery rank` prints them and as spreadsheets save them."""

import re

from tilery.formats.cells import content_lines, split_cells
from tilery.formats.text import at, read_text
from tilery.model.errors import InputError
from tilery.model.numbers import from_decimal
from tilery.system.files import PathLike


def parse_ranks(text: str) -> list[int]:
    """The ranks in `text`, separated by line ends, spaces, commas or semicolons."""
    if re.fullmatch(r"[0-9 \n]*", text):  # This is a fast path, since there may be millions.
        return [from_decimal(word, "a rank") for word in text.split()]
    ranks = []
    for number, line in content_lines(text):
        with at(number):
            if grouped := re.search(r"(?<![0-9])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])", line):
                raise InputError(
                    f"{grouped[0][:40]!r} could be one rank or several: "
                    "remove its commas, or put a space after each"
                )
            words = [word for cell in split_cells(line) for word in cell.split()]
            ranks += [from_decimal(word.removesuffix(".0"), "a rank") for word in words]
    return ranks


def read_ranks(path: PathLike) -> list[int]:
    """The ranks in a file, or in standard input for `-`."""
    return parse_ranks(read_text(path))
