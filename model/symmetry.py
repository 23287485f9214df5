"""The eight symmetries of a square, acting on arrays whose last two axes are rows and columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .board import Board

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


def symmetries_of(board: Board) -> list[str]:
    """The names of the maps that carry `board` onto itself."""
    mask = board.mask
    return [name for name, move in MAPS.items() if np.array_equal(move(mask), mask)]


def burnside(board: Board, symmetry: str | None) -> tuple[dict[tuple[str, ...], int], int]:
    """How to count the classes of turned and flipped copies among the tilings that have `symmetry`.

    Returns weights and a divisor: the number of tilings that keep each set of maps is weighted, and the sum
    divided. By Burnside's lemma the classes are the mean, over the board's maps, of the members that a map
    leaves unchanged. A class may hold tilings with a turned form of `symmetry`, and there is at most one
    such form, so its members are those with either form, less those with both.
    """
    maps = symmetries_of(board)
    forms = sorted(_turned_forms(_group([symmetry or "identity"]), maps), key=sorted)
    members = [(form, 1) for form in forms] + [(forms[0] | forms[-1], -1)] * (len(forms) - 1)
    weights: Counter[tuple[str, ...]] = Counter()
    for name in maps:
        for form, sign in members:  # turned forms of a group keep equally many tilings
            weights[min(map(_generators, _turned_forms(_group([*form, name]), maps)))] += sign
    return {kept: weights[kept] for kept in sorted(weights, key=len) if weights[kept]}, len(maps)


@cache
def _product(*names: str) -> str:
    grid = start = np.arange(4).reshape(2, 2)
    for name in names:
        grid = MAPS[name](grid)
    return next(name for name, move in MAPS.items() if np.array_equal(move(start), grid))


def _group(names: Iterable[str]) -> frozenset[str]:
    group = frozenset(names)
    while (grown := group | {_product(one, other) for one in group for other in group}) != group:
        group = grown
    return group


def _turned_forms(group: frozenset[str], maps: list[str]) -> set[frozenset[str]]:
    # Three of any map undo it.
    return {frozenset(_product(move, name, move, move, move) for name in group) for move in maps}


def _generators(group: frozenset[str]) -> tuple[str, ...]:
    names = [name for name in MAPS if name in group and name != "identity"]
    return next(((name,) for name in names if _group([name]) == group), tuple(names))
