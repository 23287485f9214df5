"""How each kind of rule changes a slice state when a cell is added."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import combinations, compress, product

from tilery.counting.reference.slice_states import FINISHED, Pair, SliceState, pair, side_by_side, still_apart
from tilery.model.board import Board, Cell
from tilery.model.corners import LINE_RULES
from tilery.model.forms import forms_of
from tilery.model.pieces import canonical, moved_piece, piece_name
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule

_SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))

# The edges that a move leaves without a wall, each as twice the position of its middle.
Joins = frozenset[Cell]


def _tally(number: int, allowed: Range | None) -> int | None:
    """What a state keeps of a number that only rises, or None once it is past all that is allowed."""
    if allowed is None:
        return 0
    low, high = allowed.spans[-1]
    if high is None:
        return min(number, low)  # from here on, all numbers are alike
    return number if number <= high else None


def _allows(allowed: Range | None, number: int) -> bool:
    return allowed is None or number in allowed


class Moves:
    """What a rule allows. Part way along a row, a state has the new row left of `col`, then the old one."""

    effort = 1  # roughly what trying one cell costs

    def __init__(self, width: int, rule: Rule, wraps: bool) -> None:
        self.width, self.rule, self.wraps = width, rule, wraps
        numbers = (0,) * width if rule.fillomino else ()
        top = bool(rule.conditions & (LINE_RULES | {"walls"}))
        self.start = SliceState((FINISHED,) * width, numbers=numbers, top=top)
        # States that these maps carry onto each other can be finished in as many ways, and are listed once.
        self.mirrors, self.shifts = True, wraps and not rule.symmetries

    def add_cell(self, state: SliceState, col: int) -> Iterator[tuple[Joins, SliceState]]:
        raise NotImplementedError

    def begin_row(self, state: SliceState) -> SliceState:
        return state

    def end_row(self, state: SliceState) -> SliceState:
        return state._replace(top=False) if state.top else state

    def can_end(self, state: SliceState) -> bool:
        """Whether the board may stop at this cut, which finishes every open part."""
        regions = state.finished + len(state.areas)
        return _allows(self.rule.regions, regions) and _allows(self.rule.walls, state.walls)

    def images(self, state: SliceState) -> list[SliceState]:
        """The mirror images and shifts of `state` that are merged with it, including itself."""
        images = [state, state.mirrored()] if self.mirrors else [state]
        return [image.shifted(by) for image in images for by in range(self.width)] if self.shifts else images

    def is_symmetric(self, joins: Joins) -> bool:
        return all((row, (2 * (self.width - 1) - col) % (2 * self.width)) in joins for row, col in joins)

    def _neighbours(self, col: int) -> list[int]:
        """Where the pattern has the cells that a new cell touches: above, to the left, and across the rim."""
        return [col] + [col - 1] * (col > 0) + [0] * (self.wraps and col == self.width - 1)

    def _grow(
        self, state: SliceState, col: int, opened: list[int], full: float, apart: Iterable[Pair] = ()
    ) -> Iterator[tuple[Joins, SliceState]]:
        """Add a cell that joins the `opened` ones of its neighbours, in a region of at most `full` cells.

        The cell's part has the next unused number, which `apart` may mention.
        """
        joined = {state.pattern[at] for at in opened}
        if FINISHED in joined or (area := 1 + sum(state.areas[part] for part in joined)) > full:
            return
        new = FINISHED if area == full else len(state.areas)
        pattern = [new if part in joined else part for part in state.pattern]
        above, pattern[col] = pattern[col], new
        cut_off = above != FINISHED and above not in pattern
        if cut_off and (self.rule.fillomino or state.areas[above] not in self.rule.sizes):
            return
        finished = _tally(state.finished + cut_off + (area == full), self.rule.regions)
        walls = _tally(state.walls + len(self._neighbours(col)) - len(opened) - state.top, self.rule.walls)
        if finished is None or walls is None or _tally(finished + (area < full), self.rule.regions) is None:
            return
        areas = (*state.areas, min(area, state.enough or area))
        pairs = tuple((new if a in joined else a, new if b in joined else b) for a, b in apart)
        grown = SliceState(
            tuple(pattern), areas, pairs, state.enough, state.numbers, (), (), finished, walls, state.top
        )
        edges = [(-1, 2 * col) if at == col else (0, 2 * col + (-1 if at == col - 1 else 1)) for at in opened]
        yield frozenset(edges), grown.tidied()


class SizeMoves(Moves):
    """A cell chooses its walls. A part that is cut off from the last row must have an allowed size."""

    def __init__(self, width: int, rule: Rule, wraps: bool) -> None:
        super().__init__(width, rule, wraps)
        low, high = rule.sizes.spans[-1]
        self.largest = high or math.inf
        self.start = self.start._replace(enough=0 if high else low)

    def begin_row(self, state: SliceState) -> SliceState:
        return state._replace(apart=(*state.apart, *side_by_side(state.pattern, self.wraps))).tidied()

    def add_cell(self, state: SliceState, col: int) -> Iterator[tuple[Joins, SliceState]]:
        near = [at for at in self._neighbours(col) if state.pattern[at] != FINISHED]
        # A wall must separate two regions, so a cell joins a part on all shared sides or on none.
        parts = list(dict.fromkeys(state.pattern[at] for at in near))
        apart = [(a, b) for a, b in state.apart if state.areas[a] + state.areas[b] < self.largest]
        for choice in product((False, True), repeat=len(parts)):
            joined = list(compress(parts, choice))
            if len(joined) < 2 or not any(pair(a, b) in apart for a, b in combinations(joined, 2)):
                met = [(len(state.areas), part) for part in parts if part not in joined]
                opened = [at for at in near if state.pattern[at] in joined]
                yield from self._grow(state, col, opened, self.largest, apart + met)

    def end_row(self, state: SliceState) -> SliceState:
        apart = still_apart(state, self.rule.sizes.least, self.largest, self.wraps)
        return super().end_row(state)._replace(apart=apart)

    def can_end(self, state: SliceState) -> bool:
        return all(area in self.rule.sizes for area in state.areas) and super().can_end(state)


class FillominoMoves(Moves):
    """A cell chooses its number. Neighbours with one number are one region, so no pair is kept apart."""

    def add_cell(self, state: SliceState, col: int) -> Iterator[tuple[Joins, SliceState]]:
        near = self._neighbours(col)
        for low, high in self.rule.sizes.spans:
            assert high is not None
            for number in range(low, high + 1):
                opened = [at for at in near if state.numbers[at] == number]
                numbers = (*state.numbers[:col], number, *state.numbers[col + 1 :])
                yield from self._grow(state._replace(numbers=numbers), col, opened, number)

    def can_end(self, state: SliceState) -> bool:
        return not state.areas and super().can_end(state)


class PieceMoves(Moves):
    """A cell that is not yet covered chooses the piece whose first cell it is."""

    def __init__(self, width: int, rule: Rule, wraps: bool) -> None:
        super().__init__(width, rule, wraps)
        tallest = max(max(cell) for piece in rule.pieces for cell in piece) + 1
        forms = forms_of(Board(tallest, width, wrap="cylinder" if wraps else None), rule)
        self.forms = [(piece_name(piece, rule.orient), form) for form, piece in forms.items()]
        self.effort += sum(map(len, forms)) // 50
        box = rule.box
        self.counted = {
            piece_name(p, rule.orient): copies for p, copies in box.items() if copies != ANY_NUMBER
        }
        # A mirror must leave the box as it is, and also the list of the pieces that a state has used.
        images = {piece: canonical(moved_piece(piece, "mirror"), rule.orient) for piece in box}
        self.mirrors = all(
            image == piece or box[piece] == box.get(image) == ANY_NUMBER for piece, image in images.items()
        )

    def add_cell(self, state: SliceState, col: int) -> Iterator[tuple[Joins, SliceState]]:
        covered = {(r, c): number for r, c, number in state.ahead}
        if (0, col) in covered:
            yield frozenset(), state
            return
        if (finished := _tally(state.finished + 1, self.rule.regions)) is None:
            return
        if not state.top:
            covered |= {(-1, c): number for c, number in enumerate(state.numbers or (0,) * self.width)}
        for name, form in self.forms:
            cells = {(r, c - form[0][1] + col) for r, c in form}
            if any((r, c) in covered or not 0 <= c < self.width for r, c in cells):
                continue
            if (copies := _tally(state.used.count(name) + 1, self.counted.get(name))) is None:
                continue
            sides = [side for cell in cells for side in self._sides(cell)]
            touched = [covered[other] for _, other in sides if other in covered]
            number = len(cells) if self.rule.fillomino else 0
            walls = _tally(state.walls + len(touched), self.rule.walls)
            if walls is None or (number and number in touched):
                continue
            placed = state._replace(
                ahead=tuple(sorted([*state.ahead, *((r, c, number) for r, c in cells)])),
                used=tuple(sorted([other for other in state.used if other != name] + [name] * copies)),
                finished=finished,
                walls=walls,
            )
            yield frozenset(edge for edge, other in sides if other in cells), placed

    def _sides(self, cell: Cell) -> Iterator[tuple[Cell, Cell]]:
        """Each edge of a cell, as in `Joins`, with the place beyond it."""
        row, col = cell
        for down, right in _SIDES:
            beyond = (row + down, (col + right) % self.width if self.wraps else col + right)
            yield (2 * row + down, (2 * col + right) % (2 * self.width)), beyond

    def end_row(self, state: SliceState) -> SliceState:
        numbers = tuple(number for _, _, number in state.ahead[: len(state.numbers)])
        ahead = tuple((row - 1, col, number) for row, col, number in state.ahead[self.width :])
        return super().end_row(state)._replace(numbers=numbers, ahead=ahead)

    def can_end(self, state: SliceState) -> bool:
        enough = all(state.used.count(name) in copies for name, copies in self.counted.items())
        return enough and not state.ahead and super().can_end(state)
