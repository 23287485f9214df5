"""Seeded random families that are hard for a Markov chain, and small enough for an exact table.

Their boards have islands, narrow passages or many holes. Their rules have gaps, tight bounds, few sizes,
symmetries or many givens.
"""

import random
from dataclasses import replace
from math import log
from unittest import mock

import brute
import numpy as np
from batches import compare
from families import LINE_RULES, Case
from scipy.stats import chisquare

import tilery
from tilery.counting.engine import table_is_within

SYMMETRIES = ["half-turn", "mirror", "half-turn,mirror", "quarter-turn", "diagonal", "mirror,diagonal"]
# For each scale, the numbers of rows and of columns that a board may have.
SHAPES = {
    "small": (range(2, 5), range(5, 8)),
    "medium": (range(3, 6), range(8, 12)),
    "wide": (range(6, 9), range(8, 15)),
    "long": (range(2, 5), range(20, 41)),
}
MOST_STATES = 5_000_000  # a family with a larger table is skipped


def awkward_case(seed, scale="small", rules=None):
    """A family of at least two tilings, under one of the `rules`, which are by default those of sizes."""
    rng = random.Random(seed)
    symmetric = seed % 4 == 3
    while True:
        case = _board(rng, scale, rng.choice(SYMMETRIES) if symmetric else None)
        if case.mask.sum() < 8:
            continue
        case.rule |= rng.choice(rules or RULES)(rng, int(case.mask.sum()))
        try:
            if _family(case).count > 1 and _family(_narrowed(rng, case)).count > 1:
                return case
        except (tilery.InputError, tilery.LimitError):  # the options contradict each other, or are too wide
            pass


def chain_against_table(case, runs, exact_samples):
    """The comparison of the chain's default runs with exact samples. A refusal is raised as it comes."""
    family = case.family(cache=False)
    with mock.patch("tilery.sampler.draw.SMALL_TABLE_CELLS", 0):  # or a small family would come from a table
        drawn = family.sample_array(runs, seed=2, approximate=True)
    ranks = family.ranks(drawn)  # a tiling outside the family has no rank
    if family.count <= runs // 5:
        assert chisquare(np.bincount(ranks, minlength=family.count)).pvalue > 1e-6, f"not uniform: {case}"
    return compare(family.sample_array(exact_samples, seed=1), drawn)


def _family(case):
    family = case.family(cache=False, threads=1)
    if not table_is_within(family._board, family._rule, MOST_STATES):
        raise tilery.LimitError("the table is too large")
    return family


def _board(rng, scale, symmetry):
    rows, cols = map(rng.choice, SHAPES[scale])
    if symmetry and ("diagonal" in symmetry or "quarter" in symmetry):
        rows = cols = round((rows * cols) ** 0.5) + 1
    mask = np.ones((rows, cols), bool)
    rng.choice(OUTLINES)(rng, mask)
    for name in 3 * (symmetry.split(",") if symmetry else []):
        mask &= brute.MOVES[name](brute.frozen(mask))
    turned = rng.random() < 0.5 and "mirror" not in (symmetry or "")
    return Case(mask.T.copy() if turned else mask, {"symmetry": symmetry})


def _whole(rng, mask):
    pass


def _islands(rng, mask):
    for _ in range(rng.randint(1, 2)):
        mask[:, rng.randrange(1, mask.shape[1] - 1)] = False


def _rooms(rng, mask):
    for _ in range(rng.randint(1, 2)):
        col = rng.randrange(1, mask.shape[1] - 1)
        mask[:, col] = np.arange(len(mask)) == rng.randrange(len(mask))


