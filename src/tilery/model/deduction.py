"""One step of a solving path, for any kind of puzzle, and the grades that a path can earn."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from tilery.model.board import Cell, Edge
from tilery.model.words import plural

DIFFICULTIES = ("easy", "medium", "hard", "expert")

CellNumber = tuple[int, int, int]  # a row, a column and a number for that cell


@dataclass(frozen=True)
class Deduction:
    """One step of a solving path: its `technique`, and its reason as `text`.

    `placed` and `removed` hold `(row, col, number)` from 0: the numbers written in, and the candidates ruled
    out. `rests_on` has the indices of the earlier steps that it uses. `chain` is the length of its chain, or
    0. The other fields say what a hint shows.
    """

    technique: str
    text: str
    placed: tuple[CellNumber, ...] = ()
    removed: tuple[CellNumber, ...] = ()
    _: KW_ONLY
    rests_on: tuple[int, ...] = ()
    chain: int = 0
    cells: tuple[Cell, ...] = ()  # the cells that the text is about
    candidates: tuple[CellNumber, ...] = ()  # the pencil marks that a solver needs to follow it
    walls: tuple[Edge, ...] = ()  # the walls that it finds, in a puzzle that shows none at first

    def as_json(self) -> dict[str, Any]:
        """An item of the `steps` that `solve --steps --format jsonl` writes."""
        return {
            "technique": self.technique,
            "text": self.text,
            "placed": [list(entry) for entry in self.placed],
            "removed": [list(entry) for entry in self.removed],
            "cells": [list(cell) for cell in self.cells],
        }

    def __str__(self) -> str:
        return f"{self.technique}: {self.text}"


def needs_text(techniques: Sequence[str], chains: Sequence[int]) -> str:
    """What a puzzle needs, to follow its grade: " (naked pair, chain; 2 chains of length 4, 6)"."""
    parts = [", ".join(techniques)] if techniques else []
    if techniques and chains:
        parts.append(f"{len(chains)} {plural(len(chains), 'chain')} of length {', '.join(map(str, chains))}")
    return f" ({'; '.join(parts)})" if parts else ""
