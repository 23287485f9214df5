"""Which tilings of a batch break a rule. For one that does, check.py then says why."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Labels, neighbour_pairs
from tilery.model.check import violation
from tilery.model.forms import forms_of
from tilery.model.labels import region_sizes, size_table, wall_totals
from tilery.model.pieces import at_origin
from tilery.model.placements import placements
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS

Marks = NDArray[np.bool_]  # for each tiling: one mark, or an array of them, true where it breaks the rule


def breaking(labels: Labels, board: Board, rule: Rule) -> Marks:
    """Whether each of a batch of tilings of `board`, connected and numbered in order, breaks `rule`."""
    if not rule.conditions <= _SCREENS.keys():
        return np.array([violation(tiling, board, rule) is not None for tiling in labels], dtype=bool)
    broken = np.zeros(len(labels), dtype=bool)
    for screen in {_SCREENS[name] for name in rule.conditions}:
        for marks in screen(labels, board, rule):
            broken |= marks.any(axis=tuple(range(1, marks.ndim)))
    return broken


def _outside(numbers: NDArray[np.intp], allowed: Range | None) -> Marks:
    occurring = np.bincount(numbers.ravel())
    wrong = np.zeros(len(occurring), dtype=bool)
    for number in np.flatnonzero(occurring).tolist():
        wrong[number] = allowed is not None and number not in allowed
    return wrong[numbers]


def _sizes(labels: Labels, board: Board, rule: Rule) -> list[Marks]:
    sizes = size_table(labels)[:, 1:]
    return [_outside(sizes, rule.sizes) & (sizes > 0), _outside((sizes > 0).sum(axis=1), rule.regions)]


def _walls(labels: Labels, board: Board, rule: Rule) -> list[Marks]:
    return [_outside(wall_totals(labels, board.wrap), rule.walls)]


def _fillomino(labels: Labels, board: Board, rule: Rule) -> list[Marks]:
    pairs = zip(
        *(neighbour_pairs(grids, board.wrap) for grids in (labels, region_sizes(labels))), strict=True
    )
    return [(one != other) & (size == other_size) for (one, other), (size, other_size) in pairs]


def _pieces(labels: Labels, board: Board, rule: Rule) -> list[Marks]:
    forms = forms_of(board, rule)
    numbers = {piece: number for number, piece in enumerate(rule.pieces)}
    regions, which = placements(labels)
    stray, padding = -2, -1
    pieces = np.array([*(numbers.get(forms.get(at_origin(cells), ()), stray) for cells in regions), padding])
    used = pieces[which]
    counted = enumerate(rule.copies)
    return [used == stray, *(_outside((used == number).sum(axis=1), copies) for number, copies in counted)]


def _symmetries(labels: Labels, board: Board, rule: Rule) -> list[Marks]:
    def walls(grids: Labels) -> list[Marks]:
        return [one != other for one, other in neighbour_pairs(grids, board.wrap)]

    # Regions are connected, so two tilings with the same walls are the same.
    own = walls(labels)
    return [a != b for move in rule.symmetries for a, b in zip(own, walls(MAPS[move](labels)), strict=True)]


def _givens(labels: Labels, board: Board, rule: Rule) -> list[Marks]:
    marks = []
    for edges, is_wall in ((rule.givens.walls, True), (rule.givens.open, False)):
        rows, cols = np.array(list(edges), dtype=np.intp).reshape(-1, 2, 2).T
        marks.append((labels[:, rows[0], cols[0]] != labels[:, rows[1], cols[1]]) != is_wall)
    return marks


# The screen of each field of a rule. Under a field that has none, tilings are checked one at a time.
_SCREENS: dict[str, Callable[[Labels, Board, Rule], list[Marks]]] = {
    "sizes": _sizes,
    "regions": _sizes,
    "fillomino": _fillomino,
    "pieces": _pieces,
    "copies": _pieces,
    "orient": _pieces,
    "symmetries": _symmetries,
    "walls": _walls,
    "givens": _givens,
}
