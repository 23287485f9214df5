"""The grader's path, put into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from tilery.model.board import Board, Edge, cell_name, edge_between
from tilery.model.deduction import CellNumber, Deduction
from tilery.model.forms import regions_of
from tilery.model.labels import components
from tilery.model.words import listed, plural
from tilery.puzzles.fillomino.techniques import GUESSING
from tilery.puzzles.puzzle import Grid

if TYPE_CHECKING:
    from tilery.puzzles.fillomino._fillomino import PlainFailure, PlainMove, PlainStep

# The techniques that place a number without trying anything out.
_REASONS = {
    "only exit": "{part} can grow only into {cells}",
    "lone cell": "{cells} can join none of its neighbours",
    "lone pair": "{cells} and one more cell are enclosed, can join no neighbour, and cannot both be 1",
    "pocket": "{cells} lies in a small enclosed area, where only a region of {number} can cover it",
    "tight fit": "{part} has just enough room left, and needs all of it",
    "bottleneck": "without {cells}, {part} has room for fewer than {number} cells",
    "only number": "only a region of {number} can cover {cells}",
    "every shape": "every way to finish {part} covers {cells}",
}


def chain_of(step: PlainStep) -> int:
    """The length of the step's chain, or 0: the number that it assumes, and those that are then forced."""
    technique, _, _, failures = step
    return len(failures[0][0]) if technique == "what if" else 0


def deductions(path: Sequence[PlainStep]) -> Iterator[list[PlainStep]]:
    """The steps of each deduction. The grader fills a tight fit cell by cell, but it is one deduction."""
    for _, run in groupby(enumerate(path), lambda item: _tight_part(item[1]) or item[0]):
        yield [step for _, step in run]


def explain(path: Sequence[PlainStep], clues: Grid, solution: Grid) -> Iterator[Deduction]:
    """The deductions of a path. If it leaves cells empty, a last step says that search must fill them."""
    sheet = _Sheet(clues, solution)
    yield from map(sheet.take, deductions(path))
    if rest := [cell for cell in np.flatnonzero(solution).tolist() if cell not in sheet.numbers]:
        placed = tuple(sheet.entry(cell, int(solution.flat[cell])) for cell in rest)
        yield Deduction(
            GUESSING, f"No technique goes further. A search fills the other {len(rest)} cells.", placed
        )


def _tight_part(step: PlainStep) -> tuple[int] | None:
    technique, (_, _, part), _, _ = step
    return (part,) if technique == "tight fit" else None


class _Sheet:
    """The grid as the steps so far leave it. Cells are indices in reading order."""

    def __init__(self, clues: Grid, solution: Grid) -> None:
        self.cols = clues.shape[1]
        self.numbers = {cell: clue for cell, clue in enumerate(clues.ravel().tolist()) if clue > 0}
        self.labels = components(solution - 1)
        self.regions, self.board = regions_of(self.labels), Board.from_mask(solution > 0)
        self.lacking = Counter(self.labels[clues <= 0].tolist())

    def entry(self, cell: int, number: int) -> CellNumber:
        return cell // self.cols, cell % self.cols, number

    def name(self, cell: int) -> str:
        return cell_name(divmod(cell, self.cols))

    def part(self, cell: int, number: int) -> str:
        return f"the {number} at {self.name(cell)}"

    def take(self, steps: list[PlainStep]) -> Deduction:
        """Apply steps that make one deduction, and put it into words."""
        technique, (_, number, part), placed, failures = steps[0]
        cells = sorted(move[0] for _, move, _, _ in steps)
        names = listed([self.name(cell) for cell in cells])
        if technique in _REASONS:
            reason = _REASONS[technique].format(part=self.part(part, number), cells=names, number=number)
        else:
            reason = self._trial(steps[0])
        if not reason.startswith(names):
            reason = reason[0].upper() + reason[1:]
        verb = "is not" if not placed else "is" if len(cells) == 1 else "are"
        entries = tuple(self.entry(cell, number) for cell in cells)
        tried = [move for moves, _ in failures for move in moves]
        about = {*cells, part, *(end for _, end in failures), *(at for move in tried for at in move[::2])}
        return Deduction(
            technique,
            f"{reason}. So {names} {verb} {number}.",
            entries if placed else (),
            () if placed else entries,
            chain=chain_of(steps[0]),
            cells=tuple(divmod(cell, self.cols) for cell in sorted(about - {-1})),
            candidates=tuple(self.entry(*move[:2]) for move in tried),
            walls=tuple(wall for cell in cells for wall in self._fill(cell, number)) if placed else (),
        )

    def _trial(self, step: PlainStep) -> str:
        technique, (cell, number, part), placed, failures = step
        if technique != "shape trial":
            [(moves, _)] = failures
            results = [*map(self._forced, moves[1:]), self._dead_end(failures[0])]
            return f"if {self.name(cell)} were {number}, {'; then '.join(results)}"
        ways = f"{len(failures)} {plural(len(failures), 'way')}"
        if placed:
            opening = f"{self.part(part, number)} can be finished without {self.name(cell)} in {ways}"
        else:
            opening = f"a region of {number} can cover {self.name(cell)} in {ways}"
        cases = (
            f"If it took {listed([self.name(move[0]) for move in sorted(failure[0])])}, "
            + self._dead_end(failure)
            for failure in failures
        )
        return ". ".join([opening, *cases])

    def _forced(self, move: PlainMove) -> str:
        cell, number, part = move
        if part < 0:
            return f"{self.name(cell)} could only be {number}"
        return f"{self.part(part, number)} would need {self.name(cell)}"

    def _dead_end(self, failure: PlainFailure) -> str:
        moves, end = failure
        if number := {cell: number for cell, number, _ in moves}.get(end, self.numbers.get(end)):
            return f"{self.part(end, number)} could not be finished"
        return f"no region could cover {self.name(end)}"

    def _fill(self, cell: int, number: int) -> Iterator[Edge]:
        """Write a number in, and yield the walls around its region if the region is now complete."""
        self.numbers[cell] = number
        label = int(self.labels.flat[cell])
        self.lacking[label] -= 1
        for inside in () if self.lacking[label] else self.regions[label]:
            for beside in self.board.neighbours(inside):
                if self.labels[beside] != label:
                    yield edge_between(inside, beside)
