"""The turns of the rule for regions of free shape. Its steps are in native/rule_regions.hpp."""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate, chain
from math import gcd
from typing import NamedTuple

from tilery.counting.frontier import MAX_FRONTIER, FrontierError, too_wide
from tilery.counting.listed import _listed
from tilery.counting.listed.clauses import with_clauses
from tilery.counting.listed.compiled import CompiledRule
from tilery.counting.listed.tallies import TallySet
from tilery.counting.scan import Scan, ScanEdge, can_enclose
from tilery.counting.walk.walls import WallNotation
from tilery.model.board import Board
from tilery.model.corners import LINE_RULES
from tilery.model.ranges import Range
from tilery.model.rule import Rule, Statistics

MAX_FILLOMINO_SIZE = 126
LONG_BOARD = 200  # rows; knowing where such a board ends would prune little
ENDLESS = 2**31
POOLED_REGIONS = 3  # With more, and sizes that have a bound, pooling saves fewer states than it costs.
OWN_TALLIES: Statistics = ("regions", "seats")  # The kernel's steps depend on these, so it keeps them itself.
SLANTED_SIZE = 4  # With smaller regions, the longer edge of a slanted frontier costs more than it saves.
GUIDE_STATES = 2_000_000  # in all the layers of a guide


class Turn(NamedTuple):
    """The fields of `Regions::Turn`, in its order."""

    cells: int
    entering: list[tuple[int, int]]  # the weight and the margin of each
    edges: tuple[list[ScanEdge], list[ScanEdge]]
    staying: list[int]
    leaving: list[int]
    touched: list[int]
    near: list[ScanEdge]
    pending: list[ScanEdge]
    unentered: int
    unentered_weight: int
    allowed: int = 0b1111


class Terms(NamedTuple):
    """The fields of `Regions::Terms`, in its order."""

    allowed: list[tuple[int, int]]
    top: int
    unbounded: bool
    pools: bool
    fillomino: bool
    local: bool
    weighted: bool
    seats: int


