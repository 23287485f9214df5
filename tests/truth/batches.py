"""Statistics of batches of tilings, and tests of whether two batches come from one distribution.

Every statistic is one whole number for each tiling, so that observations are independent.
"""

from dataclasses import dataclass

import numpy as np
from scipy.stats import chi2_contingency, norm, skew

LEVEL = 0.001  # the chance that any test of one comparison raises a false alarm
SMALL = 100  # a board of at most so many cells also has a statistic for each edge and each cell


def statistics(batch, move=None):
    """{group: {name: a value for each tiling}} for a batch; `move` is a symmetry of its board."""
    n, rows, cols = batch.shape
    upright, level = batch[:, :, 1:] != batch[:, :, :-1], batch[:, 1:] != batch[:, :-1]
    regions = np.where(batch < 0, -1, batch + (np.arange(n) * rows * cols)[:, None, None])

    def tally(cells):
        return np.bincount(cells[cells >= 0], minlength=batch.size).reshape(n, -1)

    sizes = tally(regions)
    across, down = tally(regions[:, :, 1:][~upright]), tally(regions[:, 1:][~level])
    perimeters = 4 * sizes - 2 * (across + down)
    bars = (sizes > 2) & ((across == 0) | (down == 0))
    found = {
        "walls of each row": each(upright.sum(2), "in row") | each(level.sum(2), "below row"),
        "walls of each column": each(level.sum(1), "in column") | each(upright.sum(1), "after column"),
        "balance": {"vertical less horizontal walls": upright.sum((1, 2)) - level.sum((1, 2))},
        "perimeters": {
            "sum": perimeters.sum(1),
            "least": np.where(sizes > 0, perimeters, perimeters.max()).min(1),
            "greatest": perimeters.max(1),
            "in the corner": perimeters[:, 0],
            "at the centre": perimeters[np.arange(n), batch[:, rows // 2, cols // 2]],
        },
        "straight bars": {"number": bars.sum(1)},
        "sizes": {"regions": (sizes > 0).sum(1), "largest": sizes.max(1)}
        | {f"regions of {size}": (sizes == size).sum(1) for size in range(1, 10)},
    }
    if rows * cols <= SMALL:
        found["edges"] = each(np.hstack([upright.reshape(n, -1), level.reshape(n, -1)]).astype(int), "wall")
        found["cells"] = each(sizes.ravel()[regions[:, batch[0] >= 0]], "size of the region at cell")
    if move:
        found["symmetry"] = {
            "regions that are their own image": (tally(regions[move(batch) == batch]) > 0).sum(1)
        }
    return found


def each(columns, name):
    return {f"{name} {index}": values for index, values in enumerate(columns.T, 1)}


def homogeneity(one, other):
    """The p-value of a G-test on the two histograms. Rare values are pooled to at least 20 in all."""
    counts, bins = histograms(one, other), [np.zeros(2)]
    for pair in counts.T:
        bins.append(pair + bins.pop() if bins[-1].sum() < 20 else pair)
    if len(bins) > 1 and bins[-1].sum() < 20:
        bins.append(bins.pop() + bins.pop())
    if len(bins) == 1:
        return 1.0
    return chi2_contingency(np.array(bins), correction=False, lambda_="log-likelihood").pvalue


def equal_means(one, other):
    """The p-value of a z-test on the means, or 1 where their difference is too skewed to be near normal."""
    both = np.concatenate([one, other])
    if skew(both) ** 2 > min(len(one), len(other)) / 100:
        return 1.0
    error = both.std() * np.sqrt(1 / len(one) + 1 / len(other))
    return 2 * norm.sf(abs(one.mean() - other.mean()) / error)


def histograms(one, other):
    values, index = np.unique(np.concatenate([one, other]), return_inverse=True)
    return np.array([np.bincount(part, minlength=len(values)) for part in np.split(index, [len(one)])])


def total_variation(one, other):
    mine, theirs = histograms(one, other)
    return np.abs(mine / len(one) - theirs / len(other)).sum() / 2


@dataclass
class Comparison:
    tests: int
    least_p: float
    distance: float  # the greatest total variation between the histograms of any statistic
    rejected: set  # the groups of statistics in which a test fails, after Bonferroni's correction


def compare(one, other, move=None):
    mine, theirs = statistics(one, move), statistics(other, move)
    pairs = [(group, values, theirs[group][name]) for group in mine for name, values in mine[group].items()]
    # In a small family, the same tilings come again and again, so they can be compared one by one.
    both = np.concatenate([one, other])
    tilings, index = np.unique(both.reshape(len(both), -1), axis=0, return_inverse=True)
    if len(tilings) <= min(len(one), len(other)) / 20:
        pairs.append(("tilings", *np.split(index.ravel(), [len(one)])))
    pairs = [(group, a, b) for group, a, b in pairs if np.ptp(np.concatenate([a, b]))]
    results = [(group, test(a, b)) for group, a, b in pairs for test in (homogeneity, equal_means)]
    return Comparison(
        len(results),
        min(p for _, p in results),
        max(total_variation(a, b) for _, a, b in pairs),
        {group for group, p in results if p < LEVEL / len(results)},
    )
