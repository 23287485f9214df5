"""From a seed to random words, and to exactly uniform integers of any size."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilery.model.numbers import whole_number

Seed: TypeAlias = "int | np.random.SeedSequence | np.random.Generator | None"


def bit_generator(seed: Seed) -> np.random.BitGenerator:
    """The source of bits for `seed`. PCG64 is named because NumPy's default may change."""
    if isinstance(seed, np.random.Generator):
        return seed.bit_generator
    if isinstance(seed, np.random.SeedSequence):
        return np.random.PCG64(seed)
    return np.random.PCG64(None if seed is None else whole_number(seed, "the seed", least=0))


def raw_words(bits: np.random.BitGenerator, n: int) -> NDArray[np.uint64]:
    """The next `n` words of 64 random bits."""
    if isinstance(bits, np.random.MT19937):  # its raw output is 32 bits wide
        halves = bits.random_raw(2 * n)
        return halves[0::2] << np.uint64(32) | halves[1::2]
    return bits.random_raw(n)


def draw_below(count: int, bits: np.random.BitGenerator, n: int) -> NDArray[np.uint64] | list[int]:
    """`n` independent, exactly uniform integers below `count`.

    A candidate is the low bits of as many raw words as it needs, least significant word first; it is kept if
    it lies below `count`, which more than half do. Each round draws only as many candidates as results are
    missing, so no word is read ahead, and the stream does not depend on how it is cut into batches.
    """
    width = (count - 1).bit_length()
    mask = (1 << width) - 1
    if width <= 64:
        kept = np.empty(0, dtype=np.uint64)
        while len(kept) < n:
            candidates = raw_words(bits, n - len(kept)) & np.uint64(mask)
            kept = np.concatenate([kept, candidates[candidates <= np.uint64(count - 1)]])
        return kept
    words = -(-width // 64)
    ranks: list[int] = []
    while len(ranks) < n:
        rows = raw_words(bits, (n - len(ranks)) * words).astype("<u8").reshape(-1, words)
        ranks += [rank for row in rows if (rank := int.from_bytes(row.tobytes(), "little") & mask) < count]
    return ranks