def compile_regions(scan: Scan, rule: Rule, tallies: TallySet, every_length: bool = False) -> CompiledRule:
    """Compile a rule of sizes. With `every_length`, the steps serve a plain board cut after any row."""
    terms, area = _terms(scan, rule, tallies), scan.board.area
    weights = scan.in_order(rule.weights.values) if rule.weights and terms.weighted else None
    margins = scan.in_order(rule.margins) if terms.seats else None
    claused = bool(rule.conditions & LINE_RULES)
    rows_alike = scan.plain and not ("walls" in tallies or claused or weights or margins)
    periodic = not claused and (every_length or (rows_alike and _rows_share_states(scan, terms, tallies)))
    if periodic or (rows_alike and scan.rows > LONG_BOARD):
        # Open areas add up to the cells scanned, less a multiple of `divisor`. Rows that differ in that
        # remainder have no state in common, so they do not share a numbering.
        divisor = 1 if terms.unbounded else gcd(*rule.sizes.up_to(area) or [terms.top])
        period = min(divisor // gcd(divisor, scan.cols), scan.rows) if periodic else scan.rows
        turns, count = _periodic_turns(scan.cols) * period, area
        turns.append(turns[0])
        notation = WallNotation(scan, count)
    else:
        by_size = terms.top >= SLANTED_SIZE and not (terms.unbounded or terms.pools or weights or margins)
        slanted = by_size and scan.any_order and scan.plain and not claused
        turns, decided = _turns(scan, weights, margins, slanted)
        count = len(turns) - 1
        notation = WallNotation(scan, count, decided)
    kernel = _listed.region_rule(turns, terms, tallies.kernel(OWN_TALLIES))
    if tallies.most_regions is not None and (weights or margins):
        kernel = _guided(kernel, scan, Rule(regions=rule.regions))
    if claused:
        pairs = zip(decided[::2], decided[1::2], strict=True)
        opened = ({0: above + left, 1: above, 2: left} for (_, _, above), (_, _, left) in pairs)
        kernel = with_clauses(kernel, scan, rule, opened)
    if "walls" in tallies:
        kernel = _with_walls(kernel, tallies, turns[:-1])
    frontiers = () if rows_alike else [turn.cells for turn in turns[:-1]]
    return CompiledRule(kernel, periodic, count, notation, frontiers)


def _terms(scan: Scan, rule: Rule, tallies: TallySet) -> Terms:
    weights = rule.weights if rule.weights and rule.weights.binds else None
    total = weights.total if weights else scan.board.area
    spans = (weights.sums if weights else rule.sizes).between(0, total).spans or Range.of(total + 1).spans
    sizes = [(low, high or 0) for low, high in spans]
    # Sizes from some point on that are all allowed need not be told apart.
    low, high = sizes[-1]
    unbounded = low < high == total and not rule.fillomino
    top = low if unbounded else high
    most = tallies.most_regions
    pools = most is not None and (most <= POOLED_REGIONS or unbounded or rule.fillomino or bool(weights))
    if rule.fillomino and top > MAX_FILLOMINO_SIZE:
        raise FrontierError(f"its regions may have more than the limit of {MAX_FILLOMINO_SIZE} cells")
    local = not (unbounded or weights or rule.fillomino or pools or can_enclose(scan, sizes[0][0], top))
    return Terms(sizes, top, unbounded, pools, rule.fillomino, local, bool(weights), int("seats" in tallies))


def _rows_share_states(scan: Scan, terms: Terms, tallies: TallySet) -> bool:
    """Whether a state comes again in so many rows that it pays to keep its steps."""
    if 4 * terms.top > scan.board.area:
        return False
    # The smaller the range of sizes, the fewer rows can follow any one number of finished regions.
    spread = terms.top - terms.allowed[0][0]
    return terms.unbounded or not tallies.counts_regions or scan.rows * spread > scan.cols * terms.top


def _with_walls(kernel: _listed.StepRule, tallies: TallySet, turns: list[Turn]) -> _listed.StepRule:
    edges = [(len(turn.edges[0]), len(turn.edges[1])) for turn in turns]
    moves = [
        (choice, tallies.gains(walls))
        for above, left in edges
        for choice, walls in enumerate((0, left, above, above + left))
    ]
    numbers = (range(first, first + 4) for first in range(0, len(moves), 4))
    return tallies.added_to(
        kernel, moves, zip(numbers, accumulate(map(sum, edges)), strict=True), OWN_TALLIES
    )


def _guided(kernel: _listed.StepRule, scan: Scan, wider: Rule) -> _listed.StepRule:
    """`kernel`, without the steps that even the `wider` rule cannot finish, if that has few states."""
    tallies = TallySet(scan, wider, ())
    guide = _listed.region_rule(_turns(scan)[0], _terms(scan, wider, tallies), tallies.kernel(OWN_TALLIES))
    return _listed.guided_rule(kernel, guide, GUIDE_STATES) or kernel


def _periodic_turns(width: int) -> list[Turn]:
    """The turns of a row with rows above and below. To the first row, the rim is a row of finished cells."""
    if width >= MAX_FRONTIER:
        raise too_wide(is_graph=False)
    turns, _ = _turns(Scan(Board(3, width)))
    return [turn._replace(unentered=ENDLESS, unentered_weight=ENDLESS) for turn in turns[width : 2 * width]]


def _turns(
    scan: Scan, weights: list[int] | None = None, margins: list[int] | None = None, slanted: bool = False
) -> tuple[list[Turn], list[tuple[int, int, list[ScanEdge]]]]:
    """The turns, with one for the end, and the (turn, bit, edges) that they decide.

    If `slanted`, the last square of the board is taken by diagonals. Areas have had the most room to vary by
    then, and the frontier shrinks towards the corner instead of keeping its length until the last row.
    """
    if scan.cols >= MAX_FRONTIER and scan.board.is_square and not scan.board.holes:
        raise too_wide(is_graph=False)
    weights, margins = weights or scan.mask.ravel().astype(int).tolist(), margins or [0] * scan.mask.size
    weight_left = sum(weights)
    cells = list(scan.edge_sets())
    if slanted:
        corner = max(scan.rows - scan.cols, 0) * scan.cols
        cells[corner:] = sorted(cells[corner:], key=lambda turn: sum(divmod(turn[0], scan.cols)))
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
            raise too_wide(is_graph=bool(scan.board.graph))
        entered.update(entering)
        weight_left -= sum(weights[cell] for cell in entering)
        for edge in edges:
            for end in edge:
                undecided[end].remove(edge)
        staying = [cell for cell in place if undecided[cell]]
        decided += [(len(turns), 1, above), (len(turns), 0, left)]
        turn = Turn(
            cells=len(frontier),
            entering=[(weights[cell], margins[cell]) for cell in entering],
            edges=([(place[a], place[b]) for a, b in above], [(place[a], place[b]) for a, b in left]),
            staying=[place[cell] for cell in staying],
            leaving=[place[cell] for cell in reversed(place) if not undecided[cell]],
            touched=[place[cell] for cell in entering + [a for a, b in edges if {a, b}.isdisjoint(entering)]],
            near=_near(frontier, scan.cols),
            pending=[(place[a], place[b]) for a, b in _pending(staying, undecided)],
            unentered=scan.board.area - len(entered),
            unentered_weight=weight_left,
            allowed=scan.allowed_choices(above, left),
        )
        turns.append(turn)
        frontier = staying
    return [*turns, Turn(0, [], ([], []), [], [], [], [], [], 0, 0)], decided


def _pending(frontier: list[int], undecided: dict[int, set[ScanEdge]]) -> list[ScanEdge]:
    cells, pending = set(frontier), []
    for cell in frontier:
        edges = undecided[cell]
        if len(edges) > MAX_FRONTIER:  # A node may have thousands, and stay for as many turns.
            edges = edges.intersection((cell, other) for other in frontier)
        pending += [(a, b) for a, b in edges if a == cell and b in cells]
    return pending


def _near(frontier: list[int], cols: int) -> list[ScanEdge]:
    place = {divmod(cell, cols): index for index, cell in enumerate(frontier)}
    return [
        (index, place[other])
        for (row, col), index in place.items()
        for other in ((row, col + 1), (row + 1, col - 1), (row + 1, col), (row + 1, col + 1))
        if other in place
    ]
