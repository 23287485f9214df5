"""One step of a solving path, for any kind of puzzle, and the grades that a path can earn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Protocol

from tilery.model.board import Cell, Edge

DIFFICULTIES = ("easy", "medium", "hard", "expert")

Entry = tuple[int, int, int]  # a row, a column and a number for that cell


@dataclass(frozen=True)
class Deduction:
    """One step of a solving path: its `technique`, and its reason as `text`.

    `placed` and `removed` hold `(row, col, number)` from 0: the numbers written in, and the candidates ruled
    out. `rests_on` has the indices of the earlier steps that it uses. `chain` is the length of its chain, or
    0. The other fields say what a hint shows.
    """

    technique: str
    text: str
    placed: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()
    _: KW_ONLY
    rests_on: tuple[int, ...] = ()
    chain: int = 0
    cells: tuple[Cell, ...] = ()  # the cells that the text is about
    candidates: tuple[Entry, ...] = ()  # the pencil marks that a solver needs to follow it
    walls: tuple[Edge, ...] = ()  # the walls that it finds, in a puzzle that shows none at first

    def as_json(self) -> dict[str, Any]:
        """An item of the `steps` that `solve --steps --format jsonl` writes."""
        return {
            "technique": self.technique,
            "text": self.text,
            "placed": [list(entry) for entry in self.placed],
            "removed": [list(entry) for entry in self.removed],
        }

    def __str__(self) -> str:
        return f"{self.technique}: {self.text}"


class Linked(Protocol):
    """As much of a step as shows whether it is needed."""

    @property
    def placed(self) -> Sequence[object]: ...
    @property
    def rests_on(self) -> Sequence[int]: ...


def needed_indices(steps: Sequence[Linked]) -> list[int]:
    """Which steps lead somewhere: those that place a number, and all that these come to rest on."""
    needed = {index for index, step in enumerate(steps) if step.placed}
    for index in reversed(range(len(steps))):
        if index in needed:
            needed.update(steps[index].rests_on)
    return sorted(needed)


def needed_steps(steps: Sequence[Deduction]) -> tuple[Deduction, ...]:
    """The path without the steps that lead nowhere."""
    new_index = {old: new for new, old in enumerate(needed_indices(steps))}
    return tuple(
        replace(steps[old], rests_on=tuple(sorted({new_index[earlier] for earlier in steps[old].rests_on})))
        for old in new_index
    )


def needs_text(techniques: Sequence[str], chains: Sequence[int]) -> str:
    """What a puzzle needs, to follow its grade: " (naked pair, chain; 2 chains of length 4, 6)"."""
    parts = [", ".join(techniques)] if techniques else []
    if techniques and chains:
        parts.append(f"{len(chains)} chain{'s' * (len(chains) > 1)} of length {', '.join(map(str, chains))}")
    return f" ({'; '.join(parts)})" if parts else ""
