"""Reasons in words: why a tiling is not in a family, and why a family has no tilings."""

from __future__ import annotations

from functools import lru_cache
from math import gcd

import numpy as np

from .board import Board, Labels
from .errors import InputError
from .labels import components, region_sizes, renumber
from .pieces import canonical, piece_name
from .rule import Piece, Rule
from .symmetry import MAPS, symmetries_of

_shape = lru_cache(maxsize=4096)(canonical)


def _region(labels: Labels, number: int) -> str:
    """A region's name for people: its letter in the line format, if it has one, and its first cell."""
    row, col = np.argwhere(labels == number)[0] + 1
    name = chr(ord("A") + number) if labels.max() < 26 else number
    return f"region {name} (row {row}, column {col})"


def violation(labels: Labels, rule: Rule) -> str | None:
    """How the tiling `labels`, whose regions are connected and numbered in order, breaks `rule`."""
    for check in (_wrong_size, _wrong_number, _equal_neighbours, _wrong_piece, _not_symmetric):
        if reason := check(labels, rule):
            return reason
    return None


def _wrong_size(labels: Labels, rule: Rule) -> str | None:
    sizes = np.bincount(labels[labels >= 0]).tolist()
    for size in dict.fromkeys(sizes):
        if size not in rule.sizes:
            region = _region(labels, sizes.index(size))
            return f"{region} has {size} cell{'s' * (size > 1)}, but the size must be {rule.sizes}"
    return None


def _wrong_number(labels: Labels, rule: Rule) -> str | None:
    if rule.regions is None or (found := int(labels.max()) + 1) == rule.regions:
        return None
    return f"it has {found} region{'s' * (found > 1)}, but the rule asks for {rule.regions}"


def _equal_neighbours(labels: Labels, rule: Rule) -> str | None:
    if not rule.fillomino:
        return None
    sizes = region_sizes(labels)
    for grid, size in ((labels, sizes), (labels.T, sizes.T)):
        clashes = np.argwhere((grid[:, :-1] != grid[:, 1:]) & (size[:, :-1] == size[:, 1:]))
        if len(clashes):
            row, col = clashes[0]
            one, other = (_region(labels, number) for number in grid[row, col : col + 2])
            return (
                f"{one} and {other} both have size {size[row, col]} and share a side, which Fillomino forbids"
            )
    return None


def _shapes(labels: Labels) -> list[Piece]:
    regions: list[list[tuple[int, int]]] = [[] for _ in range(int(labels.max()) + 1)]
    for row, numbers in enumerate(labels.tolist()):
        for col, number in enumerate(numbers):
            if number >= 0:
                regions[number].append((row, col))
    return [_shape(tuple((row - cells[0][0], col - cells[0][1]) for row, col in cells)) for cells in regions]


def _wrong_piece(labels: Labels, rule: Rule) -> str | None:
    if not rule.pieces:
        return None
    allowed = set(rule.pieces)
    used: dict[Piece, int] = {}
    for number, shape in enumerate(_shapes(labels)):
        if shape not in allowed:
            name = piece_name(shape) if len(shape) <= 12 else f"a shape of {len(shape)} cells"
            return f"{_region(labels, number)} is {name}, which is not one of the pieces"
        if rule.once and used.setdefault(shape, number) != number:
            first, second = _region(labels, used[shape]), _region(labels, number)
            return f"{first} and {second} are both {piece_name(shape)}, which may be used only once"
    if rule.once and (unused := [piece for piece in rule.pieces if piece not in used]):
        return f"no region is {piece_name(unused[0])}, which must be used once"
    return None


def _not_symmetric(labels: Labels, rule: Rule) -> str | None:
    if rule.symmetry is None:
        return None
    image = MAPS[rule.symmetry](labels)
    if np.array_equal(renumber(image), labels):
        return None
    # Some region's place is taken by several regions of the image, or by part of a larger one.
    image_sizes = region_sizes(image)
    for number in range(int(labels.max()) + 1):
        cells = labels == number
        if np.ptp(image[cells]) or image_sizes[cells][0] != cells.sum():
            return f"{_region(labels, number)} has no counterpart under the {rule.symmetry} symmetry"
    return f"it has no {rule.symmetry} symmetry"


def why_empty(board: Board, rule: Rule) -> str | None:
    """Why `board` has no tiling under `rule`, where arithmetic alone shows it."""
    area = board.area
    if rule.once and (total := sum(map(len, rule.pieces))) != area:
        return f"the pieces cover {total} cells, but the board has {area}"
    if rule.pieces:
        sizes = sorted({len(piece) for piece in rule.pieces if len(piece) <= area})
    else:
        sizes = rule.sizes.up_to(area)
    if not sizes:
        return f"every allowed region is larger than the board's {area} cell{'s' * (area > 1)}"
    if reason := _no_sum(area, sizes):
        return reason
    if rule.regions is not None:
        if rule.regions * sizes[0] > area:
            return f"{rule.regions} regions need at least {rule.regions * sizes[0]} cells, not {area}"
        if rule.regions * sizes[-1] < area:
            return f"{rule.regions} regions cover at most {rule.regions * sizes[-1]} cells, not {area}"
    islands = [area]
    if board.holes:
        islands = np.bincount(components(board.mask.astype(np.int8) - 1)[board.mask]).tolist()
    if len(islands) > 1:
        if rule.regions is not None and rule.regions < len(islands):
            return f"the board falls into {len(islands)} separate parts, more than {rule.regions}"
        for island in sorted(set(islands)):
            if reason := _no_sum(island, sizes):
                return f"a separate part of the board has {island} cell{'s' * (island > 1)}, and {reason}"
    if rule.fillomino and len(sizes) == 1 and max(islands) > sizes[0]:
        return f"regions of the one size {sizes[0]} would have to touch, which Fillomino forbids"
    return None


def _no_sum(area: int, sizes: list[int]) -> str | None:
    """Why `area` is no sum of `sizes`, by divisibility or by falling between two numbers of regions."""
    if area % (step := gcd(*sizes)):
        return f"{area} is no multiple of {step}"
    if area // sizes[0] * sizes[-1] < area:
        return f"no number of regions of {sizes[0]} to {sizes[-1]} cells adds up to {area}"
    return None


def check_fit(board: Board, rule: Rule) -> None:
    """Refuse a symmetry that the board itself lacks."""
    if rule.symmetry is None or rule.symmetry in symmetries_of(board):
        return
    needs_square = rule.symmetry in ("quarter-turn", "diagonal") and board.rows != board.cols
    cause = "it is not square" if needs_square else "that map does not carry its holes onto holes"
    raise InputError(f"the board {board} has no {rule.symmetry} symmetry: {cause}")
