"""Slice states in plain Python, and how each kind of rule changes one when a cell is added.

This states the method for people, and shares nothing with the kernels, so each checks the other.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...model.board import Cell, Labels
from ...model.labels import components, region_sizes
from ...model.pieces import orientations, piece_name
from ...model.rule import Rule

FINISHED = -1  # in a pattern, a cell whose region can grow no more
_SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))

Pair = tuple[int, int]
# The edges that a move leaves without a wall, each as the sum of the two cells that it joins.
Joins = frozenset[Cell]


class SliceState(NamedTuple):
    """All that the rows above a cut mean for the rows below it. A rule uses only the fields that it needs."""

    pattern: tuple[int, ...]  # the open part, numbered from the left, that each cell of the last row is in
    areas: tuple[int, ...] = ()  # of each open part so far
    apart: tuple[Pair, ...] = ()  # parts that met across a wall higher up, and so may never join
    enough: int = 0  # with no largest size, the area past which all areas are alike
    numbers: tuple[int, ...] = ()  # Fillomino: the final size of the region of each cell of the last row
    ahead: tuple[tuple[int, int, int], ...] = ()  # pieces: (row, column, number or 0) of cells below the cut
    used: tuple[str, ...] = ()  # with `once`, the pieces placed
    finished: int = 0  # with `regions`, how many are complete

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
        return " ".join(words + [f"{self.finished} done"] * bool(self.finished))

    def area_text(self, part: int) -> str:
        area = self.areas[part]
        return "" if self.enough == 1 else f"{area}{'+' * (area == self.enough)}"

    def tidied(self) -> SliceState:
        """With the parts numbered from the left, less those that no longer reach the last row."""
        order = [part for part in dict.fromkeys(self.pattern) if part != FINISHED]
        new = {part: number for number, part in enumerate(order)}
        return SliceState(
            tuple([new.get(part, FINISHED) for part in self.pattern]),
            tuple([self.areas[part] for part in order]),
            tuple(sorted({_pair(new[a], new[b]) for a, b in self.apart if a in new and b in new})),
            *self[3:],
        )

    def mirrored(self) -> SliceState:
        ahead = tuple(sorted((row, len(self.pattern) - 1 - col, number) for row, col, number in self.ahead))
        return self._replace(pattern=self.pattern[::-1], numbers=self.numbers[::-1], ahead=ahead).tidied()


def letter(part: int) -> str:
    return chr(ord("A") + part) if part < 26 else f"({part + 1})"


def _pair(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def _side_by_side(pattern: tuple[int, ...]) -> set[Pair]:
    return {_pair(a, b) for a, b in pairwise(pattern) if a != b and FINISHED not in (a, b)}


def _still_apart(state: SliceState, smallest: int, largest: float) -> tuple[Pair, ...]:
    """The pairs that a finished row must remember; the pattern itself shows those that stand side by side.

    Any other pair that joined would ring the region between them. That region spans at least
    2 sqrt(smallest) rows and columns together, and a ring takes twice as many cells and three more.
    """
    if largest < 2 * (math.isqrt(4 * smallest - 1) + 1) + 3:
        return ()
    pairs = set(state.apart) - _side_by_side(state.pattern)
    return tuple(sorted((a, b) for a, b in pairs if state.areas[a] + state.areas[b] < largest))


class Moves:
    """What a rule allows. Part way along a row, a state has the new row left of `col`, then the old one."""

    effort = 1  # roughly what trying one cell costs

    def __init__(self, width: int, rule: Rule) -> None:
        self.width, self.rule = width, rule
        self.regions = rule.regions and rule.regions.only
        self.start = SliceState((FINISHED,) * width, numbers=(0,) * width if rule.fillomino else ())

    def add_cell(self, state: SliceState, col: int) -> Iterator[tuple[Joins, SliceState]]:
        raise NotImplementedError

    def begin_row(self, state: SliceState) -> SliceState:
        return state

    def end_row(self, state: SliceState) -> SliceState:
        return state

    def can_end(self, state: SliceState) -> bool:
        """Whether the board may stop at this cut."""
        return not (state.areas or state.ahead) and self.regions in (None, state.finished)

    def _grow(
        self, state: SliceState, col: int, up: bool, left: bool, full: float, apart: Iterable[Pair] = ()
    ) -> Iterator[tuple[Joins, SliceState]]:
        """Add a cell that joins the parts above it and to its left as told, in a region of at most `full`.

        The cell's part has the next unused number, which `apart` may mention.
        """
        joined = {state.pattern[at] for at, joins in ((col, up), (col - 1, left)) if joins}
        if FINISHED in joined or (area := 1 + sum(state.areas[part] for part in joined)) > full:
            return
        new = FINISHED if area == full else len(state.areas)
        pattern = [new if part in joined else part for part in state.pattern]
        above, pattern[col] = pattern[col], new
        cut_off = above != FINISHED and above not in pattern
        if cut_off and (self.rule.fillomino or state.areas[above] not in self.rule.sizes):
            return
        finished = state.finished + cut_off + (area == full) if self.regions else 0
        if self.regions and finished + (new != FINISHED) > self.regions:
            return
        areas = (*state.areas, min(area, state.enough or area))
        pairs = [(new if a in joined else a, new if b in joined else b) for a, b in apart]
        grown = SliceState(
            tuple(pattern), areas, tuple(pairs), state.enough, state.numbers, finished=finished
        )
        yield frozenset([(-1, 2 * col)] * up + [(0, 2 * col - 1)] * left), grown.tidied()


class SizeMoves(Moves):
    """A cell chooses its two walls. A part that is cut off from the last row must have an allowed size."""

    def __init__(self, width: int, rule: Rule) -> None:
        super().__init__(width, rule)
        low, high = rule.sizes.spans[-1]
        self.largest = high or math.inf
        self.start = self.start._replace(enough=0 if high else low)

    def begin_row(self, state: SliceState) -> SliceState:
        return state._replace(apart=(*state.apart, *_side_by_side(state.pattern))).tidied()

    def add_cell(self, state: SliceState, col: int) -> Iterator[tuple[Joins, SliceState]]:
        above, beside = state.pattern[col], state.pattern[col - 1] if col else FINISHED
        apart = [(a, b) for a, b in state.apart if state.areas[a] + state.areas[b] < self.largest]
        for up in (False, True) if above != FINISHED else (False,):
            for left in (False, True) if beside != FINISHED else (False,):
                # A wall must part two regions: none stands inside a part, or between parts that join later.
                if (above == beside and up != left) or (up and left and _pair(above, beside) in apart):
                    continue
                met = [(len(state.areas), part) for part, joins in ((above, up), (beside, left)) if not joins]
                yield from self._grow(state, col, up, left, self.largest, apart + met)

    def end_row(self, state: SliceState) -> SliceState:
        return state._replace(apart=_still_apart(state, self.rule.sizes.spans[0][0], self.largest))

    def can_end(self, state: SliceState) -> bool:
        sizes_fit = all(area in self.rule.sizes for area in state.areas)
        return sizes_fit and self.regions in (None, state.finished + len(state.areas))


class FillominoMoves(Moves):
    """A cell chooses its number. Neighbours with one number are one region, so no pair is kept apart."""

    def add_cell(self, state: SliceState, col: int) -> Iterator[tuple[Joins, SliceState]]:
        for low, high in self.rule.sizes.spans:
            assert high is not None
            for number in range(low, high + 1):
                up, left = state.numbers[col] == number, col > 0 and state.numbers[col - 1] == number
                numbers = (*state.numbers[:col], number, *state.numbers[col + 1 :])
                yield from self._grow(state._replace(numbers=numbers), col, up, left, number)


class PieceMoves(Moves):
    """A cell that is not yet covered chooses the piece whose first cell it is."""

    def __init__(self, width: int, rule: Rule) -> None:
        super().__init__(width, rule)
        self.copies = [(piece_name(piece), copy) for piece in rule.pieces for copy in orientations(piece)]
        self.effort += sum(len(copy) for _, copy in self.copies) // 50

    def add_cell(self, state: SliceState, col: int) -> Iterator[tuple[Joins, SliceState]]:
        covered = {(r, c): number for r, c, number in state.ahead}
        if (0, col) in covered:
            yield frozenset(), state
            return
        if state.finished == self.regions:
            return
        covered |= {(-1, c): number for c, number in enumerate(state.numbers)}
        for name, copy in self.copies:
            cells = {(r, c - copy[0][1] + col) for r, c in copy}
            if name in state.used or any((r, c) in covered or not 0 <= c < self.width for r, c in cells):
                continue
            edges = [((r, c), (r + down, c + right)) for r, c in cells for down, right in _SIDES]
            number = len(cells) if self.rule.fillomino else 0
            if number and any(covered.get(other) == number for _, other in edges):
                continue
            placed = state._replace(
                ahead=tuple(sorted([*state.ahead, *((r, c, number) for r, c in cells)])),
                used=tuple(sorted((*state.used, name))) if self.rule.once else (),
                finished=state.finished + bool(self.regions),
            )
            yield frozenset((a[0] + b[0], a[1] + b[1]) for a, b in edges if b in cells), placed

    def end_row(self, state: SliceState) -> SliceState:
        numbers = tuple(number for _, _, number in state.ahead[: len(state.numbers)])
        ahead = tuple((row - 1, col, number) for row, col, number in state.ahead[self.width :])
        return state._replace(numbers=numbers, ahead=ahead)

    def can_end(self, state: SliceState) -> bool:
        return super().can_end(state) and (not self.rule.once or len(state.used) == len(self.rule.pieces))


def slice_state(labels: Labels, rows_done: int) -> SliceState:
    """The state below the first `rows_done` rows of a tiling. A part is open if its region has more cells."""
    parts, sizes = components(labels[:rows_done]), region_sizes(labels)
    areas = region_sizes(parts)
    parts = np.where(areas < sizes[:rows_done], parts, FINISHED)
    met = {
        _pair(a, b)
        for one, other in ((parts[1:], parts[:-1]), (parts[:, 1:], parts[:, :-1]))
        for a, b in zip(one[one != other].tolist(), other[one != other].tolist(), strict=True)
    }
    pattern = tuple(parts[-1].tolist())
    state = SliceState(pattern, tuple(np.bincount(parts[parts >= 0]).tolist()), tuple(met)).tidied()
    return state._replace(apart=_still_apart(state, int(sizes[sizes > 0].min()), int(sizes.max())))
