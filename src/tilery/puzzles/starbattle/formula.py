"""The rules of Star Battle for the SAT solver."""

from collections.abc import Iterator
from itertools import count, product

import numpy as np

from tilery.puzzles.puzzle import Grid
from tilery.puzzles.sat import Clauses, Formula, at_most_one


class StarFormula(Formula):
    """One variable for each cell. A solution is the cells of its stars."""

    def __init__(self, regions: Grid, stars: int) -> None:
        self._regions, self._stars = regions, stars
        self._variables = count(regions.size + 1)
        self._true = next(self._variables)

    def clauses(self) -> Iterator[Clauses]:
        size = len(self._regions)
        cells = np.arange(1, size * size + 1).reshape(size, size)
        yield [[self._true]]
        for row, col in np.ndindex(size - 1, size - 1):
            yield at_most_one(cells[row : row + 2, col : col + 2].ravel().tolist())
        for number in range(size):
            yield self._exactly(self._stars, cells[self._regions == number][:, None].tolist(), 1)
        # The counts for two neighbouring lines follow from the rules, but they shorten proofs a great deal.
        for lines, width in product((cells, cells.T), (1, 2)):
            for first in range(size - width + 1):
                yield self._exactly(width * self._stars, lines[first : first + width].T.tolist(), 2)

    def _exactly(self, total: int, groups: list[list[int]], span: int) -> Clauses:
        """These groups of cells hold `total` stars. Any `span` groups in a row hold at most one."""
        true, clauses = self._true, []
        # For each group, a variable for each k says that there are at least k stars up to that group.
        counts = [[true] + [-true] * (total + 1)] * span
        for group in groups:
            last, earlier = counts[-1], counts[-span]
            now = [true, *(next(self._variables) for _ in range(total)), -true]
            for k in range(1, total + 2):
                clauses += [[-last[k], now[k]], [-now[k], last[k], *group], [-now[k], earlier[k - 1]]]
                clauses += [[-cell, -last[k - 1], now[k]] for cell in group]
                clauses += [[-cell, -last[k], earlier[k]] for cell in group]
            counts.append(now)
        return [*clauses, [counts[-1][total]]]

    def read(self, model: list[int]) -> tuple[list[int], list[int]]:
        true = [variable for variable in model[: self._regions.size] if variable > 0]
        return [variable - 1 for variable in true], true
