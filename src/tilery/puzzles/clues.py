"""Where the clues of a puzzle may stand, and how many there may be."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, cell_name
from tilery.model.errors import InputError
from tilery.model.options import Settings
from tilery.model.ranges import Range
from tilery.model.symmetry import MAPS, group_of


class CluePlan(NamedTuple):
    """Where clues may stand. Cells are indices in reading order."""

    orbits: list[list[int]]  # groups of cells that are all clues or all blank; any other cell is blank
    counts: list[int] | None  # the numbers of clues that will do, rising; None leaves it to the maker
    fixed: bool  # every orbit holds clues, so only the solution can vary
    values: list[int]  # for each cell, the number that its clue must have, or 0


def clue_plan(board: Board, settings: Settings) -> CluePlan:
    """The plan that the settings of `ClueOptions` make on `board`. Contradictions are refused."""
    maps, clues = settings.clue_symmetry or (), settings.clues
    symmetry = f"{' and '.join(maps)} symmetry"
    cells = board.numbers
    images = [MAPS[move](cells) for move in group_of(maps)]
    if any(image.shape != cells.shape for image in images):
        raise InputError(f"clues with {symmetry} need a square board, not {board.rows}x{board.cols}")
    inside = board.mask.ravel()
    orbits = [
        sorted(set(orbit))
        for cell, orbit in enumerate(np.stack(images).reshape(len(images), -1).T.tolist())
        if cell == min(orbit) and inside[orbit].any()
    ]
    if sum(map(len, orbits)) != board.area:
        raise InputError(f"clues with {symmetry} need a board whose holes have that symmetry too")
    if (places := settings.clue_places) is None:
        counts = None if clues is None else _counts(clues, board, orbits, symmetry)
        return CluePlan(orbits, counts, False, [0] * inside.size)
    count = int(np.count_nonzero(places))
    if clues is not None and count not in clues:
        raise InputError(f"`clue_places` has {count} clues, but `clues` asks for {clues}")
    chosen = _drawn_orbits(places != 0, board, orbits, symmetry)
    return CluePlan(chosen, [count], True, np.maximum(places, 0).ravel().tolist())


def _drawn_orbits(
    places: NDArray[np.bool_], board: Board, orbits: list[list[int]], symmetry: str
) -> list[list[int]]:
    if (shape := places.shape) != board.mask.shape:
        raise InputError(
            f"`clue_places` is {shape[0]}x{shape[1]}, but the board is {board.rows}x{board.cols}"
        )
    for row, col in np.argwhere(places & ~board.mask)[:1]:
        raise InputError(f"`clue_places` has a clue in the hole {cell_name((row, col))}")
    marked = places.ravel()
    chosen = [cells for cells in orbits if marked[cells].any()]
    for cells in chosen:
        if not marked[cells].all():
            names = " and ".join(cell_name(divmod(cell, board.cols)) for cell in cells)
            raise InputError(f"`clue_places` lacks {symmetry}: compare {names}")
    return chosen


def orbit_sums(orbits: list[list[int]]) -> list[int]:
    """The numbers of clues that whole orbits can make while some cell stays blank, in rising order."""
    sums = 1  # Bit k says that some orbits have k cells in all.
    for cells in orbits:
        sums |= sums << len(cells)
    return [count for count in range(sums.bit_length() - 1) if sums >> count & 1]


def _counts(clues: Range, board: Board, orbits: list[list[int]], symmetry: str) -> list[int]:
    if clues.least >= board.area:
        raise InputError(
            f"a board of {board.area} cells has no puzzle with {clues} clues: none would be blank"
        )
    if not (counts := [count for count in orbit_sums(orbits) if count in clues]):
        sizes = " or ".join(map(str, sorted({len(cells) for cells in orbits})))
        raise InputError(
            f"{clues} clues cannot have {symmetry} on this board, where they come in groups of {sizes}"
        )
    return counts
