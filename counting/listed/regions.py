"""The turns of the rule for regions of free shape. Its steps are in native/rule_regions.hpp."""

from __future__ import annotations

from collections import defaultdict
from itertools import chain
from math import gcd
from typing import NamedTuple

from tilery.counting.listed import _listed
from tilery.counting.listed.clauses import with_clauses
from tilery.counting.listed.compiled import CompiledRule, FrontierError
from tilery.counting.listed.tallies import Amounts, TallySet
from tilery.counting.scan import Scan, ScanEdge, can_enclose
from tilery.counting.walk.walls import WallNotation
from tilery.model.board import Board
from tilery.model.corners import LINE_RULES
from tilery.model.rule import Rule

MAX_FRONTIER = 63
MAX_FILLOMINO_SIZE = 126
LONG_BOARD = 200  # rows; knowing where such a board ends would prune little
ENDLESS = 2**31


class Turn(NamedTuple):
    """The fields of `RegionRule::Turn`, in its order."""

    cells: int
    entering: int
    edges: tuple[list[ScanEdge], list[ScanEdge]]
    staying: list[int]
    near: list[ScanEdge]
    pending: list[ScanEdge]
    unentered: int
    allowed: int = 0b1111
    gains: tuple[Amounts, ...] = ((),) * 4
    floors: Amounts = ()


def compile_regions(scan: Scan, rule: Rule, tallies: TallySet, every_length: bool = False) -> CompiledRule:
    """Compile a rule of sizes. With `every_length`, the steps serve a plain board cut after any row."""
    area = scan.board.area
    sizes = rule.sizes.up_to(area) or [area + 1]
    # Sizes from some point on that are all allowed need not be told apart.
    unbounded = sizes[-2:] == [area - 1, area] and not rule.fillomino
    top = max(low for low, _ in rule.sizes.spans if low <= area) if unbounded else sizes[-1]
    if rule.fillomino and top > MAX_FILLOMINO_SIZE:
        raise FrontierError(f"its regions may have more than the limit of {MAX_FILLOMINO_SIZE} cells")
    local = not (unbounded or rule.fillomino or tallies.bounds_regions or can_enclose(scan, sizes[0], top))

    claused = bool(rule.conditions & LINE_RULES)
    alike = scan.plain and not (tallies.weighs_walls or claused)  # the turns of every row
    periodic = not claused and (every_length or (alike and 4 * top <= area))
    if periodic or (alike and scan.rows > LONG_BOARD):
        # Open areas add up to the cells scanned, less a multiple of `divisor`. Rows that differ in that
        # remainder have no state in common, so they do not share a numbering.
        divisor = 1 if unbounded else gcd(*sizes)
        period = min(divisor // gcd(divisor, scan.cols), scan.rows) if periodic else scan.rows
        turns, count = _periodic_turns(scan.cols, tallies) * period, scan.rows * scan.cols
        turns.append(turns[0])
        notation = WallNotation(scan, count)
    else:
        turns, decided = _turns(scan, tallies)
        count = len(turns) - 1
        notation = WallNotation(scan, count, decided)
    allowed = [int(size in rule.sizes) for size in range(top + 1)]
    kernel = _listed.region_rule(
        turns, tallies.kernel, allowed, unbounded, tallies.bounds_regions, rule.fillomino, local
    )
    if claused:
        pairs = zip(decided[::2], decided[1::2], strict=True)
        opened = ({0: above + left, 1: above, 2: left} for (_, _, above), (_, _, left) in pairs)
        kernel = with_clauses(kernel, scan, rule, opened)
    return CompiledRule(kernel, periodic, count, notation)


def _periodic_turns(width: int, tallies: TallySet) -> list[Turn]:
    """The turns of a row with rows above and below. To the first row, the rim is a row of finished cells."""
    if width >= MAX_FRONTIER:
        raise _too_wide()
    turns, _ = _turns(Scan(Board(3, width)), tallies)
    return [turn._replace(unentered=ENDLESS) for turn in turns[width : 2 * width]]


def _turns(scan: Scan, tallies: TallySet) -> tuple[list[Turn], list[tuple[int, int, list[ScanEdge]]]]:
    """The turns, with one for the end, and the (turn, bit, edges) that they decide."""
    if scan.mask.sum(axis=1).max() >= MAX_FRONTIER and not scan.board.holes:
        raise _too_wide()
    cells = list(scan.edge_sets())
    undecided: dict[int, set[ScanEdge]] = defaultdict(set)  # the edges of each cell
    for edge in chain.from_iterable(above + left for _, above, left in cells):
        for cell in edge:
            undecided[cell].add(edge)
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
        for edge in edges:
            for end in edge:
                undecided[end].remove(edge)
        staying = [cell for cell in place if undecided[cell]]
        decided += [(len(turns), 1, above), (len(turns), 0, left)]
        turn = Turn(
            cells=len(frontier),
            entering=len(entering),
            edges=([(place[a], place[b]) for a, b in above], [(place[a], place[b]) for a, b in left]),
            staying=[place[cell] for cell in staying],
            near=_near(frontier, scan.cols),
            pending=_pending(staying, undecided),
            unentered=scan.board.area - len(entered),
            allowed=scan.allowed_choices(above, left),
            gains=tuple(map(tallies.gains, ([], left, above, edges))),
            floors=tallies.floors_after(edges),
        )
        turns.append(turn)
        frontier = staying
    return [*turns, Turn(0, 0, ([], []), [], [], [], 0)], decided


def _pending(frontier: list[int], undecided: dict[int, set[ScanEdge]]) -> list[ScanEdge]:
    place = {cell: index for index, cell in enumerate(frontier)}
    return [
        (place[a], place[b])
        for cell in frontier
        for a, b in sorted(undecided[cell])
        if a == cell and b in place
    ]


def _near(frontier: list[int], cols: int) -> list[ScanEdge]:
    place = {divmod(cell, cols): index for index, cell in enumerate(frontier)}
    return [
        (index, place[other])
        for (row, col), index in place.items()
        for other in ((row, col + 1), (row + 1, col - 1), (row + 1, col), (row + 1, col + 1))
        if other in place
    ]


def _too_wide() -> FrontierError:
    return FrontierError(f"a slice of it is past the limit of {MAX_FRONTIER - 1} cells")
