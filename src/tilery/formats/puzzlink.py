"""What all types of puzzle share on puzz.link. The functions take a match of `puzzlink_signature`."""

import re
from urllib.parse import unquote

from tilery.formats.grids import TextGrid
from tilery.model.errors import InputError


def link_body(match: re.Match[str]) -> str:
    """What follows the type of the puzzle in a link, in lower case."""
    _refuse_variant(match)
    return unquote(match["link"]).lower()  # This is not form decoding, since "+" is data.


def save_file(match: re.Match[str]) -> TextGrid:
    """The lines of a save file that follow the type of the puzzle, each split into its words."""
    text = match["file"]
    if match["settings"] is not None:  # The file is inside a link.
        _refuse_variant(match)
        text = unquote(re.split("[&#]", text)[0]).replace("_", " ")
    lines = [(n, part) for n, line in enumerate(text.lower().split("\n"), 1) for part in line.split("/")]
    filled = [(number, part.split()) for number, part in lines if part.strip()][2:]
    return TextGrid([words for _, words in filled], [number for number, _ in filled])


def _refuse_variant(match: re.Match[str]) -> None:
    if unquote(match["link"] or "").lower().startswith("v:") or "variant=" in (match["settings"] or ""):
        raise InputError("this is a variant with rules of its own")
