"""Reading Star Battles from plain grids, box drawings and JSON."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tilery.formats.box_writers import STAR
from tilery.formats.cells import CellRows, whole
from tilery.formats.grids import TextGrid, joined
from tilery.formats.json_values import cell_rows
from tilery.formats.text import at
from tilery.model.board import Labels
from tilery.model.errors import InputError
from tilery.puzzles.puzzle import USUAL, Grid
from tilery.puzzles.reader import NO_CLUE, KindReader, read_labels, read_numbers
from tilery.puzzles.starbattle.puzzle import StarBattle, as_regions

_MARKS = NO_CLUE | dict.fromkeys(("x", "X", "*", "Q", "q", STAR), 1)


def read_regions(rows: CellRows) -> Grid:
    return as_regions(*read_labels(rows))


def _filled(grid: TextGrid) -> TextGrid:
    """The grid without a spreadsheet's padding. Every cell has a region, so none is an empty field."""
    return grid.picked([index for index, row in enumerate(grid.rows) if any(row)] or [0]).trimmed()


def _header(grid: TextGrid, expected: bool) -> tuple[int, int] | None:
    """The size and the number of stars, if the first row is such as `10 10 2`.

    Unless a header is `expected`, it is none if the grid is three cells wide, as another puzzle may be.
    """
    if not grid.rows or isinstance(row := grid.rows[0], str) or grid.inline or grid.size:
        return None
    found = re.fullmatch(r"([4-9]|[1-9][0-9]{1,5}) \1 ([0-9]{1,5})", " ".join(filter(None, row)))
    is_row = not expected and len(grid.rows) > 1 and len(grid.rows[1]) == 3
    return (int(found[1]), int(found[2])) if found and not is_row else None


class StarBattleReader(KindReader):
    order = 30  # Without its header, a grid of regions could be taken for a jigsaw with mistakes.

    def from_grids(self, grids: Iterable[TextGrid]) -> Iterator[StarBattle | TextGrid]:
        """A square of regions under a header. If the kind is named, the header may be missing."""
        waiting = deque(grids)
        while waiting:
            grid = waiting.popleft()
            if not (header := _header(body := _filled(grid), self.named)):
                yield _from_grid(body) if self.named and not grid.is_solution else grid
                continue
            (size, stars), body = header, body[1:]
            # The header shows that a gap among the rows does not end the grid.
            while len(body.rows) < size and waiting and not _header(more := _filled(waiting[0]), True):
                body = joined([body, more])
                waiting.popleft()
            if not body.rows:
                raise InputError(f"line {grid.place}: this header of a Star Battle has no regions below it")
            if _header(body[size:], True):  # The next may follow with no blank line.
                waiting.appendleft(replace(body[size:], title=""))
                body = body[:size]
            body = replace(body, size=(size, size))
            is_solution = grid.is_solution or body.marks <= _MARKS.keys()
            yield replace(body, title="solution") if is_solution else _from_grid(body, stars)

    def is_whole(self, grid: TextGrid) -> bool:
        return bool(_header(_filled(grid), False))

    def from_drawing(self, regions: Labels, cells: CellRows, summary: str) -> StarBattle | None:
        if not self.named:
            return None
        stars, marks = re.search(r"([0-9]{1,9}) star", summary.partition(",")[2]), self.solution(cells)
        if marks.any():
            return StarBattle(regions, int(stars[1]) if stars else int(marks[0].sum()), solution=marks)
        return StarBattle(regions, int(stars[1]) if stars else USUAL)

    def from_json(self, fields: dict[str, Any]) -> StarBattle | None:
        if not self.named and (fields.get("stars") is None or fields.get("clues") is not None):
            return None
        stars: Any = fields.get("stars")
        stars = int(text) if re.fullmatch("[0-9]{1,9}", text := whole(str(stars))) else stars
        clues: Any = None if fields.get("clues") is None else self.solution(cell_rows(fields, "clues"))
        return StarBattle(read_regions(cell_rows(fields, "regions")), stars, clues=clues)

    def solution(self, rows: CellRows, lines: Sequence[int] = ()) -> Grid:
        return read_numbers(rows, _MARKS, "is not a star or a blank", lines, 1)


def _from_grid(grid: TextGrid, stars: int = USUAL) -> StarBattle:
    rows = grid.checked().rows
    with at(grid.place):
        return StarBattle(read_regions(rows), stars)
