"""The fast path as an engine: what it serves, and when it is the quicker one."""

from __future__ import annotations

from functools import partial

from ...system.budget import Budget, Estimate
from ..interface import Counts, Declined, Engine, Request
from ..scan import can_enclose
from ..storage import cache
from ..storage.keys import family_key
from ..walk.table import Table
from . import count, needs, table
from .needs import WORD_CELLS

MAX_WIDTH = 15
MAX_ROWS = 200  # the plan grows with each row
SMALLEST_SIZE = 4  # with smaller regions most places in a block stay empty
FEW_REGIONS = 2  # up to here, the listed engine gains much from knowing their number
COUNT_FROM, TABLE_FROM = 20_000, 500_000  # vectors of areas; with fewer, listing the states is quicker
LONG_FROM = 4_000_000  # the same, for a count of many words


def _size(request: Request) -> int:
    return request.rule.sizes.least


class BlocksEngine(Engine):
    name = "blocks"
    conditions = frozenset({"sizes", "symmetries"})

    def _can(self, request: Request) -> bool:
        scan, size = request.scan, request.rule.sizes.only
        if size is None or request.by is not None or can_enclose(scan, size, size):
            return False
        # A table has counts of one word.
        if request.table and scan.board.area > WORD_CELLS * (2 if scan.symmetries else 1):
            return False
        fits = 3 <= scan.cols <= MAX_WIDTH and 3 <= scan.rows <= MAX_ROWS
        return fits and scan.maps in (set(), {"half-turn"}, {"flip"})

    def suits(self, request: Request) -> bool:
        if request.resources.scheduler and not request.table:
            return True
        size, area = _size(request), request.board.area
        if size < SMALLEST_SIZE or (area // size <= FEW_REGIONS and not request.lengths):
            return False
        least = TABLE_FROM if request.table else COUNT_FROM
        if area > 2 * WORD_CELLS:  # its counts would take many passes, one for each word
            least = max(least, LONG_FROM)
        return bool(size ** (request.scan.cols - 1) >= least)

    def count(self, request: Request, budget: Budget) -> Counts:
        job = count.count_job(request.scan, _size(request), request.lengths)
        totals = count.count(job, request.description, request.resources, budget)
        return dict(zip(request.lengths or [0], totals, strict=True))

    def estimate(self, request: Request, budget: Budget) -> Estimate:
        return needs.estimate(
            count.count_job(request.scan, _size(request)), budget, request.resources.threads
        )

    def table(self, request: Request, budget: Budget) -> Table:
        scan, size, resources = request.scan, _size(request), request.resources
        key = family_key("blocks" + count.backward_job(scan, size).edition, request.board, request.simplest)
        try:
            build = partial(table.build, scan, size, resources, budget)
            arrays = cache.fetch(key, request.description, build, resources, slow=True)
        except OverflowError:  # listed states have counts of any length
            raise Declined from None
        return table.table(scan, size, arrays, resources)
