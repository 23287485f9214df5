"""Puzzles typed as plain grids, which name neither their kind nor where one ends and the next begins.

The one landmark is a jigsaw layout: n labels on n cells each, in clumps. A grid that can be cut into squares
with a layout among them is cut. The square before a layout is its clues, and any other grid is a Fillomino.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ..model.errors import InputError
from ..model.jigsaw import JigsawRecord, bare_layout
from ..model.labels import components, region_sizes
from ..model.puzzle import PuzzleRecord
from .cells import BLANKS
from .grids import Grid, Rows, joined, refuse_stray_lines
from .puzzle_cells import read_digits, read_fillomino, read_regions, resembles_layout, square

Part = tuple[str, Grid]  # a "layout", the "clues" of some layout, or a grid as yet "unknown"
_KIND_HINT = " (if this is a Fillomino, say so with `kind`)"


def puzzles_in_grids(grids: list[Grid], kind: str | None) -> Iterator[PuzzleRecord]:
    bodies = _without_headers([part for grid in grids for part in _unpadded(grid)], kind)
    parts = deque(part for grid in _rejoined(bodies, kind) for part in _parts(grid, kind))
    if not kind:
        refuse_stray_lines([grid for _, grid in parts if grid.start != "header"])
    if len(parts) == 2 and parts[0][0] == "layout" != parts[1][0] and parts[0][1].shape == parts[1][1].shape:
        parts.reverse()  # in a file of one jigsaw, the regions may come first
    while parts:
        role, grid = parts.popleft()
        if role != "layout" and parts and parts[0][0] == "layout" and len(parts[0][1].rows) in grid.shape:
            yield _jigsaw(grid, parts.popleft()[1], kind)
        elif role == "layout":
            yield bare_layout(_regions(grid, kind))
        elif role == "clues" or kind == "jigsaw":
            raise InputError(
                f"line {grid.lines[0]}: these clues have no grid of regions{_hint(grid.rows, kind)}"
            )
        else:
            _refuse_padding(grid)
            yield read_fillomino(grid.rows, grid.lines)


def _refuse_padding(grid: Grid) -> None:
    """Empty fields are blanks, but whole rows or columns of them may be padding beside a square."""
    height, width = grid.shape
    if grid.start == "header" or min(height, width) < 3:
        return
    runs = {len(list(run)) for filled, run in groupby(grid.rows, any) if filled}
    if height > width and runs == {width}:
        line = next(line for line, row in zip(grid.lines, grid.rows, strict=True) if not any(row))
        raise InputError(
            f"line {line} could be a row of blanks, or padding beside a {width}x{width} puzzle: "
            "write . in its cells, or delete its separators"
        )
    if width > height and not any(any(row[height:]) for row in grid.rows):
        raise InputError(
            f"line {grid.lines[0]}: column {height + 1} could be blanks, or padding beside a square puzzle: "
            "write . in the last cell of a row, or delete the separators at the ends of the rows"
        )


def _unpadded(grid: Grid) -> list[Grid]:
    """Among numbers with no other mark for a blank, the empty fields around them are blanks, not padding."""
    parts = grid.unpadded()
    numbers = all(re.fullmatch("([1-9][0-9]*)?", cell) for row in grid.rows for cell in row)
    full = all(resembles_layout(part.rows) or _is_finished(part.rows) for part in parts)
    return [grid] if numbers and not full else parts


def _without_headers(grids: list[Grid], kind: str | None) -> Iterator[Grid]:
    """The grids, less each `<rows> <columns>` that states the shape of what follows it."""
    waiting = deque(grids)
    while waiting:
        grid = waiting.popleft()
        if grid.start != "inline" and grid.shape == (1, 2) and waiting and waiting[0].shape[1] != 2:
            grid = joined([grid, waiting.popleft()])  # a blank line under the header
        if grid.start == "inline" or not (header := _header(grid.rows)):
            yield grid
            continue
        top, height, width = header
        body = replace(grid[top:], start="header")
        if width == 1:  # in a single column, 12 is one cell
            body = replace(body, rows=[["".join(row)] if len(row) > 1 else row for row in body.rows])
        # The next header may follow with no blank line.
        if end := next((n for n in (height, 2 * height) if width > 2 and _header(body.rows[n:])), None):
            waiting.appendleft(body[end:])
        body = body[:end]
        if body.shape == (height, width):
            yield body
        elif squares := _cut(body, kind or "jigsaw"):
            yield from (part for _, part in squares)
        else:
            found = "{}x{}".format(*body.shape)
            raise InputError(
                f"line {body.lines[0]}: the grid is {found}, but its header says {height}x{width}"
            )


def _header(rows: Rows) -> tuple[int, int, int] | None:
    """If two numbers on the first line or two are a header: how many lines they take, and the numbers."""
    top = 2 if rows and isinstance(rows[0], str) else 1
    text = " ".join(row if isinstance(row, str) else " ".join(row) for row in rows[:top])
    if len(rows) <= top or not re.fullmatch("[1-9][0-9]{0,5} [1-9][0-9]{0,5}", text):
        return None
    (height, width), body = map(int, text.split()), rows[top:]
    if width == 1:
        fits = top == 1 and isinstance(body[0], str)
    elif len(rows[0]) != len(body[0]):
        fits = width in (len(body[0]), len("".join(body[0])))
    else:  # it could be the top row, so the rest must fit it exactly and have no blank of a plain grid
        fits = width == len(body[0]) == 2 and len(body) in (height, 2 * height)
        fits &= not any(cell in ("", ".") for row in body for cell in row)
    return (top, height, width) if fits else None


def _rejoined(grids: Iterator[Grid], kind: str | None) -> Iterator[Grid]:
    """Put together the grids of one width that blank lines have broken, where a layout shows it."""
    runs: list[list[Grid]] = []
    width = 0  # of a run that may go on
    for grid in grids:
        if grid.start not in ("blank", "spaces") or grid.shape[1] != width:
            runs.append([])
        runs[-1].append(grid)
        width = 0 if grid.start == "inline" else grid.shape[1]
    for run in runs:
        whole, width = joined(run), run[0].shape[1]
        spaced = [grid for grid in run[1:] if grid.start == "spaces"]
        single_rows = [grid for grid in run if len(grid.rows) == 1 and not kind]
        if len(run) == 1 or all(len(grid.rows) % width == 0 for grid in run):
            yield from run
        elif _cut(whole, kind) or spaced and len(whole.rows) == width:
            yield whole
        elif doubtful := spaced or single_rows:
            fix = "delete the line of spaces, or its spaces" if spaced else "remove the gap" + _KIND_HINT
            raise InputError(f"line {doubtful[0].lines[0]} could start a puzzle, or go on with one: {fix}")
        else:
            yield from run


def _parts(grid: Grid, kind: str | None) -> list[Part]:
    if parts := _cut(grid, kind):
        return parts
    height, width = grid.checked().shape
    if kind != "fillomino" and height == 1 and width > 15 and grid.start not in ("inline", "header"):
        raise InputError(
            f"line {grid.lines[0]}: these {width} characters are no jigsaw, which has n*n clues and then n*n "
            f"region labels, each label n times{_hint(grid.rows, kind)}"
        )
    return [("unknown", grid)]


def _cut(grid: Grid, kind: str | None) -> list[Part]:
    """The squares of the first way to cut `grid` that finds a layout; none if no way does."""
    if kind == "fillomino" or not kind and _is_finished(grid.rows):
        return []
    cuts = [cut(form) for form in _forms(grid) for cut in (_stacked, _side_by_side, _line_by_line)]
    for found in (resembles_layout, _is_layout):  # a sound layout is better evidence than a damaged one
        for squares in cuts:
            layouts = [part.rows for part in squares if found(part.rows)]
            # A few numbers of a Fillomino can look like a small layout by chance.
            if any(kind or squares == [grid] or len(rows) > 3 or _has_letters(rows) for rows in layouts):
                return [("layout" if _is_layout(part.rows) else "clues", part) for part in squares]
    return []


def _forms(grid: Grid) -> Iterator[Grid]:
    """The grid read as groups such as `003 020`, as it is, and less a spreadsheet's empty last columns."""
    rows = grid.rows
    if all(len(cell) > 1 for row in rows for cell in row):
        yield replace(grid, rows=["".join(row) for row in rows])
    yield grid
    while all(len(row) > 1 and row[-1] == "" for row in rows):
        rows = [row[:-1] for row in rows]
        if len(rows[0]) <= 2 * len(rows) + 1:  # a wider grid has no squares
            yield replace(grid, rows=rows)


