"""The recurrence of one width: its slice states, and the steps that one more row makes between them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tilery.counting.reference.lines import LineRules
from tilery.counting.reference.matrix import ExactMatrix
from tilery.counting.reference.moves import FillominoMoves, Joins, Moves, PieceMoves, SizeMoves
from tilery.counting.reference.slice_states import SliceState
from tilery.model.board import SHORTEST_WRAP
from tilery.model.corners import LINE_RULES
from tilery.model.errors import InputError, LimitError
from tilery.model.rule import Rule
from tilery.system.resources import Resources

# The fields of Rule that a recurrence honours.
CONDITIONS = LINE_RULES | {
    "sizes",
    "regions",
    "fillomino",
    "pieces",
    "copies",
    "orient",
    "symmetries",
    "walls",
}
MAX_WIDTH = 26
MAX_STATES = 10_000  # dead ones included
MAX_STEPS = 300_000
MAX_MOVES = 600_000  # single cells tried; bounds the work where states come slowly


@dataclass(frozen=True, repr=False)
class Recurrence:
    """The slice states of boards `width` cells wide.

    With `mirrors` a state stands for its mirror image too, and with `shifts` for its shifts round a cylinder.

    Each step is (source, target, ways): one more row leads from the one state to the other in that many
    ways. `ends` is 1 for a state at which the board may stop, else 0. The tilings of n rows are the walks
    of n steps from state `start` to an end.
    """

    width: int
    states: tuple[SliceState, ...]
    steps: tuple[tuple[int, int, int], ...]
    start: int
    ends: tuple[int, ...]
    mirrors: bool = True
    shifts: bool = False

    def matrix(self, dtype: DTypeLike = object) -> NDArray[Any]:
        """The transfer matrix M, with a row for each source: n rows have `(M^n @ ends)[start]` tilings.

        Its entries are Python ints, so that powers never overflow. NumPy's `eigvals` and `eig` take it as
        it is. For other work in floating point, ask for `float`.
        """
        matrix = np.zeros((len(self.states), len(self.states)), dtype)
        for source, target, ways in self.steps:
            matrix[source, target] = ways
        return matrix.view(ExactMatrix) if matrix.dtype == object else matrix

    def equations(self) -> str:
        """The recurrence as text, in which each line is an equation or a comment."""
        terms = defaultdict(list)
        for source, target, ways in self.steps:
            terms[source].append(f"{f'{ways}*' * (ways > 1)}s{target}(n-1)")
        images = ", or its mirror image" * self.mirrors + ", shifted or not" * self.shifts
        lines = [
            f"# A board of n rows and width {self.width} has s{self.start}(n) tilings.",
            f"# Each s(n) counts the ways to finish in n more rows from one slice state{images}.",
            "",
            *(f"# s{number}: {state.text}" for number, state in enumerate(self.states)),
            "",
            *(f"s{number}(n) = {' + '.join(terms[number]) or 0}" for number in range(len(self.states))),
            "",
            *(f"s{number}(0) = {end}" for number, end in enumerate(self.ends)),
        ]
        return "\n".join(lines) + "\n"

    def as_json(self) -> dict[str, Any]:
        """The object that `--format json` writes. A state has the further fields that its rule uses."""
        extras = [name for name in SliceState._fields[3:] if any(getattr(s, name) for s in self.states)]
        fields = ("text", "pattern", "areas", "apart", *extras)
        return {
            "width": self.width,
            "states": [{name: _as_lists(getattr(state, name)) for name in fields} for state in self.states],
            "steps": _as_lists(self.steps),
            "start": self.start,
            "ends": _as_lists(self.ends),
            **({} if self.mirrors else {"mirrors": False}),
            **({"shifts": True} if self.shifts else {}),
        }

    def __repr__(self) -> str:
        return f"<Recurrence of width {self.width}: {len(self.states):,} states, {len(self.steps):,} steps>"


def _as_lists(value: object) -> object:
    return list(map(_as_lists, value)) if isinstance(value, tuple) else value


def recurrence(width: int, rule: Rule, resources: Resources, wrap: str | None = None) -> Recurrence:
    """Follow the steps from the empty board until no new state turns up, then drop the dead ones."""
    moves = _moves(width, rule, wrap)
    rows = _Rows(moves)
    states, numbers = [moves.start], {moves.start: 0}
    steps: Counter[tuple[int, int]] = Counter()
    for source, state in enumerate(states):  # grows as it is read
        for reached, ways in rows.after(state):
            if reached not in numbers:
                images = moves.images(reached)
                numbers.update(dict.fromkeys(images, len(states)))
                states.append(max(images))
            steps[source, numbers[reached]] += ways
        if len(states) > MAX_STATES:
            raise _too_large(width, f"it has more than {MAX_STATES:,} states")
        if len(steps) > MAX_STEPS:
            raise _too_large(width, f"it has more than {MAX_STEPS:,} steps")
        resources.reporter.progress("Deriving steps", source + 1, len(states))

    ends = {number for number, state in enumerate(states) if rows.can_end(state)}
    kept = {old: new for new, old in enumerate(sorted({0} | _leading_to(ends, steps)))}
    return Recurrence(
        width,
        tuple(states[old] for old in kept),
        tuple(sorted((kept[a], kept[b], ways) for (a, b), ways in steps.items() if b in kept)),
        0,
        tuple(int(old in ends) for old in kept),
        moves.mirrors,
        moves.shifts,
    )


def _moves(width: int, rule: Rule, wrap: str | None) -> Moves:
    if wrap == "torus":
        raise InputError(
            "a torus has no row-to-row recurrence here: its last row must fit its first. "
            "A cylinder has one, and a table counts tori"
        )
    if wrap and width < SHORTEST_WRAP:
        raise InputError(f"a cylinder needs at least {SHORTEST_WRAP} columns, not {width}")
    if unserved := rule.conditions - CONDITIONS:
        raise InputError(f"a recurrence does not serve a rule with {' or '.join(sorted(unserved))}")
    if rule.symmetries not in ((), ("mirror",)):
        raise InputError(
            f"{' and '.join(rule.symmetries)} symmetry has no row-to-row recurrence: "
            "it ties each row to cells in far rows"
        )
    if rule.fillomino and not rule.pieces and rule.sizes.spans[-1][1] is None:
        raise InputError(
            "Fillomino with no largest size has no finite recurrence, because a state must hold the size "
            "of each region: add a limit such as `size` 1..4"
        )
    if width > MAX_WIDTH:
        raise _too_large(width, f"the limit is width {MAX_WIDTH}")
    kind = PieceMoves if rule.pieces else FillominoMoves if rule.fillomino else SizeMoves
    return kind(width, rule, bool(wrap))


def _too_large(width: int, why: str) -> LimitError:
    return LimitError(
        f"the recurrence of width {width} is too large to write out: {why}\n"
        "The count and table commands go much further."
    )


class _Rows:
    """Adds whole rows, cell by cell. Many states pass through the same partial rows, so moves are cached."""

    def __init__(self, moves: Moves) -> None:
        self._moves, rule = moves, moves.rule
        self._lines = LineRules(moves.width, rule, moves.wraps) if rule.conditions & LINE_RULES else None
        self._known: dict[tuple[SliceState, int], list[tuple[Joins, SliceState]]] = {}
        self._allowance = MAX_MOVES

    def after(self, state: SliceState) -> Iterable[tuple[SliceState, int]]:
        """The states that one more row can lead to, each with a number of ways."""
        width, needs_joins = self._moves.width, self._lines or self._moves.rule.symmetries
        begun = self._moves.begin_row(state._replace(joins=(), crossed=()))
        layer: dict[tuple[Joins, SliceState], int] = {(frozenset(), begun): 1}
        for col in range(width):
            previous, layer = layer, defaultdict(int)
            for (joins, partial), ways in previous.items():
                for more, grown in self._add_cell(partial, col):
                    layer[joins | more if needs_joins else joins, grown] += ways
                if len(layer) > 2 * MAX_STATES:
                    raise _too_large(width, f"one row can begin in more than {2 * MAX_STATES:,} ways")
        for (joins, partial), ways in layer.items():
            reached = self._lines.after_row(state, joins, partial) if self._lines else partial
            if reached and (not self._moves.rule.symmetries or self._moves.is_symmetric(joins)):
                yield reached, ways

    def can_end(self, state: SliceState) -> bool:
        return self._moves.can_end(state) and (not self._lines or self._lines.can_end(state))

    def _add_cell(self, state: SliceState, col: int) -> list[tuple[Joins, SliceState]]:
        if (found := self._known.get((state, col))) is None:
            found = list(islice(self._moves.add_cell(state, col), 2 * MAX_STATES + 1))
            if col == self._moves.width - 1:
                found = [(joins, self._moves.end_row(grown)) for joins, grown in found]
            self._known[state, col] = found
            self._allowance -= self._moves.effort + len(found)
            if self._allowance < 0:
                raise _too_large(self._moves.width, f"its steps take more than {MAX_MOVES:,} moves to find")
        return found


def _leading_to(ends: set[int], steps: Iterable[tuple[int, int]]) -> set[int]:
    """The states from which some walk reaches an end."""
    sources = defaultdict(list)
    for source, target in steps:
        sources[target].append(source)
    alive, fresh = set(ends), ends
    while fresh:
        fresh = {source for target in fresh for source in sources[target]} - alive
        alive |= fresh
    return alive
