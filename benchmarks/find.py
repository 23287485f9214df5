"""Finding packings, beside the general solver CP-SAT of OR-Tools. Every result of both is checked here.

Both have all the cores. Tilery's time is that of its whole call, and CP-SAT's that of its search alone.
"""

from __future__ import annotations

import json
import os
import statistics
import time
from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from typing import NamedTuple

import timing
from timing import MB, at_most, check, figure

import tilery

brute = timing.test_helper("brute")

Cell = tuple[int, int]
Shape = tuple[Cell, ...]
Region = frozenset[Cell]
Result = tuple[float, list[Region] | None]  # the seconds, and the packing unless the time ran out

SEEDS = range(1, 6)
PATIENCE = 20  # seconds; a longer search counts as so long


def cells_of(drawing: str) -> Region:
    return frozenset(
        (r, c) for r, row in enumerate(drawing.split("/")) for c, x in enumerate(row) if x == "#"
    )


def drawn(cells: Region | Shape) -> str:
    rows, cols = (range(min(side), max(side) + 1) for side in zip(*cells, strict=True))
    return "/".join("".join(".#"[(r, c) in cells] for c in cols) for r in rows)


def rectangle(rows: int, cols: int, top: int = 0, left: int = 0) -> Region:
    return frozenset((top + r, left + c) for r in range(rows) for c in range(cols))


def any_number(*drawings: str) -> dict[Shape, int | None]:
    return {brute.shape(cells_of(drawing)): None for drawing in drawings}


def every(size: int, copies: int = 1, orient: str = "free") -> dict[Shape, int | None]:
    """All the polyominoes of one size, grown here from the definition."""
    shapes = {((0, 0),)}
    for _ in range(size - 1):
        grown = (frozenset([*old, new]) for old in shapes for cell in old for new in brute.neighbours(cell))
        shapes = {brute.shape(cells, orient) for cells in grown if len(cells) > len(next(iter(shapes)))}
    return dict.fromkeys(sorted(shapes), copies)


class Packing(NamedTuple):
    board: Region
    box: dict[Shape, int | None]  # the copies of each piece, or None for any number
    orient: str = "free"

    def is_solved_by(self, regions: list[Region]) -> bool:
        used = Counter(brute.shape(region, self.orient) for region in regions)
        covered = sorted(cell for region in regions for cell in region) == sorted(self.board)
        return (
            covered
            and used.keys() <= self.box.keys()
            and all(n in (None, used[s]) for s, n in self.box.items())
        )


Y5, L4, T4, SINGLE = "####/.#..", "###/#..", "###/.#.", ((0, 0),)
STAIRS = frozenset((r, c) for r in range(20) for c in range(r + 1))
# These must also meet the limits of time and memory, for every seed.
ASKED_FOR = {
    **{
        f"Hexominoes in a staircase, way {way}": Packing(
            frozenset((abs(down - r), abs(across - c)) for r, c in STAIRS), every(6)
        )
        for way, (down, across) in enumerate([(0, 0), (0, 19), (19, 0), (19, 19)], 1)
    },
    "Hexominoes round a hole": Packing(rectangle(15, 15) - rectangle(3, 5, 6, 5), every(6)),
    "15x15 by Y5": Packing(rectangle(15, 15), any_number(Y5)),
    "8x8 by pentominoes and 4 cells": Packing(rectangle(8, 8), every(5) | {SINGLE: 4}),
    "6x11 by pentominoes and 6 cells": Packing(rectangle(6, 11), every(5) | {SINGLE: 6}),
    "30x30 by L4 and T4": Packing(rectangle(30, 30), any_number(L4, T4)),
}
FURTHER = {
    "3x20 by pentominoes": Packing(rectangle(3, 20), every(5)),
    "6x10 by pentominoes": Packing(rectangle(6, 10), every(5)),
    "9x10 by one-sided pentominoes": Packing(rectangle(9, 10), every(5, 1, "one-sided"), "one-sided"),
    "15x20 by five sets of pentominoes": Packing(rectangle(15, 20), every(5, 5)),
    "20x20 by twenty sets of tetrominoes": Packing(rectangle(20, 20), every(4, 20)),
    "20x20 by Y5": Packing(rectangle(20, 20), any_number(Y5)),
    "25x25 by L5": Packing(rectangle(25, 25), any_number("####/#...")),
    "24x24 by T4": Packing(rectangle(24, 24), any_number(T4)),
    "45x45 by L3": Packing(rectangle(45, 45), any_number("##/#.")),
    "20x20 by U5, X5, V5 and Z5": Packing(
        rectangle(20, 20), any_number("#.#/###", ".#./###/.#.", "#../#../###", "##./.#./.##")
    ),
}


