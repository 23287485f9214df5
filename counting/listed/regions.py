"""The turns of the rule for regions of free shape. Its steps are in native/rule_regions.hpp."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from math import gcd
from typing import NamedTuple

from ...model.board import Board
from ...model.rule import Rule
from ..scan import Scan, can_enclose
from ..walk.walls import Edge, WallNotation, edge_sets
from . import _listed
from .statement import FrontierError, Statement

MAX_FRONTIER = 63
MAX_FILLOMINO_SIZE = 126
LONG_BOARD = 200  # rows; knowing where such a board ends would prune little
ENDLESS = 2**31


class Turn(NamedTuple):
    cells: int
    entering: int
    edges: tuple[list[Edge], list[Edge]]
    staying: list[int]
    near: list[Edge]
    settled: bool
    unentered: int


def state_regions(scan: Scan, rule: Rule, every_length: bool = False) -> Statement:
    """The steps of `rule`. With `every_length`, they serve a plain board cut after any row."""
    area = scan.board.area
    sizes = rule.sizes.up_to(area) or [area + 1]
    # Sizes from some point on that are all allowed need not be told apart.
    unbounded = sizes[-2:] == [area - 1, area] and not rule.fillomino
    top = max(low for low, _ in rule.sizes.spans if low <= area) if unbounded else sizes[-1]
    if rule.fillomino and top > MAX_FILLOMINO_SIZE:
        raise FrontierError(f"its regions may have more than the limit of {MAX_FILLOMINO_SIZE} cells")
    local = not (unbounded or rule.fillomino or rule.regions or can_enclose(scan, sizes[0], top))

    periodic = every_length or (scan.plain and 4 * top <= area)
    if periodic or (scan.plain and scan.rows > LONG_BOARD):
        # Open areas add up to the cells scanned, less a multiple of `divisor`. Rows that differ in that
        # remainder have no state in common, so they do not share a numbering.
        divisor = 1 if unbounded else gcd(*sizes)
        period = min(divisor // gcd(divisor, scan.cols), scan.rows) if periodic else scan.rows
        turns, count = _periodic_turns(scan.cols) * period, scan.rows * scan.cols
        turns.append(turns[0])
        notation = WallNotation(scan, count)
    else:
        turns, decided = _turns(scan)
        count = len(turns) - 1
        notation = WallNotation(scan, count, decided)
    allowed = [size in rule.sizes for size in range(top + 1)]
    regions = min(rule.regions or 0, area + 1)
    kernel = _listed.region_rule(turns, list(map(int, allowed)), unbounded, regions, rule.fillomino, local)
    return Statement(kernel, periodic, count, notation)


def _periodic_turns(width: int) -> list[Turn]:
    """The turns of a row with rows above and below. To the first row, the rim is a row of finished cells."""
    if width >= MAX_FRONTIER:
        raise _too_wide()
    turns, _ = _turns(Scan(Board(3, width)))
    return [turn._replace(unentered=ENDLESS) for turn in turns[width : 2 * width]]


def _turns(scan: Scan) -> tuple[list[Turn], list[tuple[int, int, list[Edge]]]]:
    """The turns, with one for the end, and the (turn, bit, edges) that they decide."""
    if scan.mask.sum(axis=1).max() >= MAX_FRONTIER and not scan.board.holes:
        raise _too_wide()
    cells = list(edge_sets(scan))
    undecided = {edge for _, above, left in cells for edge in above + left}
    degree = Counter(chain.from_iterable(undecided))
    entered: set[int] = set()
    frontier: list[int] = []
    turns: list[Turn] = []
    decided = []
    for cell, above, left in cells:
        edges = above + left
        entering = sorted(set(chain(*scan.orbit(frozenset([cell])), *edges)) - entered)
        if not entering and not edges:
            continue
        place = {cell: index for index, cell in enumerate(frontier + entering)}
        if len(place) > MAX_FRONTIER:
            raise _too_wide()
        entered.update(entering)
        undecided.difference_update(edges)
        degree.subtract(chain.from_iterable(edges))
        staying = [cell for cell in place if degree[cell]]
        decided += [(len(turns), 1, above), (len(turns), 0, left)]
        turn = Turn(
            cells=len(frontier),
            entering=len(entering),
            edges=([(place[a], place[b]) for a, b in above], [(place[a], place[b]) for a, b in left]),
            staying=[place[cell] for cell in staying],
            near=_near(frontier, scan.cols),
            settled=not any(
                (cell, other) in undecided
                for cell in staying
                for other in (cell + 1, cell + scan.cols)
                if other in entered
            ),
            unentered=scan.board.area - len(entered),
        )
        turns.append(turn)
        frontier = staying
    return [*turns, Turn(0, 0, ([], []), [], [], True, 0)], decided


def _near(frontier: list[int], cols: int) -> list[Edge]:
    place = {divmod(cell, cols): index for index, cell in enumerate(frontier)}
    return [
        (index, place[other])
        for (row, col), index in place.items()
        for other in ((row, col + 1), (row + 1, col - 1), (row + 1, col), (row + 1, col + 1))
        if other in place
    ]


def _too_wide() -> FrontierError:
    return FrontierError(f"a slice of it is past the limit of {MAX_FRONTIER - 1} cells")
