"""Puzzles typed as plain grids, which name neither their kind nor where one ends and the next begins.

The one landmark is a jigsaw layout: n labels on n cells each, in clumps. A square beside a layout is its
clues, and any other grid is a Fillomino.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from ..model.errors import InputError
from ..model.jigsaw import JigsawRecord, bare_layout
from ..model.labels import components, region_sizes
from ..model.puzzle import PuzzleRecord
from .cells import BLANKS
from .grids import Grid, Rows, joined
from .puzzle_cells import read_digits, read_fillomino, read_regions, resembles_layout, square
from .text import at

Part = tuple[str, Grid]  # a "layout", the "clues" of the layout that follows, or a grid as yet "unknown"
Shape = tuple[int, int]
_KIND_HINT = " (if this is a Fillomino, say so with `kind`)"


def puzzles_in_grids(grids: list[Grid], kind: str | None) -> Iterator[PuzzleRecord]:
    headed = [part for grid, shape in _headed(grids) for part in _unpadded(grid, shape)]
    parts = deque(part for grid, shape in _rejoined(headed, kind) for part in _parts(grid, shape, kind))
    only_two = len(parts) == 2
    while parts:
        role, grid = parts.popleft()
        next_role, after = parts[0] if parts else ("", Grid([], []))
        alike = 1 < len(after.rows) in grid.shape
        if role == "clues" or role != "layout" and next_role == "layout" and alike:
            yield _jigsaw(grid, parts.popleft()[1])
        elif role == "layout" and next_role == "unknown" and only_two and after.shape == grid.shape:
            yield _jigsaw(parts.popleft()[1], grid)
        else:
            yield _alone(grid, role == "layout", kind)


def _header(rows: Rows) -> tuple[Shape, int] | None:
    """The shape that `<rows> <columns>` states at the top, on one line or two, and the lines it takes."""
    first = [rows[0]] if isinstance(rows[0], str) else list(filter(None, rows[0]))
    taken = 1 if len(first) == 2 else 2
    match = re.fullmatch(
        "([1-9][0-9]{0,5}) ([1-9][0-9]{0,5})", " ".join([*first, *map("".join, rows[1:taken])])
    )
    if not match or not (body := rows[taken:]):
        return None
    height, width = int(match[1]), int(match[2])
    if width == 1:
        fits = taken == 1 and isinstance(body[0], str)
    elif len(rows[0]) != len(body[0]):
        fits = width in (len(body[0]), len("".join(body[0])))
    else:  # it could be the top row, so the rest must fit it exactly and have no blank of a plain grid
        fits = width == len(first) == len(body[0]) and len(body) in (height, 2 * height)
        fits &= not any(cell in ("", ".") for row in body for cell in row)
    return ((height, width), taken) if fits else None


def _headed(grids: list[Grid]) -> Iterator[tuple[Grid, Shape | None]]:
    """The grids without their headers, each with the shape that its header states."""
    waiting = deque(grids)
    while waiting:
        grid = waiting.popleft()
        if grid.start == "inline":
            yield grid, None
            continue
        if (
            grid.shape == (1, 2)
            and waiting
            and waiting[0].shape[1] != 2
            and _header([*grid.rows, *waiting[0].rows])
        ):
            grid = joined([grid, waiting.popleft()])
        shape, top = _header(grid.rows) or (None, 0)
        rows = grid.rows
        later = (
            i
            for i in range(top + 1, len(rows))
            if len(rows[i]) == 2 < len(rows[i - 1]) and _header(rows[i : i + 2])
        )
        if end := next(later, None):
            waiting.appendleft(grid[end:])
        yield replace(grid[top:end], start="heading" if shape else grid.start), shape


def _unpadded(grid: Grid, shape: Shape | None) -> list[tuple[Grid, Shape | None]]:
    parts = grid.unpadded()
    # In a table of numbers with no other mark for a blank, the empty fields around them are blanks.
    numbers = all(re.fullmatch("([1-9][0-9]*)?", cell) for row in grid.rows for cell in row)
    if numbers and not all(
        resembles_layout(p.rows) or _is_finished(p.rows) or p.shape == shape for p in parts
    ):
        parts = [grid]
    return list(zip_longest(parts, [shape])) if parts else []


def _rejoined(
    grids: list[tuple[Grid, Shape | None]], kind: str | None
) -> Iterator[tuple[Grid, Shape | None]]:
    """Put together the grids that blank lines have broken, where a layout or a header shows it."""
    runs: list[list[tuple[Grid, Shape | None]]] = []
    width = 0  # of a run that may go on
    for grid, shape in grids:
        if grid.start not in ("blank", "spaces") or grid.shape[1] != width:
            runs.append([])
        runs[-1].append((grid, shape))
        width = 0 if grid.start == "inline" else grid.shape[1]
    for run in runs:
        parts, (first, shape) = [grid for grid, _ in run], run[0]
        whole, width = joined(parts), first.shape[1]
        uneven = len(run) > 1 and any(len(grid.rows) % width for grid in parts) and not _flat_parts(whole)
        spaced = [grid for grid in parts[1:] if grid.start == "spaces"]
        is_whole = kind != "fillomino" and _ends_in_layout(whole.rows) or spaced and len(whole.rows) == width
        doubtful = spaced or [grid for grid in parts if len(grid.rows) == 1 and not kind]
        if len(first.rows) < shape[0] if shape else uneven and is_whole:
            yield whole, shape
        elif uneven and doubtful and not shape:
            fix = "delete the line of spaces, or its spaces" if spaced else "remove the gap" + _KIND_HINT
            raise InputError(f"line {doubtful[0].lines[0]} could start a puzzle, or go on with one: {fix}")
        else:
            yield from run


def _ends_in_layout(rows: Rows) -> bool:
    size = len(rows[0])
    return len(rows) % size == 0 and resembles_layout(rows[-size:])


def _flat_parts(grid: Grid) -> list[Part]:
    """The jigsaws of a grid that has each on one line, or on two. A long line that is none is refused."""
    parts: list[Part] = []
    texts = ["".join(row) if min(map(len, row), default=0) > 2 else row for row in grid.rows]
    for index, (cells, line) in enumerate(zip(texts, grid.lines, strict=True)):
        half = len(cells) // 2
        if square(cells[:half]) and resembles_layout(square(cells[half:])):
            halves = [("clues", cells[:half]), ("layout", cells[half:])]
        elif resembles_layout(square(cells)):
            halves = [("layout", cells)]
        elif len(cells) > 4 and any(
            len(after) == len(cells) and resembles_layout(square(after))
            for after in texts[index + 1 : index + 2]
        ):
            halves = [("clues", cells)]
        elif parts and len(texts[0]) >= 32:
            halves = [("unknown", cells)]
        else:
            return []
        for role, flat in halves:
            rows = [flat] if role == "unknown" else square(flat)
            parts.append((role, Grid(rows, [line] * len(rows))))
    return parts


def _parts(grid: Grid, shape: Shape | None, kind: str | None) -> list[Part]:
    if shape and shape[1] == 1:
        grid = replace(grid, rows=[["".join(row)] for row in grid.rows])
    elif not shape and kind != "fillomino" and _in_groups(grid.rows):
        grid = replace(grid, rows=["".join(row) for row in grid.rows])
    lone = len(grid.rows) == 1 or grid.start != "inline"
    if (
        kind != "fillomino"
        and not shape
        and lone
        and not _ends_in_layout(grid.rows)
        and (flat := _flat_parts(grid))
    ):
        return flat
    rows, (height, width) = grid.rows, grid.checked().shape
    if shape and (width != shape[1] or height != shape[0] and not height == 2 * shape[0] == 2 * width):
        raise InputError(
            f"line {grid.lines[0]}: the grid is {height}x{width}, but its header says {shape[0]}x{shape[1]}"
        )
    if kind == "fillomino":
        return [("unknown", grid)]
    # A spreadsheet may have an empty row or column between the clues and the regions.
    if (
        width // 2 == height > 3
        and resembles_layout(right := [row[-height:] for row in rows])
        and all(set(row[height:-height]) <= BLANKS for row in rows)
    ):
        return [
            ("clues", replace(grid, rows=[row[:height] for row in rows])),
            ("layout", replace(grid, rows=right)),
        ]
    if height == 2 * width + 1 and set(rows[width]) <= BLANKS and resembles_layout(rows[-width:]):
        return [("clues", grid[:width]), ("layout", grid[-width:])]
    sure = kind == "jigsaw" or bool(shape and height != shape[0])
    if height > width and height % width == 0:
        squares = [_part(grid[top : top + width], None) for top in range(0, height, width)]
        if len(squares) == 2 and squares[0][0] != "layout" and (sure or _has_letters(squares[1][1].rows)):
            return [("clues", squares[0][1]), ("layout", squares[1][1])]
        if (width > 3 or sure) and 2 * sum(role == "layout" for role, _ in squares) >= len(squares):
            return squares
    return [_part(grid, kind)]


def _in_groups(rows: Rows) -> bool:
    """Whether cells are typed in groups, as in `003 020 600`, and are not numbers or long labels."""
    texts, height, width = list(map("".join, rows)), len(rows), len(rows[0])
    if min(len(cell) for row in rows for cell in row) < 2 or len(set(map(len, texts))) > 1:
        return False
    numbers = "".join(texts).isdecimal() and not resembles_layout([row[-1] for row in rows])
    return len(texts[0]) in (height, height / 2, 2 * height) and not (
        height in (width, 2 * width) and (width > 2 or numbers)
    )


def _part(grid: Grid, kind: str | None) -> Part:
    is_layout = resembles_layout(grid.rows) and (kind == "jigsaw" or not _is_finished(grid.rows))
    # Letters, or the caller's word, vouch for a layout that is too damaged to be recognised.
    full = grid.shape[0] == grid.shape[1] and not any(cell in BLANKS for row in grid.rows for cell in row)
    damaged = (
        full
        and (kind == "jigsaw" or _has_letters(grid.rows))
        and any(len(set(row)) < len(row) and "0" not in row for row in grid.rows)
    )
    return "layout" if is_layout or damaged else "unknown", grid


def _has_letters(rows: Rows) -> bool:
    """Whether most cells are letters, which no Fillomino's are."""
    cells = [cell for row in rows for cell in row]
    return 2 * sum(cell[:1].isalpha() and cell not in "xX" for cell in cells) > len(cells)


