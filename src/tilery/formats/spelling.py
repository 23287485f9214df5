"""Fast writing of many tilings at once.

A writer lists the words that its format uses, and NumPy computes an array of codes, each the index of a word.
The kernel `spell` then joins those words into text.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilery.formats._formats import spell as spell


def code_type(words: int) -> type[np.signedinteger[Any]]:
    """The type of the codes for so many words."""
    return np.int16 if words < 2**15 else np.int32


def spell_rows(words: list[bytes], count: int, *columns: ArrayLike) -> bytes:
    """The text of `count` rows. Each of `columns` has one code for all rows, or a row of codes for each."""
    parts: list[NDArray[Any]] = [np.atleast_2d(column) for column in columns]
    rows = [np.broadcast_to(part, (count, part.shape[1])) for part in parts]
    codes = np.empty((count, sum(part.shape[1] for part in parts)), code_type(len(words)))
    return spell(words, np.concatenate(rows, axis=1, out=codes))
