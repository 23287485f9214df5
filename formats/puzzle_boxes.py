"""Puzzles drawn in box characters, as the commands print them."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ..model.board import Labels
from ..model.errors import InputError
from ..model.jigsaw import JigsawRecord, as_layout
from ..model.labels import region_sizes
from ..model.puzzle import DIFFICULTIES, PuzzleRecord
from .base import Found, at_line, cell_name
from .box_readers import has_drawings, read_drawings, split_drawings
from .box_writers import BLANK, HOLE
from .fillomino import read_rows
from .jigsaw import read_givens

SOLUTION = "solution:"  # above the drawing that answers the one before

_HEADING = re.compile(
    r"(?:(?P<title>.*): )?\d+x\d+ (?P<kind>jigsaw|fillomino), \d+ clues?"
    rf"(?:, (?P<grade>{'|'.join(DIFFICULTIES)}))?(?: \((?P<needs>[^()]*)\))?(?P<chain>, approximate)?"
)
_VERDICT = re.compile(r"(?:unique|multiple|none|unknown)(?::.*)?")
_MARK = re.compile(rf"[^\s─-╿{HOLE}]")


def take_drawings(lines: list[str], kind: str | None) -> list[Found]:
    """The puzzles drawn in `lines`, which are left blank where they stood."""
    if not has_drawings(text := "\n".join(lines)):
        return []
    found: list[Found] = []
    for line, picture in split_drawings(text):
        top = line - 1 - (not picture[0])  # above a row of holes, the rim is a blank line
        above = lines[top - 1].strip() if top > 0 else ""
        heading = _heading(above)
        if above == SOLUTION and found:
            first, puzzle = found.pop()
            answer = _read(line, picture, puzzle.kind)
            with at_line(line):
                found.append((first, replace(puzzle, solution=np.maximum(answer.clues, 0))))
        else:
            puzzle = _read(line, picture, heading["kind"] if heading else kind)
            with at_line(line):
                found.append((line, _described(puzzle, heading) if heading else puzzle))
        for index in range(line - 1, min(len(lines), top + len(picture))):
            lines[index] = ""
    for index, bare in enumerate(map(str.strip, lines)):
        if bare == SOLUTION or _heading(bare) or _VERDICT.fullmatch(bare):
            lines[index] = ""
    return found


def _heading(line: str) -> re.Match[str] | None:
    return _HEADING.fullmatch(line) if len(line) < 2000 else None


def _described(puzzle: PuzzleRecord, heading: re.Match[str]) -> PuzzleRecord:
    return replace(
        puzzle,
        title=heading["title"],
        difficulty=heading["grade"],
        techniques=tuple(heading["needs"].split(", ")) if heading["needs"] else (),
        exact=False if heading["chain"] else None,
    )


def _read(line: int, picture: list[str], kind: str | None) -> PuzzleRecord:
    with at_line(line):
        try:
            ((walled, _),) = read_drawings(_MARK.sub(" ", "\n".join(picture)))
        except (InputError, ValueError):
            raise InputError("the walls of this drawing are broken or do not line up") from None
        cells = _cells(picture, walled.shape[1])
        sizes = region_sizes(walled)
        is_layout = len(walled) > 1 and walled.shape == (len(walled),) * 2 and (sizes == len(walled)).all()
        if kind == "jigsaw" or (kind is None and is_layout):
            layout = as_layout(walled, _region_names(walled))
            return JigsawRecord(read_givens(cells), layout)
    puzzle = read_rows(cells, [line + bool(picture[0]) + 2 * row for row in range(len(cells))])
    # Walls between cells are a part of the answer, which says nothing new only if every number is given too.
    parted = any(((g[1:] != g[:-1]) & (g[1:] >= 0) & (g[:-1] >= 0)).any() for g in (walled, walled.T))
    if parted and not np.array_equal(np.maximum(puzzle.clues, 0), sizes):
        raise InputError(f"line {line}: this drawing is neither a jigsaw nor a Fillomino without walls")
    return puzzle


def _region_names(walled: Labels) -> list[str]:
    rows, cols = np.divmod(np.unique(walled, return_index=True)[1], walled.shape[1])
    return [f"at {cell_name(row, col)}" for row, col in zip(rows, cols, strict=True)]


def _cells(picture: list[str], cols: int) -> list[list[str]]:
    rows = [line.replace("│", " ") for line in picture[1::2]]
    cells = [row.split() for row in rows]
    if not all(len(row) == cols for row in cells) and not re.search("[0-9]{4}", "".join(rows)):
        # Blanks are spaces, so the marks must be found by where they stand.
        left = min(len(line) - len(line.lstrip()) for line in picture if line.strip())
        cells = [[row[left + 4 * col : left + 4 * col + 4].strip() for col in range(cols)] for row in rows]
    if len({len(row) for row in cells}) > 1:
        raise InputError("the rows of this drawing differ in length")
    return [["x" if HOLE in cell else "." if cell in ("", BLANK) else cell for cell in row] for row in cells]
