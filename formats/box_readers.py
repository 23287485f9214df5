"""Reading tilings back from drawings in box characters."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from ..model.board import MAX_CELLS, Labels
from ..model.errors import InputError, LimitError
from ..model.labels import join_cells, region_sizes

_STROKE = re.compile("[─│┌┐└┘├┤┬┴┼░]")
_POST = re.compile("[│┌┐└┘├┤┬┴┼]")
_HOLE = "░"
_PITCHES = range(4, 9)  # a cell is three characters and a post wide, or more to hold a long number


def has_drawings(text: str) -> bool:
    return "┌" in text and "│" in text


def read_drawings(text: str) -> Iterator[tuple[Labels, bool]]:
    """Each drawn tiling, and whether its cells show the sizes of their regions."""
    for number, lines in split_drawings(text):
        try:
            yield _read(lines)
        except InputError as error:
            raise InputError(f"the drawing at line {number} {error}") from None


def split_drawings(text: str) -> Iterator[tuple[int, list[str]]]:
    """The runs of lines that belong to one drawing. Lines of cells alternate with lines of walls."""
    lines = text.expandtabs().split("\n")
    drawn = [bool(_STROKE.search(line)) for line in lines] + [False, False]

    def holes_only(index: int) -> bool:
        return drawn[index] and set(lines[index]) <= {_HOLE, " "}

    index = 0
    while index < len(lines):
        if not drawn[index]:
            index += 1
            continue
        # Beside a row of holes there is no wall, so a line of walls may be blank, at the rim too.
        picture = [""] if holes_only(index) else []
        start = index
        while drawn[index] or (len(picture) % 2 == 0 and holes_only(index - 1)):
            picture.append(lines[index].rstrip() if index < len(lines) else "")
            index += 1
        yield start + 1, picture


def _read(lines: list[str]) -> tuple[Labels, bool]:
    if len(lines) % 2 == 0 or len(lines) < 3:
        raise InputError("lacks a line: rows of cells and of walls must alternate")
    # The inside of a hole starts one place after the post that it does without.
    starts = [(len(line) - len(bare)) - (bare[0] == _HOLE) for line in lines if (bare := line.lstrip())]
    if (indent := min(starts)) < 0:
        raise InputError("has lost the space before a hole")
    lines = [line[indent:] for line in lines]
    width = max(len(line) + line.endswith(_HOLE) for line in lines)
    if width * len(lines) > 27 * MAX_CELLS:
        raise LimitError(f"a drawing is past the limit of {MAX_CELLS:,} cells")
    posts = {width - 1, *(post.start() for line in lines for post in _POST.finditer(line))}
    longest = max(map(len, re.findall("[0-9]+", " ".join(lines))), default=0)
    pitch = next((p for p in _PITCHES if p > longest and all(at % p == 0 for at in posts)), None)
    if pitch is None or width <= pitch:
        raise InputError("has walls that do not line up")
    page = np.array([line.ljust(width) for line in lines]).view("U1").reshape(len(lines), width)
    inside = page[1::2, 1::pitch] != _HOLE
    beside, above = page[1::2, ::pitch] != " ", page[::2, 1::pitch] != " "
    labels = join_cells(
        ~beside[:, 1:-1] & inside[:, :-1] & inside[:, 1:], ~above[1:-1] & inside[:-1] & inside[1:], inside
    )
    padded = np.pad(labels, 1, constant_values=-1)
    closed = np.array_equal(beside, padded[1:-1, 1:] != padded[1:-1, :-1])
    if not (closed and np.array_equal(above, padded[1:, 1:-1] != padded[:-1, 1:-1])):
        raise InputError("has a gap in a wall, or a wall that parts nothing")
    return labels, _shows_sizes(lines[1::2], labels)


def _shows_sizes(rows: list[str], labels: Labels) -> bool:
    marks = re.sub(f"[│{_HOLE}]", " ", " ".join(rows)).split()
    if marks and marks != list(map(str, region_sizes(labels)[labels >= 0].tolist())):
        raise InputError(
            "holds more than a tiling; save puzzles with --format line or jsonl to read them again"
        )
    return bool(marks)
