"""Tilings without cuts, from a chain that allows them: a sample that has a cut is drawn again."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Labels
from tilery.model.corners import cuts_of
from tilery.sampler.chain.chain import Chain
from tilery.sampler.chain.trial import Seeds

TRIED_SAMPLES = 8
NEXT_SEED = np.uint64(6364136223846793005)  # Knuth's multiplier, with which 1 more runs through all the seeds


class UncutChain:
    def __init__(self, chain: Chain) -> None:
        self.board, self._chain = chain.board, chain

    def share_kept(self, threads: int) -> float:
        """The share of some samples that have no cut. The lower it is, the more any bias is magnified."""
        samples = self._chain.sample(np.arange(TRIED_SAMPLES, dtype=np.uint64), threads)
        return float(1 - _has_cut(samples).mean())

    def sample(self, seeds: Seeds, threads: int = 1) -> Labels:
        labels, seeds = self._chain.sample(seeds, threads), seeds.copy()
        while (cut := _has_cut(labels)).any():
            seeds[cut] = seeds[cut] * NEXT_SEED + np.uint64(1)
            labels[cut] = self._chain.sample(seeds[cut], threads)
        return labels


def _has_cut(labels: Labels) -> NDArray[np.bool_]:
    return np.asarray(np.hstack(cuts_of(labels)).any(axis=1))
