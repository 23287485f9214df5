"""The distance of the chain's samples from exact ones, or from each other where no table fits."""

import argparse
from unittest import mock

import numpy as np
from chain import CROSS, FILLOMINO, name
from timing import check, finish, fresh_cache, note, test_helper

import tilery
from tilery.model.symmetry import MAPS, SYMMETRIES
from tilery.sampler.chain import plan
from tilery.sampler.chain.chain import Chain

compare = test_helper("batches").compare
EXACT_SAMPLES = 20_000
TWO_ROOMS = "/".join("#" * 8 + ".#"[row == 4] + "#" * 8 for row in range(8))
TWO_ISLANDS = "/".join(["#" * 8 + "." + "#" * 6] * 8)
BEGUN = "AA...../.A.BB../...B.../CC...D./.C..DD./..EE.../...E.FF"
# A board, a rule, and how many runs are compared with exact samples.
USUAL = (
    ("9x9", {"size": 9}, 20_000),
    ("4x8", FILLOMINO, 20_000),
    ("8x10", {"size": 5}, 5000),
    ("6x10", {"size": "4..5"}, 2000),
    ("7x7", {"regions": 4}, 2000),
    *(("9x9", {"size": 9, "symmetry": symmetry}, 1000) for symmetry in SYMMETRIES),
)
# The same for the window chain, and for samples that are drawn again if they have a cut.
PIECES = (
    ("12x12", {"pieces": "I1,I2,O4,###/###"}, 1000),
    ("10x12", {"pieces": "L4,T4"}, 1000),
    ("12x15", {"pieces": "L3"}, 1000),
    ("16x16", {"pieces": "T4"}, 1000),
    ("14x14", {"pieces": "I1,O4"}, 1000),
    ("10x14", {"pieces": "I1=10,I2"}, 1000),
    ("9x9", {"size": "2..6", "rectangles": True}, 500),
    ("8x8", {"size": "1..3", "no_crossings": True}, 500),
    ("10x10", {"size": 2, "no_cuts": True}, 500),
    ("7x7", {"size": 7, "no_cuts": True}, 2000),
)
# The chain is allowed to refuse these families.
HARD = (
    ("8x40", {"regions": 2}, 300),
    ("6x8", {"size": "2,7"}, 1000),
    ("4x12", {"size": "2,12"}, 500),
    ("4x18", {"size": "8..9"}, 500),
    ("6x8", {"size": "1..3", "fillomino": True}, 500),
    ("8x8", {"size": 16, "symmetry": "diagonal"}, 500),
    *(
        ("10x10", {"size": "20..30", "symmetry": f"half-turn,{other}"}, 500)
        for other in ("mirror", "diagonal")
    ),
    (TWO_ROOMS, {"regions": 3}, 300),
    (TWO_ISLANDS, {"regions": 24}, 300),
    ("7x7", {"size": 7, "begun": BEGUN}, 1000),
    ("7x7", {"size": 7, "walls": "..33"}, 2000),
    ("7x7", {"size": 7, "walls": "..29"}, 1000),
    ("8x8", {"size": 8, "walls": "..36"}, 500),
)
# A side, a rule, the rows and columns of the blocks that runs start from, and how many runs have each start.
OPPOSITE = (
    (16, {"size": 16}, (1, 16), 1000),
    (30, {"size": 30}, (1, 30), 100),
    (100, {"size": 5}, (1, 5), 50),
    (20, {"size": 200}, (10, 20), 100),
    (20, {"size": "40..50"}, (2, 20), 50),
    (12, {"size": 12, "symmetry": "half-turn"}, (1, 12), 300),
    (12, {"size": 12, "symmetry": "mirror"}, (1, 12), 200),
    (16, {"size": 16, "given": "/".join(CROSS)}, None, 300),
    (12, {"regions": 4, "size": "30..42", "walls": "..50"}, (3, 12), 100),
    (16, {"size": 16, "walls": "..130"}, (2, 8), 100),
    (30, {"regions": 6, "size": "120..180", "walls": "..200"}, (5, 30), 30),
)
# Families that get no trial. They include every jigsaw layout with one symmetry that can exist.
ORDINARY = (
    *((board, {"size": size}) for board in ("4x120", "15x30") for size in (2, 3, 6, "1..", "2..3", "2..")),
    ("4x120", {"size": 8}),
    ("15x30", {"size": 30}),
    ("80x80", {"size": 2}),
    *((board, {"size": size, "fillomino": True}) for board in ("4x60", "30x30") for size in ("1..6", "1..")),
    *(
        (f"{side}x{side}", {"size": side, "symmetry": symmetry})
        for side in plan.SYMMETRIC_JIGSAWS
        for symmetry in SYMMETRIES
        if symmetry != "quarter-turn" or side % 4 < 2
    ),
)


