"""The eight symmetries of a square, acting on arrays whose last two axes are rows and columns."""

from __future__ import annotations

from collections.abc import Callable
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
