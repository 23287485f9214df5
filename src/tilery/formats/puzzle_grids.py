"""Puzzles typed as plain grids, which name neither their kind nor where one ends and the next begins.

The one landmark is a jigsaw layout: n labels on n cells each, in clumps. A grid that can be cut into squares
with a layout among them is cut, and the square before a layout is its clues. A square with no layout is an
ordinary sudoku if its digits show that, and any other grid is a Fillomino.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tilery.formats.cells import BLANKS, SIZE
from tilery.formats.grids import Grid, Rows, joined
from tilery.formats.headers import under_headers
from tilery.formats.puzzle_cells import read_digits, read_fillomino, read_regions, resembles_layout, square
from tilery.formats.sudoku import plain_sudoku, resembles_sudoku
from tilery.formats.text import at
from tilery.model.errors import InputError
from tilery.model.labels import components, region_sizes
from tilery.puzzles.jigsaw.puzzle import Jigsaw, bare_layout
from tilery.puzzles.puzzle import Puzzle

Part = tuple[str, Grid]  # a "layout", the "clues" of some layout, or a grid as yet "unknown"
_KIND_HINT = " (if this is a Fillomino, say so with `kind`)"
_SOLUTION = re.compile(r"(?i)\W*(?:solution|answer)\b")


def read_grids(grids: list[Grid], kind: str | None, puzzles: list[Puzzle]) -> None:
    """Add the puzzles in `grids` to `puzzles`. A grid under the title "Solution" solves the one before it."""
    bodies = under_headers((part for grid in grids for part in _unpadded(grid)), _is_header)
    parts = deque(part for grid in _rejoined(bodies, kind) for part in _parts(grid, kind))
    regions_first = [role == "layout" for role, _ in parts] == [True, False]  # in a file of one jigsaw
    if regions_first and parts[0][1].shape == parts[1][1].shape and not _SOLUTION.match(parts[1][1].title):
        parts.reverse()
    while parts:
        role, grid = parts.popleft()
        if puzzles and _SOLUTION.match(grid.title):
            puzzles[-1] = _solved(puzzles[-1], grid)
        elif role != "layout" and parts and parts[0][0] == "layout" and len(parts[0][1].rows) in grid.shape:
            puzzles.append(_jigsaw(grid, parts.popleft()[1], kind))
        elif role == "layout":
            puzzles.append(bare_layout(_regions(grid, kind)))
        else:
            puzzles.append(_without_regions(grid, role, kind))


def _solved(puzzle: Puzzle, grid: Grid) -> Puzzle:
    if puzzle.kind == "jigsaw":
        numbers = read_digits(grid.rows, grid.lines)
    else:
        numbers = np.maximum(read_fillomino(grid.rows, grid.lines).clues, 0)
    with at(grid.lines[0]):
        return replace(puzzle, solution=numbers)


def _without_regions(grid: Grid, role: str, kind: str | None) -> Puzzle:
    """An ordinary sudoku or a Fillomino."""
    grid.check_marked_whole()
    if role != "clues":
        # A small Fillomino can pass for a sudoku by chance, so in the form that Tilery writes it stays one.
        spaced = not isinstance(grid.rows[0], str) and not any(
            {"", "0"}.intersection(row) for row in grid.rows
        )
        own = len(grid.rows) <= 6 and (spaced or grid.start == "inline")
        with at(grid.lines[0]):
            if (kind or not own) and (sudoku := plain_sudoku(grid.rows, kind)):
                return sudoku
    if role == "clues" or kind == "jigsaw":
        raise InputError(f"line {grid.lines[0]}: these clues have no grid of regions{_hint(grid.rows, kind)}")
    puzzle = read_fillomino(grid.rows, grid.lines)
    grid.check_no_padding()
    if not grid.size and _numbers_columns(grid.rows[0]):
        raise InputError(
            f"line {grid.lines[0]} could number the columns, as pandas does, or be a row of clues: "
            "delete it, or write . in place of its 0"
        )
    return puzzle


def _numbers_columns(row: Sequence[str]) -> bool:
    """Whether a row counts from 0. Above a column of row numbers, it starts with an empty field."""
    names = row if row[0] else row[1:]
    return len(names) > 2 and names == list(map(str, range(len(names))))


def _is_header(grid: Grid) -> bool:
    """Whether the first row of a grid two cells wide, which also gives the size of the rest, is a header."""
    marks = {cell for row in grid.rows for cell in row}
    if marks & {"", ".", "?", "x", "X"} or _is_finished(grid.rows):  # puzzlekit has none of these marks
        return False
    if marks & {"0", "_", "*"}:
        raise InputError(
            f"line {grid.lines[0]} could be a header or a row of clues: "
            "leave a blank line under a header, or write . for a blank"
        )
    return True


def _unpadded(grid: Grid) -> list[Grid]:
    """Among numbers with no other mark for a blank, the empty fields around them are blanks, not padding."""
    parts = grid.unpadded()
    numbers = all(re.fullmatch(f"([1-9][0-9]*|{SIZE.pattern})?", cell) for row in grid.rows for cell in row)
    full = all(resembles_layout(part.rows) or _is_finished(part.rows) for part in parts)
    return [grid] if numbers and not full else parts


def _rejoined(grids: Iterator[Grid], kind: str | None) -> Iterator[Grid]:
    """Put together the grids of one width that blank lines have broken, where a layout shows it."""
    runs: list[list[Grid]] = []
    width = 0  # of a run that may go on
    for grid in grids:
        if grid.start == "inline" or grid.title or grid.size or grid.shape[1] != width:
            runs.append([])
        runs[-1].append(grid)
        width = 0 if grid.start == "inline" else grid.shape[1]
    for run in runs:
        whole, width = joined(run), run[0].shape[1]
        spaced = [grid for grid in run[1:] if grid.start == "empty row"]
        one_row = len(run) == 2 and any(len(grid.rows) == 1 for grid in run)  # which is no puzzle by itself
        if len(run) == 1 or all(len(grid.rows) % next(_forms(grid)).shape[1] == 0 for grid in run):
            yield from run
        elif _is_complete(_cut(whole, kind)) or spaced and (len(whole.rows) == width or one_row):
            yield whole
        elif spaced:
            raise InputError(
                f"line {spaced[0].lines[0]} could start a puzzle, or go on with one: "
                "delete the line of spaces or separators above it, or make that line blank"
            )
        else:
            yield from run


def _is_complete(parts: list[Part]) -> bool:
    """Whether there are parts, with a layout for each square of clues."""
    roles = [role for role, _ in parts]
    return bool(roles) and roles.count("clues") <= roles.count("layout")


def _parts(grid: Grid, kind: str | None) -> list[Part]:
    if parts := _cut(grid, kind):
        return parts
    height, width = grid.checked().shape
    if kind != "fillomino" and height == 1 and width > 15 and grid.start != "inline" and not grid.size:
        raise InputError(
            f"line {grid.lines[0]}: these {width} characters are no jigsaw, which has n*n clues and then n*n "
            f"region labels, each label n times{_hint(grid.rows, kind)}"
        )
    return [("unknown", grid)]


def _cut(grid: Grid, kind: str | None) -> list[Part]:
    """The squares of the first way to cut `grid` that finds a layout or only sudokus; none if no way does."""
    if kind == "fillomino" or not kind and _is_finished(grid.rows):
        return []
    cuts = [
        cut(form) for form in _forms(grid) for cut in (_with_gaps, _stacked, _side_by_side, _line_by_line)
    ]
    for found in (resembles_layout, _is_layout):  # a sound layout is better evidence than a damaged one
        for squares in cuts:
            layouts = [part.rows for part in squares if found(part.rows)]
            # A few numbers of a Fillomino can look like a small layout by chance.
            sure = kind or squares == [grid] or len(squares) == 2 and grid.size == squares[0].shape
            enough = 2 * len(layouts) >= len(squares)
            if any(sure or enough and len(rows) > 3 or _has_letters(rows) for rows in layouts):
                return [
                    ("layout", part.checked()) if _is_layout(part.rows) else ("clues", part)
                    for part in squares
                ]
    for squares in filter(None, cuts):
        large = len(squares[0].rows) > 6 or len(grid.rows) == 1 and grid.start != "inline" and not grid.size
        if large and all(resembles_sudoku(part.rows) for part in squares):
            return [("unknown", part.checked()) for part in squares]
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


def _with_gaps(grid: Grid) -> list[Grid]:
    """Clues above a layout, in a spreadsheet that has empty rows among or around them."""
    size, filled = grid.shape[1], [index for index, row in enumerate(grid.rows) if any(row)]
    if len(filled) == len(grid.rows) or not size <= len(filled) <= 2 * size or filled[-size] < size:
        return []
    return [grid[: filled[-size]], joined([grid[index : index + 1] for index in filled[-size:]])]


def _stacked(grid: Grid) -> list[Grid]:
    """Squares one above the other. There may be a row of blanks between two."""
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
        squares += [replace(grid, rows=rows, lines=[line] * len(rows), start="blank") for rows in found]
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


def _jigsaw(clues: Grid, layout: Grid, kind: str | None) -> Jigsaw:
    clues = _without_spare_rows(clues, size := len(layout.rows))
    fitting = next((form for form in _forms(clues) if form.shape == (size, size)), None)
    if not fitting:
        raise InputError(
            "line {}: the clues are {}x{}, ".format(clues.lines[0], *clues.shape)
            + f"but the regions at line {layout.lines[0]} are {size}x{size}"
        )
    return Jigsaw(regions=_regions(layout, kind), clues=read_digits(fitting.rows, clues.lines))


def _without_spare_rows(clues: Grid, size: int) -> Grid:
    """`clues` without the empty rows that a spreadsheet has added, if it is clear which those are."""
    empty = [index for index, row in enumerate(clues.rows) if not any(row)]
    if not 0 < (spare := len(clues.rows) - size) <= len(empty):
        return clues
    if spare < len(empty) and empty[-1] - empty[0] >= len(empty):
        raise InputError(
            f"lines {clues.lines[empty[0]]} and {clues.lines[empty[-1]]} could each be a row of blanks, or a "
            "spreadsheet's padding: write . in one cell of each row of blanks, and delete the padding"
        )
    return joined(
        [clues[index : index + 1] for index in range(len(clues.rows)) if index not in empty[:spare]]
    )


def _regions(layout: Grid, kind: str | None) -> NDArray[np.int32]:
    try:
        return read_regions(layout.rows)
    except InputError as error:
        raise InputError(f"line {layout.lines[0]}: {error}{_hint(layout.rows, kind)}") from None
