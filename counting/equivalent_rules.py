"""Equivalent rules: they have the same tilings as a given rule, and are faster to count."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from tilery.model.board import Board, Geometry, lattice_of
from tilery.model.errors import InputError
from tilery.model.lattice import Lattice
from tilery.model.lattices import SQUARE
from tilery.model.pieces import all_pieces, piece_name
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule, Statistics

LARGEST_KNOWN_SET = 6  # cells; a box of larger pieces is not checked for holding every shape
LARGEST_LISTED_SET = 8  # cells; larger pieces are too many to place one by one


def simplified(board: Board, rule: Rule) -> Rule:
    """The rule without a number of regions that its one size implies. The order of tilings is the same."""
    sizes = rule.sizes.up_to(board.area) if rule.regions and not rule.pieces else []
    if rule.regions and len(sizes) == 1 and board.area // sizes[0] in rule.regions:
        return replace(rule, regions=None)
    return rule


def as_pieces(rule: Rule, lattice: Lattice = SQUARE) -> Rule:
    """Replace bounded sizes by all the pieces of those sizes. This changes the order of the tilings."""
    sizes = rule.sizes.up_to(rule.sizes.most or 0)
    return rule.with_box({piece: ANY_NUMBER for size in sizes for piece in all_pieces(size, "free", lattice)})


def for_counting(rule: Rule, by: Statistics = (), geometry: Geometry = SQUARE) -> Rule:
    """The rule to count with. All the pieces of some sizes become those sizes, unless `by` has a piece."""
    if pieces := [statistic for statistic in by if isinstance(statistic, tuple)]:
        lattice = lattice_of(geometry)
        largest = LARGEST_KNOWN_SET if lattice.corners_join else LARGEST_LISTED_SET
        if not rule.pieces and (rule.sizes.most or largest + 1) > largest:
            name = piece_name(pieces[0], "free", lattice)
            raise InputError(f"counting by {name} needs `pieces`, or a `size` of at most {largest} cells")
        return rule if rule.pieces else as_pieces(rule, lattice)
    if not rule.pieces or rule.copies or rule.fillomino or rule.symmetries or rule.weights:
        return rule
    shapes = Counter(map(len, rule.pieces))
    if max(shapes) > LARGEST_KNOWN_SET:
        return rule
    if any(
        len(all_pieces(size, rule.orient, lattice_of(geometry))) != number for size, number in shapes.items()
    ):
        return rule
    return replace(rule, pieces=(), orient="free", sizes=Range.of(*shapes))