def _scattered_holes(rng, mask):
    for _ in range(rng.randint(2, mask.size // 4)):
        mask[rng.randrange(mask.shape[0]), rng.randrange(mask.shape[1])] = False


def _ring(rng, mask):
    mask[rng.randint(1, 2) : -1, rng.randint(1, 2) : -rng.randint(1, 2)] = False


OUTLINES = [_whole, _whole, _islands, _islands, _rooms, _scattered_holes, _ring]


def _one_size(rng, area):
    return {"size": rng.choice([size for size in range(2, 13) if area % size == 0] or [2])}


def _narrow_sizes(rng, area):
    least = rng.randint(2, 8)
    return {"size": range(least, least + rng.randint(2, 3))}


def _sizes_with_a_gap(rng, area):
    small = rng.randint(1, 4)
    return {"size": {small, small + rng.randint(2, 9)}}


def _few_regions(rng, area):
    regions = rng.randint(2, 6)
    mean = area // regions
    return {
        "regions": regions,
        "size": rng.choice([None, range(max(mean - 1, 1), mean + 3) if mean < 12 else None]),
    }


def _any_sizes(rng, area):
    return {}


def _few_fillomino_sizes(rng, area):
    return {"fillomino": True, "size": set(rng.sample(range(1, 5), rng.randint(2, 3)))}


RULES = [
    _one_size,
    _one_size,
    _narrow_sizes,
    _sizes_with_a_gap,
    _few_regions,
    _any_sizes,
    _few_fillomino_sizes,
]


def _chosen_pieces(rng, area):
    pieces = rng.sample(PIECES[: rng.choice([4, 9, len(PIECES)])], rng.randint(1, 4))
    copies = [rng.choice([None, None, None, {rng.randint(1, 4)}, range(3)]) for _ in pieces]
    rule = {"pieces": pieces, "copies": copies, "orient": rng.choice(["free", "free", "one-sided", "fixed"])}
    return rule | {name: rng.random() < 0.1 for name in [*LINE_RULES, "fillomino"]}


def _line_rule(rng, area):
    least = rng.randint(1, 3)
    return {rng.choice(LINE_RULES): True, "size": range(least, least + rng.randint(1, 3))}


DRAWINGS = "# ## ### ##/#. #### ##/## ###/.#. ###/#.. ##./.## ###/##. ####/.#.. #.#/### .#./###/.#. ###/###"
PIECES = [
    tuple(map(tuple, np.argwhere(np.array([*map(list, one.split("/"))]) == "#").tolist()))
    for one in DRAWINGS.split()
]
WINDOW_RULES = [_chosen_pieces, _chosen_pieces, _chosen_pieces, _line_rule]


def _narrowed(rng, case):
    for statistic in ("regions", "walls"):
        if statistic not in case.rule and rng.random() < 0.3:
            _bound(rng, case, statistic)
    if rng.random() < 0.45:
        _add_givens(rng, case)
    return case


def _bound(rng, case, statistic):
    """Allow one value, the lowest few, or two that are apart and have about as many tilings."""
    _family(replace(case, rule=case.rule | {statistic: range(1, int(case.mask.sum()))}))
    counts = _family(case).count_by(statistic)
    values = sorted(counts)
    if len(values) < 2:
        return
    one = rng.choice(values)
    partner = min(
        (value for value in values if value != one),
        key=lambda value: abs(log(counts[value]) - log(counts[one])),
    )
    case.rule[statistic] = rng.choices(
        [{one}, range(values[:3][-1] + 1)[values[0] :], {one, partner}], [2, 2, 1]
    )[0]


def _add_givens(rng, case):
    """Give a whole region of one of the tilings, or a share of its edges."""
    regions = brute.regions_of(brute.frozen(_family(case).sample(rng.randrange(2**32)).regions))
    if rng.random() < 0.3:
        case.rule["given"] = [rng.choice(regions)]
        return
    owner = {cell: region for region in regions for cell in region}
    share = rng.choice([0.05, 0.15, 0.3])
    edges = [(a, b) for a in sorted(owner) for b in sorted(brute.neighbours(a)) if a < b and b in owner]
    edges = [edge for edge in edges if rng.random() < share]
    case.rule["wall"] = [(a, b) for a, b in edges if owner[a] != owner[b]]
    case.rule["no_wall"] = [(a, b) for a, b in edges if owner[a] == owner[b]]
