"""What a kind supplies to read the forms that all kinds share, and helpers for reading cells."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tilery.formats.box_readers import BoxDrawing
from tilery.formats.cells import BLANKS, CellRows, index_labels
from tilery.formats.grids import TextGrid
from tilery.formats.text import at
from tilery.model.board import Labels, cell_name
from tilery.model.errors import InputError
from tilery.puzzles.puzzle import Grid, Puzzle

NO_CLUE = dict.fromkeys(BLANKS | {"0", "*"}, 0)
_RULE_NAME = re.compile(
    "cage|killer|diagonal|thermo|arrow|knight|antiking|constraint|consecutive|norowcol|fog|"
    "windoku|disjoint|^(?:wrap|lattice|x|hyper|variant)$"
)


@dataclass
class KindReader(ABC):
    """Reads one kind of puzzle from plain grids, box drawings and JSON, which need not name their kind.

    The kinds are asked in turn, and each leaves what is not its own to the next. If the file or the caller
    has `named` the kind, no other is asked, and the reader must read the item or say what is wrong with it.
    """

    named: bool
    order = 50  # Kinds are asked from the lowest number up.
    has_layouts = False  # whether a puzzle with no clues is just a tiling

    @abstractmethod
    def from_grids(self, grids: Iterable[TextGrid]) -> Iterator[Puzzle | TextGrid]:
        """The puzzles in consecutive grids. Solutions and the grids of other kinds are passed on."""

    @abstractmethod
    def from_drawing(self, regions: Labels, cells: CellRows, summary: str) -> Puzzle | None:
        """The puzzle with these walls and cells. A heading has a `summary` such as "4x4 jigsaw, 5 clues"."""

    @abstractmethod
    def from_json(self, fields: dict[str, Any]) -> Puzzle | None:
        """The puzzle in Tilery's own JSON. The caller adds its rules, solution, grade and credits."""

    @abstractmethod
    def solution(self, rows: CellRows, lines: Sequence[int] = ()) -> Grid:
        """The solution in these cells. `lines` says where each row stands in the file."""

    def from_other_json(self, value: dict[str, Any]) -> Puzzle | None:
        """The puzzle in the JSON of another program."""
        return None

    def continued(self, puzzle: Any, drawing: BoxDrawing) -> Puzzle | None:
        """This puzzle of the kind with the drawing that follows it, if that is a further part of it."""
        return None

    def is_whole(self, grid: TextGrid) -> bool:
        """Whether the grid clearly holds whole puzzles, so that gaps in it and around it mean nothing."""
        return False

    def is_plausible(self, puzzle: Puzzle) -> bool:
        """Whether this puzzle may be what was meant by a grid that is also a tiling."""
        return True


def read_numbers(
    rows: CellRows, marks: dict[str, int], fault: str, lines: Sequence[int] = (), most: int = 10**9
) -> Grid:
    """A grid of `marks` and of whole numbers up to `most`. The error for another cell ends with `fault`."""
    values = {
        cell: marks.get(cell, int(cell) if cell.isdecimal() and len(cell) < 10 else most + 1)
        for cell in set[str]().union(*rows)
    }
    grid = np.array([[values[cell] for cell in row] for row in rows], np.int32)
    for row, col in np.argwhere(grid > most)[:1]:
        with at(lines[row] if lines else None):
            raise InputError(f"{rows[row][col][:20]!r} at {cell_name((row, col))} {fault}")
    return grid


def read_labels(rows: CellRows) -> tuple[list[list[int]], list[str]]:
    """As many regions as rows, as numbers, and their labels for messages.

    Letter case is ignored, unless it is needed to tell the regions apart.
    """
    grid, names = index_labels(rows)
    if len(names) > len(rows):
        grid, names = index_labels(rows, upper=True)
    return grid, [name[:20] for name in names]


def extra_rules(which: str) -> InputError:
    return InputError(f"this puzzle has extra rules ({which}), which cannot be read")


def refuse_rules(keys: Iterable[str]) -> None:
    """Refuse a key that names a rule, which solving would ignore. Any other key is taken for a note."""
    for key in filter(_RULE_NAME.search, keys):
        raise extra_rules(repr(key[:40]))
