"""A Star Battle: each row, column and region holds the same number of stars, and no two stars touch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from tilery.model.board import cell_name
from tilery.model.errors import InputError, LimitError
from tilery.model.figure import Figure
from tilery.model.labels import components, disconnected, not_connected
from tilery.model.numbers import whole_number
from tilery.model.words import counted
from tilery.puzzles.puzzle import USUAL, Grid, Puzzle, Verdict, as_grid, digit_grid

MAX_SIZE = 25
RULES = (
    "Place stars so that every row, column and outlined region has {}. No two stars may touch, not even at a "
    "corner."
)


def usual_stars(size: int) -> int:
    return 1 if size < 10 else 2


def check_shape(rows: int, cols: int) -> None:
    if rows != cols:
        raise InputError(f"a Star Battle is square, but this one is {rows}x{cols}")
    if rows > MAX_SIZE:
        raise LimitError(f"a Star Battle of size {rows} is past the limit of {MAX_SIZE}")


def as_regions(regions: ArrayLike, names: Sequence[str] | None = None) -> Grid:
    """`regions` numbered by first appearance, if they suit a Star Battle. Errors call region k `names[k]`."""
    grid = as_grid(regions, "regions")
    check_shape(*grid.shape)
    if grid.min() < 0:
        raise InputError(f"{cell_name(tuple(np.argwhere(grid < 0)[0]))} is in no region")
    if apart := disconnected(grid):
        raise not_connected([names[label] if names else label for label in apart])
    if (count := len(np.unique(grid))) != len(grid):
        raise InputError(
            f"a Star Battle with {counted(len(grid), 'row')} has as many regions, and not {count}"
        )
    return as_grid(components(grid), "regions")


@dataclass(frozen=True, eq=False, repr=False)
class StarBattle(Puzzle):
    """`StarBattle(regions, stars)`. Unless `stars` is given, it is 1 below size 10, and 2 from there.

    A `solution` has 1 for a star and 0 elsewhere. There are no clues, so `clues` is 0 in every cell.

    >>> StarBattle([[0, 0, 1, 1], [2, 2, 2, 1], [2, 2, 2, 2], [2, 2, 3, 3]]).solve().solution.tolist()
    [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]
    """

    kind, needs_heading = "starbattle", True
    site, site_format = "puzz.link", "puzzlink"

    regions: Grid
    stars: int = USUAL
    clues: Grid = field(default=USUAL, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "regions", regions := as_regions(self.regions))
        stars = usual_stars(self.size) if self.stars is None else self.stars
        object.__setattr__(self, "stars", whole_number(stars, "the number of stars"))
        if self.stars > self.size:
            raise InputError(f"a row of {counted(self.size, 'cell')} cannot hold {self.stars} stars")
        if self.clues is not None and as_grid(self.clues, "clues").any():
            raise InputError("a Star Battle has no clues: its stars belong in the solution")
        object.__setattr__(self, "clues", np.zeros_like(regions))
        super().__post_init__()
        if self.solution is not None and (reason := self._broken_rule(self.solution)):
            raise InputError(f"the solution is wrong: {reason}")

    @property
    def size(self) -> int:
        return len(self.regions)

    @classmethod
    def _example(cls, *grids: str) -> Self:
        """Its regions are followed by its number of stars."""
        return cls(digit_grid(grids[0]), int(grids[1]))

    def _house_name(self, house: int) -> str:
        """A row, a column or a region, by its number in _starbattle.pyi."""
        kind, number = divmod(house, self.size)
        if kind < 2:
            return f"{('row', 'column')[kind]} {number + 1}"
        return f"the region of {cell_name(tuple(np.argwhere(self.regions == number)[0]))}"

    def _broken_rule(self, solution: Grid) -> str | None:
        if not np.isin(solution, (0, 1)).all():
            return "it must have 1 for a star and 0 in every other cell"
        counts = (
            *solution.sum(1),
            *solution.sum(0),
            *np.bincount(self.regions[solution > 0], minlength=self.size),
        )
        for house, count in enumerate(counts):
            if count != self.stars:
                return f"{self._house_name(house)} has {counted(count, 'star')}, and needs {self.stars}"
        stars = np.argwhere(solution)
        for one, other in np.argwhere(np.triu(abs(stars[:, None] - stars).max(2) == 1))[:1]:
            return f"the stars at {cell_name(tuple(stars[one]))} and {cell_name(tuple(stars[other]))} touch"
        return None

    def _solve(self, timeout: float | None, steps: bool = False) -> Verdict:
        from tilery.puzzles.starbattle.solver import solve

        return solve(self, timeout, steps)

    def _player_data(self, verdict: Verdict) -> dict[str, Any]:
        return {"largest": 2, "stars": self.stars, "question": [self.stars]}

    def _drawing(self, solved: bool) -> Figure:
        return Figure(
            regions=self.regions,
            answers=self.solution if solved else None,
            stars=self.stars,
            kind_name="Star Battle",
            rules="" if solved else RULES.format(counted(self.stars, "star")),
        )

    def _regions(self) -> Grid:
        return self.regions

    def _own_json(self) -> dict[str, Any]:
        return {"stars": self.stars}

    def _question(self) -> list[Any]:
        return [self.kind, self.regions.tolist(), self.stars]

    def _amount(self) -> str:
        return counted(self.stars, "star")
