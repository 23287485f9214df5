"""Reading jigsaws from plain grids, box drawings and JSON."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tilery.formats.cells import CellRows
from tilery.formats.grids import TextGrid
from tilery.formats.json_values import cell_rows
from tilery.formats.text import at
from tilery.model.board import Labels
from tilery.model.errors import InputError
from tilery.model.labels import region_sizes
from tilery.puzzles.jigsaw.cells import (
    plain_sudoku,
    read_digits,
    read_regions,
    resembles_layout,
    walled_layout,
)
from tilery.puzzles.jigsaw.fpuzzles import read_fields
from tilery.puzzles.jigsaw.grids import GridPart, cut, fitted, has_letters
from tilery.puzzles.jigsaw.puzzle import Jigsaw, bare_layout
from tilery.puzzles.puzzle import Grid
from tilery.puzzles.reader import KindReader


class JigsawReader(KindReader):
    has_layouts = True

    def from_grids(self, grids: Iterable[TextGrid]) -> Iterator[Jigsaw | TextGrid]:
        """The square before a layout is its clues. In a file of one jigsaw, the layout may come first."""
        parts = deque(part for grid in grids for part in self._parts(grid))
        layout_first = [role == "layout" for role, _ in parts] == [True, False]
        if layout_first and parts[0][1].shape == parts[1][1].shape and not parts[1][1].is_solution:
            parts.reverse()
        while parts:
            role, grid = parts.popleft()
            if grid.is_solution:
                yield grid
            elif role == "layout":
                yield bare_layout(self._regions(grid))
            elif parts and parts[0][0] == "layout" and len(parts[0][1].rows) in grid.shape:
                clues = fitted(grid, layout := parts.popleft()[1])
                yield Jigsaw(regions=self._regions(layout), clues=read_digits(clues.rows, clues.lines))
            elif role == "unknown" and (sudoku := self._sudoku(grid)):
                yield sudoku
            elif role == "clues" or self.named:
                raise self._error(grid, "these clues have no grid of regions")
            else:
                yield grid

    def _parts(self, grid: TextGrid) -> list[GridPart]:
        if parts := cut(grid, self.named):
            return parts
        if (width := grid.checked().shape[1]) > 15 and grid.is_lone_line:
            form = "n*n clues and then n*n region labels, each label n times"
            raise self._error(grid, f"these {width} characters are no jigsaw, which has {form}")
        return [("unknown", grid)]

    def _sudoku(self, grid: TextGrid) -> Jigsaw | None:
        grid.check_marked_whole()
        # A small Fillomino can resemble a sudoku by chance, and must be read back as Tilery wrote it.
        spaced = not isinstance(grid.rows[0], str) and not grid.marks & {"", "0"}
        if not self.named and len(grid.rows) <= 6 and (spaced or grid.inline):
            return None
        with at(grid.place):
            return plain_sudoku(grid.rows, self.named)

    def _regions(self, layout: TextGrid) -> Grid:
        try:
            return read_regions(layout.rows)
        except InputError as error:
            raise self._error(layout, str(error)) from None

    def _error(self, grid: TextGrid, fault: str) -> InputError:
        hint = "" if self.named or has_letters(grid) else " (if this is not a jigsaw, say so with `kind`)"
        return InputError(f"line {grid.place}: {fault}{hint}")

    def is_whole(self, grid: TextGrid) -> bool:
        roles = [role for role, _ in cut(grid, self.named)]
        return bool(roles) and roles.count("clues") <= roles.count("layout")

    def from_drawing(self, regions: Labels, cells: CellRows, summary: str) -> Jigsaw | None:
        size, cols = regions.shape
        if not self.named and not (1 < size == cols and (region_sizes(regions) == size).all()):
            return None
        return Jigsaw(
            regions=walled_layout(regions), clues=read_digits(cells), diagonals="diagonal" in summary
        )

    def from_json(self, fields: dict[str, Any]) -> Jigsaw | None:
        clues = None if fields.get("clues") is None else cell_rows(fields, "clues")
        if clues and not self.named and fields.get("regions") is None:
            return plain_sudoku(clues, named=False)
        regions = cell_rows(fields, "regions")
        if clues:
            return Jigsaw(regions=read_regions(regions), clues=read_digits(clues))
        return bare_layout(read_regions(regions)) if self.named or resembles_layout(regions) else None

    def from_other_json(self, value: dict[str, Any]) -> Jigsaw | None:
        return read_fields(value) if "grid" in value else None

    def solution(self, rows: CellRows, lines: Sequence[int] = ()) -> Grid:
        return read_digits(rows, lines)
