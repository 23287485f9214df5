"""Reading back the drawings in box characters, of tilings and of puzzles."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilery.formats.box_writers import BLANK, HOLE, drawn_walls
from tilery.model.board import MAX_CELLS, Labels, can_wrap, neighbour_pairs
from tilery.model.deduction import DIFFICULTIES
from tilery.model.errors import InputError, LimitError
from tilery.model.labels import join_cells

# The line that `tilery convert` and `tilery solve` write above a puzzle. The last word of `name` is its kind.
HEADING = re.compile(
    r"(?:(?P<title>.{0,1020}): )?"
    r"(?P<summary>\d+x\d+ (?P<name>(?:[\w-]+ ){0,3}\w+), (?P<amount>\d+) [a-z]+)"
    rf"(?:, (?P<grade>{'|'.join(DIFFICULTIES)}))?"
    r"(?: \((?P<needs>[^();]*)(?:; \d+ chains? of length (?P<chains>\d{1,9}(?:, \d{1,9})*))?\))?"
    r"(?P<approximate>, approximate)?(?:, by (?P<author>.{1,1000}))?"
)
_STROKE = re.compile(f"[─│┌┐└┘├┤┬┴┼{HOLE}]")
FIRST_LINE = re.compile(rf"[\s{HOLE}]*┌|[\s{HOLE}]*{HOLE}[\s{HOLE}]*$")
_POST = re.compile("[│┌┐└┘├┤┬┴┼]")
_DOWNWARDS = re.compile("[│┌┐├┤┬┼]")
_PITCHES = range(4, 9)  # A cell is a post and three characters wide, or wider to hold a long number.


class BoxDrawing(NamedTuple):
    """A drawing in box characters, of a tiling or a puzzle."""

    place: int  # the number of its first line
    above: str  # the line above it, which may be its heading
    picture: list[str]  # lines of walls and lines of cells in turn

    @property
    def is_solution(self) -> bool:
        return self.above == "solution:"

    def read(self) -> tuple[Labels, list[list[str]], str | None]:
        """Its regions, what is written in each cell, and the wrap that its open rim shows."""
        page, pitch = _page(self.picture)
        inside = page[1::2, 1::pitch] != HOLE
        beside, above = page[1::2, ::pitch] != " ", page[::2, 1::pitch] != " "
        wrap = "cylinder" if (inside[:, 0] > beside[:, 0]).any() else None
        wrap = "torus" if (inside[0] > above[0]).any() else wrap
        right, below = (one & other for one, other in neighbour_pairs(inside, wrap))
        labels = join_cells(
            right > beside[:, 1:][:, : right.shape[1]], below > above[1:][: len(below)], inside
        )
        if not can_wrap(len(inside), inside.shape[1], wrap) or not all(
            map(np.array_equal, (above, beside), drawn_walls(labels, wrap))
        ):
            raise InputError("this drawing has a gap in a wall, or a wall inside a region")
        insides = page[1::2, :-1].reshape(*inside.shape, pitch)[..., 1:]
        marks = np.char.strip(np.ascontiguousarray(insides).view(f"U{pitch - 1}")[..., 0], f" {HOLE}")
        return labels, np.char.replace(marks, BLANK, ".").tolist(), wrap


def take_picture(lines: list[str], index: int) -> tuple[list[str], int]:
    """The lines of the drawing that starts at `index`, and the index after it."""

    def holes_only(line: str) -> bool:
        return set(line.strip()) - {" "} == {HOLE}

    # A row of holes has no walls, so a line of walls may be blank, even at the rim. On a wrapped board, a
    # line of cells may be blank too.
    picture = [""] if holes_only(lines[index]) else []
    while True:
        line = lines[index].expandtabs().rstrip() if index < len(lines) else ""
        if picture and not _STROKE.search(line):
            goes_on = _DOWNWARDS.search(picture[-1]) if len(picture) % 2 else holes_only(picture[-1])
            if not goes_on:
                return picture, index
        picture.append(line)
        index += 1


def _page(lines: list[str]) -> tuple[NDArray[np.str_], int]:
    """The drawing as an array of characters, and how many of them a cell is wide."""
    if len(lines) % 2 == 0 or len(lines) < 3:
        raise InputError("this drawing lacks a line: rows of cells and of walls must alternate")
    # A hole at the rim has no post, so its inside starts one place after the edge of the drawing.
    starts = [(len(line) - len(bare)) - (bare[0] == HOLE) for line in lines if (bare := line.lstrip())]
    if (indent := min(starts)) < 0:
        raise InputError("this drawing has lost the space before a hole")
    lines = [line[indent:] for line in lines]
    width = max(len(line) + line.endswith(HOLE) for line in lines)
    if width * len(lines) > 27 * MAX_CELLS:
        raise LimitError(f"this drawing is past the limit of {MAX_CELLS:,} cells")
    posts = {width - 1, *(post.start() for line in lines for post in _POST.finditer(line))}
    longest = max(map(len, re.findall("[0-9]+", " ".join(lines))), default=0)
    pitch = next((p for p in _PITCHES if p > longest and all(at % p == 0 for at in posts)), None)
    if pitch is None or width <= pitch:
        raise InputError("the walls of this drawing do not line up")
    return np.array([line.ljust(width) for line in lines]).view("U1").reshape(len(lines), width), pitch
