"""The placements of the rule for piece sets. Its steps are in native/rule_pieces.hpp."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import gcd

import numpy as np
from numpy.typing import NDArray

from ...model.board import Cell, Labels
from ...model.pieces import orientations
from ...model.rule import Rule
from ..scan import Scan
from ..walk import _walk
from ..walk.notation import Notation, Tallies
from . import _listed
from .statement import FrontierError, Statement

Shape = tuple[Cell, ...]  # the cells of a turned piece in scan order, the first at (0, 0)

MAX_SHAPES = 2**16 - 1
MAX_WINDOW = 16384  # marks in a state
MAX_TRIALS = 5_000_000  # of a shape at a cell
POCKET_WINDOW = 128  # looking for pockets in a longer window costs more than it saves


def state_pieces(scan: Scan, rule: Rule, every_length: bool = False) -> Statement:
    """The steps of `rule`. With `every_length`, they serve a plain board cut after any row."""
    pieces = {
        tuple((row, col - turned[0][1]) for row, col in turned): number
        for number, piece in enumerate(rule.pieces)
        for turned in orientations(piece)
        if turned[-1][0] < scan.rows and max(col for _, col in turned) < scan.cols
    }
    shapes = sorted(pieces)
    sizes = sorted({len(piece) for piece in rule.pieces})
    planes = {size: plane for plane, size in enumerate(sizes, 1)} if rule.fillomino else {}
    cols, depth = scan.cols, 1 + len(planes)
    periodic = every_length or (scan.plain and not rule.once)
    divisor = gcd(*sizes)
    period = min(divisor // gcd(divisor, cols), scan.rows) if periodic else scan.rows
    if len(shapes) > MAX_SHAPES or len(shapes) * cols * (1 if periodic else period) > MAX_TRIALS:
        raise FrontierError(f"its pieces have more than the limit of {MAX_TRIALS:,} places to go")
    inside = _Cells(scan, periodic)

    placements: dict[tuple[int, int, int, int, int], int] = {}
    options: list[list[int]] = []
    for turn in range(cols if periodic else period * cols):
        options.append([])
        for choice, regions in _placements(scan, inside, shapes, turn, rule):
            cells = frozenset().union(*regions)
            needs_clear, marks = _mask(cells, turn, depth), _mask(cells, turn, depth) * (2**depth - 1)
            if plane := planes.get(len(regions[0])):
                needs_clear |= needs_clear << plane
                marks |= _mask((cell for cell in inside.around(cells) if cell > turn), turn, depth) << plane
            if marks.bit_length() > MAX_WINDOW:
                raise FrontierError("it is too large for a state to hold the cells that a piece may reach")
            placement = choice, pieces[shapes[choice - 1]], len(regions), needs_clear, marks
            options[-1].append(placements.setdefault(placement, len(placements)))

    window = max((marks.bit_length() for *_, marks in placements), default=1)
    pockets = sizes[0] > 1 and not planes and window + cols <= POCKET_WINDOW
    turns = []
    for turn, indices in enumerate(options):
        ahead = (
            [cell for cell in range(turn + 1, turn + 1 + window + cols) if cell in inside] if pockets else []
        )
        lefts = [cell for cell in ahead if cell % cols]
        masks = (_bytes(_mask(cells, turn + 1, 1)) for cells in (ahead, lefts))
        turns.append((indices, turn not in inside, *masks))
    kernel = _listed.piece_rule(
        [
            (choice, piece, made, _bytes(clear), _bytes(marks))
            for choice, piece, made, clear, marks in placements
        ],
        turns * period if periodic else turns,
        window,
        depth,
        cols,
        len(rule.pieces) if rule.once else 0,
        0 if rule.once else min(rule.regions or 0, scan.board.area + 1),
        sizes[0] if pockets else 0,
        divisor,
    )
    return Statement(kernel, periodic, scan.rows * cols, PieceNotation(scan, shapes))


class _Cells:
    """The cells of a scan by number. An `endless` board goes on below its last row."""

    def __init__(self, scan: Scan, endless: bool) -> None:
        self._cols = scan.cols
        self._inside: list[bool] | None = None if endless else scan.mask.ravel().tolist()

    def __contains__(self, cell: int) -> bool:
        return cell >= 0 and (self._inside is None or (cell < len(self._inside) and self._inside[cell]))

    def around(self, cells: frozenset[int]) -> set[int]:
        """The other cells that share a side with one of `cells`."""
        cols = self._cols
        beside = {cell + step for cell in cells for step in (-1, 1) if 0 <= cell % cols + step < cols}
        near = beside | {cell + step for cell in cells for step in (-cols, cols)}
        return {cell for cell in near - cells if cell in self}


def _placements(
    scan: Scan, inside: _Cells, shapes: list[Shape], turn: int, rule: Rule
) -> Iterator[tuple[int, list[frozenset[int]]]]:
    """Each choice that fits on `turn`, with the regions that it makes: one, and its images."""
    if turn not in inside or (scan.symmetries and min(map(min, scan.orbit(frozenset([turn])))) < turn):
        return
    for choice, shape in enumerate(shapes, 1):
        cells = frozenset(turn + row * scan.cols + col for row, col in shape)
        if not all(0 <= turn % scan.cols + col < scan.cols for _, col in shape):
            continue
        if not all(cell in inside for cell in cells):
            continue
        regions = scan.orbit(cells)
        others = frozenset().union(*regions[1:])
        if others and (rule.once or min(others) < turn or others & cells):
            continue
        if not (rule.fillomino and others & inside.around(cells)):
            yield choice, regions


def _mask(cells: Iterable[int], origin: int, depth: int) -> int:
    return sum(1 << (cell - origin) * depth for cell in cells)


def _bytes(mask: int) -> bytes:
    return mask.to_bytes((mask.bit_length() + 7) // 8, "little")


class PieceNotation(Notation):
    """Choice k puts `shapes[k - 1]` at the turn's cell, and choice 0 passes over a cell."""

    def __init__(self, scan: Scan, shapes: list[Shape]) -> None:
        self._scan, self._shapes = scan, shapes

    def painter(self) -> _walk.Painter:
        scan, given = self._scan, self._scan.given_cells
        image = np.empty_like(given)
        image[given] = given[scan.images[0]] if scan.symmetries else given
        offsets = [[row * scan.cols + col for row, col in shape] for shape in self._shapes]
        return _walk.PiecePainter(offsets, given, image)

    def choices(self, labels: Labels) -> NDArray[np.uint32]:
        scan, cols = self._scan, self._scan.cols
        number = {shape: choice for choice, shape in enumerate(self._shapes, 1)}
        choices = np.zeros((len(labels), scan.rows * cols), dtype=np.uint32)
        for row, grid in zip(choices, scan.orient(labels), strict=True):
            regions: dict[int, list[int]] = defaultdict(list)
            for cell, label in enumerate(grid.ravel().tolist()):
                regions[label].append(cell)
            regions.pop(-1, None)
            for cells in regions.values():
                first = cells[0]
                if min(map(min, scan.orbit(frozenset(cells)))) == first:
                    shape = tuple(
                        (cell // cols - first // cols, cell % cols - first % cols) for cell in cells
                    )
                    row[first] = number[shape]
        return choices

    def joins(self, tallies: Tallies) -> NDArray[np.object_]:
        scan, cols = self._scan, self._scan.cols
        joins = np.zeros((scan.rows * cols, 2), dtype=object)
        for turn, tally in enumerate(tallies):
            for choice, count in tally.items():
                cells = (
                    frozenset(turn + row * cols + col for row, col in self._shapes[choice - 1])
                    if choice
                    else ()
                )
                for region in scan.orbit(frozenset(cells)):
                    for cell in region:
                        joins[cell, 0] += count * (cell - cols in region)
                        joins[cell, 1] += count * (cell % cols > 0 and cell - 1 in region)
        grid = joins.reshape(scan.rows, cols, 2)
        return grid.swapaxes(0, 1)[..., ::-1] if scan.transposed else grid
