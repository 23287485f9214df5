"""Drawings in box characters."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..model.board import Labels
from ..model.figure import Figure, Numbers, number_text, walls

# The character where walls meet, indexed by those that leave it: 1 up, 2 down, 4 left, 8 right.
POSTS = np.array(list(" ╵╷│╴┘┐┤╶└┌├─┴┬┼"))
HOLE = "░"
BLANK = "·"


def drawn_walls(labels: Labels, wrap: str | None) -> list[NDArray[np.bool_]]:
    """The walls of the flat board, less the rim where a region goes on across it."""
    return [flat & wrapped for flat, wrapped in zip(walls(labels), walls(labels, wrap), strict=True)]


def text_drawing(figure: Figure) -> str:
    numbers = figure.numbers
    return text_drawings(figure.labels[None], None if numbers is None else numbers[None], figure.wrap)[0]


def text_drawings(labels: Labels, numbers: Numbers | None = None, wrap: str | None = None) -> list[str]:
    """One drawing for each tiling of an (n, rows, cols) batch, with `numbers` in its cells if given."""
    count, rows, cols = labels.shape
    inner = 3 if numbers is None else max(3, len(str(numbers.max(initial=0))))
    above, left = walls(labels)

    posts = np.zeros((count, rows + 1, cols + 1), np.uint8)
    posts[:, 1:] += left
    posts[:, :-1] += left * np.uint8(2)
    posts[:, :, 1:] += above * np.uint8(4)
    posts[:, :, :-1] += above * np.uint8(8)

    above, left = drawn_walls(labels, wrap)  # the posts of an open rim stay, and keep the board's outline

    # Axis 2 is the column and axis 3 the place within it: first the post or wall, then the inside.
    page = np.full((count, 2 * rows + 1, cols + 1, inner + 1), " ")
    page[:, 0::2, :, 0] = POSTS[posts]
    page[:, 1::2, :, 0][left] = "│"
    page[:, 0::2, :-1, 1:][above] = "─"
    insides = page[:, 1::2, :-1, 1:]
    if numbers is not None and count:
        values, which = np.unique(numbers, return_inverse=True)
        texts = [f"{number_text(value) if value else BLANK:^{inner}}" for value in values.tolist()]
        insides[...] = np.array([list(text) for text in texts])[which.reshape(numbers.shape)]
    insides[labels < 0] = HOLE

    lines = page.reshape(count, 2 * rows + 1, (cols + 1) * (inner + 1))
    lines = lines.view(f"U{lines.shape[-1]}")[..., 0]
    return ["\n".join(map(str.rstrip, drawing)) for drawing in lines.tolist()]
