"""The grader's steps in words that a solver can check against the grid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilery.model.board import cell_name
from tilery.model.deduction import CellNumber, Deduction
from tilery.model.words import listed, plural
from tilery.puzzles.jigsaw.houses import House
from tilery.puzzles.jigsaw.techniques import GUESSING

if TYPE_CHECKING:
    from tilery.puzzles.jigsaw._jigsaw import Step

CellDigits = Sequence[tuple[int, int]]  # cells with digits


def _cells(marks: CellDigits) -> list[int]:
    return sorted({cell for cell, _ in marks})


def _digits(marks: CellDigits) -> list[int]:
    return sorted({digit for _, digit in marks})


class StepWords:
    """One method for the sentences of each kind of step."""

    def __init__(self, step: Step, houses: Sequence[House]) -> None:
        self.step, self.houses, self.size = step, houses, len(houses[0].cells)
        self.options = step.options
        self.marks = [mark for _, marks in self.options for mark in marks]

    def deduction(self, technique: str) -> Deduction:
        step = self.step
        return Deduction(
            technique,
            self.sentences(technique),
            self.entries(step.placed),
            self.entries(step.removed),
            rests_on=tuple(sorted(set(step.rests_on))),
            chain=len(step.chain),
            cells=tuple(divmod(cell, self.size) for cell in sorted(self.cells_of_reason())),
            candidates=self.entries(sorted(set(self.marks))),
        )

    def sentences(self, technique: str) -> str:
        return _SENTENCES[technique](self)

    def entries(self, marks: CellDigits) -> tuple[CellNumber, ...]:
        return tuple((*divmod(cell, self.size), digit) for cell, digit in marks)

    def cells_of_reason(self) -> set[int]:
        if not self.options:
            return {cell for side in self._leftover_sides() for cell in side}
        whole = {house for house, _ in self.options if house >= 0 and not self.step.chain}
        return {*_cells(self.marks), *(cell for house in whole for cell in self.houses[house].cells)}

    def _named(self, *cells: int, last: str = "and") -> str:
        return listed((cell_name(divmod(cell, self.size)) for cell in cells), last)

    def _house(self, house: int, region: str = "their region") -> str:
        return self.houses[house].name or region

    def _lines(self, houses: Sequence[int]) -> str:
        line = self.houses[houses[0]].type
        return f"{plural(len(houses), line)} {listed(house % self.size + 1 for house in houses)}"

    def _only_places(self) -> str:
        cells, digits = self._named(*_cells(self.marks)), listed(_digits(self.marks))
        return f"{cells} are the only places for {digits} in {self._house(self.options[0][0])}"

    def _removal(self) -> str:
        """The sentence that removes candidates. Digits that leave the same cells are named together."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for digit in _digits(self.step.removed):
            cells = tuple(cell for cell, gone in self.step.removed if gone == digit)
            groups.setdefault(cells, []).append(digit)
        parts = (f"{listed(digits)} from {self._named(*cells)}" for cells, digits in groups.items())
        return f"Remove {'; '.join(parts)}."

    def hidden_single(self) -> str:
        ((cell, digit),) = self.step.placed
        house = self._house(self.options[0][0], "its region")
        return f"{self._named(cell)} is the only place for {digit} in {house}."

    def naked_single(self) -> str:
        ((cell, digit),) = self.step.placed
        return f"{digit} is the only digit left for {self._named(cell)}."

    def locked_candidates(self) -> str:
        other, digit = self._house(self.step.houses[0], "one region"), self.marks[0][1]
        return (
            f"{self._only_places()}. They lie in {other}, so the rest of it has no {digit}. {self._removal()}"
        )

    def common_neighbours(self) -> str:
        digit = self.marks[0][1]
        return f"{self._only_places()}, so a cell that sees them all is not {digit}. {self._removal()}"

    def naked_subset(self) -> str:
        cells, digits = self._named(*_cells(self.marks)), listed(_digits(self.marks))
        house = self._house(self.step.houses[0])
        return f"{cells} can hold only {digits}, so no other cell of {house} has these. {self._removal()}"

    def hidden_subset(self) -> str:
        return f"{self._only_places()}, so these cells hold no other digit. {self._removal()}"

    def fish(self) -> str:
        n, lines = self.size, [house for house, _ in self.options]
        crossing = sorted({n + cell % n if lines[0] < n else cell // n for cell in _cells(self.marks)})
        digit = self.marks[0][1]
        return (
            f"In {self._lines(lines)}, {digit} can only be in {self._lines(crossing)}, "
            f"so these have no {digit} elsewhere. {self._removal()}"
        )

    def xy_wing(self) -> str:
        pivot, left, right = (
            f"{self._named(marks[0][0])} ({listed(_digits(marks), 'or')})" for _, marks in self.options
        )
        digit = self.step.removed[0][1]
        return (
            f"{pivot} sees {left} and {right}. Either way one of those two is {digit}, "
            f"so a cell that sees both is not. {self._removal()}"
        )

    def chain(self) -> str:
        links = self.step.chain
        parts: list[str] = []
        for (house, _), (off, digit), (on, other) in zip(self.options, links[::2], links[1::2], strict=True):
            false = f"{self._named(off)} is not {digit}"
            if house < 0:
                true = f"it is {other} (its only other digit)"
            else:
                true = f"{self._named(on)} is {other} (the only other place in {self._house(house)})"
            parts.append(f"Then {false}, so {true}." if parts else f"If {false}, {true}.")
        ends = " or ".join(f"{self._named(cell)} is {digit}" for cell, digit in (links[0], links[-1]))
        return f"{' '.join(parts)} So {ends}. {self._removal()}"

    def _band(self) -> tuple[list[int], list[int]]:
        """The lines and regions that leftovers come from. The others leave the same, and may be fewer."""
        named, n = self.step.houses, self.size
        lines, regions = named[: len(named) // 2], named[len(named) // 2 :]
        if 2 * len(lines) <= n:
            return lines, regions
        first = lines[0] // n * n
        others = [house for house in (*range(first, first + n), *range(2 * n, 3 * n)) if house not in named]
        return others[: len(others) // 2], others[len(others) // 2 :]

    def _leftover_sides(self) -> tuple[list[int], list[int]]:
        lines, regions = (
            {cell for house in part for cell in self.houses[house].cells} for part in self._band()
        )
        return sorted(lines - regions), sorted(regions - lines)

    def leftovers(self) -> str:
        (lines, regions), (inner, outer) = self._band(), self._leftover_sides()
        named = self._named(*(self.houses[house].cells[0] for house in regions))
        match = f"The region of {named} matches" if len(lines) == 1 else f"The regions of {named} match"
        law = (
            f"{match} {self._lines(lines)}, with {self._named(*inner)} missing and {self._named(*outer)} "
            "extra. So the missing cells hold the same digits as the extra ones."
        )
        cell, digit = (self.step.placed or self.step.removed)[0]
        here, there = ("missing", "extra") if cell in inner else ("extra", "missing")
        if self.step.placed:
            return (
                f"{law} One {there} cell is {digit}, and of the {here} ones only {self._named(cell)} can be."
            )
        return f"{law} No {there} cell can be {listed(_digits(self.step.removed), 'or')}. {self._removal()}"

    def guess(self) -> str:
        ((cell, digit),) = self.step.placed
        return (
            f"No technique applies. {self._named(cell)} is {listed(_digits(self.marks), 'or')}, "
            f"and a search finds a solution only with {digit}."
        )


_SENTENCES = {
    "hidden single": StepWords.hidden_single,
    "naked single": StepWords.naked_single,
    "locked candidates": StepWords.locked_candidates,
    "law of leftovers": StepWords.leftovers,
    "common neighbours": StepWords.common_neighbours,
    **dict.fromkeys(("naked pair", "naked triple", "naked quad"), StepWords.naked_subset),
    **dict.fromkeys(("hidden pair", "hidden triple", "hidden quad"), StepWords.hidden_subset),
    **dict.fromkeys(("X-wing", "swordfish", "jellyfish"), StepWords.fish),
    "XY-wing": StepWords.xy_wing,
    "chain": StepWords.chain,
    GUESSING: StepWords.guess,
}
