"""The game IDs of Simon Tatham's puzzles: `<n>j:<clues>,<walls>` for Solo, `<w>x<h>:<clues>` for Filling."""

from __future__ import annotations

import re
from string import ascii_lowercase
from urllib.parse import unquote

import numpy as np

from tilery.formats.puzzle_cells import check_writable, extra_rules, walled_layout
from tilery.formats.sites.runs import letters, read_runs, write_runs
from tilery.model.errors import InputError, TileryError
from tilery.model.labels import join_cells
from tilery.puzzles.fillomino.puzzle import Fillomino, check_shape
from tilery.puzzles.jigsaw.puzzle import Jigsaw, check_size
from tilery.puzzles.puzzle import Grid, Puzzle

CODE = re.compile(
    r"(?:\S*(?:solo|filling)\.html#)?([0-9]{1,9})(?:x([0-9]{1,9}))?"
    r"((?:[jxka]|[rm]d?[1248]|d[tbiaeu]){0,9})(:|#|%3a|%23)(\S*(?:, \S+)?)",
    re.IGNORECASE,
)
_LARGEST = 9  # of Filling's regions


def read(code: re.Match[str]) -> Puzzle:
    flags, (clues, *walls) = code[3].lower(), unquote(code[5]).lower().replace(" ", "").split(",")
    if "k" in flags:
        raise extra_rules("killer cages")
    if unquote(code[4]) == "#":
        raise InputError("this is a random seed, which describes no puzzle: use the game ID, which has a ':'")
    height, width = int(code[1]), int(code[2] or 1)
    size = height * width
    # The ID of an ordinary sudoku begins like Filling's, but has `size` times as many cells.
    cells = sum(
        1 if item.isdigit() else ord(item) - ord("a") + 1 for item in re.findall("[a-z]|[0-9]+", clues)
    )
    if not {"j", "x"} & set(flags) and (min(height, width) < 2 or cells != size * size):
        check_shape(rows := int(code[2] or code[1]), cols := height)
        return Fillomino(_cells(",".join([clues, *walls]), rows, cols, "[0-9]"))
    check_size(size)
    digits = _cells(clues, size, size, "[0-9]{1,9}_?")
    if "j" not in flags:  # the regions are its boxes
        row, col = np.indices((size, size))
        return Jigsaw(digits, row // height * height + col // width, diagonals="x" in flags)
    if len(walls) != 1:
        raise InputError("a Solo jigsaw ID has its clues, one comma, and its walls")
    return Jigsaw(digits, _regions(walls[0], size), diagonals="x" in flags)


def _cells(text: str, rows: int, cols: int, clue: str) -> Grid:
    cells, rest = read_runs(text, rows, cols, ascii_lowercase, clue, lambda number: int(number.rstrip("_")))
    if rest:
        raise InputError(f"it holds more than the {rows * cols} cells of its board")
    return np.array(cells)


def _regions(text: str, size: int) -> Grid:
    if stray := re.search("[^a-z_]", text):
        raise InputError(f"the walls of a Solo ID cannot contain {stray[0]!r}")
    # A letter is a run of open edges and then a wall, but z is 26 open edges and no wall.
    runs = {"_": "#", "z": " " * 26}
    edges = "".join(runs.get(letter) or " " * (ord(letter) - ord("a") + 1) + "#" for letter in text[:10_000])
    expected = 2 * size * (size - 1)
    if len(edges) != expected + 1:  # a dummy wall closes the list
        raise InputError(f"the Solo ID describes {max(len(edges) - 1, 0)} edges, not {expected}")
    right, below = np.array([edge == " " for edge in edges[:-1]], bool).reshape(2, size, size - 1)
    return walled_layout(join_cells(right, below.T, np.ones((size, size), bool)))


def write_solo(puzzle: Jigsaw) -> str:
    clues = write_runs(puzzle.clues.ravel().tolist(), ascii_lowercase, str, between="_")
    walls = [grid[:, 1:] != grid[:, :-1] for grid in (puzzle.regions, puzzle.regions.T)]
    runs = (np.diff(np.flatnonzero(np.append(walls, True)), prepend=-1) - 1).tolist()
    return f"{puzzle.size}j{'x' * puzzle.diagonals}:{clues}," + "".join(
        letters(run, ascii_lowercase) + "_" * (run % 26 == 0) for run in runs
    )


def write_filling(puzzle: Fillomino) -> str:
    rows, cols = puzzle.clues.shape
    check_writable(puzzle, "a Filling ID", largest=min(_LARGEST, max(rows, cols, 3)))
    if puzzle.solution is not None and puzzle.solution.max() > _LARGEST:
        raise TileryError(
            f"a Filling ID cannot hold this puzzle: its solution has a region of {puzzle.solution.max()}, "
            f"and Filling stops at {_LARGEST}"
        )
    return f"{cols}x{rows}:{write_runs(puzzle.clues.ravel().tolist(), ascii_lowercase, str)}"
