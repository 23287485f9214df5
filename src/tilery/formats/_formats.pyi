from typing import Any

import numpy as np
from numpy.typing import NDArray

def spell(words: list[bytes], codes: NDArray[Any], /) -> bytes: ...
def read_labels(text: bytes, meanings: NDArray[np.int32], /) -> NDArray[np.uint8]: ...
def number_areas(
    grids: NDArray[np.int64], rows_wrap: bool, cols_wrap: bool, /
) -> tuple[NDArray[np.uint8], int]: ...
