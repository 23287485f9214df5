"""The chain on seeded random awkward families. Each must be drawn almost uniformly, or be refused.

The chain is forced even where the command would draw from a small table.
"""

import argparse
import re
import time
from collections import Counter
from statistics import median

from timing import check, figure, finish, note, test_helper

import tilery
from tilery.counting.engine import table_is_within
from tilery.sampler.draw import SMALL_TABLE_STATES

awkward, batches = test_helper("awkward"), test_helper("batches")
# For each scale of board: the number of families, and of runs on each.
SCALES = {"small": (40, 1000), "medium": (40, 500), "wide": (30, 300), "long": (30, 300)}
EXACT_SAMPLES = 10_000


def main(first: int, pieces: bool) -> None:
    total = sum(families for families, _ in SCALES.values())
    reasons, waits, off, without_table = Counter(), [], 0, 0
    for scale, (families, runs) in SCALES.items():
        for seed in range(first, first + families):
            case = awkward.awkward_case(seed, scale, awkward.WINDOW_RULES if pieces else None)
            start = time.perf_counter()
            try:
                result = awkward.chain_against_table(case, runs, EXACT_SAMPLES)
            except (tilery.LimitError, tilery.NoTilingError) as error:
                waits.append(time.perf_counter() - start)
                reasons[
                    re.search("gap|hardly ever|met |always fail|hard to find|found no", str(error))[0]
                ] += 1
                family = case.family()
                without_table += not table_is_within(family._board, family._rule, SMALL_TABLE_STATES)
                note(f"{scale} {seed}", f"refused: {str(error).splitlines()[0]}")
                continue
            # The significance level holds for all the tests of all the families together.
            rejected = bool(result.least_p * result.tests * total < batches.LEVEL)
            off += rejected
            verdict = f"least p {result.least_p:.1g} in {result.tests} tests"
            note(f"{scale} {seed}", verdict + f", REJECTED: {case}" * rejected)
    note("refused by the chain", f"{len(waits)} of {total}: {dict(reasons)}")
    note("refused by the command, which has a small table for the others", str(without_table))
    if waits:
        note("wait for a refusal", f"median {figure(median(waits), 's')}, longest {figure(max(waits), 's')}")
    check("served, and measurably off the exact law", off == 0, f"{off} of {total - len(waits)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    parser.add_argument(
        "--pieces", action="store_true", help="draw boxes of pieces, and rules of corners and cuts"
    )
    main(**vars(parser.parse_args()))
    finish()
