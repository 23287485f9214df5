"""Slice states in plain Python.

This is the method in readable form. It shares no code with the kernels, so each checks the other.
"""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tilery.model.board import Labels
from tilery.model.labels import components, region_sizes
from tilery.model.words import plural

FINISHED = -1  # in a pattern, a cell whose region can grow no more

Pair = tuple[int, int]


class SliceState(NamedTuple):
    """All that the rows below a cut need to know of those above. A rule uses only the fields it needs."""

    pattern: tuple[int, ...]  # the open part, numbered from the left, that each cell of the last row is in
    areas: tuple[int, ...] = ()  # of each open part so far
    apart: tuple[Pair, ...] = ()  # parts that met across a wall higher up, and so may never join
    enough: int = 0  # with no largest size, the area past which all areas are alike
    numbers: tuple[int, ...] = ()  # Fillomino: the final size of the region of each cell of the last row
    ahead: tuple[tuple[int, int, int], ...] = ()  # pieces: (row, column, number or 0) of cells below the cut
    used: tuple[str, ...] = ()  # the pieces placed, of those whose copies are counted
    finished: int = 0  # with `regions`, how many are complete
    walls: int = 0  # with `walls`, how many there are so far
    top: bool = False  # with `walls`, whether this is the top of the board, whose rim is no wall

    @property
    def text(self) -> str:
        """The state on one line, such as `AA.B 2,1`: the pattern, then the areas."""
        words = ["".join("." if part == FINISHED else letter(part) for part in self.pattern)]
        words.append(",".join(filter(None, map(self.area_text, range(len(self.areas))))))
        if any(self.numbers):
            words.append(f"[{','.join(map(str, self.numbers))}]")
        if self.ahead:
            marks = {(row, col): f"[{number}]" if number else "#" for row, col, number in self.ahead}
            rows, cols = range(self.ahead[-1][0] + 1), range(len(self.pattern))
            words += ["over", "/".join("".join(marks.get((r, c), ".") for c in cols) for r in rows)]
        return " ".join(filter(None, [*words, self.notes]))

    @property
    def notes(self) -> str:
        """The end of `text`: what a drawing of the cells cannot show."""
        words = [f"{letter(a)}|{letter(b)}" for a, b in self.apart]
        words += [f"used {','.join(self.used)}"] * bool(self.used)
        words += [f"{self.finished} done"] * bool(self.finished)
        words += [f"{self.walls} {plural(self.walls, 'wall')}"] * bool(self.walls)
        return " ".join(words + ["top"] * self.top)

    def area_text(self, part: int) -> str:
        area = self.areas[part]
        return "" if self.enough == 1 else f"{area}{'+' * (area == self.enough)}"

    def tidied(self) -> SliceState:
        """The state with its parts renumbered from the left, dropping those not in the last row."""
        order = [part for part in dict.fromkeys(self.pattern) if part != FINISHED]
        new = {part: number for number, part in enumerate(order)}
        return SliceState(
            tuple([new.get(part, FINISHED) for part in self.pattern]),
            tuple([self.areas[part] for part in order]),
            tuple(sorted({pair(new[a], new[b]) for a, b in self.apart if a in new and b in new})),
            *self[3:],
        )

    def mirrored(self) -> SliceState:
        ahead = tuple(sorted((row, len(self.pattern) - 1 - col, number) for row, col, number in self.ahead))
        return self._replace(pattern=self.pattern[::-1], numbers=self.numbers[::-1], ahead=ahead).tidied()

    def shifted(self, by: int) -> SliceState:
        """On a cylinder, the state moved `by` cells to the left."""
        pattern, numbers = (row[by:] + row[:by] for row in (self.pattern, self.numbers))
        ahead = tuple(sorted((row, (col - by) % len(pattern), number) for row, col, number in self.ahead))
        return self._replace(pattern=pattern, numbers=numbers, ahead=ahead).tidied()


def letter(part: int) -> str:
    return chr(ord("A") + part) if part < 26 else f"({part + 1})"


def pair(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def side_by_side(pattern: tuple[int, ...], wraps: bool = False) -> set[Pair]:
    row = pattern + pattern[:wraps]
    return {pair(a, b) for a, b in pairwise(row) if a != b and FINISHED not in (a, b)}


def can_ring(smallest: int, largest: float) -> bool:
    """Whether a region of at most `largest` cells may be able to go round one of at least `smallest`.

    The inner one spans at least 2 sqrt(smallest) rows and columns together, and a ring takes twice as many
    cells and three more.
    """
    return largest >= 2 * (math.isqrt(4 * smallest - 1) + 1) + 3


def still_apart(state: SliceState, smallest: int, largest: float, wraps: bool = False) -> tuple[Pair, ...]:
    """The pairs that a finished row must remember; the pattern itself shows those that stand side by side.

    Any other pair that joined would ring the region between them, or else go all round a cylinder.
    """
    if not (can_ring(smallest, largest) or (wraps and largest >= len(state.pattern))):
        return ()
    pairs = set(state.apart) - side_by_side(state.pattern, wraps)
    return tuple(sorted((a, b) for a, b in pairs if state.areas[a] + state.areas[b] < largest))


def slice_state(labels: Labels, rows_done: int) -> SliceState:
    """The state below the first `rows_done` rows of a tiling. A part is open if its region has more cells."""
    parts, sizes = components(labels[:rows_done]), region_sizes(labels)
    areas = region_sizes(parts)
    parts = np.where(areas < sizes[:rows_done], parts, FINISHED)
    met = {
        pair(a, b)
        for one, other in ((parts[1:], parts[:-1]), (parts[:, 1:], parts[:, :-1]))
        for a, b in zip(one[one != other].tolist(), other[one != other].tolist(), strict=True)
    }
    pattern = tuple(parts[-1].tolist())
    state = SliceState(pattern, tuple(np.bincount(parts[parts >= 0]).tolist()), tuple(met)).tidied()
    return state._replace(apart=still_apart(state, int(sizes[sizes > 0].min()), int(sizes.max())))
