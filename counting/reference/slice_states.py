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
    top: bool = False  # with a rule about walls, whether this is the top of the board, whose rim is no wall
    # With a rule of model/corners.py, the open edges from the last row on. Each is twice the place of its
    # middle, so that the last row is -2 and the cut is -1.
    joins: tuple[Pair, ...] = ()
    crossed: tuple[int, ...] = ()  # with `no_cuts`, the columns whose right side has had an open edge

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
        words += [f"open {','.join(map(self._edge_text, self.joins))}"] * bool(self.joins)
        words += [f"crossed {','.join(str(col + 1) for col in self.crossed)}"] * bool(self.crossed)
        return " ".join(words + ["top"] * self.top)

    def _edge_text(self, edge: Pair) -> str:
        """An edge as users write it. The last row is row 0."""
        row, col = edge
        return "-".join(f"r{(row + k) // 2 + 1}c{(col + k) // 2 % len(self.pattern) + 1}" for k in (0, 1))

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
        return self._moved(-1, len(self.pattern) - 1)

    def shifted(self, by: int) -> SliceState:
        """On a cylinder, the state moved `by` cells to the left."""
        return self._moved(1, -by)

    def _moved(self, sign: int, shift: int) -> SliceState:
        """The state in which each column c has gone to `sign * c + shift`, round a cylinder."""
        width = len(self.pattern)
        sources = [sign * (col - shift) % width for col in range(width)]
        return self._replace(
            pattern=tuple(self.pattern[col] for col in sources),
            numbers=self.numbers and tuple(self.numbers[col] for col in sources),
            ahead=tuple(sorted((row, (sign * col + shift) % width, n) for row, col, n in self.ahead)),
            joins=tuple(sorted((row, (sign * col + 2 * shift) % (2 * width)) for row, col in self.joins)),
            crossed=tuple(sorted((sign * col + shift - (sign < 0)) % width for col in self.crossed)),
        ).tidied()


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
