"""Jigsaws in the short formats of other programs: Solo in Simon Tatham's puzzles, SudokuWiki and SumoCue."""

import re
from functools import cache
from itertools import pairwise
from urllib.parse import parse_qs

import numpy as np

from tilery.formats.cells import square
from tilery.formats.runs import run_letters, tatham_cells, write_runs
from tilery.formats.sites import tatham_body
from tilery.model.board import Labels
from tilery.model.errors import InputError
from tilery.model.labels import join_cells
from tilery.puzzles.jigsaw.cells import read_digits, read_regions, walled_layout
from tilery.puzzles.jigsaw.puzzle import Jigsaw, check_size
from tilery.puzzles.puzzle import Grid

_CUSTOM_SHAPE = "33"  # SudokuWiki's number for a layout that the link holds itself


def read_solo(game_id: re.Match[str]) -> Jigsaw | None:
    """A jigsaw, `<n>j:<clues>,<walls>`, or an ordinary sudoku, `<box height>x<box width>:<clues>`."""
    return solo_sudoku(game_id, tatham_body(game_id).split(","))


def solo_sudoku(game_id: re.Match[str], parts: list[str]) -> Jigsaw | None:
    """The sudoku in these `parts` of an ID's body, or None if the ID is of another game."""
    flags, (clues, *walls) = game_id["flags"].lower(), parts
    height, width = int(game_id["first"]), int(game_id["second"] or 1)
    size = height * width
    # The IDs of other games begin like that of an ordinary sudoku, but have fewer cells.
    runs = re.findall("[a-z]|[0-9]+", clues)
    cells = sum(1 if run.isdigit() else ord(run) - ord("a") + 1 for run in runs)
    if not {"j", "x", "k"} & set(flags) and (min(height, width) < 2 or cells != size * size):
        return None
    check_size(size)
    digits = tatham_cells(clues, (size, size), "[0-9]{1,9}_?")
    if "j" not in flags:
        row, col = np.indices((size, size))
        return Jigsaw(digits, row // height * height + col // width, diagonals="x" in flags)
    if len(walls) != 1:
        raise InputError("a Solo jigsaw ID has its clues, one comma, and its walls")
    return Jigsaw(digits, walled_layout(read_walls(walls[0], size)), diagonals="x" in flags)


def read_walls(text: str, size: int) -> Labels:
    """The regions that the walls of a Solo ID mark out."""
    if stray := re.search("[^a-z_]", text):
        raise InputError(f"the walls of a Solo ID cannot contain {stray[0]!r}")
    # A letter is a run of open edges and then a wall, but z is 26 open edges and no wall.
    runs = {"_": "#", "z": " " * 26}
    edges = "".join(runs.get(letter) or " " * (ord(letter) - ord("a") + 1) + "#" for letter in text[:10_000])
    expected = 2 * size * (size - 1)
    if len(edges) != expected + 1:  # A dummy wall closes the list.
        raise InputError(f"the Solo ID describes {max(len(edges) - 1, 0)} edges, not {expected}")
    right, below = np.array([edge == " " for edge in edges[:-1]], bool).reshape(2, size, size - 1)
    return join_cells(right, below.T, np.ones((size, size), bool))


def write_walls(regions: Grid) -> str:
    lines = np.concatenate((regions, regions.T))
    walls = [-1, *np.flatnonzero(lines[:, 1:] != lines[:, :-1]).tolist(), lines.size - len(lines)]
    return "".join(_run_to_wall(wall - before - 1) for before, wall in pairwise(walls))


@cache
def _run_to_wall(open_edges: int) -> str:
    return run_letters(open_edges) + "_" * (open_edges % 26 == 0)


def write_solo(puzzle: Jigsaw) -> str:
    clues = write_runs(puzzle.clues, between="_")
    return f"{puzzle.size}j{'x' * puzzle.diagonals}:{clues},{write_walls(puzzle.regions)}"


def read_sudokuwiki(link: re.Match[str]) -> Jigsaw:
    if not re.fullmatch(r"jigsaw(?:player)?\.\w+", link["page"].lower()):
        raise InputError("this SudokuWiki link is not to a plain jigsaw: its page should be jigsaw.aspx")
    query = parse_qs(link["query"].rstrip(".,!").lower().replace("&amp;", "&"))
    board, labels = query.get("bd", ["0" * 81])[0], query.get("jigmap", [""])[0]
    if not labels or query.get("shape", [_CUSTOM_SHAPE])[0] != _CUSTOM_SHAPE:
        raise InputError("this link names one of SudokuWiki's own layouts: it needs shape=33 and a jigmap")
    if board.startswith("j9b"):
        raise InputError("this link is in SudokuWiki's J9B packing, which cannot be read: use its 81 digits")
    if re.fullmatch("[0-9a-v]{162}", board):
        board = "".join(_packed_clue(int(board[at : at + 2], 32)) for at in range(0, 162, 2))
    for key, cells in (("jigmap", labels), ("bd", board)):
        if len(cells) != 81:
            raise InputError(f"the link's {key} has {len(cells)} characters, not 81")
    return Jigsaw(read_digits(square(board)), read_regions(square(labels)))


def _packed_clue(bits: int) -> str:
    """The clue in a cell whose bit 0 marks a clue, and whose bit d marks the candidate d."""
    if bits & 1 and bits.bit_count() != 2:
        raise InputError("the link's bd has a clue that is not one digit")
    return str(bits.bit_length() - 1) if bits & 1 else "0"


def write_sudokuwiki(puzzle: Jigsaw) -> str:
    board, labels = ("".join(map(str, grid.flat)) for grid in (puzzle.clues, puzzle.regions + 1))
    return f"https://www.sudokuwiki.org/jigsaw.aspx?shape={_CUSTOM_SHAPE}&bd={board}&jigmap={labels}"


def read_sumocue(code: re.Match[str]) -> Jigsaw:
    if code["version"].upper() != "V1":
        raise InputError("only version 1 of SumoCue's format can be read")
    body = code["body"].replace(" ", "").upper()
    diagonals, body = body.startswith("D"), body.removeprefix("D")
    if re.search(r"\+|=[1-9][0-9]", body):
        raise InputError("SumoCue's killer cages cannot be read: use a Solo ID, or a link to f-puzzles")
    if not re.fullmatch(r"(?:=[0-9]J[0-9]){81}", body):
        raise InputError("a SumoCue jigsaw has 81 entries such as =5J0, each a clue or 0 and then a region")
    return Jigsaw(read_digits(square(body[1::4])), read_regions(square(body[3::4])), diagonals=diagonals)


def write_sumocue(puzzle: Jigsaw) -> str:
    cells = "".join(map("={}J{}".format, puzzle.clues.flat, puzzle.regions.flat))
    return f"SumoCueV1{'D' * puzzle.diagonals}{cells}"
