"""The game IDs of Simon Tatham's Solo: `<n>j:<givens>,<walls>`."""

from __future__ import annotations

import re
from urllib.parse import unquote

import numpy as np

from ...model.errors import InputError
from ...model.jigsaw import JigsawRecord, check_size
from ...model.labels import join_cells
from ...model.puzzle import Grid
from ..base import cell_name
from .fpuzzles import extra_rules

_ID = re.compile(r"(?:\S*solo\.html#)?([0-9]{1,4})(?:x([0-9]{1,4}))?([a-z][a-z0-9]{0,15})?([:#])(.*)")
_MAX_LENGTH = 10_000  # a full 31x31 grid takes under 5,000


def read_id(text: str) -> JigsawRecord | None:
    match = _ID.fullmatch(unquote(text).lower()) if len(text) < _MAX_LENGTH else None
    if not match:
        return None
    height, width, flags = int(match[1]), int(match[2] or 1), match[3] or ""
    size = height * width
    givens, *parts = match[5].replace(" ", "").split(",")
    flagged = set(flags) & set("jxk") and re.fullmatch(r"(?:[jxka]|[rm]d?[1248]|d[tbiaeu])*", flags)
    # Filling's IDs begin like those of an ordinary sudoku, but have only `size` cells.
    if not flagged and (min(height, width) < 2 or parts or len(_expand(givens)) != size * size):
        return None
    if "x" in flags or "k" in flags:
        raise extra_rules("killer cages" if "k" in flags else "diagonals")
    if match[4] == "#":
        raise InputError("this is a random seed for Solo, not a puzzle: copy the game ID, which has a colon")
    check_size(size)
    if stray := re.search("[^a-z0-9_]", givens):
        raise InputError(f"the givens of a Solo ID cannot contain {stray[0]!r}")
    clues = _expand(givens)
    if len(clues) != size * size:
        raise InputError(f"the Solo ID describes {len(clues)} cells, not {size * size}")
    if "j" not in flags:  # an ordinary sudoku, whose regions are its boxes
        rows, cols = np.indices((size, size))
        return JigsawRecord(np.reshape(clues, (size, size)), rows // height * height + cols // width)
    if len(parts) != 1:
        raise InputError("a Solo jigsaw ID has its givens, one comma, and its walls")
    return JigsawRecord(np.reshape(clues, (size, size)), _read_walls(parts[0], size))


def _expand(givens: str) -> list[int]:
    clues: list[int] = []
    for item in re.findall("[a-z]|[0-9]+", givens):
        clues += [int(item[:9])] if item.isdigit() else [0] * (ord(item) - ord("a") + 1)
    return clues


def _read_walls(text: str, size: int) -> Grid:
    if stray := re.search("[^a-z_]", text):
        raise InputError(f"the walls of a Solo ID cannot contain {stray[0]!r}")
    # A letter is a run of open edges and then a wall, but z is 26 open edges and no wall.
    runs = {"_": "#", "z": " " * 26}
    edges = "".join(runs.get(letter) or " " * (ord(letter) - ord("a") + 1) + "#" for letter in text)
    expected = 2 * size * (size - 1)
    if len(edges) != expected + 1:  # a dummy wall closes the list
        raise InputError(f"the Solo ID describes {max(len(edges) - 1, 0)} edges, not {expected}")
    right, below = np.array([edge == " " for edge in edges[:-1]], bool).reshape(2, size, size - 1)
    regions = join_cells(right, below.T, np.ones((size, size), bool)).astype(np.int32)
    for region, area in enumerate(np.bincount(regions.ravel())):
        if area != size:
            where = cell_name(*np.argwhere(regions == region)[0])
            raise InputError(
                f"the region at {where} has {area} cells; each region of this jigsaw needs {size}"
            )
    return regions


def write_id(puzzle: JigsawRecord) -> str:
    marks = "_".join(str(clue or ".") for clue in puzzle.clues.ravel().tolist())
    givens = re.sub(r"_?\.(?:_\.)*_?", lambda run: _blanks(run[0].count(".")), marks)
    walls = [grid[:, 1:] != grid[:, :-1] for grid in (puzzle.regions, puzzle.regions.T)]
    positions = np.flatnonzero(np.append(walls, True))
    runs = (np.diff(positions, prepend=-1) - 1).tolist()
    return f"{puzzle.size}j:{givens}," + "".join(_blanks(run) + "_" * (run % 26 == 0) for run in runs)


def _blanks(count: int) -> str:
    full, rest = divmod(count, 26)
    return "z" * full + (chr(ord("a") + rest - 1) if rest else "")
