"""The fast path as an engine: what it serves, and when it is the quicker one.

Every request asks this engine, but few use it, so its runner is imported only where it is needed.
"""

from __future__ import annotations

from tilery.counting.blocks import needs
from tilery.counting.blocks.job import count_job, walls_by_squares, whole_job
from tilery.counting.blocks.needs import WORD_CELLS
from tilery.counting.interface import Counts, Declined, Engine, EngineRequest
from tilery.counting.scan import can_enclose
from tilery.counting.walk.table import Table
from tilery.system.budget import Budget, Estimate

MAX_WIDTH = 15
MAX_ROWS = 200  # the plan grows with each row
SMALLEST_SIZE = 4  # with smaller regions most places in a block stay empty
FEW_REGIONS = 2  # up to here, the listed engine gains much from knowing their number
COUNT_FROM, TABLE_FROM = 20_000, 500_000  # vectors of areas; with fewer, listing the states is quicker
LONG_FROM = 4_000_000  # the threshold for a count that needs many words


class BlocksEngine(Engine):
    name = "blocks"
    conditions = frozenset({"sizes", "symmetries", "givens", "walls"})

    def _can(self, request: EngineRequest) -> bool:
        scan, size = request.scan, request.rule.sizes.only
        if size is None or request.by not in ((), ("walls",)) or can_enclose(scan, size, size):
            return False
        # A table has counts of one word.
        if request.table and scan.board.area > WORD_CELLS * (2 if scan.symmetries else 1):
            return False
        fits = 3 <= scan.cols <= MAX_WIDTH and 3 <= scan.rows <= MAX_ROWS
        return fits and scan.maps in (set(), {"half-turn"}, {"flip"})

    def suits(self, request: EngineRequest) -> bool:
        if request.resources.scheduler and not request.table:
            return True
        size, area = request.rule.sizes.least, request.board.area
        # Givens can leave few states on a board of any width, and only listing them finds that out.
        if request.scan.givens and not needs.plannable(whole_job(request)):
            return False
        if size < SMALLEST_SIZE or (area // size <= FEW_REGIONS and not request.lengths):
            return False
        # A listed table is faster to walk but far slower to build, which seldom pays with holes or givens.
        drawn = request.scan.givens or request.board.holes
        least = TABLE_FROM if request.table and not drawn else COUNT_FROM
        if area > 2 * WORD_CELLS:  # its counts would take many passes, one for each word
            least = max(least, LONG_FROM)
        return bool(size ** (request.scan.cols - 1) >= least)

    def count(self, request: EngineRequest, budget: Budget) -> Counts:
        from tilery.counting.blocks.count import count

        job, by_walls = count_job(request), bool(request.by)
        totals = count(job, by_walls, request.description, request.resources, budget)
        if by_walls:
            return {walls: totals[0][tally] for tally, walls in enumerate(walls_by_squares(request))}
        return {length: found.total() for length, found in zip(request.lengths or [0], totals, strict=True)}

    def estimate(self, request: EngineRequest, budget: Budget) -> Estimate:
        from tilery.counting.blocks.count import CountSchedule

        job, threads = count_job(request), request.resources.threads
        if not needs.plannable(job):
            return needs.rough_estimate(job, threads)
        return needs.Needs(CountSchedule(job, bool(request.by))).estimate(budget, threads)

    def table(self, request: EngineRequest, budget: Budget) -> Table:
        from tilery.counting.blocks.table import open_table

        try:
            return open_table(request, budget)
        except OverflowError:  # listed states have counts of any length
            raise Declined from None
