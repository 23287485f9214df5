"""Telling whether a layout has been used, in this batch or in an earlier one."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from tilery.families.tiling import Tiling
from tilery.formats.text import at
from tilery.model.board import Labels
from tilery.model.errors import InputError
from tilery.model.symmetry import MAPS
from tilery.puzzles.puzzle import Puzzle
from tilery.puzzles.stream import SOLVE_SECONDS
from tilery.system.callers import callers_items
from tilery.system.files import PathLike, name_of, read_bytes

Excluded = PathLike | Puzzle | Tiling


class Distinct:
    """The tilings that have been used, each together with its turns and flips."""

    def __init__(self) -> None:
        self._keys: set[tuple[tuple[int, ...], bytes]] = set()

    @staticmethod
    def key(labels: Labels) -> tuple[tuple[int, ...], bytes]:
        """A value that a tiling shares with its turns and flips, and with no other tiling."""
        rows, cols = labels.shape
        walls = np.zeros((2 * rows - 1, 2 * cols - 1), bool)  # The cells, with the edges between them.
        walls[::2, ::2] = labels < 0
        walls[::2, 1::2] = labels[:, 1:] != labels[:, :-1]
        walls[1::2, ::2] = labels[1:] != labels[:-1]
        images: Iterator[Any] = (move(walls) for move in MAPS.values())
        return min((image.shape, image.tobytes()) for image in images)

    def add(self, labels: Labels) -> bool:
        """Note this tiling, and say whether it is new."""
        before = len(self)
        self._keys.add(self.key(labels))
        return len(self) > before

    def __contains__(self, labels: Labels) -> bool:
        return bool(self._keys) and self.key(labels) in self._keys

    def __len__(self) -> int:
        return len(self._keys)


def read_excluded(value: Any, name: str) -> list[Excluded]:
    """The value of `exclude` as a list. Its files are not read yet."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    sources = list(callers_items(value)) if several else [value]
    if not all(isinstance(each, str | os.PathLike | Puzzle | Tiling) for each in sources):
        raise InputError(f"{name} takes files of puzzles, puzzles or tilings")
    return sources


def excluded_layouts(sources: Iterable[Excluded], kind: str) -> Distinct:
    """The layouts of these tilings, and of the puzzles of this kind."""
    found = Distinct()
    for source in sources:
        if isinstance(source, Tiling):
            found.add(source.regions)
            continue
        puzzles = [source] if isinstance(source, Puzzle) else _puzzles_in(source, kind)
        with at("`exclude`" if isinstance(source, Puzzle) else name_of(source)):
            for regions in _layouts(puzzles, kind):
                found.add(regions)
    return found


def _puzzles_in(path: PathLike, kind: str) -> list[Puzzle]:
    """The puzzles of a file. It may have several kinds, as a book does, if this `kind` is among them."""
    from tilery.puzzles.reading import parse_puzzles

    data = read_bytes(path)
    with at(name_of(path)):
        try:
            return parse_puzzles(data, kind=kind)
        except InputError:
            puzzles = parse_puzzles(data)
            if all(puzzle.kind != kind for puzzle in puzzles):
                raise
            return puzzles


def _layouts(puzzles: Iterable[Puzzle], kind: str) -> Iterator[Labels]:
    """The tiling of each puzzle of the kind. A puzzle that hides it is solved."""
    for place, puzzle in enumerate(puzzles, 1):
        if puzzle.kind != kind:
            continue
        if (regions := puzzle.partition) is None:
            verdict = puzzle._solve(SOLVE_SECONDS)
            if verdict.status != "unique" or (regions := verdict.solved.partition) is None:
                raise InputError(
                    f"puzzle {place} {verdict._fault(SOLVE_SECONDS)}, so its regions are unknown"
                )
        yield regions
