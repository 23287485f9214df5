"""Whether a tiling keeps a rule, and in words why it does not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

import numpy as np

from tilery.model.board import Board, Labels, edge_name, neighbour_pairs
from tilery.model.errors import InputError
from tilery.model.forms import forms_of, regions_of
from tilery.model.labels import region_sizes, renumber, wall_totals
from tilery.model.pieces import at_origin, piece_name
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS, symmetries_of


def violation(labels: Labels, board: Board, rule: Rule) -> str | None:
    """How the tiling `labels`, whose regions are connected and numbered in order, breaks `rule`."""
    conditions = rule.conditions
    assert conditions <= _CHECKS.keys(), "every field of a rule needs a check"
    for check in dict.fromkeys(check for name, check in _CHECKS.items() if name in conditions):
        if reason := check(labels, board, rule):
            return reason
    return None


def check_fit(board: Board, rule: Rule) -> None:
    """Refuse a rule that has no meaning on `board`."""
    for move in rule.symmetries:
        if move in symmetries_of(board):
            continue
        cause = "that map does not carry its holes onto holes"
        if move in ("quarter-turn", "diagonal") and board.rows != board.cols:
            cause = "it is not square"
        elif move in ("quarter-turn", "diagonal") and board.wrap == "cylinder":
            cause = "its rows wrap and its columns do not"
        raise InputError(f"the board {board} has no {move} symmetry: {cause}")
    if board.wrap and rule.copies:
        forms_of(board, rule)


def _region(labels: Labels, number: int) -> str:
    """A region's name for people: its letter in the line format, if it has one, and its first cell."""
    row, col = np.argwhere(labels == number)[0] + 1
    name = chr(ord("A") + number) if labels.max() < 26 else number
    return f"region {name} (row {row}, column {col})"


def _wrong_size(labels: Labels, board: Board, rule: Rule) -> str | None:
    sizes = np.bincount(labels[labels >= 0]).tolist()
    for size in dict.fromkeys(sizes):
        if size not in rule.sizes:
            region = _region(labels, sizes.index(size))
            return f"{region} has {size} cell{'s' * (size > 1)}, but the size must be {rule.sizes}"
    return None


def _wrong_number(labels: Labels, board: Board, rule: Rule) -> str | None:
    if rule.regions is None or (found := int(labels.max()) + 1) in rule.regions:
        return None
    return f"it has {found} region{'s' * (found > 1)}, but the rule asks for {rule.regions}"


def _wrong_walls(labels: Labels, board: Board, rule: Rule) -> str | None:
    if rule.walls is None or (found := int(wall_totals(labels, board.wrap))) in rule.walls:
        return None
    return f"it has {found} wall{'s' * (found != 1)}, but the rule asks for {rule.walls}"


def _equal_neighbours(labels: Labels, board: Board, rule: Rule) -> str | None:
    sizes = np.append(np.bincount(labels[labels >= 0]), 0)  # a hole's label, -1, finds the 0
    for one, other in neighbour_pairs(labels, board.wrap):
        if (clashes := (one != other) & (sizes[one] == sizes[other])).any():
            first, second = one[clashes][0], other[clashes][0]
            return (
                f"{_region(labels, first)} and {_region(labels, second)} both have size {sizes[first]} "
                "and share a side, which Fillomino forbids"
            )
    return None


def _wrong_pieces(labels: Labels, board: Board, rule: Rule) -> str | None:
    forms = forms_of(board, rule)
    shapes = list(map(at_origin, regions_of(labels)))
    for number, shape in enumerate(shapes):
        if shape not in forms:
            plain = len(shape) <= 12 and not board.wrap
            name = piece_name(shape, rule.orient) if plain else f"a shape of {len(shape)} cells"
            return f"{_region(labels, number)} is {name}, which is not one of the pieces"
    pieces = [forms[shape] for shape in shapes]
    used = Counter(pieces)
    wrong = [(piece, copies) for piece, copies in rule.box.items() if used[piece] not in copies]
    if not wrong:
        return None
    piece, copies = max(wrong, key=lambda entry: used[entry[0]])
    name = piece_name(piece, rule.orient)
    if copies.only == 1 and used[piece]:
        first, second, *_ = (_region(labels, number) for number, one in enumerate(pieces) if one == piece)
        return f"{first} and {second} are both {name}, which may be used only once"
    if copies.only == 1:
        return f"no region is {name}, which must be used once"
    return f"it has {used[piece]} of {name}, but the rule asks for {copies}"


def _not_symmetric(labels: Labels, board: Board, rule: Rule) -> str | None:
    for move in rule.symmetries:
        image = MAPS[move](labels)
        if np.array_equal(renumber(image), labels):
            continue
        # Some region's place is taken by several regions of the image, or by part of a larger one.
        image_sizes = region_sizes(image)
        for number in range(int(labels.max()) + 1):
            cells = labels == number
            if np.ptp(image[cells]) or image_sizes[cells][0] != cells.sum():
                return f"{_region(labels, number)} has no counterpart under the {move} symmetry"
        return f"it has no {move} symmetry"
    return None


def _against_givens(labels: Labels, board: Board, rule: Rule) -> str | None:
    for one, other in sorted(rule.givens.walls):
        if labels[one] == labels[other]:
            return f"it lacks the given wall {edge_name((one, other))}"
    for one, other in sorted(rule.givens.open):
        if labels[one] != labels[other]:
            return f"it has a wall at {edge_name((one, other))}, which is given as open"
    return None


# The check of each field of a rule.
_CHECKS: dict[str, Callable[[Labels, Board, Rule], str | None]] = {
    "sizes": _wrong_size,
    "regions": _wrong_number,
    "fillomino": _equal_neighbours,
    "pieces": _wrong_pieces,
    "copies": _wrong_pieces,
    "orient": _wrong_pieces,
    "symmetries": _not_symmetric,
    "walls": _wrong_walls,
    "givens": _against_givens,
}
