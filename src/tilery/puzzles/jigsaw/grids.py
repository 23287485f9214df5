"""Finding the squares of jigsaws in a plain grid, which does not say where one ends and the next begins.

The one landmark is a layout: n labels on n cells each, in clumps. A grid is cut into squares if there is a
layout among them, or if they all resemble ordinary sudokus.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from tilery.formats.cells import BLANKS, square
from tilery.formats.grids import TextGrid
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.cells import resembles_layout, resembles_sudoku
from tilery.puzzles.jigsaw.puzzle import MAX_SIZE

# A grid with its role. "Clues" have been cut from a grid that has a layout too.
GridPart = tuple[Literal["layout", "clues", "unknown"], TextGrid]


def cut(grid: TextGrid, named: bool) -> list[GridPart]:
    """The squares of the first way to cut `grid` that makes sense; none if no way does."""
    if not named and grid.is_numbered:
        return []
    cuts = [way(form) for form in _forms(grid) for way in (_with_gaps, _stacked, _side_by_side, _by_line)]
    # A sound layout is better evidence than a damaged one.
    for is_found in (lambda part: resembles_layout(part.rows), _is_layout):
        for squares in cuts:
            layouts = list(filter(is_found, squares))
            # A few numbers of another puzzle can look like a small layout by chance.
            sure = named or squares == [grid] or len(squares) == 2 and grid.size == squares[0].shape
            enough = 2 * len(layouts) >= len(squares)
            if any(sure or enough and len(layout.rows) > 3 or has_letters(layout) for layout in layouts):
                return [("layout", s.checked()) if _is_layout(s) else ("clues", s) for s in squares]
    for squares in filter(None, cuts):
        is_large = len(squares[0].rows) > 6 or grid.is_lone_line
        if is_large and all(resembles_sudoku(part.rows) for part in squares):
            return [("unknown", part.checked()) for part in squares]
    return []


def _forms(grid: TextGrid) -> Iterator[TextGrid]:
    """The grid read as groups such as `003 020`, as it is, and without a spreadsheet's empty last columns."""
    yield from filter(None, [grid.ungrouped(), grid])
    rows = grid.rows
    while all(len(row) > 1 and row[-1] == "" for row in rows):
        rows = [row[:-1] for row in rows]
        if len(rows[0]) <= 2 * len(rows) + 1:  # A wider grid has no squares.
            yield replace(grid, rows=rows)


def _with_gaps(grid: TextGrid) -> list[TextGrid]:
    """Clues above a layout, in a spreadsheet that has empty rows among or around them."""
    size, filled = grid.shape[1], [index for index, row in enumerate(grid.rows) if any(row)]
    if len(filled) == len(grid.rows) or not size <= len(filled) <= 2 * size or filled[-size] < size:
        return []
    return [grid[: filled[-size]], grid.picked(filled[-size:])]


def _stacked(grid: TextGrid) -> list[TextGrid]:
    """Squares one above the other. There may be a row of blanks between two."""
    height, size = grid.shape
    if any(len(row) != size for row in grid.rows):
        return []
    if height == 2 * size + 1 and set(grid.rows[size]) <= BLANKS:
        return [grid[:size], grid[-size:]]
    return [] if height % size else [grid[top : top + size] for top in range(0, height, size)]


def _side_by_side(grid: TextGrid) -> list[TextGrid]:
    """Two squares, perhaps with an empty column between them."""
    size = len(grid.rows)
    if any(len(row) // 2 != size or set(row[size:-size]) - BLANKS for row in grid.rows):
        return []
    halves = slice(size), slice(-size, None)
    return [replace(grid, rows=[row[half] for row in grid.rows]) for half in halves]


def _by_line(grid: TextGrid) -> list[TextGrid]:
    """Each line as one square, or as two."""
    if grid.inline and len(grid.rows) > 1:
        return []
    squares = []
    for row, line in zip(grid.rows, grid.lines, strict=True):
        half = len(row) // 2
        found = [square(row)] if square(row) else [square(row[:half]), square(row[half:])]
        if not all(2 <= len(rows) <= MAX_SIZE for rows in found) or len(row) < 8:
            return []
        squares += [replace(grid, rows=rows, lines=[line] * len(rows), inline=False) for rows in found]
    return squares


def _is_layout(grid: TextGrid) -> bool:
    """Whether this is a layout, however damaged. Letters that are clues have blanks, or no repeats."""
    if resembles_layout(grid.rows):
        return True
    has_repeats = any(len(set(row)) < len(row) for row in grid.rows)
    return has_repeats and not grid.marks & (BLANKS | {"0"}) and has_letters(grid)


def has_letters(grid: TextGrid) -> bool:
    """Whether most cells are letters other than the x of a hole."""
    cells = [cell for row in grid.rows for cell in row]
    return 2 * sum(cell[:1].isalpha() and cell not in "xX" for cell in cells) > len(cells)


def fitted(clues: TextGrid, layout: TextGrid) -> TextGrid:
    """`clues` in the shape of their layout, without the empty rows and columns that a spreadsheet added."""
    size, empty = len(layout.rows), [index for index, row in enumerate(clues.rows) if not any(row)]
    if 0 < (spare := len(clues.rows) - size) <= len(empty):
        if spare < len(empty) and empty[-1] - empty[0] >= len(empty):
            raise InputError(
                f"lines {clues.lines[empty[0]]} and {clues.lines[empty[-1]]} could each be a row of blanks, "
                "or a spreadsheet's padding: write . in a cell of each row of blanks, and delete the padding"
            )
        clues = clues.picked(sorted(set(range(len(clues.rows))) - set(empty[:spare])))
    for form in _forms(clues):
        if form.shape == (size, size):
            return form
    raise InputError(
        f"line {clues.place}: the clues are {len(clues.rows)}x{clues.shape[1]}, "
        f"but the regions at line {layout.place} are {size}x{size}"
    )
