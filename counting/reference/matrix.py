"""A matrix of exact integers that NumPy's eigenvalue functions still accept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np


class ExactMatrix(np.ndarray[Any, Any]):
    """An array of Python ints. NumPy refuses such an array for eigenvalues, so there it passes as floats."""

    def __array_function__(
        self, func: Callable[..., Any], types: Iterable[type], args: Iterable[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        if func in (np.linalg.eigvals, np.linalg.eig):
            return func(np.asarray(self, dtype=float))
        return super().__array_function__(func, types, args, kwargs)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Sums and products that are no longer matrices come out as they would from a plain array."""
        plain = np.asarray(array)
        return plain.view(ExactMatrix) if plain.ndim == 2 and plain.dtype == object else plain[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))
