"""The steps that use sums, in words that a solver can check against the grid."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, islice
from typing import TYPE_CHECKING

from tilery.model.words import listed, plural
from tilery.puzzles.jigsaw.houses import House
from tilery.puzzles.jigsaw.words import StepWords

if TYPE_CHECKING:
    from tilery.puzzles.jigsaw._jigsaw import Step

MOST_LISTED = 6  # sets of digits in one sentence


class SumWords(StepWords):
    """Such a step is about some empty `cells`, which must add up to a `total`."""

    def __init__(
        self, step: Step, houses: Sequence[House], cages: Sequence[int], sums: Sequence[int]
    ) -> None:
        super().__init__(step, houses)
        self.cages, self.sums = cages, sums
        self.total, *self.cells = step.numbers or [0]
        self.cells.sort()

    def sentences(self, technique: str) -> str:
        return _SENTENCES[technique](self) if self.cells else super().sentences(technique)

    def cells_of_reason(self) -> set[int]:
        if not self.cells:
            return super().cells_of_reason()
        return {*self.cells, *(self._zone() or self._cage())}

    def _cage(self) -> list[int]:
        return [cell for cell, cage in enumerate(self.cages) if cage == self.cages[self.cells[0]]]

    def _zone(self) -> set[int]:
        return {cell for house in self.step.houses for cell in self.houses[house].cells}

    def _need(self) -> str:
        """The sum that the empty cells of a cage must make."""
        whole, cells = self.sums[self.cages[self.cells[0]]], self._named(*self.cells)
        if whole == self.total:
            return f"The cage of {cells} adds up to {whole}."
        return f"The cage of {whole} has {whole - self.total} so far, so {cells} add up to {self.total}."

    def last_cell(self) -> str:
        whole, cell = self.sums[self.cages[self.cells[0]]], self._named(*self.cells)
        if whole == self.total:
            return f"{cell} is a cage by itself, so it is {whole}."
        return (
            f"The cage of {whole} has {whole - self.total} so far, so its last cell, {cell}, is {self.total}."
        )

    def combinations(self) -> str:
        digits = sorted({digit for _, digit in self.marks})
        fitting = (each for each in combinations(digits, len(self.cells)) if sum(each) == self.total)
        sets = ["+".join(map(str, each)) for each in islice(fitting, MOST_LISTED + 1)]
        left = "With the digits that are left there, that" if len(digits) < self.size else "That"
        if len(sets) > MOST_LISTED:
            gone = listed(sorted({digit for _, digit in self.step.removed}), "or")
            return f"{self._need()} {left} cannot be done with {gone}. {self._removal()}"
        return f"{self._need()} {left} can only be {listed(sets, 'or')}. {self._removal()}"

    def cage_pair(self) -> str:
        return f"{self._need()} A digit in one needs its partner in the other. {self._removal()}"

    def arrangements(self) -> str:
        return (
            f"{self._need()} Keep only the digits that some way to do so puts in each cell. {self._removal()}"
        )

    def required_digit(self) -> str:
        digit = self.step.removed[0][1]
        places = self._named(*sorted(cell for cell, each in self.marks if each == digit), last="or")
        return (
            f"{self._need()} Every way to do so has {digit} in {places}, so a cell that sees "
            f"each of those is not {digit}. {self._removal()}"
        )

    def trapped_digit(self) -> str:
        house, ((_, digit), *_) = self.options[-1]
        return (
            f"{self._need()} All the places for {digit} in {self._house(house, 'one region')} are among "
            f"them, so only the ways that use {digit} count. {self._removal()}"
        )

    def leftover_sum(self) -> str:
        houses, cells = self.step.houses, self._named(*self.cells)
        zone, whole = self._lines(houses), len(houses) * sum(range(self.size + 1))
        if self.houses[houses[0]].type == "region":
            firsts = self._named(*(self.houses[house].cells[0] for house in houses))
            zone = f"the {plural(len(houses), 'region')} of {firsts}"
        if self.cells[0] in self._zone():
            count = f"The cages and digits there make {whole - self.total} of that"
        else:
            count = f"With the empty cells that stick out, the cages and digits make {whole + self.total}"
        opening = f"The digits of {zone} add up to {whole}. {count}"
        if self.step.placed:
            return f"{opening}, so {cells} is {self.total}."
        return f"{opening}, so {cells} add up to {self.total}. {self._removal()}"


_SENTENCES = {
    "last cell of a cage": SumWords.last_cell,
    "cage combinations": SumWords.combinations,
    "cage pair": SumWords.cage_pair,
    "required digit": SumWords.required_digit,
    "cage arrangements": SumWords.arrangements,
    "trapped digit": SumWords.trapped_digit,
    **dict.fromkeys(("rule of 45", "innies and outies", "large innies and outies"), SumWords.leftover_sum),
}
