"""Reading Fillominoes from plain grids, box drawings and JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from tilery.formats.cells import CellRows, index_labels
from tilery.formats.grids import TextGrid
from tilery.formats.json_values import cell_rows
from tilery.model.board import Labels
from tilery.model.errors import InputError
from tilery.model.figure import UNKNOWN
from tilery.model.labels import components, region_sizes
from tilery.puzzles.fillomino.puzzle import HOLE, Fillomino, check_shape
from tilery.puzzles.puzzle import Grid, Puzzle
from tilery.puzzles.reader import NO_CLUE, KindReader, read_numbers

_MARKS = NO_CLUE | {"?": UNKNOWN, "x": HOLE, "X": HOLE}


def read_clues(rows: CellRows, lines: Sequence[int] = (), marks: dict[str, int] = _MARKS) -> Grid:
    check_shape(len(rows), len(rows[0]))
    return read_numbers(rows, marks, "is not a Fillomino clue or a blank", lines)


class FillominoReader(KindReader):
    order = 100  # Any grid of numbers can be a Fillomino, so this kind is asked last.

    def from_grids(self, grids: Iterable[TextGrid]) -> Iterator[Fillomino | TextGrid]:
        return (grid if grid.is_solution else self._from_grid(grid) for grid in grids)

    def _from_grid(self, grid: TextGrid) -> Fillomino:
        grid.checked().check_marked_whole()
        puzzle = Fillomino(read_clues(grid.rows, grid.lines))
        grid.check_no_padding()
        # Above a column of row numbers, the numbers of the columns start with an empty field.
        top = grid.rows[0] if grid.rows[0][0] else grid.rows[0][1:]
        if not grid.size and len(top) > 2 and top == list(map(str, range(len(top)))):
            raise InputError(
                f"line {grid.place} could number the columns, as pandas does, or be a row of clues: "
                "delete it, or write . in place of its 0"
            )
        return puzzle

    def from_drawing(self, regions: Labels, cells: CellRows, summary: str) -> Fillomino:
        clues = np.where(regions < 0, HOLE, read_clues(cells))
        # Walls between cells are a part of the answer, so every number must then be given too.
        has_walls = components(np.minimum(regions, 0)).max() < regions.max()
        if has_walls and not np.array_equal(np.maximum(clues, 0), region_sizes(regions)):
            raise InputError("this drawing is neither a jigsaw nor a Fillomino without walls")
        return Fillomino(clues)

    def from_json(self, fields: dict[str, Any]) -> Fillomino:
        if fields.get("clues") is not None:
            return Fillomino(read_clues(cell_rows(fields, "clues"), (), _MARKS | {"-1": UNKNOWN, "-2": HOLE}))
        # A tiling is read as a Fillomino with every number given.
        tiling = components(np.array(index_labels(cell_rows(fields, "regions"))[0]))
        sizes = region_sizes(tiling)
        if components(sizes - 1).max() != tiling.max():
            raise InputError("this tiling is neither a jigsaw layout nor a Fillomino solution")
        return Fillomino(np.where(sizes, sizes, HOLE))

    def solution(self, rows: CellRows, lines: Sequence[int] = ()) -> Grid:
        return np.maximum(read_clues(rows, lines), 0)

    def is_plausible(self, puzzle: Puzzle) -> bool:
        """Whether no group of equal clues is larger than its number."""
        return bool((region_sizes(components(puzzle.clues - 1)) <= puzzle.clues).all())
