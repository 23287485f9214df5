"""Reading Killers from plain grids, box drawings and JSON."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tilery.formats.box_readers import BoxDrawing
from tilery.formats.cells import CellRows, index_labels
from tilery.formats.grids import TextGrid
from tilery.formats.json_values import cell_rows
from tilery.formats.text import at
from tilery.model.board import Labels
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw.cells import read_digits, read_regions, walled_layout
from tilery.puzzles.jigsaw.grids import fitted
from tilery.puzzles.killer.cells import read_cages, read_sums, sums_by_cage
from tilery.puzzles.killer.puzzle import SUDOKU_TITLE, Killer
from tilery.puzzles.killer.sites import read_fields
from tilery.puzzles.puzzle import Grid
from tilery.puzzles.reader import NO_CLUE, KindReader


class KillerReader(KindReader):
    order = 20  # Its grids and its links would pass for those of a jigsaw with mistakes.

    def from_grids(self, grids: Iterable[TextGrid]) -> Iterator[Killer | TextGrid]:
        """A square of sums and then a square of cages, with or without a gap between them."""
        waiting = deque(grids)
        while waiting:
            grid = waiting.popleft()
            apart = len(grid.rows) == len(grid.rows[0]) and bool(waiting) and not waiting[0].is_solution
            sums, cages = (grid, waiting[0]) if apart else _halves(grid)
            if grid.is_solution or not (self.named or _resembles_killer(sums, cages)):
                yield grid
                continue
            if not sums.rows or len(cages.checked().rows) != cages.shape[1]:
                raise InputError(f"line {grid.place}: a Killer has a square of sums, and then one of cages")
            sums = fitted(sums, cages).checked()
            labels, numbers = read_cages(cages.rows), read_sums(sums.rows, sums.lines)
            with at(grid.place):
                puzzle = Killer(labels, sums_by_cage(labels, numbers))
            yield puzzle
            if apart:
                waiting.popleft()

    def is_whole(self, grid: TextGrid) -> bool:
        return _resembles_killer(*_halves(grid))

    def from_drawing(self, regions: Labels, cells: CellRows, summary: str) -> Killer | None:
        if not self.named:
            return None
        return Killer(regions, sums_by_cage(regions, read_sums(cells)), diagonals="diagonal" in summary)

    def continued(self, puzzle: Killer, drawing: BoxDrawing) -> Killer | None:
        if drawing.above.lower() != SUDOKU_TITLE:
            return None
        regions, cells, _ = drawing.read()
        return replace(puzzle, regions=walled_layout(regions), clues=read_digits(cells))

    def from_json(self, fields: dict[str, Any]) -> Killer | None:
        if not self.named and (fields.get("cages") is None or fields.get("sums") is None):
            return None
        labels, names = index_labels(cell_rows(fields, "cages"))
        if not isinstance(sums := fields.get("sums"), list):
            raise InputError('"sums" must be a list with the sum of each cage')
        rising = sorted(names, key=lambda name: (len(name), name))
        grids: dict[str, Any] = {
            key: read(cell_rows(fields, key))
            for key, read in (("regions", read_regions), ("clues", read_digits))
            if fields.get(key) is not None
        }
        numbers = read_sums(cell_rows({"sums": [sums]}, "sums"))[0].tolist()
        return Killer(np.array([*map(rising.index, names), -1])[labels], numbers, **grids)

    def from_other_json(self, value: dict[str, Any]) -> Killer | None:
        return read_fields(value) if "grid" in value else None

    def solution(self, rows: CellRows, lines: Sequence[int] = ()) -> Grid:
        return read_digits(rows, lines)


def _halves(grid: TextGrid) -> tuple[TextGrid, TextGrid]:
    """The rows of sums, which may include a spreadsheet's empty rows, and the square of cages below them."""
    grid = grid.trimmed()
    cages = [index for index, row in enumerate(grid.rows) if any(row)][-len(grid.rows[-1]) :] or [0]
    return grid[: cages[0]], grid.picked(cages)


def _resembles_killer(sums: TextGrid, cages: TextGrid) -> bool:
    """Whether these are the two squares of a Killer, apart from a few mistakes.

    Some sum is too large for a digit, there are more cages than regions, and about as many sums as cages.
    """
    size, filled = len(cages.rows), [row for row in sums.rows if any(row)]
    if not len(filled) <= size <= len(sums.rows) or any(len(row) != size for row in (*filled, *cages.rows)):
        return False
    if not any(mark.isdecimal() and len(mark) < 4 and int(mark) > size for mark in sums.marks):
        return False
    labels = read_cages(cages.rows)
    count, shown = int(labels.max()) + 1, sum(cell not in NO_CLUE for row in filled for cell in row)
    is_cut = size < count < 0.75 * size * size and labels.min() >= 0 and not cages.is_numbered
    return bool(is_cut and abs(shown - count) <= count / 4)
