"""A board and a rule, in the terms of the search's kernel."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt

import numpy as np

from tilery.counting.equivalent_rules import as_pieces
from tilery.model.board import Board, Edge
from tilery.model.chessboard import excess_per_cell, has_colours
from tilery.model.corners import LINE_RULES
from tilery.model.forms import usable_forms
from tilery.model.pieces import Piece, moved_piece, orientations
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS, group_of
from tilery.sampler.search._search import Problem

Pairs = list[tuple[int, int]]

# The fields of Rule that the search honours.
CONDITIONS = LINE_RULES.union(
    {"sizes", "regions", "fillomino", "pieces", "copies", "orient", "symmetries", "walls", "givens"}
)
LARGEST_PLACED = 5  # cells; regions up to this size are placed whole, and larger ones grow cell by cell


@dataclass(frozen=True)
class Description:
    """What the kernel reads. Places are numbered in reading order, and allowed numbers come as spans."""

    rows: int
    cols: int
    wraps_across: bool
    wraps_down: bool
    images: list[list[int]]  # of each place under each symmetry, the identity first; -1 for a hole
    given_walls: Pairs
    given_open: Pairs
    sizes: Pairs
    regions: Pairs
    open_edges: Pairs  # the number of edges that are no walls
    open_edges_per_cell: Pairs  # the least and the most in any region, each as a numerator and a denominator
    coloured: bool  # whether the board has the colours of a chessboard
    excess_per_cell: tuple[int, int]  # see model/chessboard.py
    fillomino: bool
    rectangles: bool
    no_crossings: bool
    no_cuts: bool
    pieces: list[tuple[Pairs, int, list[Piece]]]  # the copies, the awkwardness and the forms of each
    form_images: list[list[int]]  # of each form under each symmetry; -1 where that is no allowed form


def problem_of(board: Board, rule: Rule) -> Problem | None:
    """The problem of a family that `why_empty` passes, or None if laying it out shows that it is empty."""
    assert rule.conditions <= CONDITIONS, "the search must know every field of a rule"
    if not rule.pieces and rule.sizes.most and rule.sizes.most <= LARGEST_PLACED:
        rule = as_pieces(rule)
    forms: dict[Piece, list[Piece]] = {piece: [] for piece in rule.pieces}
    for form, piece in usable_forms(board, rule).items():
        forms[piece].append(form)
    # A piece that has no form cannot be used.
    box = {
        piece: spans(copies, board.area // len(piece) if forms[piece] else 0)
        for piece, copies in rule.box.items()
    }
    usable = [piece for piece, copies in box.items() if copies and copies[-1][1]]
    sizes = spans(Range.of(*map(len, usable)) if rule.pieces else rule.sizes, board.area)
    regions, edges = spans(rule.regions, board.area), board.edge_count
    open_edges = [(edges - most, edges - least) for least, most in reversed(spans(rule.walls, edges))]
    if not all([sizes, regions, open_edges, *box.values()]):
        return None
    maps = [name for name in MAPS if name in group_of(rule.symmetries)]
    every_form = [form for piece in usable for form in forms[piece]]
    numbers = {form: number for number, form in enumerate(every_form)}
    places, givens = board.numbers, rule.symmetric_givens(board)

    def pairs(given: frozenset[Edge]) -> Pairs:
        return [(int(places[one]), int(places[other])) for one, other in given]

    described = Description(
        board.rows,
        board.cols,
        board.wrap is not None,
        board.wrap == "torus",
        [_images(board, name) for name in maps],
        pairs(givens.walls),
        pairs(givens.open),
        sizes,
        regions,
        open_edges,
        [share.as_integer_ratio() for share in _open_edges_per_cell(board, usable, sizes)],
        has_colours(board),
        excess_per_cell(rule).as_integer_ratio(),
        rule.fillomino,
        rule.rectangles,
        rule.no_crossings,
        rule.no_cuts,
        [(box[piece], _awkwardness(piece), forms[piece]) for piece in usable],
        [[numbers.get(moved_piece(form, name), -1) for form in every_form] for name in maps],
    )
    return Problem(described)


def spans(allowed: Range | None, most: int) -> Pairs:
    """The allowed numbers up to `most`, as the kernels take them."""
    return [(low, high or 0) for low, high in (allowed or ANY_NUMBER).between(0, most).spans]


def _images(board: Board, move: str) -> list[int]:
    """The place to which a symmetry takes each place. The map itself lists the place that each comes from."""
    images = np.where(board.mask.ravel(), np.argsort(MAPS[move](board.numbers), axis=None), -1)
    return list(images.tolist())


def _open_edges(piece: Piece) -> int:
    cells = set(piece)
    return sum(((row + 1, col) in cells) + ((row, col + 1) in cells) for row, col in piece)


def _open_edges_per_cell(board: Board, pieces: list[Piece], sizes: Pairs) -> tuple[Fraction, Fraction]:
    """Bounds on the open edges of any region, divided by its size."""
    smallest, largest = sizes[0][0], sizes[-1][1]
    # A region of n cells has n - 1 open edges at least, and in the plane 2n - 2 sqrt(n) at most.
    shares = [Fraction(_open_edges(piece), len(piece)) for piece in pieces] or [
        Fraction(smallest - 1, smallest),
        Fraction(2 * largest - isqrt(4 * largest - 1) - (smallest == largest), largest),
    ]
    return min(shares), Fraction(2) if board.wrap else max(shares)


def _awkwardness(piece: Piece) -> int:
    """How hard a piece is to fit in among others: more so if it is large, sprawls or has few orientations."""
    cells = set(piece)
    height, width = piece[-1][0] + 1, max(col for _, col in piece) + 1
    # At a corner of the outline, an odd number of the four places belong to the piece.
    corners = sum(
        sum((row - down, col - right) in cells for down in (0, 1) for right in (0, 1)) % 2
        for row in range(height + 1)
        for col in range(width + 1)
    )
    perimeter = 4 * len(piece) - 2 * _open_edges(piece)
    return 8 * (perimeter + corners) + 4 * (height * width - len(piece)) + 32 // len(orientations(piece))
