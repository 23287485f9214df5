"""The door to exact work: picks the method for a family, and turns its failures into plain errors."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from ..model.board import Board
from ..model.check import why_empty
from ..model.errors import LimitError
from ..model.pieces import piece_name
from ..model.ranges import Sizes
from ..model.rule import Rule
from ..model.symmetry import burnside
from ..system.budget import PROCESS_BYTES, Budget
from ..system.budget import Estimate as Estimate
from ..system.resources import Resources
from . import restate, row_fillomino
from .blocks import engine as blocks
from .blocks import needs as block_needs
from .blocks import table as block_table
from .blocks.needs import WORD_CELLS
from .listed import engine as states
from .scan import Scan
from .storage import cache
from .walk.table import Table as Table

SMALLEST_SIZE = 4  # for the fast path; with smaller regions most places in a block stay empty
COUNT_FROM, TABLE_FROM = 20_000, 500_000  # vectors of areas; with fewer, listing the states is quicker
LONG_FROM = 4_000_000  # the same, for a count of many words


def count(board: Board, rule: Rule, resources: Resources) -> int:
    return _count(board, rule, _symmetries(rule), resources)


def _symmetries(rule: Rule) -> tuple[str, ...]:
    return (rule.symmetry,) if rule.symmetry else ()


def _count(board: Board, rule: Rule, symmetries: tuple[str, ...], resources: Resources) -> int:
    """The number of tilings that keep `symmetries`, which stand in for the rule's own."""
    if why_empty(board, rule):
        return 0
    if not symmetries and row_fillomino.serves(board, rule):
        return row_fillomino.counts(board.area, rule.sizes)[-1]
    return _scan_counts(Scan.cheapest(board, symmetries), rule, resources)[0]


def _scan_counts(scan: Scan, rule: Rule, resources: Resources, lengths: Sequence[int] = ()) -> list[int]:
    """The count of the scanned board, or of its first rows for each of `lengths`."""
    description, rule = describe(scan.board, rule), restate.for_counting(rule, bool(scan.symmetries))
    with _budget(f"counting {scan.board}", resources) as budget:
        if size := _block_size(scan, rule, 0 if resources.scheduler else COUNT_FROM, bool(lengths)):
            job = blocks.count_job(scan, size, lengths)
            return blocks.count(job, description, resources, budget)
        if resources.scheduler:
            resources.reporter.notice("Only regions of one size are counted on a cluster; counting here.")
        return states.count(
            scan, rule if lengths else restate.keeping_order(scan.board, rule), resources, budget, lengths
        )


def _block_size(scan: Scan, rule: Rule, least: int, every_length: bool = False) -> int | None:
    """The size of the regions, if the fast path serves and a row has `least` vectors of areas or more."""
    if not every_length:
        rule = restate.keeping_order(scan.board, rule, few=0 if least == 0 else 2)
    size = blocks.serves(scan, rule)
    if size is None or (least and size < SMALLEST_SIZE):
        return None
    if least and scan.board.area > 2 * WORD_CELLS:  # its counts would take many passes, one for each word
        least = max(least, LONG_FROM)
    return size if size ** (scan.cols - 1) >= least else None


def count_lengths(width: int, lengths: Sequence[int], rule: Rule, resources: Resources) -> dict[int, int]:
    """The counts for boards of one width, from one pass where the rule allows."""
    lengths = sorted(set(lengths))
    if len(lengths) < 2 or rule.symmetry or rule.once:
        return {length: count(Board(length, width), rule, resources) for length in reversed(lengths)}
    board = Board(lengths[-1], width)
    if row_fillomino.serves(board, rule):
        ways = row_fillomino.counts(board.area, rule.sizes)
        return {length: ways[length * width] for length in lengths}
    return dict(zip(lengths, _scan_counts(Scan(board), rule, resources, lengths), strict=True))


def count_classes(board: Board, rule: Rule, resources: Resources) -> int:
    """The number of classes of turned and flipped copies."""
    terms, divisor = burnside(board, rule.symmetry)
    total = sum(weight * _count(board, rule, maps, resources) for maps, weight in terms.items())
    return total // divisor


def estimate(board: Board, rule: Rule, resources: Resources) -> Estimate:
    """What `count` is expected to need."""
    scan = Scan.cheapest(board, _symmetries(rule))
    if why_empty(board, rule):
        return Estimate(0, 0, 0, 0)
    if row_fillomino.serves(board, rule):
        return row_fillomino.estimate(board.area)
    rule = restate.for_counting(rule, bool(scan.symmetries))
    with _budget(f"estimating {board}", resources) as budget:
        if size := _block_size(scan, rule, COUNT_FROM):
            return block_needs.estimate(blocks.count_job(scan, size), budget, resources.threads)
        need = states.estimate(scan, restate.keeping_order(board, rule))
        return replace(need, memory=need.memory + PROCESS_BYTES)


def open_table(board: Board, rule: Rule, resources: Resources) -> Table:
    if row_fillomino.serves(board, rule):
        return row_fillomino.RowTable(board, rule.sizes)
    scan, simplest = Scan.in_rank_order(board, rule.symmetry), restate.keeping_order(board, rule)
    with _budget(f"the table of {board}", resources) as budget:
        size = _block_size(scan, rule, TABLE_FROM)
        # The fast path's tables have counts of one word.
        if size and board.area <= WORD_CELLS * (2 if rule.symmetry else 1):
            with suppress(OverflowError):  # listed states have counts of any length
                build = partial(block_table.build, scan, size, resources, budget)
                arrays = cache.fetch(
                    _key("blocks", board, Rule(rule.sizes, symmetry=rule.symmetry)),
                    describe(board, rule),
                    build,
                    resources,
                    slow=True,
                )
                return block_table.table(scan, size, arrays, resources)
        arrays = cache.fetch(
            _key("states", board, rule),
            describe(board, rule),
            lambda: states.build(scan, simplest, resources, budget),
            resources,
            slow=False,
        )
        return states.table(scan, simplest, arrays, resources)


@contextmanager
def _budget(task: str, resources: Resources) -> Iterator[Budget]:
    try:
        yield Budget(task, resources)
    except MemoryError:
        raise LimitError(f"{task} ran out of memory") from None


def _key(method: str, board: Board, rule: Rule) -> str:
    shape = [board.rows, board.cols, sorted(board.holes)]
    terms = [str(rule.sizes), rule.regions, rule.fillomino, rule.pieces, rule.once, rule.symmetry]
    return json.dumps([method, shape, terms], separators=(",", ":"))


def describe(board: Board, rule: Rule) -> str:
    """A family in a few words."""
    names = [piece_name(piece) for piece in rule.pieces[:40]]
    pieces = " ".join(names) if sum(map(len, names)) <= 60 else f"({len(rule.pieces)})"
    conditions = {
        f"size {rule.sizes}": rule.sizes != Sizes(),
        f"{rule.regions} regions": rule.regions is not None,
        "Fillomino": rule.fillomino,
        f"pieces {pieces}{' once each' * rule.once}": bool(rule.pieces),
        f"{rule.symmetry} symmetry": rule.symmetry is not None,
    }
    return ", ".join([f"tilings of {board}", *(text for text, applies in conditions.items() if applies)])
