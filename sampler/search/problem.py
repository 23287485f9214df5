"""A board and a rule, in the terms of the search's kernel."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from tilery.counting.equivalent_rules import as_pieces
from tilery.model.board import Board, Edge
from tilery.model.chessboard import excess_per_cell, has_colours
from tilery.model.corners import LINE_RULES
from tilery.model.forms import usable_forms
from tilery.model.lattice import Lattice
from tilery.model.pieces import Piece, at_origin, inner_edges, moved_piece, orientations, phases_of
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule
from tilery.model.symmetry import group_of, moved_numbers
from tilery.model.weights import CellValues
from tilery.sampler.search._search import Problem

Pairs = list[tuple[int, int]]

# The fields of Rule that the search honours.
CONDITIONS = LINE_RULES.union(
    {"sizes", "regions", "fillomino", "pieces", "copies", "orient", "symmetries", "walls", "givens"},
    {"weights", "margins", "seats"},
)
LARGEST_PLACED = 5  # cells; regions up to this size are placed whole, and larger ones grow cell by cell


@dataclass(frozen=True)
class Description:
    """What the kernel reads. Places are numbered in reading order, and allowed numbers come as spans."""

    rows: int
    cols: int
    period: tuple[int, int]  # of the lattice; (0, 0) on a graph
    square: bool  # whether each place has four neighbours, clockwise from the one above
    edges: int
    # The neighbours of each place, holes too, with -1 for one off the rectangle; and where those of each end.
    neighbours: NDArray[np.int32]
    ends: NDArray[np.int32]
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
    weights: CellValues  # There are none if any sum will do.
    sums: Pairs
    margins: CellValues  # There are none if any number of seats will do.
    seats: Pairs
    # The copies and the awkwardness of each, and its forms in every phase, each with its open edges.
    pieces: list[tuple[Pairs, int, list[tuple[Piece, int]]]]
    form_images: list[list[int]]  # of each form under each symmetry; -1 where that is no allowed form


def problem_of(board: Board, rule: Rule) -> Problem | None:
    """The problem of a family that `why_empty` passes, or None if laying it out shows that it is empty."""
    assert rule.conditions <= CONDITIONS, "the search must know every field of a rule"
    if not (rule.pieces or board.graph) and rule.sizes.most and rule.sizes.most <= LARGEST_PLACED:
        rule = as_pieces(rule, board.lattice)
    forms: dict[Piece, list[Piece]] = {piece: [] for piece in rule.pieces}
    for form, piece in usable_forms(board, rule).items():
        forms[piece] += phases_of(form, board.lattice)
    # A piece that has no form cannot be used.
    box = {
        piece: spans(copies, board.area // len(piece) if forms[piece] else 0)
        for piece, copies in rule.box.items()
    }
    usable = [piece for piece, copies in box.items() if copies and copies[-1][1]]
    sizes = spans(Range.of(*map(len, usable)) if rule.pieces else rule.sizes, board.area)
    regions, edges = spans(rule.regions, board.area), board.edge_count
    open_edges = [(edges - most, edges - least) for least, most in reversed(spans(rule.walls, edges))]
    weights = rule.weights if rule.weights and rule.weights.binds else None
    sums, seats = spans(weights.sums, weights.total) if weights else [(0, 0)], spans(rule.seats, board.area)
    if not all([sizes, regions, open_edges, sums, seats, *box.values()]):
        return None
    group = group_of(rule.symmetries, board.lattice) if rule.symmetries else ()
    maps = [name for name in board.lattice.maps if name in group][1:] if group else []
    every_form = [form for piece in usable for form in forms[piece]]
    numbers = {at_origin(form, board.lattice): number for number, form in enumerate(every_form)}
    places, givens = board.numbers, rule.symmetric_givens(board)

    def pairs(given: frozenset[Edge]) -> Pairs:
        return [(int(places[one]), int(places[other])) for one, other in given]

    described = Description(
        board.rows,
        board.cols,
        (0, 0) if board.graph else board.lattice.period,
        board.is_square,
        edges,
        *_neighbours(board),
        [_images(board, sources) for sources in (places, *(moved_numbers(board, name) for name in maps))],
        pairs(givens.walls),
        pairs(givens.open),
        sizes,
        regions,
        open_edges,
        [share.as_integer_ratio() for share in _open_edges_per_cell(board, usable, sizes)],
        has_colours(board),
        excess_per_cell(board, rule).as_integer_ratio(),
        rule.fillomino,
        rule.rectangles,
        rule.no_crossings,
        rule.no_cuts,
        weights.values if weights else (),
        sums,
        rule.margins if rule.seats else (),
        seats,
        [
            (
                box[piece],
                _awkwardness(piece, board.lattice),
                [(f, inner_edges(f, board.lattice)) for f in forms[piece]],
            )
            for piece in usable
        ],
        [
            list(range(len(every_form))),
            *([numbers.get(moved_piece(f, name, board.lattice), -1) for f in every_form] for name in maps),
        ],
    )
    return Problem(described)


def spans(allowed: Range | None, most: int) -> Pairs:
    """The allowed numbers up to `most`, as the kernels take them."""
    return [(low, high or 0) for low, high in (allowed or ANY_NUMBER).between(0, most).spans]


def _neighbours(board: Board) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    if graph := board.graph:
        ends = np.cumsum(list(map(len, graph.adjacent)), dtype=np.int32)
        return np.fromiter(chain.from_iterable(graph.adjacent), np.int32), ends
    table = board.lattice.follow(board.lattice.steps, board.rows, board.cols, board.wrap)
    return table.ravel(), np.arange(1, len(table) + 1, dtype=np.int32) * np.int32(table.shape[1])


def _images(board: Board, sources: NDArray[np.int32]) -> list[int]:
    """The place to which a symmetry takes each place, given the place that each comes from."""
    return list(np.where(board.mask.ravel(), np.argsort(sources, axis=None), -1).tolist())


def _open_edges_per_cell(board: Board, pieces: list[Piece], sizes: Pairs) -> tuple[Fraction, Fraction]:
    """Bounds on the open edges of any region, divided by its size."""
    smallest, largest = sizes[0][0], sizes[-1][1]
    most = Fraction(max(map(len, board.graph.adjacent if board.graph else board.lattice.steps.values())), 2)
    # A region of n cells has n - 1 open edges at least, and on flat squares 2n - 2 sqrt(n) at most.
    shares = [Fraction(inner_edges(piece, board.lattice), len(piece)) for piece in pieces] or [
        Fraction(smallest - 1, smallest),
        Fraction(2 * largest - isqrt(4 * largest - 1) - (smallest == largest), largest)
        if board.is_square
        else min(most, Fraction(largest - 1, 2)),
    ]
    return min(shares), most if board.wrap else max(shares)


def _awkwardness(piece: Piece, lattice: Lattice) -> int:
    """How hard a piece is to fit in among others: more so if it is large, sprawls or has few orientations."""
    height, width = piece[-1][0] + 1, max(col for _, col in piece) + 1
    # At a corner of the outline, an odd number of squares meet. On other lattices this is only a rough guide.
    corners = sum(
        n % 2 for n in Counter(vertex for cell in piece for vertex in lattice.outline(cell)).values()
    )
    perimeter = sum(len(lattice.neighbours(cell)) for cell in piece) - 2 * inner_edges(piece, lattice)
    return (
        8 * (perimeter + corners)
        + 4 * (height * width - len(piece))
        + 32 // len(orientations(piece, "free", lattice))
    )