def verdict(result) -> str:
    return f"distance {result.distance:.3f}, least p {result.least_p:.1g} in {result.tests} tests"


def label_of(board: str, options: dict) -> str:
    return name(board.split("/")[0], {key: str(value).split("/")[0] for key, value in options.items()})


def against_exact(board: str, options: dict, runs: int) -> None:
    family, label = tilery.tilings(board, **options), f"{label_of(board, options)}, {runs:,} samples"
    exact = family.sample_array(EXACT_SAMPLES, seed=1)
    move = MAPS.get(options.get("symmetry", "").split(",")[-1])
    note(f"{label}: exact", verdict(compare(exact, family.sample_array(runs, seed=3), move)))
    short = compare(exact, family.sample_array(runs, seed=2, approximate=True, sweeps=1), move)
    note(f"{label}: --sweeps 1", verdict(short) + ", rejected" * bool(short.rejected))
    try:
        with mock.patch("tilery.sampler.draw.SMALL_TABLE_CELLS", 0):
            result = compare(exact, family.sample_array(runs, seed=2, approximate=True), move)
    except tilery.LimitError as error:
        check(f"{label}: default", (board, options, runs) in HARD, f"refused: {error}".splitlines()[0])
    else:
        check(f"{label}: default", not result.rejected, verdict(result))


def from_opposite_starts(side: int, options: dict, block: tuple[int, int] | None, runs: int) -> None:
    """The starts are blocks that lie one way and the other, or else two tilings that the search finds."""
    family, seeds = tilery.tilings(side, side, **options), np.arange(runs, dtype=np.uint64)
    if block:
        rows, cols = np.indices((side, side))
        blocks = rows // block[0] * side + cols // block[1]
        starts = [blocks, blocks.T]
    else:
        starts = family.sample_array(2, seed=1, approximate=True, sweeps=1)
    label = f"{label_of(f'{side}x{side}', options)}, {runs:,} runs from each start"
    for sweeps in (4, None):
        chains = (Chain(family._board, family._rule, sweeps, start=start) for start in starts)
        ends = (chain.sample(2 * seeds + odd, threads=2) for odd, chain in enumerate(chains))
        result = compare(*ends, MAPS.get(options.get("symmetry", "")))
        if sweeps:
            note(f"{label}: --sweeps {sweeps}", verdict(result) + ", rejected" * bool(result.rejected))
        else:
            check(f"{label}: default", not result.rejected, verdict(result))


def would_pass_a_trial(board: str, options: dict) -> None:
    family = tilery.tilings(board, **options)
    usual = Chain(family._board, family._rule).sweeps
    with mock.patch("tilery.sampler.chain.chain.is_ordinary", return_value=False):
        tried = Chain(family._board, family._rule).sweeps
    # A trial rounds the length up to a whole number of looks, of which there are at least eight.
    enough = plan.is_ordinary(family._board, family._rule) and tried <= usual * 9 / 8
    check(f"{name(board, options)}: needs no trial", enough, f"{usual} sweeps, and {tried} after a trial")


PARTS = {
    "usual": (against_exact, USUAL),
    "pieces": (against_exact, PIECES),
    "hard": (against_exact, HARD),
    "opposite": (from_opposite_starts, OPPOSITE),
    "ordinary": (would_pass_a_trial, ORDINARY),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="measure just this part")
    only = parser.parse_args().only
    for measure, families in [PARTS[only]] if only else PARTS.values():
        for family in families:
            with fresh_cache():
                measure(*family)
    finish()