def _is_finished(rows: Rows) -> bool:
    """Whether this is a Fillomino with every number given."""
    if len(set(map(len, rows))) > 1 or not all(
        re.fullmatch("[1-9][0-9]?", cell) for row in rows for cell in row
    ):
        return False
    numbers = np.array([list(row) for row in rows], int)
    return np.array_equal(region_sizes(components(numbers)), numbers)


def _jigsaw(clues: Grid, layout: Grid) -> JigsawRecord:
    size, rows = len(layout.rows), clues.rows
    if len(rows) == size and any(row[0] for row in rows) and not any(any(row[size:]) for row in rows):
        rows = [row[:size] for row in rows]  # a spreadsheet's empty columns, which can only be on the right
    if (len(rows), len(rows[0])) != (size, size):
        raise InputError(
            f"line {clues.lines[0]}: the clues are {len(rows)}x{len(rows[0])}, but the regions at line "
            f"{layout.lines[0]} are {size}x{size}"
        )
    with at(layout.lines[0]):
        regions = read_regions(layout.rows)
    return JigsawRecord(read_digits(rows, clues.lines), regions)


def _alone(grid: Grid, is_layout: bool, kind: str | None) -> PuzzleRecord:
    """A bare layout or a Fillomino."""
    cells, (height, width) = grid.rows[0], grid.shape
    hint = "" if kind or _has_letters(grid.rows) else _KIND_HINT
    # A long run of blanks and then none is a jigsaw with a character too many or too few.
    lopsided = (
        BLANKS & set(cells)
        and not BLANKS & set(cells[-width * 2 // 5 :])
        or width == 81
        and {".", "0"} & set(cells)
    )
    with at(grid.lines[0]):
        if (
            height == 1
            and width > 15
            and kind != "fillomino"
            and (kind or lopsided or _has_letters(grid.rows))
        ):
            raise InputError(
                f"these {width} characters are no jigsaw, which has n*n clues and then n*n region labels, "
                f"each label n times{hint}"
            )
        if is_layout:
            try:
                return bare_layout(read_regions(grid.rows))
            except InputError as error:
                raise InputError(f"{error}{hint}") from None
        if kind == "jigsaw":
            raise InputError(f"these {height}x{width} clues have no grid of regions to match")
    return read_fillomino(grid.rows, grid.lines)
