"""Plain grids of clues, in which an empty field may be a blank cell or a spreadsheet's padding."""

import re
from collections.abc import Callable, Iterable

from tilery.formats.cells import SIZE
from tilery.formats.grids import TextGrid, joined
from tilery.formats.headers import under_headers
from tilery.model.errors import InputError


def puzzle_grids(grids: Iterable[TextGrid], is_whole: Callable[[TextGrid], bool]) -> list[TextGrid]:
    """The grids without their padding and headers, and joined where a gap has split one.

    `is_whole` says whether a grid clearly holds whole puzzles.
    """
    bodies = under_headers((part for grid in grids for part in _unpadded(grid, is_whole)), _is_header)
    runs: list[list[TextGrid]] = []  # Each has consecutive grids of one width, with no title between them.
    width = 0
    for grid in bodies:
        if grid.inline or grid.title or grid.size or grid.shape[1] != width:
            runs.append([])
        runs[-1].append(grid)
        width = 0 if grid.inline else grid.shape[1]
    return [grid for run in runs for grid in _rejoined(run, is_whole)]


def _unpadded(grid: TextGrid, is_whole: Callable[[TextGrid], bool]) -> list[TextGrid]:
    """Among numbers with no other mark for a blank, the empty fields around them are blanks, not padding."""
    if (parts := grid.unpadded()) == [grid]:
        return parts
    numbers = all(re.fullmatch(f"([1-9][0-9]*|{SIZE.pattern})?", cell) for cell in grid.marks)
    return [grid] if numbers and not all(part.is_numbered or is_whole(part) for part in parts) else parts


def _is_header(grid: TextGrid) -> bool:
    """Whether the first row of a grid two cells wide, which also gives the size of the rest, is a header."""
    if grid.marks & {"", ".", "?", "x", "X"} or grid.is_numbered:  # puzzlekit writes none of these marks.
        return False
    if grid.marks & {"0", "_", "*"}:
        raise InputError(
            f"line {grid.place} could be a header or a row of clues: "
            "leave a blank line under a header, or write . for a blank"
        )
    return True


def _rejoined(run: list[TextGrid], is_whole: Callable[[TextGrid], bool]) -> list[TextGrid]:
    """The grids of one width, joined into one if the gaps between them lie inside a puzzle."""
    if len(run) == 1 or all(len(grid.rows) % (grid.ungrouped() or grid).shape[1] == 0 for grid in run):
        return run
    whole = joined(run)
    spaced = [grid for grid in run[1:] if grid.after_empty_row]
    one_row = len(run) == 2 and any(len(grid.rows) == 1 for grid in run)  # A row alone is no puzzle.
    if is_whole(whole) or spaced and (whole.shape[0] == whole.shape[1] or one_row):
        return [whole]
    if spaced:
        raise InputError(
            f"line {spaced[0].place} could start a puzzle, or go on with one: "
            "delete the line of spaces or separators above it, or make that line blank"
        )
    return run
