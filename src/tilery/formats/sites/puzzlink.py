"""Fillomino on puzz.link, and on the other sites that run its player: links, and `pzprv3` save files."""

from __future__ import annotations

import re
from string import ascii_lowercase
from urllib.parse import unquote

import numpy as np

from tilery.formats.grids import Grid
from tilery.formats.puzzle_cells import check_writable, read_fillomino
from tilery.formats.sites.runs import read_runs, write_runs
from tilery.model.board import edge_name
from tilery.model.errors import InputError
from tilery.model.figure import UNKNOWN
from tilery.puzzles.fillomino.puzzle import Fillomino, check_shape

# Settings of the player, such as `type=editor&`, may come before the puzzle.
CODE = re.compile(
    r"(?:[^\s?]*\?(?P<settings>(?:\w+=\w+&(?:amp;)?)*+))?"
    r"(?:fillomino(?:01)?(?:_edit|_play)?(?:/|%2f)(?P<cells>[^&#\s]*)\S*|(?P<file>pzprv3[^&#]*).*)"
    r"|(?:https?://)?(?:www\.)?(?:puzz\.link|pzv\.jp)/[^\s?]*\??(?:\w+=\w+&)*(?P<other>[^/]*).*",
    re.IGNORECASE,
)
_BLANKS = ascii_lowercase[6:]
_CLUE = r"[1-9a-f.]|-(?!00)[0-9a-f]{2}|\+(?!000)[0-9a-f]{3}"
_SMALL_REGIONS = "this is a Fillomino variant with regions of at most 3 cells"


def read(code: re.Match[str]) -> Fillomino:
    if code["other"] is not None:
        raise InputError(f"this link is for the puzzle type {code['other'][:30]!r}, not Fillomino")
    text = unquote(code["file"] or code["cells"]).lower()  # not form decoding: "+" is data
    if text.startswith("v:") or "variant=" in (code["settings"] or ""):
        raise InputError("this is a Fillomino variant with rules of its own")
    if text.startswith("t/"):
        raise InputError(_SMALL_REGIONS)
    if code["file"]:
        return read_file(text.replace("_", " ").split("/"), 1)
    if not (body := re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})(?:/([^/]*)/?)?[.,;:!?]*", text)):
        raise InputError("a Fillomino link must go on as fillomino/WIDTH/HEIGHT/CELLS")
    check_shape(rows := int(body[2]), cols := int(body[1]))
    if not body[3]:
        return Fillomino(np.zeros((rows, cols), np.int32))
    clues, rest = read_runs(
        body[3],
        rows,
        cols,
        _BLANKS,
        _CLUE,
        lambda clue: UNKNOWN if clue == "." else int(clue.lstrip("+-"), 16),
    )
    if rest.strip(".,;:!?"):  # those end the sentence that the link stands in
        raise InputError(
            f"the link goes on after its last cell with {rest[:20]!r}: pre-drawn walls are not supported"
        )
    return Fillomino(np.array(clues))


def read_file(text: list[str], first: int) -> Fillomino:
    """The puzzle in the lines of a save file, without the player's progress."""
    found = [
        (n, part.split())
        for n, line in enumerate(text, first)
        for part in line.lower().split("/")
        if part.strip()
    ]
    numbers, lines = zip(*found, strict=True)
    if ["t"] in lines:
        raise InputError(_SMALL_REGIONS)
    if len(lines) > 1 and lines[1] not in (["fillomino"], ["fillomino01"]):
        raise InputError(f"the puzzle type on line {numbers[1]} is {lines[1][0][:30]!r}, not Fillomino")
    if not (size := re.fullmatch("([1-9][0-9]{0,8})/([1-9][0-9]{0,8})", "/".join(map(" ".join, lines[2:4])))):
        raise InputError("a pzprv3 file must go on with its type, its height and its width")
    check_shape(rows := int(size[1]), cols := int(size[2]))
    clues = Grid(lines[4 : 4 + rows], numbers[4 : 4 + rows])
    if not clues.rows or clues.checked().shape != (rows, cols):
        raise InputError(f"this pzprv3 file does not have its {rows} rows of {cols} clues")
    # After the answer come flags for the edges beside and below each cell. X is the puzzle's own wall.
    edges = [((r, c), (r, c + 1)) for r in range(rows) for c in range(cols - 1)]
    edges += [((r, c), (r + 1, c)) for r in range(rows - 1) for c in range(cols)]
    for edge, mark in zip(edges, (mark for line in lines[4 + 2 * rows :] for mark in line), strict=False):
        if mark in ("x", "-x"):
            raise InputError(
                f"this puzzle gives a wall at {edge_name(edge)}: pre-drawn walls are not supported"
            )
    return read_fillomino(clues.rows, clues.lines, {".": 0, "-": UNKNOWN})


def write(puzzle: Fillomino) -> str:
    check_writable(puzzle, "a puzz.link URL", unknowns=True, largest=0xFFF)
    rows, cols = puzzle.clues.shape
    cells = write_runs(puzzle.clues.ravel().tolist(), _BLANKS, _clue)
    # Mail programs take a last dot for the end of a sentence, so a slash follows it.
    return f"https://puzz.link/p?fillomino/{cols}/{rows}/{cells}" + "/" * cells.endswith(".")


def _clue(clue: int) -> str:
    if clue == UNKNOWN:
        return "."
    return f"{clue:x}" if clue < 0x10 else f"-{clue:02x}" if clue < 0x100 else f"+{clue:03x}"
