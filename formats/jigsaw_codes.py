"""The jigsaw formats, under the names by which `exchange` knows every kind of puzzle."""

from __future__ import annotations

from collections.abc import Callable

from ..model.jigsaw import JigsawRecord
from . import jigsaw as plain
from .sites import fpuzzles, tatham
from .sites import sudokuwiki as nines

WRITERS: dict[str, Callable[[JigsawRecord], str]] = {
    "line": plain.write_line,
    "grid": plain.write_grid,
    "puzzlekit": plain.write_puzzlekit,
    "tatham": tatham.write_id,
    "fpuzzles": fpuzzles.write_fpuzzles,
    "sudokupad": fpuzzles.write_sudokupad,
    "sudokuwiki": nines.write_sudokuwiki,
    "sumocue": nines.write_sumocue,
}
LINK = "sudokupad"


def read_code(text: str) -> JigsawRecord | None:
    """The jigsaw in a link or an ID; None if `text` is neither."""
    for read in (fpuzzles.read_link, nines.read_sudokuwiki, nines.read_sumocue, tatham.read_id):
        if puzzle := read(text):
            return puzzle
    return None