def by_tilery(packing: Packing, seed: int) -> Result:
    board, pieces = drawn(packing.board), {drawn(shape): copies for shape, copies in packing.box.items()}
    start = time.perf_counter()
    try:
        found = tilery.tilings(board, pieces=pieces, orient=packing.orient).find(seed, timeout=PATIENCE)
    except tilery.LimitError:
        return PATIENCE, None
    return time.perf_counter() - start, brute.regions_of(found.regions.tolist())


def by_cp_sat(packing: Packing, seed: int) -> Result:
    """Exact cover, with a variable for each placement."""
    from ortools.sat.python import cp_model

    model, placed, covering = cp_model.CpModel(), {}, {cell: [] for cell in sorted(packing.board)}
    for shape, copies in packing.box.items():
        ways = sorted(brute.ways_to_lie(shape, packing.orient))
        regions = (
            frozenset((r + down, c + right) for down, right in way) for way in ways for r, c in covering
        )
        own = {region: model.new_bool_var("") for region in regions if region <= packing.board}
        placed |= own
        if copies is not None:
            model.add(sum(own.values()) == copies)
    for region, variable in placed.items():
        for cell in region:
            covering[cell].append(variable)
    for variables in covering.values():
        model.add_exactly_one(variables)
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.random_seed, parameters.max_time_in_seconds = seed, PATIENCE
    parameters.num_workers = os.cpu_count()
    if solver.solve(model) != cp_model.OPTIMAL:
        return PATIENCE, None
    return solver.wall_time, [region for region, variable in placed.items() if solver.value(variable)]


def median_seconds(solve: Callable[[Packing, int], Result], packing: Packing) -> float:
    """The median over the seeds. Once most of them have run out of time, the others cannot change it."""
    times: list[float] = []
    for seed in SEEDS:
        seconds, regions = solve(packing, seed)
        if regions is not None and not packing.is_solved_by(regions):
            check(f"{solve.__name__} gives a packing for seed {seed}", False)
        times.append(seconds)
        if times.count(PATIENCE) > len(SEEDS) // 2:
            return PATIENCE
    return statistics.median(times)


def whole_commands(name: str, packing: Packing) -> None:
    pieces = ",".join(drawn(shape) + f"={copies}" * bool(copies) for shape, copies in packing.box.items())
    line = ["find", drawn(packing.board), "--pieces", pieces, "--format", "jsonl"]
    runs = [timing.tilery(*line, "--seed", seed) for seed in range(20)]
    found = [brute.regions_of(json.loads(run.out)["regions"]) for run in runs if run.status == 0]
    check(f"{name}: packings for {len(runs)} seeds", sum(map(packing.is_solved_by, found)) == len(runs))
    at_most(f"{name}: slowest command", max(run.seconds for run in runs), 10, "s")
    at_most(f"{name}: most memory", max(run.peak_bytes for run in runs) / MB, 500, "MB")


def main() -> None:
    for name, packing in ASKED_FOR.items():
        whole_commands(name, packing)
    if not find_spec("ortools"):
        timing.skipped("Beside CP-SAT", "ortools is not installed")
        timing.finish()
    for name, packing in (ASKED_FOR | FURTHER).items():
        ours, theirs = median_seconds(by_tilery, packing), median_seconds(by_cp_sat, packing)
        text = f"{figure(ours, 's')} against {'over ' * (theirs == PATIENCE)}{figure(theirs, 's')}"
        check(f"{name}: ahead of CP-SAT", ours < theirs, text)
    timing.finish()


if __name__ == "__main__":
    main()
