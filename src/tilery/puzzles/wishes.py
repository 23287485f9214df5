"""What a setter may ask of either kind of puzzle: its grades, its clues, and that no two are alike."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tilery.model.board import Board, Labels, cell_name
from tilery.model.errors import InputError
from tilery.model.labels import renumber
from tilery.model.ranges import Range
from tilery.model.symmetry import MAPS
from tilery.puzzles.common import clue_orbits


class CluePlan(NamedTuple):
    """Where clues may stand. Cells are indices in reading order."""

    orbits: list[list[int]]  # groups of cells that are all clues or all blank; any other cell is blank
    counts: list[int] | None  # the numbers of clues that will do, rising; None leaves it to the maker
    fixed: bool  # every orbit holds clues, so only the solution can vary


@dataclass(frozen=True)
class Wishes:
    grades: tuple[str | None, ...] = (None,)  # so many puzzles of each are made, in this order
    clue_symmetry: str | None = None
    clues: Range | None = None
    clue_places: Board | None = None  # its cells are the places
    distinct: bool = False

    def plan(self, board: Board) -> CluePlan:
        """The plan for `board`. Wishes that contradict it or each other are refused."""
        inside = board.mask.ravel()
        orbits = [
            cells for cells in clue_orbits(board.rows, board.cols, self.clue_symmetry) if inside[cells].any()
        ]
        if sum(map(len, orbits)) != board.area:
            raise InputError(
                f"{self.clue_symmetry} clue symmetry needs a board whose holes have that symmetry too"
            )
        if self.clue_places is not None:
            return self._drawn_plan(self.clue_places, board, orbits)
        return CluePlan(
            orbits, None if self.clues is None else self._counts(self.clues, board, orbits), False
        )

    def _drawn_plan(self, places: Board, board: Board, orbits: list[list[int]]) -> CluePlan:
        if (places.rows, places.cols) != (board.rows, board.cols):
            raise InputError(
                f"`clue_places` is {places.rows}x{places.cols}, but the board is {board.rows}x{board.cols}"
            )
        for row, col in np.argwhere(places.mask & ~board.mask)[:1]:
            raise InputError(f"`clue_places` has a clue in the hole {cell_name((row, col))}")
        if self.clues is not None and places.area not in self.clues:
            raise InputError(f"`clue_places` has {places.area} clues, but `clues` asks for {self.clues}")
        marked = places.mask.ravel()
        chosen = [cells for cells in orbits if marked[cells].any()]
        for cells in chosen:
            if not marked[cells].all():
                names = " and ".join(cell_name(divmod(cell, board.cols)) for cell in cells)
                raise InputError(f"`clue_places` lacks {self.clue_symmetry} symmetry: compare {names}")
        return CluePlan(chosen, [places.area], True)

    def _counts(self, clues: Range, board: Board, orbits: list[list[int]]) -> list[int]:
        if clues.least >= board.area:
            raise InputError(
                f"a board of {board.area} cells has no puzzle with {clues} clues: none would be blank"
            )
        sums = 1  # bit k says that some orbits have k cells in all
        for cells in orbits:
            sums |= sums << len(cells)
        counts = [count for count in clues.up_to(board.area - 1) if sums >> count & 1]
        if not counts:
            sizes = " or ".join(map(str, sorted({len(cells) for cells in orbits})))
            raise InputError(
                f"{clues} clues cannot have {self.clue_symmetry} symmetry on this board, "
                f"where they come in groups of {sizes}"
            )
        return counts


class Distinct:
    """The tilings that have been used, each together with its turns and flips."""

    def __init__(self) -> None:
        self._keys: set[tuple[tuple[int, ...], bytes]] = set()

    @staticmethod
    def key(labels: Labels) -> tuple[tuple[int, ...], bytes]:
        """What a grid of region numbers shares with its turns and flips, and with no other."""
        images = [move(labels) for move in MAPS.values()]
        shape = min(image.shape for image in images)
        numbered = renumber(np.stack([image for image in images if image.shape == shape]))
        return shape, min(image.tobytes() for image in numbered)

    def add(self, labels: Labels) -> bool:
        """Note this tiling, and say whether it is new."""
        before = len(self)
        self._keys.add(self.key(labels))
        return len(self) > before

    def __contains__(self, labels: Labels) -> bool:
        return self.key(labels) in self._keys

    def __len__(self) -> int:
        return len(self._keys)
