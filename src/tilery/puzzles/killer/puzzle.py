"""A Killer sudoku: a sudoku with cages, each of which shows its sum and repeats no digit."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self

import numpy as np

from tilery.formats.box_writers import text_drawing
from tilery.model.board import cell_name
from tilery.model.errors import InputError, LimitError
from tilery.model.figure import Figure
from tilery.model.labels import disconnected, renumber
from tilery.model.words import counted
from tilery.puzzles.jigsaw.houses import House, clash
from tilery.puzzles.jigsaw.puzzle import Sudoku, default_boxes
from tilery.puzzles.puzzle import USUAL, Grid, Verdict, as_grid, digit_grid

MAX_SIZE = 16  # the kernel lists every set of digits
CAGE_RULE = "The digits in a dashed cage add up to the number in its corner, and none comes twice there."
DIAGONAL_RULE = "Where the two long diagonals are marked, each of them holds every number once too."
SUDOKU_TITLE = "sudoku:"  # In text, the line above the drawing of its regions and clues.


@cache
def usual_boxes(size: int) -> Grid:
    return as_grid(default_boxes(size), "regions")


@dataclass(frozen=True, eq=False, repr=False)
class Killer(Sudoku):
    """`Killer(cages, sums)`: rows of labels, with -1 in a cell that is in no cage, and a sum for each label.

    The sums are in the rising order of the labels, and a cage that shows none has 0. The `regions` are the
    usual boxes unless they are given, and there may be `clues` and `diagonals` as in a `Jigsaw`.

    >>> cages = [[0, 0, 1, 2], [0, 3, 1, 2], [4, 3, 5, 6], [4, 7, 7, 6]]
    >>> Killer(cages, [6, 4, 6, 5, 7, 2, 4, 6]).solve().status
    'unique'
    """

    kind, needs_heading = "killer", True

    cages: Grid
    sums: Sequence[int]
    clues: Grid = field(default=USUAL, kw_only=True)
    regions: Grid = field(default=USUAL, kw_only=True)

    def __post_init__(self) -> None:
        given = as_grid(self.cages, "cages")
        if (size := len(given)) != given.shape[1]:
            raise InputError("a Killer is square, but its cages are {}x{}".format(*given.shape))
        if size > MAX_SIZE:
            raise LimitError(f"a Killer of size {size} is past the limit of {MAX_SIZE}")
        object.__setattr__(self, "cages", cages := as_grid(renumber(given), "cages"))
        object.__setattr__(self, "sums", _sums_in_order(given, cages, self.sums))
        for name, usual in (("clues", np.zeros_like(cages)), ("regions", usual_boxes(size))):
            grid = usual if getattr(self, name) is None else as_grid(getattr(self, name), name)
            if grid.shape != cages.shape:
                raise InputError(
                    "the {} are {}x{} but the cages are {n}x{n}".format(name, *grid.shape, n=size)
                )
            object.__setattr__(self, name, grid)
        for number, cage in enumerate(self._cages()):
            if len(cage.cells) > size:
                raise InputError(f"{cage.name} has {len(cage.cells)} cells, but there are only {size} digits")
            if self.sums[number] < 0:
                raise InputError(f"{cage.name} has the sum {self.sums[number]}, which is below 0")
        for number in disconnected(cages)[:1]:
            raise InputError(f"{self._cages()[number].name} is not connected")
        super().__post_init__()

    @property
    def partition(self) -> Grid:
        return self.cages

    @classmethod
    def _example(cls, *grids: str) -> Self:
        """The grids are its cages and its solution."""
        cages, solution = map(digit_grid, grids)
        return cls(cages, [int(solution[cages == number].sum()) for number in range(cages.max() + 1)])

    def _cages(self) -> list[House]:
        members: list[list[int]] = [[] for _ in range(len(self.sums) + 1)]
        for cell, number in enumerate(self.cages.ravel().tolist()):
            members[number].append(cell)
        names = (f"the cage at {cell_name(divmod(cells[0], len(self.cages)))}" for cells in members[:-1])
        return [House("cage", name, cells) for name, cells in zip(names, members, strict=False)]

    def _broken_rule(self, digits: Grid) -> str | None:
        cages, flat = self._cages(), digits.ravel().tolist()
        if reason := clash([*self._houses(), *cages], digits):
            return reason
        for cage, total in zip(cages, self.sums, strict=True):
            placed, count = [flat[cell] for cell in cage.cells], len(cage.cells)
            least, most = sum(range(1, count + 1)), sum(range(self.size, self.size - count, -1))
            if total and not least <= total <= most:
                return f"{cage.name} shows {total}, but its sum can only be from {least} to {most}"
            if total and all(placed) and sum(placed) != total:
                return f"{cage.name} adds up to {sum(placed)}, and not to {total}"
        return None

    def _solve(self, timeout: float | None, steps: bool = False) -> Verdict:
        from tilery.puzzles.killer.solver import KillerSolver

        return KillerSolver(self, timeout).verdict(steps)

    def _player_data(self, verdict: Verdict) -> dict[str, Any]:
        from tilery.render.figures.cages import CONTENT, SUM_SIZE, cage_sides

        cages = [[divmod(cell, self.size) for cell in cage.cells] for cage in self._cages()]
        return super()._player_data(verdict) | {
            "cages": [{"cells": cells, "sum": total} for cells, total in zip(cages, self.sums, strict=True)],
            "outlines": list(cage_sides(self.cages, self.sums)),
            "sumSize": SUM_SIZE,
            "content": CONTENT._asdict(),
            "question": [self.cages.tolist(), self.sums],
        }

    @property
    def _rules(self) -> str:
        return (
            f"Fill the grid so that every row, column and outlined region holds 1 to {self.size} once each. "
            f"{CAGE_RULE}{f' {DIAGONAL_RULE}' * self.diagonals}"
        )

    def _drawing(self, solved: bool) -> Figure:
        return replace(super()._drawing(solved), cages=self.cages, sums=self.sums, kind_name="Killer sudoku")

    def _sum_grid(self) -> Grid:
        """Each sum in the first cell of its cage, and 0 in the other cells."""
        flat, grid = self.cages.ravel().tolist(), np.zeros_like(self.cages)
        grid.flat[[flat.index(number) for number in range(len(self.sums))]] = self.sums
        return grid

    @property
    def _is_plain(self) -> bool:
        """Whether it has the usual boxes and no clues."""
        return not self.clues.any() and np.array_equal(self.regions, usual_boxes(self.size))

    def _text(self) -> str:
        cages = text_drawing(Figure(regions=self.cages, clues=self._sum_grid()))
        return cages if self._is_plain else f"{cages}\n{SUDOKU_TITLE}\n{super()._text()}"

    def _own_json(self) -> dict[str, Any]:
        return {"cages": self.cages.tolist(), "sums": list(self.sums), **super()._own_json()}

    def _question(self) -> list[Any]:
        return [*super()._question(), self.cages.tolist(), list(self.sums)]

    def _amount(self) -> str:
        return counted(len(self.sums), "cage")


def _sums_in_order(given: Grid, cages: Grid, sums: Any) -> tuple[int, ...]:
    """The sums of the `given` labels, in the order in which `cages` numbers them."""
    labels, firsts = np.unique(given, return_index=True)
    numbers = cages.ravel()[firsts[labels >= 0]]
    if not len(numbers):
        raise InputError("a Killer needs at least one cage")
    if isinstance(sums, str) or np.ndim(np.array(sums, object)) != 1:
        raise InputError("the sums must be a list of whole numbers, with one for each cage")
    if len(sums) != len(numbers):
        raise InputError(f"there are {counted(len(numbers), 'cage')} but {counted(len(sums), 'sum')}")
    return tuple(as_grid([sums], "sums")[0, np.argsort(numbers)].tolist())
