"""The eight symmetries of a square, acting on arrays whose last two axes are rows and columns."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Cell

MAPS: dict[str, Callable[[NDArray[Any]], NDArray[Any]]] = {
    "identity": lambda grid: grid,
    "half-turn": lambda grid: grid[..., ::-1, ::-1],
    "quarter-turn": lambda grid: np.rot90(grid, -1, axes=(-2, -1)),
    "three-quarter-turn": lambda grid: np.rot90(grid, 1, axes=(-2, -1)),
    "mirror": lambda grid: grid[..., :, ::-1],
    "flip": lambda grid: grid[..., ::-1, :],
    "diagonal": lambda grid: np.swapaxes(grid, -2, -1),
    "antidiagonal": lambda grid: np.swapaxes(grid[..., ::-1, ::-1], -2, -1),
}

# The maps that users may ask a family to respect.
SYMMETRIES = ("half-turn", "quarter-turn", "mirror", "diagonal")
TURNS = ("identity", "half-turn", "quarter-turn", "three-quarter-turn")


def symmetries_of(board: Board) -> list[str]:
    """The names of the maps that carry `board` onto itself."""
    mask = board.mask
    # A cylinder cannot be laid on its side, since only its rows wrap.
    moves = [move for move in MAPS if board.wrap != "cylinder" or moved_offset(move, (0, 1))[0] == 0]
    return [move for move in moves if np.array_equal(MAPS[move](mask), mask)]


@cache
def _axes(move: str) -> tuple[int, ...]:
    """Where a map takes one step down, and where one step to the right."""
    moved = MAPS[move](np.array([[0, 0, 0], [0, 0, 2], [0, 1, 0]]))
    return tuple(int(place) - 1 for mark in (1, 2) for place in np.argwhere(moved == mark)[0])


def moved_offset(move: str, offset: Cell) -> Cell:
    """The image of an offset from the map's centre."""
    a, b, c, d = _axes(move)
    return a * offset[0] + c * offset[1], b * offset[0] + d * offset[1]


def moved_cell(board: Board, move: str, cell: Cell) -> Cell:
    """The cell that one of the board's symmetries takes `cell` to."""
    # At twice the scale, the centre of the board lies on whole numbers.
    row, col = moved_offset(move, (2 * cell[0] - board.rows + 1, 2 * cell[1] - board.cols + 1))
    return (row + board.rows - 1) // 2, (col + board.cols - 1) // 2


def burnside(maps: list[str], symmetries: tuple[str, ...]) -> tuple[dict[tuple[str, ...], int], int]:
    """How to count the classes that the group `maps` makes of the tilings that have `symmetries`.

    Returns weights and a divisor: the number of tilings that keep each set of maps is weighted, and the sum
    divided. By Burnside's lemma the classes are the mean, over the group, of the members that a map leaves
    unchanged. A class may hold tilings with a turned form of the symmetries, and there is at most one such
    form, so its members are those with either form, less those with both.
    """
    forms = sorted(_turned_forms(group_of(symmetries), maps), key=sorted)
    members = [(form, 1) for form in forms] + [(forms[0] | forms[-1], -1)] * (len(forms) - 1)
    weights: Counter[tuple[str, ...]] = Counter()
    for name in maps:
        for form, sign in members:  # turned forms of a group keep equally many tilings
            weights[min(map(_generators, _turned_forms(group_of([*form, name]), maps)))] += sign
    return {kept: weights[kept] for kept in sorted(weights, key=len) if weights[kept]}, len(maps)


@cache
def _product(*names: str) -> str:
    grid = start = np.arange(4).reshape(2, 2)
    for name in names:
        grid = MAPS[name](grid)
    return next(name for name, move in MAPS.items() if np.array_equal(move(start), grid))


def group_of(names: Iterable[str]) -> frozenset[str]:
    """The group that these maps generate: all their compositions, and the identity."""
    group = frozenset(["identity", *names])
    while (grown := group | {_product(one, other) for one in group for other in group}) != group:
        group = grown
    return group


def _turned_forms(group: frozenset[str], maps: list[str]) -> set[frozenset[str]]:
    # Doing any of the maps four times changes nothing, so doing it three times undoes it.
    return {frozenset(_product(move, name, move, move, move) for name in group) for move in maps}


def _generators(group: frozenset[str]) -> tuple[str, ...]:
    names = [name for name in MAPS if name in group and name != "identity"]
    return next(((name,) for name in names if group_of([name]) == group), tuple(names))
