"""What the fast path is asked to scan, as plain values that can name a checkpoint or go to a cluster."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isqrt

from tilery.counting.interface import EngineRequest
from tilery.counting.scan import ABOVE, LEFT, NO_CELL, Scan, ScanEdge

ANY_SQUARES = (True,)


@dataclass(frozen=True)
class Job:
    """Rows to scan, in regions of one size.

    With `lengths`, the rows are the top half of bare rectangles of those lengths. With a seam, they are the
    top half of a symmetric board. plan.hpp says more of each field.
    """

    rows: tuple[tuple[bool, ...], ...]
    size: int
    lengths: tuple[int, ...] = ()
    seam_image: tuple[int, ...] = ()
    seam_edges: tuple[tuple[ScanEdge, ...], ...] = ()
    choices: tuple[int, ...] = ()  # those that the givens leave to each turn; empty without givens
    seam_choices: tuple[int, ...] = ()
    given_ends: tuple[int, ...] = ()  # the turns that take regions which are given whole off the frontier
    squares: tuple[bool, ...] = ANY_SQUARES  # which tallies are wanted; the last stands for larger ones too
    mirrored: bool = True  # whether the whole board with its givens is its own image, left to right

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def cells(self) -> int:
        return sum(map(sum, self.rows))

    @property
    def key_suffix(self) -> str:
        """A suffix that changes the cache key of those jobs for which the first release stored wrong counts.

        That release treated a board as its own mirror image if the scanned rows were, and ignored the seam.
        """
        holes = [cell < 0 for cell in self.seam_image]
        seam = [holes[start : start + self.width] for start in range(0, len(holes), self.width)]
        mistaken = all(row == row[::-1] for row in self.rows) and any(row != row[::-1] for row in seam)
        return " 2" if mistaken else ""

    def key(self, purpose: str) -> str:
        """The key of a checkpoint. A job that the first release could run keeps the key that it had there."""
        stated = [self.rows, self.size, self.lengths, self.seam_image, self.seam_edges]
        if self.choices or self.squares != ANY_SQUARES:
            stated += [self.choices, self.seam_choices, self.given_ends, self.squares, self.mirrored]
        return json.dumps([purpose + self.key_suffix, stated], separators=(",", ":"))


def whole_job(request: EngineRequest) -> Job:
    """The job that scans the whole board, or under a symmetry its top half and the seam."""
    scan, size = request.scan, request.rule.sizes.least
    rows = tuple(map(tuple, scan.mask.tolist()))
    job = Job(rows, size, squares=_wanted_squares(request), mirrored=_is_mirrored(scan))
    if scan.symmetries:
        half, inside = scan.rows // 2, scan.mask.ravel()
        first, edges = (half - 1) * scan.cols, seam_edges(scan)
        cells = range(first, len(inside) - first)
        job = replace(
            job,
            rows=rows[:half],
            seam_image=tuple(scan.images[0][cell] - first if inside[cell] else NO_CELL for cell in cells),
            seam_edges=tuple(tuple((a - first, b - first) for a, b in tied) for tied in edges),
            # Of a turn's four choices, the first two differ only in its second set of edges.
            seam_choices=tuple(scan.allowed_choices([], tied) & 0b11 for tied in edges),
        )
    if not scan.givens:
        return job
    turns = enumerate(scan.before[: len(job.rows) * scan.cols].tolist())
    choices = (scan.allowed_choices([(near[ABOVE], cell)], [(near[LEFT], cell)]) for cell, near in turns)
    regions = [region for region in scan.givens.regions(scan.board) if len(region) == size]
    ends = (max(int(scan.numbers[cell]) for cell in region) + scan.cols for region in regions)
    return replace(job, choices=tuple(choices), given_ends=tuple(ends))


def count_job(request: EngineRequest) -> Job:
    """The job for a count, which on a bare rectangle scans only as far as the middle row."""
    job, rows = whole_job(request), request.scan.rows
    if not request.scan.plain:
        return job
    return replace(job, rows=job.rows[: rows // 2 + 1], lengths=request.lengths or (rows,))


def seam_edges(scan: Scan) -> list[list[ScanEdge]]:
    """The sets of edges that are left to decide below the scanned half of a symmetric board."""
    start = scan.rows // 2 * scan.cols
    return [edges for cell, *sets in scan.edge_sets() if cell >= start for edges in sets if edges]


def _is_mirrored(scan: Scan) -> bool:
    """Whether the whole board, scanned or not, is its own mirror image, along with its givens."""
    if (scan.mask != scan.mask[:, ::-1]).any():
        return False
    return scan.givens == scan.givens.moved(scan.board, "flip" if scan.transposed else "mirror")


def walls_by_squares(request: EngineRequest) -> Sequence[int]:
    """The walls of a tiling in which 0, 1, 2... of the board's 2x2 squares lie inside one region.

    It takes one open edge fewer than its cells to connect a region. Each further one closes a ring, and since
    no region goes round anything, it completes one square. A region of n cells has at most
    n + 1 - ceil(2 sqrt(n)) squares (Harary and Harborth, 1976).
    """
    size, area = request.rule.sizes.least, request.board.area
    edges, regions = int((request.scan.before != NO_CELL).sum()), area // size
    most_walls, most_squares = edges - (area - regions), regions * (size - isqrt(4 * size - 1))
    return range(most_walls, most_walls - most_squares - 1, -1)


def _wanted_squares(request: EngineRequest) -> tuple[bool, ...]:
    allowed = request.rule.walls
    if allowed is None and not request.by:
        return ANY_SQUARES
    wanted = [walls >= 0 and (allowed is None or walls in allowed) for walls in walls_by_squares(request)]
    if request.by:
        wanted.append(False)  # this keeps the wanted tallies apart, since only the last stands for several
    while len(wanted) > 1 and wanted[-1] == wanted[-2]:
        wanted.pop()
    return tuple(wanted)
