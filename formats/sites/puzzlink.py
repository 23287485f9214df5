"""One-line codes: puzz.link URLs and the IDs of Simon Tatham's Filling.

Both list the cells in reading order, with a letter for each run of blanks.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import groupby
from string import ascii_lowercase
from urllib.parse import unquote

import numpy as np

from ...model.errors import InputError, TileryError
from ...model.figure import UNKNOWN
from ...model.fillomino import HOLE, FillominoRecord, check_shape
from ...model.puzzle import PuzzleRecord
from ..base import cell_name

PUZZLINK_BLANKS = ascii_lowercase[6:]
PUZZLINK_LARGEST = 0xFFF
TATHAM_LARGEST = 9

_PUZZLINK = re.compile(r"(?:[^\s?]*\?)?fillomino(?:01)?(?:_edit|_play)?/(.*)")
_OTHER_PUZZLINK = re.compile(r"(?:https?://)?(?:www\.)?(?:puzz\.link|pzv\.jp)/[^\s?]*\??([^/]*)")
_PUZZLINK_BODY = re.compile(r"([0-9]{1,9})/([0-9]{1,9})(?:/([^/]*)/?)?")
_PUZZLINK_CELL = re.compile(r"[1-9a-z.]|-(?!00)[0-9a-f]{2}|\+(?!000)[0-9a-f]{3}")
_TATHAM = re.compile(r"(?:\S*filling\.html#)?([0-9]{1,9})(?:x([0-9]{1,9}))?([:#])(\S*)")
_TATHAM_CELL = re.compile(r"[0-9a-z]")


def read_puzzlink(text: str) -> FillominoRecord | None:
    """The puzzle in a link to puzz.link or another site that runs its player; None for any other text."""
    text = unquote(text).lower()  # not form decoding: "+" is data
    link = _PUZZLINK.fullmatch(text)
    if not link:
        if other := _OTHER_PUZZLINK.match(text):
            raise InputError(f"this link is for the puzzle type {other[1][:30]!r}, not Fillomino")
        return None
    if variant := re.match(r"(t|v:[^/]*)/", link[1]):
        rule = "regions of at most 3 cells" if variant[1] == "t" else "rules of its own"
        raise InputError(f"this link is for a Fillomino variant with {rule}")
    body = _PUZZLINK_BODY.fullmatch(link[1])
    if not body:
        raise InputError("a Fillomino link must go on as fillomino/WIDTH/HEIGHT/CELLS")
    puzzle, rest = _decode(int(body[2]), int(body[1]), body[3] or "", _PUZZLINK_CELL, _puzzlink_cells, "link")
    if rest:
        raise InputError(
            f"the link goes on after its last cell with {rest[:20]!r}: pre-drawn walls are not supported"
        )
    return puzzle


def _puzzlink_cells(token: str) -> list[int]:
    if token in PUZZLINK_BLANKS:
        return [0] * (PUZZLINK_BLANKS.index(token) + 1)
    return [UNKNOWN if token == "." else int(token.lstrip("+-"), 16)]


def read_tatham(text: str) -> FillominoRecord | None:
    """The puzzle in an ID of Filling, or None if this is no such ID."""
    code = _TATHAM.fullmatch(unquote(text).lower())
    if not code:
        return None
    if code[3] == "#":
        raise InputError("this is a random seed, which describes no puzzle: use the game ID, which has a ':'")
    cols, rows = int(code[1]), int(code[2] or code[1])
    puzzle, rest = _decode(rows, cols, code[4], _TATHAM_CELL, _tatham_cells, "Filling ID")
    if rest:
        raise InputError(f"the Filling ID holds more than the {rows * cols} cells of its board")
    return puzzle


def _tatham_cells(token: str) -> list[int]:
    return [int(token)] if token.isdigit() else [0] * (ascii_lowercase.index(token) + 1)


def _decode(
    rows: int, cols: int, text: str, token: re.Pattern[str], expand: Callable[[str], list[int]], name: str
) -> tuple[FillominoRecord, str]:
    """The puzzle whose cells begin `text`, and the text that is left."""
    check_shape(rows, cols)
    cells: list[int] = []
    place = 0
    while len(cells) < rows * cols:
        if place == len(text):
            raise InputError(f"the {name} ends after {len(cells)} of its {rows * cols} cells")
        match = token.match(text, place)
        if not match:
            cell = cell_name(*divmod(len(cells), cols))
            raise InputError(f"the {name} has {text[place]!r} where the cell {cell} should be")
        cells += expand(match[0])
        place = match.end()
    if len(cells) > rows * cols:
        raise InputError(f"the {name} holds more than the {rows * cols} cells of its board")
    return FillominoRecord(np.array(cells).reshape(rows, cols)), text[place:]


def _encode(puzzle: PuzzleRecord, blanks: str, write_clue: Callable[[int], str]) -> str:
    parts = []
    for clue, run in groupby(puzzle.clues.ravel().tolist()):
        length = len(list(run))
        if clue:
            parts.append(write_clue(clue) * length)
        else:
            whole, rest = divmod(length, len(blanks))
            parts.append(blanks[-1] * whole + (blanks[rest - 1] if rest else ""))
    return "".join(parts)


def check_writable(
    puzzle: PuzzleRecord, name: str, *, unknowns: bool = False, largest: int | None = None
) -> None:
    """Refuse a puzzle that the format `name` cannot hold. None of other people's formats has holes."""
    if (puzzle.clues == HOLE).any():
        raise TileryError(f"{name} cannot hold a board with holes")
    if not unknowns and (puzzle.clues == UNKNOWN).any():
        raise TileryError(f'{name} cannot hold a "?" clue')
    if largest is not None and puzzle.clues.max() > largest:
        raise TileryError(f"{name} cannot hold the clue {puzzle.clues.max()}: here its limit is {largest}")


def write_puzzlink(puzzle: PuzzleRecord) -> str:
    check_writable(puzzle, "a puzz.link URL", unknowns=True, largest=PUZZLINK_LARGEST)
    rows, cols = puzzle.clues.shape
    return f"https://puzz.link/p?fillomino/{cols}/{rows}/{_encode(puzzle, PUZZLINK_BLANKS, _puzzlink_clue)}"


def _puzzlink_clue(clue: int) -> str:
    if clue == UNKNOWN:
        return "."
    return f"{clue:x}" if clue < 0x10 else f"-{clue:02x}" if clue < 0x100 else f"+{clue:03x}"


def write_tatham(puzzle: PuzzleRecord) -> str:
    rows, cols = puzzle.clues.shape
    check_writable(puzzle, "a Filling ID", largest=min(TATHAM_LARGEST, max(rows, cols, 3)))
    solution = puzzle.solution
    if solution is not None and solution.max() > TATHAM_LARGEST:
        raise TileryError(
            f"a Filling ID cannot hold this puzzle: its solution has a region of {solution.max()}, "
            f"and Filling stops at {TATHAM_LARGEST}"
        )
    return f"{cols}x{rows}:{_encode(puzzle, ascii_lowercase, str)}"
