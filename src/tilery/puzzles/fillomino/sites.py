"""Fillominoes in other programs: puzz.link's links and save files, and Filling in Simon Tatham's puzzles."""

import re
from string import ascii_lowercase

import numpy as np

from tilery.formats.grids import save_file_rows
from tilery.formats.runs import read_runs, tatham_cells, write_runs
from tilery.formats.sites import puzzlink_body, tatham_body
from tilery.formats.text import at
from tilery.model.board import edge_name
from tilery.model.errors import InputError, TileryError
from tilery.model.figure import UNKNOWN
from tilery.puzzles.fillomino.puzzle import Fillomino, check_shape
from tilery.puzzles.fillomino.reader import read_clues

_BLANKS = ascii_lowercase[6:]  # In a link, the letters before g are hexadecimal digits.
_CLUE = r"[1-9a-f.]|-(?!00)[0-9a-f]{2}|\+(?!000)[0-9a-f]{3}"
_NO_WALLS = "pre-drawn walls are not supported"
_LARGEST = 9  # the largest region in Filling
_SOLVE_SECONDS = 10


def read_link(match: re.Match[str]) -> Fillomino:
    text = puzzlink_body(match)
    if text.startswith("t/") or match["file"] and re.search(r"(?<![^\s/])t(?![^\s/])", text):
        raise InputError("this is a Fillomino variant with regions of at most 3 cells")
    if match["file"]:
        with at("in this pzprv3 file"):
            return _read_save_file(text)
    if not (body := re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})(?:/([^/]*)/?)?[.,;:!?]*", text)):
        raise InputError("a Fillomino link must go on as fillomino/WIDTH/HEIGHT/CELLS")
    check_shape(*(shape := (int(body[2]), int(body[1]))))
    if not body[3]:
        return Fillomino(np.zeros(shape, np.int32))
    clues, rest = read_runs(body[3], shape, _BLANKS, _CLUE, _read_clue)
    if rest.strip(".,;:!?"):  # Those marks may end the sentence that the link stands in.
        raise InputError(f"the link goes on after its last cell with {rest[:20]!r}: {_NO_WALLS}")
    return Fillomino(clues)


def _read_save_file(text: str) -> Fillomino:
    """The puzzle in a save file, without the player's progress."""
    words = (file := save_file_rows(text)).rows
    if not (size := re.fullmatch("([1-9][0-9]{0,8})/([1-9][0-9]{0,8})", "/".join(map(" ".join, words[2:4])))):
        raise InputError("the height and the width must follow the type")
    check_shape(rows := int(size[1]), cols := int(size[2]))
    clues = file[4 : 4 + rows]
    if not clues.rows or clues.checked().shape != (rows, cols):
        raise InputError(f"there are not {rows} rows of {cols} clues")
    # After the answer come flags for the edges beside and below each cell. X is a wall that the puzzle gives.
    edges = [((r, c), (r, c + 1)) for r in range(rows) for c in range(cols - 1)]
    edges += [((r, c), (r + 1, c)) for r in range(rows - 1) for c in range(cols)]
    for edge, mark in zip(edges, (mark for row in words[4 + 2 * rows :] for mark in row), strict=False):
        if mark in ("x", "-x"):
            raise InputError(f"the puzzle gives a wall at {edge_name(edge)}: {_NO_WALLS}")
    return Fillomino(read_clues(clues.rows, clues.lines, {".": 0, "-": UNKNOWN}))


def write_link(puzzle: Fillomino) -> str:
    _check_clues(puzzle, "a puzz.link URL", 0xFFF)
    rows, cols = puzzle.clues.shape
    cells = write_runs(puzzle.clues, _BLANKS, _write_clue)
    # Mail programs take a last dot for the end of a sentence, so a slash follows it.
    return f"https://puzz.link/p?fillomino/{cols}/{rows}/{cells}" + "/" * cells.endswith(".")


def _read_clue(text: str) -> int:
    return UNKNOWN if text == "." else int(text.lstrip("+-"), 16)


def _write_clue(clue: int) -> str:
    if clue == UNKNOWN:
        return "."
    return f"{clue:x}" if clue < 0x10 else f"-{clue:02x}" if clue < 0x100 else f"+{clue:03x}"


def read_filling(game_id: re.Match[str]) -> Fillomino:
    """The puzzle in `<width>x<height>:<clues>`."""
    check_shape(*(shape := (int(game_id["second"] or game_id["first"]), int(game_id["first"]))))
    return Fillomino(tatham_cells(tatham_body(game_id), shape, "[0-9]"))


def write_filling(puzzle: Fillomino) -> str:
    rows, cols = puzzle.clues.shape
    _check_clues(puzzle, "a Filling ID", min(_LARGEST, max(rows, cols, 3)))
    # Only the solution shows whether a region with no clue is too large.
    solution = puzzle.solution
    if solution is None and (verdict := puzzle._solve(_SOLVE_SECONDS)).status == "unique":
        solution = verdict.solution
    if solution is not None and solution.max() > _LARGEST:
        raise TileryError(
            f"a Filling ID cannot hold this puzzle: its solution has a region of {solution.max()}, "
            f"and Filling stops at {_LARGEST}"
        )
    return f"{cols}x{rows}:{write_runs(puzzle.clues)}"


def _check_clues(puzzle: Fillomino, name: str, largest: int) -> None:
    if puzzle.clues.max() > largest:
        raise TileryError(f"{name} cannot hold the clue {puzzle.clues.max()}: here its limit is {largest}")
