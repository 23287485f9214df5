"""The grader's steps in words that a solver can check against the grid. A cell with no mark is open."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tilery.model.board import cell_name
from tilery.model.deduction import Deduction
from tilery.model.words import counted, listed, plural
from tilery.puzzles.starbattle.techniques import NAMES

if TYPE_CHECKING:
    from tilery.puzzles.starbattle._starbattle import Step
    from tilery.puzzles.starbattle.puzzle import StarBattle


def deduction(step: Step, puzzle: StarBattle) -> Deduction:
    technique, size = NAMES[step.technique], puzzle.size
    text = _SENTENCES[technique](_Words(step, puzzle))
    if step.stars and step.crosses:
        text += f" Cross out the cells that {'this rules' if len(step.stars) == 1 else 'these rule'} out."
    cells = {*step.cells, *(cell for link in step.chain for cell in link.cells)}
    return Deduction(
        technique,
        text[0].upper() + text[1:],
        tuple((*divmod(cell, size), 1) for cell in step.stars),
        tuple((*divmod(cell, size), 1) for cell in step.crosses),
        chain=len(step.chain[1:]),
        cells=tuple(divmod(cell, size) for cell in sorted(cells)),
    )


class _Words:
    """One method for the sentences of each kind of step."""

    def __init__(self, step: Step, puzzle: StarBattle) -> None:
        self.step, self.puzzle, self.size = step, puzzle, puzzle.size
        self.house = puzzle._house_name(step.houses[0]) if step.houses else ""
        self.lacking = counted(step.need, "star")

    def _named(self, cells: Iterable[int], last: str = "and") -> str:
        return listed((cell_name(divmod(cell, self.size)) for cell in cells), last)

    def _lines(self) -> str:
        houses = self.step.houses
        noun, numbers = (
            plural(len(houses), "column" if houses[0] >= self.size else "row"),
            [h % self.size + 1 for h in houses],
        )
        return f"{noun} {f'{numbers[0]} to {numbers[-1]}' if len(numbers) > 2 else listed(numbers)}"

    def _lines_lack(self) -> str:
        return f"{self._lines()} {'lacks' if len(self.step.houses) == 1 else 'lack'} {self.lacking}"

    def _region(self, house: int) -> str:
        """The cell by which a region is named."""
        return self.puzzle._house_name(house).split()[-1]

    def _crossing(self) -> str:
        return f"Cross out {self._named(self.step.crosses)}."

    def _are_stars(self) -> str:
        return f"{self._named(self.step.stars)} {'is a star' if len(self.step.stars) == 1 else 'are stars'}"

    def _by_room(self, stars: str = "") -> str:
        """What follows because the stars just fit."""
        stars = stars or ("it" if self.step.need == 1 else "them")
        if self.step.stars:
            return f"There is no room for {stars} without {self._named(self.step.stars)}, so that is a star."
        cells, which = (
            self._named(self.step.crosses, "or"),
            "that" if len(self.step.crosses) == 1 else "those",
        )
        return f"A star in {cells} would leave no room for {stars}, so cross {which} out."

    def last_places(self) -> str:
        places = counted(self.step.need, "open cell")
        return f"{self.house} lacks {self.lacking} and has just {places}, so {self._are_stars()}."

    def shared_line(self) -> str:
        other = self.puzzle._house_name(self.step.houses[1])
        return f"{self.house} is open only within {other}, and each lacks {self.lacking}. {self._crossing()}"

    def in_house(self) -> str:
        return f"{self.house} lacks {self.lacking}. {self._by_room()}"

    def blocking(self) -> str:
        return f"{self.in_house()[:-1]}: a star also closes the row, column or region that it fills."

    def count(self) -> str:
        shares = self.step.shares
        regions = (
            f"the {plural(len(shares), 'region')} of {listed(self._region(house) for house, _ in shares)}"
        )
        if self.step.outside:
            where = "Those lines are open only within " + ("it" if len(shares) == 1 else "those regions")
        else:
            where = ("It is" if len(shares) == 1 else "Those regions are") + " open only within those lines"
        same = f"so {'does' if len(shares) == 1 else 'do'} {regions}"
        return f"{self._lines_lack()}, and {same}. {where}. {self._crossing()}"

    def squeeze(self) -> str:
        blocks = "as many blocks of two by two cover their open cells"
        return f"{self._lines_lack()}, and {blocks}. {self._by_room()}"

    def room_count(self) -> str:
        (house, least), *others = self.step.shares
        shares = listed(f"{share} from the region of {self._region(other)}" for other, share in others)
        name, stars = self.puzzle._house_name(house), counted(least, "star")
        if self.step.outside:
            supply = (
                f"They get at least {shares}, which cannot go elsewhere. So {name}"
                if others
                else f"So {name}"
            )
            result = f"{supply} has at least {stars} outside them."
        else:
            supply = f"They can get at most {shares}, so {name}" if others else f"So {name}"
            result = f"{supply} has at least {stars} in them."
        if len(self.step.houses) == 1:
            result = (
                result.replace("They get", "It gets").replace("They can", "It can").replace(" them.", " it.")
            )
        return f"{self._lines_lack()}. {result} {self._by_room('that star' if least == 1 else 'those stars')}"

    def supposed(self) -> str:
        first, *links, last = (_Words(link, self.puzzle) for link in self.step.chain)
        parts = [f"Suppose that {first._are_stars()}."]
        for link in links:
            result = (
                link._are_stars() if link.step.stars else f"{link._named(link.step.crosses)} must stay empty"
            )
            parts.append(f"Then for the sake of {link.house}, {result}.")
        return (
            f"{' '.join(parts)} That leaves {last.house} without room for {last.lacking}. {self._crossing()}"
        )

    def guessed(self) -> str:
        return (
            f"No technique applies. In {self.house}, a search finds a solution only if {self._are_stars()}."
        )


_SENTENCES = {
    "last places": _Words.last_places,
    "shared line": _Words.shared_line,
    **dict.fromkeys(("touching", "needed cell"), _Words.in_house),
    "blocking": _Words.blocking,
    **dict.fromkeys(("region count", "wide count"), _Words.count),
    "squeeze": _Words.squeeze,
    "room count": _Words.room_count,
    "supposed star": _Words.supposed,
    "guessed star": _Words.guessed,
}