def _stacked(grid: Grid) -> list[Grid]:
    """Squares one above the other. A spreadsheet may have an empty row between two."""
    height, size = grid.shape
    if any(len(row) != size for row in grid.rows):
        return []
    if height == 2 * size + 1 and set(grid.rows[size]) <= BLANKS:
        return [grid[:size], grid[-size:]]
    return [] if height % size else [grid[top : top + size] for top in range(0, height, size)]


def _side_by_side(grid: Grid) -> list[Grid]:
    """Two squares, perhaps with an empty column between them."""
    size = len(grid.rows)
    if any(len(row) // 2 != size or set(row[size:-size]) - BLANKS for row in grid.rows):
        return []
    return [
        replace(grid, rows=[row[half] for row in grid.rows]) for half in (slice(size), slice(-size, None))
    ]


def _line_by_line(grid: Grid) -> list[Grid]:
    """Each line as one square, or as two."""
    if grid.start == "inline" and len(grid.rows) > 1:
        return []
    squares = []
    for row, line in zip(grid.rows, grid.lines, strict=True):
        half = len(row) // 2
        found = [square(row)] if square(row) else [square(row[:half]), square(row[half:])]
        if not all(found) or len(row) < 8:
            return []
        squares += [Grid(rows, [line] * len(rows)) for rows in found]
    return squares


def _is_layout(rows: Rows) -> bool:
    """Letters vouch for a layout that is too damaged to be recognised. Clues have blanks, or no repeats."""
    full = not any(cell in BLANKS or cell == "0" for row in rows for cell in row)
    return (
        resembles_layout(rows)
        or full
        and _has_letters(rows)
        and any(len(set(row)) < len(row) for row in rows)
    )


def _has_letters(rows: Rows) -> bool:
    """Whether most cells are letters, which no Fillomino's are."""
    cells = [cell for row in rows for cell in row]
    return 2 * sum(cell[:1].isalpha() and cell not in "xX" for cell in cells) > len(cells)


def _is_finished(rows: Rows) -> bool:
    """Whether this is a Fillomino with every number given."""
    numeric = all(re.fullmatch("[1-9][0-9]?", cell) for row in rows for cell in row)
    if not numeric or len(set(map(len, rows))) > 1:
        return False
    numbers = np.array([list(row) for row in rows], int)
    return np.array_equal(region_sizes(components(numbers)), numbers)


def _hint(rows: Rows, kind: str | None) -> str:
    return "" if kind or _has_letters(rows) else _KIND_HINT


def _jigsaw(clues: Grid, layout: Grid, kind: str | None) -> JigsawRecord:
    size = len(layout.rows)
    fitting = next((form for form in _forms(clues) if form.shape == (size, size)), None)
    if not fitting:
        raise InputError(
            "line {}: the clues are {}x{}, ".format(clues.lines[0], *clues.shape)
            + f"but the regions at line {layout.lines[0]} are {size}x{size}"
        )
    return JigsawRecord(regions=_regions(layout, kind), clues=read_digits(fitting.rows, clues.lines))


def _regions(layout: Grid, kind: str | None) -> NDArray[np.int32]:
    try:
        return read_regions(layout.rows)
    except InputError as error:
        raise InputError(f"line {layout.lines[0]}: {error}{_hint(layout.rows, kind)}") from None
