"""The approximate chain: the time of one sample and, with --accuracy, its distance from exact samples.

With --narrowed, only the families with givens, walls, a range of regions or several symmetries are measured.
"""

import argparse
from itertools import count
from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory

import numpy as np
import tilery
from tilery.api.options import make_question
from tilery.model.board import Board
from tilery.model.symmetry import MAPS, SYMMETRIES
from tilery.sampler.chain.chain import Chain
from timing import ROOT, at_most, check, figure, finish, folder_bytes, fresh_cache, median_seconds, note
from timing import tilery as command

FILLOMINO = {"size": "1..9", "fillomino": True}
# A board, a rule, and the seconds that one sample may take, if there is a target.
TIMED = (
    ("9x9", {"size": 9}, 0.01),
    ("12x12", {"size": 12}, 0.2),
    ("16x16", {"size": 16}, 2),
    ("20x20", FILLOMINO, 1),
    ("100x100", {"size": 5}, 10),
    *(("16x16", {"size": 16, "symmetry": symmetry}, None) for symmetry in SYMMETRIES),
)
EXACT_SAMPLES = 20_000
# A board, a rule, and how many runs are compared with exact samples.
AGAINST_EXACT = (
    ("9x9", {"size": 9}, 20_000),
    ("4x8", FILLOMINO, 20_000),
    ("8x10", {"size": 5}, 5000),
    ("6x10", {"size": "4..5"}, 2000),
    ("6x8", {"size": "2,7"}, 1000),
    ("6x8", {"size": "1..3", "fillomino": True}, 500),
    ("7x7", {"regions": 4}, 2000),
    *(("9x9", {"size": 9, "symmetry": symmetry}, 1000) for symmetry in SYMMETRIES),
)
NARROWED_AGAINST_EXACT = (
    ("6x6", {"size": 6, "begun": "A...../AAB.../..B.../....../...CC./......"}, 5000),
    ("7x7", {"size": 7, "walls": "..33"}, 2000),
    ("7x7", {"size": 7, "walls": "..29"}, 1000),
    ("6x6", {"regions": "2..4"}, 1000),
    *(("8x8", {"size": 8, "symmetry": f"half-turn,{name}"}, 500) for name in ("mirror", "diagonal")),
)
CROSS = (
    ["." * 16] * 6
    + ["......" + row + "....." for row in (".AA..", "AAAAA", "AAAAA", ".AA..", ".AA..")]
    + ["." * 16] * 5
)
COMPACT = ("30x30", "--regions", 6, "--size", "120..180", "--walls", "..200")
SEEDS = (1, 2, 3)
# A side, the length of the bars that the runs start from, and how many set out from each of the two starts.
AGAINST_ITSELF = ((16, 16, 1000), (30, 30, 100), (100, 5, 50))


def name(board: str, options: dict) -> str:
    return " ".join([board, *(key if value is True else f"{key} {value}" for key, value in options.items())])


def one_sample(board: str, options: dict) -> float:
    """The median over seeds, on one thread, of everything from the rule to the tiling."""
    seeds = count()
    return median_seconds(
        lambda: tilery.tilings(board, threads=1, **options).sample(next(seeds), approximate=True)
    )


def speed() -> None:
    with fresh_cache() as cache:
        for board, options, target in TIMED:
            label, seconds = f"{name(board, options)}: one sample", one_sample(board, options)
            if target:
                at_most(label, seconds, target, "s")
            else:
                note(label, figure(seconds, "s"))
        run = command("sample", "12x12", "--size", 8, "--approximate", "--seed", 1)
        at_most("12x12 size 8: whole command", run.seconds if run.status == 0 else float("inf"), 1, "s")
        check("no table is stored", folder_bytes(cache) == 0)


def narrowed_speed() -> None:
    """Whole commands on one thread. The time depends on the seed, so the slowest of a few counts."""

    def slowest(*args: object) -> float:
        runs = [command(*args, "--approximate", "--threads", 1, "--seed", seed) for seed in SEEDS]
        return max(run.seconds if run.status == 0 else float("inf") for run in runs)

    with fresh_cache(), TemporaryDirectory() as folder:
        given = Path(folder, "cross.txt")
        given.write_text("\n".join(CROSS))
        layout = slowest("sample", "16x16", "--size", 16, "--given", given)
        note("16x16 size 16 around one region: one sample", figure(layout, "s"))
        jigsaw = slowest("jigsaw", 16, "--given", given, "--layout-only")
        at_most("16x16 jigsaw around one region: a layout that can be filled", jigsaw, 5, "s")
        at_most("30x30 in 6 regions of 120..180 with ..200 walls", slowest("sample", *COMPACT), 10, "s")


def verdict(result) -> str:
    return f"least p {result.least_p:.1g} in {result.tests} tests"


def describe(result) -> str:
    return f"distance {result.distance:.3f}, {verdict(result)}"


def compare(*batches: object):
    """The tests' own comparison of two batches of tilings."""
    return run_path(str(ROOT / "tests" / "truth" / "batches.py"))["compare"](*batches)


def against_exact(board: str, options: dict, runs: int) -> None:
    family, label = tilery.tilings(board, **options), f"{name(board, options)}, {runs:,} samples"
    exact = family.sample_array(EXACT_SAMPLES, seed=1)
    move = MAPS.get(options.get("symmetry", "").split(",")[-1])
    note(f"{label}: exact", describe(compare(exact, family.sample_array(runs, seed=3), move)))
    for sweeps in (1, 4, 16) if runs == EXACT_SAMPLES else (1,):
        short = family.sample_array(runs, seed=2, approximate=True, sweeps=sweeps)
        note(f"{label}: --sweeps {sweeps}", describe(compare(exact, short, move)))
    result = compare(exact, family.sample_array(runs, seed=2, approximate=True), move)
    check(f"{label}: default", not result.rejected, describe(result))


def accuracy(narrowed: bool) -> None:
    for board, options, runs in (() if narrowed else AGAINST_EXACT) + NARROWED_AGAINST_EXACT:
        against_exact(board, options, runs)

    for side, size, runs in () if narrowed else AGAINST_ITSELF:
        bars, seeds = np.arange(side * side).reshape(side, side) // size, np.arange(runs, dtype=np.uint64)
        for sweeps in (4, None):
            chains = (
                Chain(Board(side, side), make_question({"size": size}).rule, sweeps, start=s)
                for s in (bars, bars.T)
            )
            result = compare(*(chain.sample(2 * seeds + odd, threads=2) for odd, chain in enumerate(chains)))
            label = f"{side}x{side} size {size}, {runs:,} runs from opposite starts"
            if sweeps:
                note(f"{label}: --sweeps {sweeps}", verdict(result))
            else:
                check(f"{label}: default", not result.rejected, verdict(result))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accuracy", action="store_true", help="takes minutes, and builds the exact tables")
    parser.add_argument("--narrowed", action="store_true", help="leave out the plainer families")
    arguments = parser.parse_args()
    if arguments.accuracy:
        accuracy(arguments.narrowed)
    else:
        if not arguments.narrowed:
            speed()
        narrowed_speed()
    finish()
