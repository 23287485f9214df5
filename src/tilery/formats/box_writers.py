"""Drawings in box characters."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.formats.spelling import spell_rows
from tilery.model.board import Labels
from tilery.model.figure import Figure, Numbers, number_text, walls

# The character where walls meet, indexed by those that leave it: 1 up, 2 down, 4 left, 8 right.
POSTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
HOLE = "░"
BLANK = "·"
STAR = "★"


def drawn_walls(labels: Labels, wrap: str | None) -> list[NDArray[np.bool_]]:
    """The walls to draw. The rim of a wrapped board is left open where a region crosses it."""
    return [flat & wrapped for flat, wrapped in zip(walls(labels), walls(labels, wrap), strict=True)]


def text_drawing(figure: Figure) -> str:
    """The drawing of one tiling or puzzle, with no final newline."""
    numbers = None if figure.numbers is None else figure.numbers[None]
    text = drawing_speller(figure.labels[None], numbers, figure.wrap, b"")(slice(None)).decode()[:-1]
    return text.replace("1", STAR) if figure.stars else text


def drawing_speller(
    labels: Labels, numbers: Numbers | None, wrap: str | None, lead: bytes
) -> Callable[[slice], bytes]:
    """A function that draws any slice of a batch. Each drawing follows `lead`, and ends with a newline."""
    values = np.unique(numbers).tolist() if numbers is not None else []
    inner = max(3, len(str(max(values, default=0))))
    insides = [" " * inner, HOLE * inner]
    insides += [f"{number_text(value) if value else BLANK:^{inner}}" for value in values]
    # A word is a post and the line to its right, or a cell's left side and its inside.
    words = [f"{post}{line * inner}".encode() for line in " ─" for post in POSTS]
    words += [f"{side}{inside}".encode() for inside in insides for side in " │"] + [b"\n", lead]

    def spell(part: slice) -> bytes:
        shown = 0 if numbers is None else 2 + np.searchsorted(values, numbers[part])
        page = _page(labels[part], shown, wrap, len(words) - 2)
        return spell_rows(words, len(page), len(words) - 1, page)

    return spell


def _page(labels: Labels, insides: NDArray[np.intp] | int, wrap: str | None, line_end: int) -> NDArray[Any]:
    """For each drawing, a row with the codes of its words."""
    count, rows, cols = labels.shape
    # The tilings lie innermost in memory, so that each step below works on long runs of it.
    codes = np.zeros((2 * rows + 1, cols + 2, count), np.min_scalar_type(line_end))
    page = codes.transpose(2, 0, 1)
    posts, cells = page[:, 0::2, :-1], page[:, 1::2, :-1]
    above, left = map(np.asfortranarray, walls(labels))
    posts[:, 1:] += left
    posts[:, :-1] += left * np.uint8(2)
    posts[:, :, 1:] += above * np.uint8(4)
    posts[:, :, :-1] += above * np.uint8(8)
    if wrap:  # An open rim keeps its posts, which show the outline of the board.
        above, left = map(np.asfortranarray, drawn_walls(labels, wrap))
    posts[:, :, :-1] += above * np.uint8(len(POSTS))
    cells[:, :, :-1] = 2 * insides
    np.copyto(cells[:, :, :-1], 2, casting="unsafe", where=np.asfortranarray(labels < 0))
    cells += left + np.uint8(2 * len(POSTS))
    page[:, :, -1] = line_end
    return codes.reshape((2 * rows + 1) * (cols + 2), count).T
