"""A table on the fast path: found in the cache or built, and built again if it proves damaged."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from tilery.counting.blocks import _blocks
from tilery.counting.blocks.build import build
from tilery.counting.blocks.job import seam_edges, whole_job
from tilery.counting.blocks.wall_counts import joins
from tilery.counting.interface import EngineRequest
from tilery.counting.scan import Scan
from tilery.counting.storage import cache
from tilery.counting.storage.checkpoint import Workspace
from tilery.counting.storage.keys import family_key
from tilery.counting.walk.table import Table, WalkedTable
from tilery.counting.walk.walls import WallNotation
from tilery.model.errors import LimitError, TileryError
from tilery.system.budget import Budget


def open_table(request: EngineRequest, budget: Budget) -> Table:
    """Find or build the table. Raises OverflowError if a count outgrows 64 bits."""
    kernel = _RebuildingKernel(partial(_open_kernel, request, budget))
    notation = _notation(request.scan, kernel.turns())
    return WalkedTable(
        request.board,
        cast("_blocks.BlockTable", kernel),
        notation,
        partial(joins, request, notation),
        request.resources.threads,
    )


def _open_kernel(request: EngineRequest, budget: Budget, damage: str | None) -> _blocks.BlockTable:
    job, resources = whole_job(request), request.resources
    key = family_key("blocks" + job.key_suffix, request.board, request.simplest)
    if not damage and (arrays := cache.find(key, resources)):
        return _blocks.BlockTable(arrays)
    with Workspace(key, f"the table of {request.description}", budget.task, resources) as workspace:
        # Another process may have built it while this one waited for the lock.
        arrays = cache.find_undamaged(key, resources, damage) if workspace.in_cache else None
        try:
            return _blocks.BlockTable(arrays or build(request, job, workspace, budget))
        except MemoryError:
            raise LimitError(f"{budget.task} ran out of memory") from None


class _RebuildingKernel:
    """A BlockTable that is built again when a call meets a damaged page.

    Pages are checked before they are used, so the results of earlier calls stand.
    """

    def __init__(self, open_kernel: Callable[[str | None], _blocks.BlockTable]) -> None:
        self._open = open_kernel
        self._kernel: _blocks.BlockTable | None = open_kernel(None)
        self._damage: str | None = None

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self._call, name)

    def _opened(self) -> _blocks.BlockTable:
        self._kernel = kernel = self._kernel or self._open(self._damage)
        return kernel

    def _call(self, name: str, *arguments: object) -> Any:
        for _ in range(2):
            try:
                return getattr(self._opened(), name)(*arguments)
            except _blocks.DamagedPageError as error:
                # Windows cannot replace a mapped file, so the old kernel is dropped first.
                self._kernel, self._damage = None, str(error)
        raise TileryError(f"a table just written to {cache.folder()} is damaged")


def _notation(scan: Scan, turns: int) -> WallNotation:
    """The table's last turn chooses an ending, which decides all the edges of the seam."""
    seam, decided = turns - 1, []
    if scan.symmetries:
        decided = [
            (cell, bit, edges)
            for cell, *both in scan.edge_sets()
            for bit, edges in zip((1, 0), both, strict=True)
            if cell < seam
        ]
        decided += [(seam, bit, edges) for bit, edges in enumerate(reversed(seam_edges(scan)))]
    return WallNotation(scan, turns, decided, seam)
