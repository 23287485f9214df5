"""The placements of the rule for pieces. Its steps are in native/rule_pieces.hpp."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from math import gcd
from typing import NamedTuple

import numpy as np

from tilery.counting.frontier import FrontierError
from tilery.counting.listed import _listed
from tilery.counting.listed.clauses import with_clauses
from tilery.counting.listed.compiled import CompiledRule
from tilery.counting.listed.tallies import Gains, TallySet
from tilery.counting.scan import NO_CELL, Scan, ScanEdge
from tilery.counting.walk.pieces import PieceNotation, ScanShape, offsets_of, scan_shape
from tilery.model.board import Board
from tilery.model.corners import LINE_RULES
from tilery.model.forms import usable_forms
from tilery.model.pieces import Piece, phases_of
from tilery.model.rule import Rule

Region = frozenset[int]

MAX_SHAPES = 2**16 - 1
MAX_WINDOW = 16384  # marks in a state
MAX_TRIALS = 5_000_000  # of a shape at a cell
POCKET_WINDOW = 128  # looking for pockets in a longer window costs more than it saves


class Placement(NamedTuple):
    """A piece with its first cell on a turn's cell, and its images. The masks begin at that cell."""

    choice: int
    needs_clear: int
    marks: int
    gains: Gains


def compile_pieces(scan: Scan, rule: Rule, tallies: TallySet, every_length: bool = False) -> CompiledRule:
    """Compile a rule of pieces. With `every_length`, the steps serve a plain board cut after any row."""
    pieces = _shapes(scan, rule, distinct=tallies.counts_pieces)
    rule = replace(rule, rectangles=False)  # Every shape that is left is one.
    claused = bool(rule.conditions & LINE_RULES)
    sizes = sorted({len(piece) for piece in rule.pieces})
    cols, divisor = scan.cols, gcd(*sizes)
    placed = rule.copies or "walls" in tallies or rule.weights or "seats" in tallies  # Rows then differ.
    periodic = not claused and (every_length or (scan.plain and not placed))
    compiled_rows = 1 if periodic else scan.rows
    if len(pieces) > MAX_SHAPES or len(pieces) * cols * compiled_rows > MAX_TRIALS:
        raise FrontierError(f"its pieces have more than the limit of {MAX_TRIALS:,} places to go")
    # The turns of a periodic scan are those of the first row of a board that is long enough for anything.
    longest = max((shape[-1][0] for shape in pieces), default=0)
    placer = _Placer(Scan(Board(longest + 4, cols)) if periodic else scan, rule, pieces, tallies)

    numbers: dict[Placement, int] = {}
    options = [
        [numbers.setdefault(placement, len(numbers)) for placement in placer.placements(turn)]
        for turn in range(compiled_rows * cols)
    ]
    window = max((placement.marks.bit_length() for placement in numbers), default=1)
    # A pocket that the rim seems to close may go on across it.
    flat = scan.board.is_square and not scan.board.wrap
    pockets = sizes[0] > 1 and flat and not rule.fillomino and window + cols <= POCKET_WINDOW
    turns = []
    for turn, indices in enumerate(options):
        ahead = placer.cells.intersection(range(turn + 1, turn + 1 + (window + cols) * pockets))
        masks = (
            _bytes(_mask(cells, turn + 1, 1)) for cells in (ahead, (cell for cell in ahead if cell % cols))
        )
        turns.append((indices, turn not in placer.cells, *masks))
    # The covered cells ahead make up the cells scanned to a multiple of `divisor`. Rows that differ in that
    # remainder have no state in common, so they do not share a numbering.
    period = min(divisor // gcd(divisor, cols), scan.rows) if periodic else 1
    kernel = _listed.piece_rule(
        [(choice, _bytes(clear), _bytes(marks)) for choice, clear, marks, _ in numbers],
        turns * period,
        window,
        placer.depth,
        cols,
        sizes[0] if pockets else 0,
        divisor,
    )
    if claused:
        choices = [placement.choice for placement in numbers]
        opened = (
            {choices[index]: placer.opened(turn, choices[index]) for index in indices}
            for turn, indices in enumerate(options)
        )
        kernel = with_clauses(kernel, scan, rule, opened)
    moves = [(placement.choice, placement.gains) for placement in numbers]
    decided = accumulate(len(list(placer.edges_before([turn]))) for turn in range(len(options)))
    kernel = tallies.added_to(kernel, moves, list(zip(options, decided, strict=True)) * period)
    return CompiledRule(kernel, periodic, scan.rows * cols, PieceNotation(scan, list(pieces)))


def piece_notation(scan: Scan, rule: Rule) -> PieceNotation:
    return PieceNotation(scan, list(_shapes(scan, rule)))


def _shapes(scan: Scan, rule: Rule, distinct: bool = False) -> dict[ScanShape, Piece]:
    """The piece of each shape, in the order of the choices."""
    shapes = {}
    for form, piece in usable_forms(scan.board, rule, distinct).items():
        for cells in phases_of(form, scan.board.lattice):
            shapes[scan_shape((cell[::-1] if scan.transposed else cell for cell in cells), scan)] = piece
    return dict(sorted(shapes.items()))


class _Placer:
    """Finds the placements of each turn. Under Fillomino a cell has a plane of marks for each size."""

    def __init__(self, scan: Scan, rule: Rule, pieces: dict[ScanShape, Piece], tallies: TallySet) -> None:
        self._scan, self._pieces, self._tallies = scan, pieces, tallies
        self._sums = rule.weights and rule.weights.sums
        self._weights = scan.in_order(rule.weights.values) if rule.weights else []
        self._margins = scan.in_order(rule.margins) if "seats" in tallies else []
        sizes = sorted({len(piece) for piece in rule.pieces}) * rule.fillomino
        self._planes = {size: plane for plane, size in enumerate(sizes, 1)}
        self.depth = 1 + len(sizes)
        self.cells = frozenset(np.flatnonzero(scan.mask).tolist())
        self._before: list[list[int]] = scan.before.tolist()
        # For each shape: its cells counted from its first, and the rows and columns where that one may stand.
        self._offsets = [offsets_of(shape, scan) for shape in pieces]
        self._starts = [_starts(shape, scan) for shape in pieces]
        self._alone: dict[int, Placement] = {}

    @cached_property
    def _neighbours(self) -> dict[int, list[int]]:
        neighbours = defaultdict(list)
        for one, other in self.edges_before(self.cells):
            neighbours[one].append(other)
            neighbours[other].append(one)
        return neighbours

    def edges_before(self, cells: Iterable[int]) -> Iterator[ScanEdge]:
        """The edges that these cells decide. Every edge belongs in this way to one cell."""
        for cell in cells:
            for other in self._before[cell]:
                if other != NO_CELL:
                    yield (other, cell) if other < cell else (cell, other)

    def placements(self, turn: int) -> Iterator[Placement]:
        scan, (row, column) = self._scan, divmod(turn, self._scan.cols)
        if turn not in self.cells or min(map(min, scan.orbit(frozenset([turn])))) < turn:
            return
        same_anywhere = not (scan.symmetries or self._planes or "walls" in self._tallies or self._margins)
        for choice, (piece, offsets, (rows, columns)) in enumerate(
            zip(self._pieces.values(), self._offsets, self._starts, strict=True), 1
        ):
            if column not in columns or row not in rows:
                continue
            region = frozenset([turn + offset for offset in offsets])
            if not region <= self.cells or (scan.givens and not self._keeps_givens(region)):
                continue
            if self._sums and not all(self._weighs_right(one) for one in scan.orbit(region)):
                continue
            if same_anywhere:
                if choice not in self._alone:
                    self._alone[choice] = self._placement(turn, choice, {region: piece})
                yield self._alone[choice]
            elif regions := self._with_images(turn, region):
                yield self._placement(turn, choice, regions)

    def opened(self, turn: int, choice: int) -> list[ScanEdge]:
        """The edges inside the piece that this choice places, and inside its images."""
        regions = self._scan.orbit(frozenset([turn + offset for offset in self._offsets[choice - 1]]))
        return [edge for one in regions for edge in self.edges_before(one) if one.issuperset(edge)]

    def _weighs_right(self, region: Region) -> bool:
        return not self._sums or sum(self._weights[cell] for cell in region) in self._sums

    def _keeps_givens(self, region: Region) -> bool:
        """Whether no given wall is inside the region, and no open edge leads out. Its images then agree."""
        given = self._scan.given_edges
        return all(
            given.get((cell, other) if cell < other else (other, cell)) is not (other in region)
            for cell in region
            for other in self._neighbours[cell]
        )

    def _around(self, cells: Region) -> set[int]:
        return {other for cell in cells for other in self._neighbours[cell]} - cells

    def _with_images(self, turn: int, region: Region) -> dict[Region, Piece]:
        """The region and its images, each with its piece; nothing if they cannot all stand together."""
        regions = self._scan.orbit(region)
        others = frozenset().union(*regions[1:])
        if others and (
            min(others) < turn or others & region or (self._planes and others & self._around(region))
        ):
            return {}
        shapes = [scan_shape((divmod(cell, self._scan.cols) for cell in one), self._scan) for one in regions]
        if not all(shape in self._pieces for shape in shapes):  # the image of a one-sided piece may be none
            return {}
        return {one: self._pieces[shape] for one, shape in zip(regions, shapes, strict=True)}

    def _placement(self, turn: int, choice: int, regions: dict[Region, Piece]) -> Placement:
        cells, depth = frozenset().union(*regions), self.depth
        needs_clear = _mask(cells, turn, depth)
        marks = needs_clear * (2**depth - 1)
        if plane := self._planes.get(len(cells) // len(regions)):
            needs_clear |= needs_clear << plane
            marks |= _mask((cell for cell in self._around(cells) if cell > turn), turn, depth) << plane
        if marks.bit_length() > MAX_WINDOW:
            raise FrontierError("it is too large for a state to hold the cells that a piece may reach")
        walls = sum(not one.issuperset(edge) for one in regions for edge in self.edges_before(one))
        seats = sum(sum(self._margins[cell] for cell in one) > 0 for one in regions if self._margins)
        return Placement(
            choice, needs_clear, marks, self._tallies.gains(walls, list(regions.values()), seats)
        )


def _starts(shape: ScanShape, scan: Scan) -> tuple[range, range]:
    """The rows and columns in which the first cell has its own phase, and the shape fits the width."""
    (top, first), (high, wide), cols = shape[0], scan.period, [col for _, col in shape]
    return range(top, scan.rows, high), range(
        first - min(cols) // wide * wide, first + scan.cols - max(cols), wide
    )


def _mask(cells: Iterable[int], origin: int, depth: int) -> int:
    return sum(1 << (cell - origin) * depth for cell in cells)


def _bytes(mask: int) -> bytes:
    return mask.to_bytes((mask.bit_length() + 7) // 8, "little")
