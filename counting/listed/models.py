"""Models: narrower copies of a board, with its shape and its rule, that are small enough to survey."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tilery.counting.scan import ABOVE, NO_CELL, Scan
from tilery.model.board import Board, Edge, can_wrap
from tilery.model.givens import Givens
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.model.symmetry import symmetries_of

ENOUGH_ROWS = 48  # by then the layers of a long board have stopped growing, unless they carry a tally
ROOMY_REGION = 8  # cells; with this many for each region, a narrower board still has room for them all


def frontier_width(scan: Scan) -> int:
    """The most edges between two rows that the givens leave undecided. States multiply with each of them."""
    if not scan.board.is_square:
        return int(scan.mask.sum(axis=1).max())  # Their number is a fixed multiple of this.
    above = scan.before[:, ABOVE].copy()
    for edge in scan.given_edges:
        cell, side = scan.place_of(edge)
        if side == ABOVE:
            above[cell] = NO_CELL
    return int((above != NO_CELL).reshape(scan.rows, scan.cols).sum(axis=1).max())


def stride_of(scan: Scan) -> int:
    """The columns from one model to the next. To keep a shape or a symmetry, each half must gain one."""
    return 2 if scan.board.holes or scan.symmetries or scan.period[1] > 1 else 1


def models(scan: Scan, rule: Rule, tallied: bool) -> Iterator[tuple[Scan, Rule]]:
    """Models of the scanned board, from the narrowest to one of its full width.

    A model lacks the middle columns. That keeps the rim and every symmetry, so a diamond becomes a smaller
    diamond. If the states carry no tally, a long board also loses its middle rows. A graph has no
    models, and neither has a board with weights or votes, since nothing says what those would be on it.
    """
    if scan.board.graph or rule.weights or rule.margins:
        return
    rows = scan.rows
    if not tallied:
        enough = max(ENOUGH_ROWS, 2 * (rule.sizes.most or rule.sizes.least))
        rows = min(rows, enough + (rows - enough) % 12)  # whatever small number divided the length still does
    stays_square = bool(scan.maps - {"half-turn", "flip", "mirror"})
    stride = stride_of(scan)
    for cols in range(scan.cols % stride or stride, scan.cols + 1, stride):
        kept = _ends(scan.rows, cols if stays_square else rows), _ends(scan.cols, cols)
        if model := _cut(scan, *(kept[::-1] if scan.transposed else kept)):
            yield model, _scaled(rule, scan.board, model)


def _ends(length: int, kept: int) -> list[int]:
    """`kept` of the numbers below `length`, taken evenly from both ends. An odd one is the middle."""
    return [*range(kept // 2), *[length // 2] * (kept % 2), *range(length - kept // 2, length)]


def _cut(scan: Scan, rows: list[int], cols: list[int]) -> Scan | None:
    """The scan of these rows and columns of the board, if they make a board."""
    mask = scan.board.mask[np.ix_(rows, cols)]
    if not mask.any() or not can_wrap(len(rows), len(cols), scan.board.wrap, scan.board.geometry):
        return None
    board = Board.from_mask(mask, scan.board.wrap, scan.board.geometry)
    if scan.symmetries and not set(scan.symmetries) <= set(symmetries_of(board)):
        return None
    new_row, new_col = ({old: new for new, old in enumerate(kept)} for kept in (rows, cols))

    def moved(edges: frozenset[Edge]) -> frozenset[Edge]:
        return frozenset(
            ((new_row[a], new_col[b]), (new_row[c], new_col[d]))
            for (a, b), (c, d) in edges
            if a in new_row
            and c in new_row
            and b in new_col
            and d in new_col
            and (new_row[c], new_col[d]) in board.neighbours((new_row[a], new_col[b]))
        )

    return replace(scan, board=board, givens=Givens(moved(scan.givens.walls), moved(scan.givens.open)))


def _scaled(rule: Rule, board: Board, model: Scan) -> Rule:
    """The rule with its numbers of regions and of walls brought down to what the model has room for."""

    def scaled(allowed: Range, share: float) -> Range:
        return Range.covering(
            (int(np.ceil(low * share)), None if high is None else int(np.ceil(high * share)))
            for low, high in allowed.spans
        )

    regions, walls = rule.regions, rule.walls
    if regions and regions.least * ROOMY_REGION > board.area:
        regions = scaled(regions, model.board.area / board.area)
    if walls:
        walls = scaled(walls, model.board.edge_count / max(board.edge_count, 1))
    return replace(rule, regions=regions, walls=walls, givens=model.givens)
